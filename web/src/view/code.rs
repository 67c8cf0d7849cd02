//! The code pane: file tabs, the editor, and what is wrong with the code.

use hexloop_trace::{Ending, ExitCause, Limits, Program, SiteId, SourceFile, SyntaxFault};
use wasm_bindgen_futures::spawn_local;
use web_sys::{FileList, HtmlInputElement};
use yew::prelude::*;

use super::{
    Page,
    controls::{actions, button, card, icon_button, icons, paragraph},
    lesson::LessonCard,
};
use crate::{
    browser::{
        drafts::{self, Draft},
        editor::{Editor, Problem, View},
        transfer,
    },
    hooks::{Same, open_draft},
    state::{Action, Dialog, Edit, Move, Notice, Trouble, is_code},
};

#[component]
pub fn Code(page: &Page) -> Html {
    let (host, chooser) = (use_node_ref(), use_node_ref());
    let editor = use_mut_ref(|| None::<Editor>);
    let with_view = move |editor: &std::cell::RefCell<Option<Editor>>, work: &dyn Fn(&View)| {
        editor.borrow().iter().for_each(|editor| work(&editor.view));
    };

    let (slot, dispatch) = (editor.clone(), page.dispatch.clone());
    use_effect_with(host.clone(), move |host| {
        let on_edit = dispatch.reform(|text| Action::Edit(Edit::Type(text)));
        let on_breakpoints = dispatch.reform(|lines| Action::Move(Move::SetBreakpoints(lines)));
        slot.replace(host.cast().map(|host| Editor::new(&host, on_edit, on_breakpoints)));
        move || drop(slot.take())
    });

    let (slot, shower) = (editor.clone(), page.clone());
    use_effect_with((Same(page.program.clone()), page.shown_file, page.language), move |_| {
        with_view(&slot, &|view| show_file(&shower, view));
    });

    let (slot, marker) = (editor.clone(), page.clone());
    let marked = (page.run.clone(), page.trouble.clone(), Same(page.findings.clone()), page.output_hidden());
    use_effect_with((marked, page.shown_file, page.language), move |_| {
        with_view(&slot, &|view| view.mark_problems(&problems(&marker)));
    });

    let current = line_here(page, page.step().and_then(|step| step.site));
    let (slot, typing) = (editor.clone(), page.typing);
    use_effect_with((current, page.tone(), page.shown_file, page.run.clone()), move |&(line, tone, ..)| {
        with_view(&slot, &|view| view.mark_line("current", line, tone));
    });
    let slot = editor.clone();
    use_effect_with((current, page.cursor()), move |&(line, cursor)| {
        if line > 0 && (cursor > 0 || !typing) {
            with_view(&slot, &|view| view.reveal(line));
        }
    });

    let pointed = page.pointed.site.or_else(|| page.trace()?.tasks.get(page.pointed.task? as usize)?.site());
    let slot = editor.clone();
    use_effect_with(line_here(page, pointed), move |&line| {
        with_view(&slot, &|view| view.mark_line("linked", line, ""))
    });

    let fault = match &page.trouble {
        Some(Trouble::Syntax(fault)) => {
            let (shower, line, file) = (page.clone(), fault.span.line, page.file_index(&fault.file));
            let go = move |_| match file.filter(|&file| file != shower.shown_file) {
                Some(file) => shower.send(Action::Edit(Edit::ShowFile(file))),
                None => with_view(&editor, &|view| view.go_to(line)),
            };
            Some(fault_card(page, fault, go.into()))
        }
        _ => None,
    };
    html! {
        <section class="pane code" aria-label={page.say("code-region")}>
            {head(page, &chooser)}
            <div class="editor" ref={host}></div>
            <div role="status">{fault}</div>
            <LessonCard ..page.clone() />
        </section>
    }
}

fn show_file(page: &Page, view: &View) {
    let file = &page.program.files[page.shown_file];
    // The entry file keeps one undo history whatever it is called, so undo survives opening a lesson.
    let key = if page.shown_file == 0 { "/" } else { &file.name };
    let is_code = page.shown_file == 0 || is_code(&file.name);
    view.show(key, &file.text, is_code, &page.say_with("code-editor", "name", &file.name));
    if !page.player.breakpoints.is_empty() {
        page.send(Action::Move(Move::SetBreakpoints(view.breakpoints())));
    }
}

/// The line of a site if it is in the file that is showing, or else 0.
fn line_here(page: &Page, site: Option<SiteId>) -> u32 {
    let line = page.trace().filter(|_| page.trouble.is_none()).zip(site).and_then(|(trace, site)| {
        let site = trace.sites.get(site as usize)?;
        (page.file_index(&trace.files[site.file as usize]) == Some(page.shown_file)).then_some(site.span.line)
    });
    line.unwrap_or(0)
}

fn problems(page: &Page) -> Vec<Problem> {
    let (words, name) = (page.words(), &page.program.files[page.shown_file].name);
    let whole_line = |line, is_error, message| Problem { line, column: 0, length: 0, is_error, message };
    let trace = match (&page.trouble, page.trace()) {
        (Some(Trouble::Syntax(fault)), _) if fault.file == *name => {
            let (span, message) = (fault.span, words.syntax_fault(fault).to_string());
            let length = span.end.saturating_sub(span.start);
            return vec![Problem { column: span.column, length, ..whole_line(span.line, true, message) }];
        }
        (None, Some(trace)) if !page.output_hidden() => trace,
        _ => return Vec::new(),
    };
    let stopped_at = match &trace.ending {
        Ending::Exited { cause: ExitCause::Crashed { place: Some((file, line)), .. }, .. } if file == name => *line,
        Ending::Refused { site, .. } | Ending::LimitReached { site, .. } => line_here(page, *site),
        _ => 0,
    };
    let error = (stopped_at > 0).then(|| whole_line(stopped_at, true, words.ending(trace).to_string()));
    let here = page.findings.iter().filter(|finding| trace.files.get(finding.file as usize) == Some(name));
    let warnings = here.filter_map(|finding| {
        let advice = words.finding(trace, finding);
        Some(whole_line(finding.line?, false, format!("{} {}", advice.text, advice.fix)))
    });
    error.into_iter().chain(warnings.take(50)).collect()
}

fn fault_card(page: &Page, fault: &SyntaxFault, go: Callback<MouseEvent>) -> Html {
    let fix = fault.paste.as_ref().map(|paste| {
        let write = Edit::Write(SourceFile::new(&fault.file, &paste.fixed));
        button("button small primary", page.words().paste_fix(paste.cause), page.on(Action::Edit(write)))
    });
    let go = button("button small", page.say_with("code-go-to-line", "line", fault.span.line), go);
    card("fault tone-error", [paragraph(&page.words().syntax_fault(fault)), actions(fix.into_iter().chain([go]))])
}

fn head(page: &Page, chooser: &NodeRef) -> Html {
    let tab = |(index, file): (usize, &SourceFile)| {
        let showing = index == page.shown_file;
        let tool = |path, id, onclick| icon_button("quiet", path, page.say_with(id, "name", &file.name), onclick);
        html! {
            <div class={classes!("tab", showing.then_some("showing"))}>
                <button type="button" class="clip" aria-pressed={showing.to_string()}
                    onclick={page.on(Action::Edit(Edit::ShowFile(index)))}>{&file.name}</button>
                if showing && !page.embed {
                    {tool(icons::PENCIL, "file-rename", page.opens(Dialog::FileName(Some(index))))}
                }
            </div>
        }
    };
    let (input, opener) = (chooser.clone(), page.clone());
    let choose = Callback::from(move |_| input.cast::<HtmlInputElement>().iter().for_each(|input| input.click()));
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        input.files().iter().for_each(|files| open_files(&opener, files));
        input.set_value("");
    };
    html! {
        <div class="pane-head">
            <div class="tabs">{for page.program.files.iter().enumerate().map(tab)}</div>
            if !page.embed {
                {icon_button("quiet", icons::PLUS, page.say("file-add"), page.opens(Dialog::FileName(None)))}
                {icon_button("quiet apart", icons::FOLDER, page.say("file-open"), choose)}
                {button("quiet", page.say("drafts-title"), page.opens(Dialog::Drafts))}
                <input ref={chooser} type="file" multiple=true hidden=true {onchange} />
            }
        </div>
    }
}

/// If there is code among the files, they become a new draft with the first piece of code as its entry. Otherwise
/// they are added to the program, as data for it to read.
pub fn open_files(page: &Page, list: &FileList) {
    let chosen: Vec<_> = (0..list.length()).filter_map(|index| list.get(index)).collect();
    let page = page.clone();
    spawn_local(async move {
        let (mut files, mut notice) = (Vec::new(), None);
        for file in chosen {
            if file.size() > Limits::default().source_bytes as f64 {
                notice = Some(Notice::FileTooLarge(file.name()));
            } else if let Some(text) = transfer::read_text(&file).await {
                files.push(SourceFile::new(file.name(), text));
            } else {
                notice = Some(Notice::FileNotText(file.name()));
            }
        }
        match files.iter().position(|file| is_code(&file.name)) {
            Some(entry) => {
                files.swap(0, entry);
                let program = Program { files, settings: page.program.settings.clone(), ..Program::default() };
                match Draft::new(drafts::new_id(), program) {
                    Some(draft) => open_draft(&page, &draft),
                    None => notice = Some(Notice::TooLargeToShare),
                }
            }
            None => {
                notice = notice.or(files.first().map(|file| Notice::FileAddedAsData(file.name.clone())));
                files.into_iter().for_each(|file| page.send(Action::Edit(Edit::Import(file))));
            }
        }
        page.send(Action::Notify(notice));
    });
}
