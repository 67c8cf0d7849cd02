//! The notices under the bar.

use hexloop_trace::link::LinkError;
use yew::prelude::*;

use super::controls::{button, icon_button, icons};
use crate::{
    Page, Ui,
    state::{Action, Edit, Notice},
};

pub fn notices(page: &Page) -> Html {
    let removed_files: Vec<_> = page.removed_files.iter().map(|file| file.name.clone()).collect();
    html! { <Notices ui={page.ui()} notice={page.notice.clone()} {removed_files} cannot_save={page.cannot_save} /> }
}

#[derive(PartialEq, Properties)]
struct NoticesProps {
    ui: Ui,
    notice: Option<Notice>,
    removed_files: Vec<String>,
    cannot_save: bool,
}

#[component]
fn Notices(NoticesProps { ui, notice, removed_files, cannot_save }: &NoticesProps) -> Html {
    let dismiss = |action| icon_button("quiet", icons::CLOSE, ui.say("notice-dismiss"), ui.on(action));
    let mut rows = Vec::new();
    if let Some(notice) = notice {
        rows.push(row(text_of(ui, notice), vec![dismiss(Action::Notify(None))]));
    }
    for (index, name) in removed_files.iter().enumerate() {
        let undo = button("button small", ui.say("file-restore"), ui.on(Action::Edit(Edit::Restore(index))));
        let text = ui.say_with("notice-file-removed", "name", name);
        rows.push(row(text, vec![undo, dismiss(Action::Edit(Edit::Discard(index)))]));
    }
    if *cannot_save {
        rows.push(row(ui.say("notice-cannot-save"), Vec::new()));
    }
    html! { <div role="alert">{for rows}</div> }
}

fn row(text: String, buttons: Vec<Html>) -> Html {
    html! { <div class="notice"><p>{text}</p>{for buttons}</div> }
}

fn text_of(ui: &Ui, notice: &Notice) -> String {
    const LONGEST_LESSON_ID: usize = 60;
    match notice {
        Notice::BadLink(LinkError::Damaged) => ui.say("notice-link-damaged"),
        Notice::BadLink(LinkError::TooLarge) => ui.say("notice-link-too-large"),
        Notice::BadLink(LinkError::Newer) => ui.say("notice-link-newer"),
        Notice::UnknownLesson(id) => {
            ui.say_with("notice-unknown-lesson", "name", id.chars().take(LONGEST_LESSON_ID).collect::<String>())
        }
        Notice::CourseUnavailable => ui.say("notice-no-course"),
        Notice::LongLink(length) => ui.say_with("notice-long-link", "count", *length),
        Notice::PictureFailed => ui.say("notice-picture-failed"),
        Notice::TooLargeToShare => ui.say("notice-too-large-to-share"),
        Notice::FileTooLarge(name) => ui.say_with("notice-file-too-large", "name", name),
        Notice::FileAddedAsData(name) => ui.say_with("notice-file-added", "name", name),
        Notice::FileNotText(name) => ui.say_with("notice-file-not-text", "name", name),
    }
}
