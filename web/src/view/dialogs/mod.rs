//! The dialogs.

mod compare;
mod drafts;
mod file_name;
mod modal;
mod panes;
mod settings;
mod unfolded;

use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::{
    controls::{actions, button, element, paragraph, remark},
    lesson,
    playhead::Playhead,
};
use crate::{
    Page, Ui,
    browser::address,
    commands::Command,
    hooks::SHORTCUTS,
    state::{Dialog, embed_snippet},
};

pub fn dialogs(page: &Page) -> Html {
    let (title, body) = page.dialog.as_ref().map(|dialog| title_and_body(page, dialog)).unwrap_or_default();
    let kind = page.dialog.as_ref().map(std::mem::discriminant);
    let wide = matches!(page.dialog, Some(Dialog::Lessons | Dialog::Compare));
    html! { <modal::Modal ui={page.ui()} {kind} {title} {wide} {body} /> }
}

fn title_and_body(page: &Page, dialog: &Dialog) -> (String, Html) {
    let ui = page.ui();
    let (title, body) = match dialog {
        Dialog::Lessons => ("top-lessons", lesson::catalogue(&ui, page.lesson, &page.finished_lessons)),
        Dialog::Drafts => ("drafts-title", html! { <drafts::DraftList {ui} open={page.draft} /> }),
        &Dialog::FileName(index) => (
            if index.is_some() { "file-title" } else { "file-add" },
            html! { <file_name::FileName {ui} program={page.program.clone()} {index} /> },
        ),
        Dialog::Settings => {
            let settings = page.program.settings.clone();
            ("top-settings", html! { <settings::SettingsForm {ui} theme={page.theme} {settings} /> })
        }
        Dialog::Panes => ("top-view", panes::choices(page)),
        Dialog::Compare => ("top-compare", compare::comparison(page)),
        Dialog::Sharing => ("top-sharing", ways_to_share(&ui, page.link(&address::page_url(), true).ok())),
        Dialog::Help => ("top-help", help(&ui)),
        Dialog::CopyByHand(text) => ("copy-by-hand", text_to_copy(ui.say("copy-by-hand"), text.clone(), true)),
        Dialog::Stack => ("ring-stack", unfolded::whole_stack(&ui, &Playhead::of(page))),
        Dialog::Queue(title, tasks) => return (title.clone(), unfolded::whole_queue(&ui, &Playhead::of(page), tasks)),
    };
    (page.ui().say(title), body)
}

fn text_to_copy(label: String, value: String, takes_focus: bool) -> Html {
    let onfocus = |event: FocusEvent| event.target_unchecked_into::<HtmlTextAreaElement>().select();
    let first = takes_focus.then_some("");
    html! { <textarea readonly=true rows="4" aria-label={label} data-first={first} {value} {onfocus} /> }
}

fn ways_to_share(ui: &Ui, embed_link: Option<String>) -> Html {
    let embed = embed_link.map(|link| {
        let snippet = embed_snippet(&link);
        let field = text_to_copy(ui.say("copy-embed-title"), snippet.clone(), false);
        let copy = actions([button("button", ui.say("copy-embed"), ui.performs(Command::CopyEmbed(snippet)))]);
        html! { <><h3>{ui.say("copy-embed-title")}</h3>{field}{copy}</> }
    });
    let ways = [
        button("button", ui.say("copy-link"), ui.performs(Command::CopyLink)),
        button("button", ui.say("copy-markdown"), ui.performs(Command::CopyMarkdown)),
        button("button", ui.say("copy-trace"), ui.performs(Command::ExportTrace)),
    ];
    html! { <>{remark(ui.say("copy-about"))}{actions(ways)}{embed}</> }
}

fn help(ui: &Ui) -> Html {
    let shortcut = |(keys, id): &(&[&str], &str)| {
        let keys = keys.iter().map(|&key| element(if key == "…" { "span" } else { "kbd" }, "", key.into()));
        html! { <><dt>{for keys}</dt><dd>{ui.say(id)}</dd></> }
    };
    html! {
        <>
            <p>{ui.say("help-about")}</p>
            {paragraph(&ui.words().sentence("help-terms", &[]))}
            <h3>{ui.say("help-keys")}</h3>
            <dl class="shortcuts">{for SHORTCUTS.iter().map(shortcut)}</dl>
        </>
    }
}
