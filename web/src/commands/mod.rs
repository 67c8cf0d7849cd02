//! What a button does beyond changing the state. A command reads the state as it is at the press, so the panel that
//! offers it needs none of that among its properties.

mod files;
mod pictures;
mod sharing;

pub use pictures::PictureFormat;
use web_sys::File;

use crate::{
    Page,
    browser::transfer,
    state::{Action, Dialog, DraftId},
};

#[derive(Clone)]
pub enum Command {
    CopyLink,
    CopyMarkdown,
    CopyOutput,
    CopyEmbed(String),
    SavePicture(PictureFormat),
    ExportTrace,
    Compare,
    OpenFiles(Vec<File>),
    OpenDraft(DraftId),
    NewDraft,
}

pub fn perform(page: &Page, command: Command) {
    match command {
        Command::CopyLink => sharing::copy_link(page),
        Command::CopyMarkdown => sharing::copy_markdown(page),
        Command::CopyOutput => sharing::copy_output(page),
        Command::CopyEmbed(snippet) => sharing::copy(page, snippet, "copied-embed"),
        Command::SavePicture(format) => pictures::save(page, format),
        Command::ExportTrace => export_trace(page),
        Command::Compare => compare(page),
        Command::OpenFiles(chosen) => files::open_files(page, chosen),
        Command::OpenDraft(id) => files::open_draft(page, id),
        Command::NewDraft => files::new_draft(page),
    }
}

fn export_trace(page: &Page) {
    if let Some(trace) = page.trace() {
        _ = transfer::download("hexloop-trace.json", &page.words().chrome_trace(trace));
    }
}

/// Starts from a variant that prints something else, if one is known.
fn compare(page: &Page) {
    page.send(match *page.variants() {
        [present, nearest, ..] => Action::Compare(present, *page.survey.differing.first().unwrap_or(&nearest)),
        _ => Action::Show(Some(Dialog::Compare)),
    });
}
