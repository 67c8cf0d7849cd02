//! The dialogs. The browser's own `<dialog>` keeps the focus inside, closes on Escape and gives the focus back.

mod compare;
mod files;
mod settings;

use hexloop_trace::TaskId;
use web_sys::{HtmlDialogElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::{
    Page,
    chips::Chip,
    controls::{actions, button, element, icon_button, icons, remark},
    lesson, sharing, timeline,
};
use crate::{
    browser::{address, find, focus},
    hooks::SHORTCUTS,
    state::{Action, Dialog, embed_snippet},
};

/// How many items of an unfolded queue are listed.
const QUEUE_LISTED: usize = 200;

#[component]
pub fn Dialogs(page: &Page) -> Html {
    let node = use_node_ref();
    use_effect_with((node.clone(), page.dialog.as_ref().map(std::mem::discriminant)), |(node, shown)| {
        match node.cast::<HtmlDialogElement>() {
            Some(dialog) if shown.is_none() => dialog.close(),
            Some(dialog) => {
                _ = dialog.show_modal();
                focus(find("dialog :is([data-first], [aria-current])"));
            }
            None => {}
        }
    });
    let (dispatch, backdrop) = (page.dispatch.clone(), node.clone());
    let onmousedown = move |event: MouseEvent| {
        if event.target_dyn_into() == backdrop.get() {
            dispatch.emit(Action::Show(None));
        }
    };
    let oncancel = page.dispatch.reform(|_| Action::Show(None));
    // A browser may close a dialog without a `cancel`, and by the time of `close` the next may be open.
    let dispatch = page.dispatch.clone();
    let onclose = move |event: Event| {
        if !event.target_unchecked_into::<HtmlDialogElement>().open() {
            dispatch.emit(Action::Show(None));
        }
    };

    let content = page.dialog.as_ref().map(|dialog| {
        let titled = |id, body| (page.say(id), body);
        let (title, body) = match dialog {
            Dialog::Lessons => titled("top-lessons", lesson::catalogue(page)),
            Dialog::Drafts => titled("drafts-title", html! { <files::Drafts ..page.clone() /> }),
            Dialog::FileName(None) => titled("file-add", html! { <files::Naming ..page.clone() /> }),
            Dialog::FileName(Some(_)) => titled("file-title", html! { <files::Naming ..page.clone() /> }),
            Dialog::Settings => titled("top-settings", settings::settings(page)),
            Dialog::Compare => titled("top-compare", html! { <compare::Comparison ..page.clone() /> }),
            Dialog::Sharing => titled("top-sharing", ways_to_share(page)),
            Dialog::Help => titled("top-help", help(page)),
            Dialog::CopyByHand(text) => {
                titled("copy-by-hand", text_to_copy(page.say("copy-by-hand"), text.clone(), true))
            }
            Dialog::Queue(title, tasks) => (title.clone(), whole_queue(page, tasks)),
            Dialog::Stack => titled("ring-stack", whole_stack(page)),
        };
        html! {
            <div class="dialog-body">
                <div class="card-head">
                    <h2 id="modal-title">{title}</h2>
                    {icon_button("quiet", icons::CLOSE, page.say("dialog-close"), page.on(Action::Show(None)))}
                </div>
                {body}
            </div>
        }
    });
    let wide = matches!(page.dialog, Some(Dialog::Lessons | Dialog::Compare)).then_some("wide");
    html! {
        <dialog ref={node} class={wide} aria-labelledby="modal-title" {onmousedown} {oncancel} {onclose}>
            {content}
        </dialog>
    }
}

fn text_to_copy(label: String, value: String, takes_focus: bool) -> Html {
    let onfocus = |event: FocusEvent| event.target_unchecked_into::<HtmlTextAreaElement>().select();
    let first = takes_focus.then_some("");
    html! { <textarea readonly=true rows="4" aria-label={label} data-first={first} {value} {onfocus} /> }
}

fn ways_to_share(page: &Page) -> Html {
    let embed = page.link(&address::page_url(), true).ok().map(|link| {
        let (snippet, copier) = (embed_snippet(&link), page.clone());
        let field = text_to_copy(page.say("copy-embed-title"), snippet.clone(), false);
        let copy = Callback::from(move |_| sharing::copy(&copier, snippet.clone(), "copied-embed"));
        let copy = actions([button("button", page.say("copy-embed"), copy)]);
        html! { <><h3>{page.say("copy-embed-title")}</h3>{field}{copy}</> }
    });
    let ways = [
        button("button", page.say("copy-link"), page.does(sharing::copy_link)),
        button("button", page.say("copy-markdown"), page.does(sharing::copy_markdown)),
        button("button", page.say("copy-trace"), page.does(timeline::export)),
    ];
    html! { <>{remark(page.say("copy-about"))}{actions(ways)}{embed}</> }
}

fn help(page: &Page) -> Html {
    let shortcut = |(keys, id): &(&[&str], &str)| {
        let keys = keys.iter().map(|&key| element(if key == "…" { "span" } else { "kbd" }, "", key.into()));
        html! { <><dt>{for keys}</dt><dd>{page.say(id)}</dd></> }
    };
    html! {
        <>
            <p>{page.say("help-about")}</p>
            <h3>{page.say("help-keys")}</h3>
            <dl class="shortcuts">{for SHORTCUTS.iter().map(shortcut)}</dl>
        </>
    }
}

fn whole_queue(page: &Page, tasks: &[TaskId]) -> Html {
    let Some((trace, step)) = page.trace().zip(page.step()) else { return Html::default() };
    let chip = |&task: &TaskId| Chip { travels: false, ..Chip::of_task(page, trace, task, step.at) }.view(false);
    let rest = tasks.len().saturating_sub(QUEUE_LISTED);
    html! {
        <div class="whole-queue">
            <ol class="chips">{for tasks.iter().take(QUEUE_LISTED).map(chip)}</ol>
            {(rest > 0).then(|| remark(page.say_with("ring-more", "count", rest)))}
        </div>
    }
}

/// The innermost call first. A run of calls of one function is one item.
fn whole_stack(page: &Page) -> Html {
    let Some(trace) = page.trace() else { return Html::default() };
    let stack = trace.state_at(page.cursor()).stack;
    let mut chips = Vec::new();
    for calls in stack.chunk_by(|a, b| a.function == b.function) {
        let title = trace.site(calls[0].function).label.clone();
        let detail = page.words().short_place(trace, calls[0].at.unwrap_or(calls[0].function));
        chips.push(Chip { title, detail, times: calls.len(), ..Chip::default() }.view(false));
    }
    element("div", "whole-queue", element("ol", "chips", chips.into_iter().collect()))
}
