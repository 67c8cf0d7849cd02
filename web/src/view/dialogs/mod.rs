//! The dialogs.

mod catalogue;
mod compare;
mod drafts;
mod file_name;
mod modal;
mod panes;
mod settings;
mod sharing;
mod unfolded;

use yew::prelude::*;

use super::{
    controls::{actions, element, paragraph},
    playhead::Playhead,
};
use crate::{Page, Ui, hooks::SHORTCUTS, state::Dialog};

pub fn dialogs(page: &Page) -> Html {
    let (title, body) = page.dialog.as_ref().map(|dialog| title_and_body(page, dialog)).unwrap_or_default();
    let kind = page.dialog.as_ref().map(std::mem::discriminant);
    let wide = matches!(page.dialog, Some(Dialog::Lessons | Dialog::Puzzles | Dialog::Compare));
    html! { <modal::Modal ui={page.ui()} {kind} {title} {wide} {body} /> }
}

fn title_and_body(page: &Page, dialog: &Dialog) -> (String, Html) {
    let ui = page.ui();
    let (title, body) = match dialog {
        Dialog::Lessons => ("top-lessons", html! { <catalogue::Catalogue ..page.clone() /> }),
        Dialog::Puzzles => ("top-puzzles", html! { <catalogue::Catalogue ..page.clone() /> }),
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
        Dialog::Compare => {
            ("top-compare", Html::from_iter([compare::comparison(page), actions(sharing::copy_buttons(&ui))]))
        }
        Dialog::Sharing => ("top-sharing", html! { <sharing::Sharing ..page.clone() /> }),
        Dialog::Help => ("top-help", help(&ui)),
        Dialog::CopyByHand(text) => ("copy-by-hand", sharing::text_to_copy(ui.say("copy-by-hand"), text.clone(), true)),
        Dialog::Stack => ("ring-stack", unfolded::whole_stack(&ui, &Playhead::of(page))),
        Dialog::Queue(title, tasks) => return (title.clone(), unfolded::whole_queue(&ui, &Playhead::of(page), tasks)),
    };
    (page.ui().say(title), body)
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
            {paragraph(&ui.words().sentence("help-notes", &[]))}
            <h3>{ui.say("help-keys")}</h3>
            <dl class="shortcuts">{for SHORTCUTS.iter().map(shortcut)}</dl>
        </>
    }
}
