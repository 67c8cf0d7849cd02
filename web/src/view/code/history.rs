//! Each read and write of one variable or property, with a jump to its step.

use std::rc::Rc;

use hexloop_trace::{Access, AccessKind, AccessLog, StepId};
use yew::prelude::*;

use crate::{
    Page, Ui,
    browser::scroll_to_items,
    hooks::Same,
    state::{Action, Move, Run, ValueAction},
    view::{
        call_name,
        controls::{button, element, icon_button, icons, jump, prose, remark},
    },
};

/// A longer history is shown a page at a time, that of the cursor.
const PAGE: usize = 60;

pub fn history(page: &Page) -> Option<Html> {
    let props = HistoryProps {
        ui: page.ui(),
        run: page.run.clone().filter(|_| page.trouble.is_none())?,
        name: page.values.watched.as_ref()?.name.clone(),
        log: page.values.history.clone().map(Same),
        cursor: page.cursor(),
    };
    Some(html! { <History ..props /> })
}

#[derive(PartialEq, Properties)]
struct HistoryProps {
    ui: Ui,
    run: Rc<Run>,
    name: String,
    /// None until it has arrived.
    log: Option<Same<AccessLog>>,
    cursor: StepId,
}

#[component]
fn History(HistoryProps { ui, run, name, log, cursor }: &HistoryProps) -> Html {
    let node = use_node_ref();
    use_effect_with((node.clone(), log.clone(), *cursor), |(node, ..)| {
        if let Some(list) = node.cast() {
            scroll_to_items(&list, ".history .now");
        }
    });

    let accesses = log.as_ref().map_or(&[][..], |Same(log)| &log.accesses);
    let reached = accesses.partition_point(|access| access.step <= *cursor);
    let start = reached.saturating_sub(1) / PAGE * PAGE;
    let end = accesses.len().min(start + PAGE);
    let turn_page = |count: usize, nearest: usize| {
        let label = ui.say_with("ring-more", "count", count);
        element("li", "", button("quiet", label, ui.on(Action::Move(Move::To(accesses[nearest].step)))))
    };
    let entries = (start..end).map(|index| entry(ui, run, &accesses[index], index + 1 == reached));
    let note = log.as_ref().and_then(|Same(log)| match (log.complete, accesses.is_empty()) {
        (false, _) => Some("history-incomplete"),
        (true, true) => Some("history-empty"),
        (true, false) => None,
    });
    let close = ui.on(Action::Values(ValueAction::Watch(None)));
    html! {
        <>
            <div class="region-head">
                <h3 class="clip">{prose(&ui.words().sentence("history-title", &[("name", name.into())]))}</h3>
                {icon_button("quiet", icons::CLOSE, ui.say("history-close"), close)}
            </div>
            <div class="history" ref={node} aria-busy={log.is_none().to_string()}>
                <ol>
                    {(start > 0).then(|| turn_page(start, start - 1))}
                    {for entries}
                    {(end < accesses.len()).then(|| turn_page(accesses.len() - end, end))}
                </ol>
                {note.map(|id| remark(ui.say(id)))}
            </div>
        </>
    }
}

/// `is_latest` marks the last one that the cursor has reached.
fn entry(ui: &Ui, run: &Run, access: &Access, is_latest: bool) -> Html {
    let is_read = access.kind == AccessKind::Read;
    let place = ui.words().short_line(&run.trace, access.file, access.span.line);
    let content = html! {
        <>
            <code class="value clip" title={access.value.clone()}>{&access.value}</code>
            {" "}
            <span class="deed">{ui.say(if is_read { "history-read" } else { "history-set" })}</span>
            {" "}
            {call_name(ui, run, access.call)}
            {" "}
            <small>{place}</small>
        </>
    };
    html! {
        <li class={classes!(is_read.then_some("read"), is_latest.then_some("now"))}
            data-site={access.site.map(|site| site.to_string())}>
            {jump(content, ui.on(Action::Move(Move::To(access.step))))}
        </li>
    }
}
