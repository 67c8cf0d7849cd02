//! The editor with its marks, and the card of a syntax error.

use std::rc::Rc;

use hexloop_trace::{Finding, Inspection, Program, SourceFile, StepId, SyntaxFault};
use yew::prelude::*;

use super::problems::{self, line_in};
use crate::{
    Page, Ui,
    hooks::{Same, use_editor, use_size},
    state::{Action, Edit, FileKey, LineEnd, Move, Run, Scope, Trouble, is_code},
    view::{
        controls::{actions, button, card, paragraph},
        playhead::Playhead,
    },
};

pub fn editor(page: &Page) -> Html {
    let playhead = Playhead::of(page);
    let run = page.run.clone().filter(|_| page.trouble.is_none());
    let name = &page.program.files[page.shown_file].name;
    let line_of = |site| line_in(&run.as_ref()?.trace, site, name);
    let pointed = page.pointed.site.or_else(|| page.trace()?.tasks.get(page.pointed.task? as usize)?.site());
    // A promise knows its own part of a statement that has several.
    let promise = run.as_ref().and_then(|run| run.trace.promises.get(page.pointed.promise? as usize));
    let promise_line = promise.and_then(|promise| line_of(promise.site).map(|_| promise.span.line));
    let props = CodeEditorProps {
        ui: page.ui(),
        program: page.program.clone(),
        opening: page.openings,
        file: page.shown_file,
        file_key: page.shown_file_key(),
        fault: match &page.trouble {
            Some(Trouble::Syntax(fault)) => Some(fault.clone()),
            _ => None,
        },
        current_line: line_of(playhead.lit_site())
            .filter(|_| run.as_ref().is_some_and(|run| run.opening == page.openings)),
        linked_line: line_of(pointed).or(promise_line),
        line_ends: page.line_ends(),
        values: page.fresh_run().and(page.inspection()).map(|shown| (Same(shown.clone()), page.values.scope())),
        tone: classes!(playhead.tone(), playhead.chain_class()).to_string(),
        cursor: page.cursor(),
        typing: page.typing,
        findings: page.findings.clone(),
        output_hidden: page.output_hidden(),
        run,
    };
    html! { <CodeEditor ..props /> }
}

#[derive(PartialEq, Properties)]
struct CodeEditorProps {
    ui: Ui,
    program: Rc<Program>,
    opening: u32,
    /// The index of the file that is showing.
    file: usize,
    file_key: FileKey,
    fault: Option<SyntaxFault>,
    /// None while the code does not run.
    run: Option<Rc<Run>>,
    findings: Rc<[Finding]>,
    output_hidden: bool,
    current_line: Option<u32>,
    linked_line: Option<u32>,
    line_ends: Vec<LineEnd>,
    /// The values that show under the pointer, and the scope that has the first say.
    values: Option<(Same<Inspection>, Scope)>,
    tone: String,
    cursor: StepId,
    typing: bool,
}

#[component]
fn CodeEditor(props: &CodeEditorProps) -> Html {
    let CodeEditorProps { ui, program, fault, run, file_key, .. } = props;
    let host = use_node_ref();
    let on_edit = ui.dispatch.reform(|(key, text)| Action::Typed(key, text));
    let on_breakpoints = ui.dispatch.reform(|lines| Action::Move(Move::SetBreakpoints(lines)));
    let editor = use_editor(&host, on_edit, on_breakpoints);
    let file = &program.files[props.file];

    let label = ui.say_with("code-editor", "name", &file.name);
    let shown = (props.opening, *file_key, file.text.clone(), props.file == 0 || is_code(&file.name), label);
    let handle = editor.clone();
    use_effect_with(shown, move |(opening, key, text, is_code, label)| {
        handle.with(|view| view.show(*opening, *key, text, *is_code, label));
    });

    let judged_run = run.clone().filter(|_| !props.output_hidden);
    let marked = (judged_run, props.findings.clone(), fault.clone(), file.name.clone(), *file_key, ui.words());
    let handle = editor.clone();
    use_effect_with(marked, move |(run, findings, fault, name, _, words)| {
        let problems = match (fault, run) {
            (Some(fault), _) if fault.file == *name => vec![problems::of_syntax_fault(*words, fault)],
            (_, Some(run)) => problems::of_run(*words, &run.trace, findings, name),
            _ => Vec::new(),
        };
        handle.with(|view| view.mark_problems(&problems));
    });

    let handle = editor.clone();
    use_effect_with((props.current_line, props.tone.clone(), *file_key, run.clone()), move |(line, tone, ..)| {
        handle.with(|view| view.mark_line("current", *line, tone));
    });
    let handle = editor.clone();
    use_effect_with((props.linked_line, *file_key), move |&(line, _)| {
        handle.with(|view| view.mark_line("linked", line, ""));
    });
    let handle = editor.clone();
    let file_index = run.as_ref().and_then(|run| run.trace.files.iter().position(|name| *name == file.name));
    use_effect_with((props.line_ends.clone(), props.values.clone(), *file_key), move |(line_ends, values, _)| {
        let all = values.iter().flat_map(|(Same(shown), scope)| scope.variables(shown).chain(&shown.variables));
        let variables: Vec<_> = all.filter(|it| Some(it.file as usize) == file_index && it.value.is_some()).collect();
        handle.with(|view| view.show_values(line_ends, &variables));
    });
    // A keystroke puts the cursor at the first step, which must not scroll the caret out of sight.
    let handle = editor.clone();
    let typing = props.typing;
    let size = use_size(&host);
    use_effect_with((props.current_line, props.cursor, size), move |&(line, cursor, _)| {
        if let Some(line) = line.filter(|_| cursor > 0 || !typing) {
            handle.with(|view| view.reveal(line));
        }
    });

    let fault = fault.as_ref().map(|fault| {
        let line = fault.span.line;
        let go_to_fault = match program.files.iter().position(|file| file.name == fault.file) {
            Some(index) if index != props.file => ui.on(Action::Edit(Edit::ShowFile(index))),
            _ => Callback::from(move |_| editor.with(|view| view.go_to(line))),
        };
        fault_card(ui, fault, go_to_fault)
    });
    html! { <><div class="editor" ref={host}></div><div role="status">{fault}</div></> }
}

fn fault_card(ui: &Ui, fault: &SyntaxFault, go_to_fault: Callback<MouseEvent>) -> Html {
    let mut buttons = Vec::new();
    if let Some(paste) = &fault.paste {
        let write = Edit::Write(SourceFile::new(&fault.file, &paste.fixed));
        buttons.push(button("button small primary", ui.words().paste_fix(paste.cause), ui.on(Action::Edit(write))));
    }
    buttons.push(button("button small", ui.say_with("code-go-to-line", "line", fault.span.line), go_to_fault));
    card("fault tone-error", [paragraph(&ui.words().syntax_fault(fault)), actions(buttons)])
}
