//! Opens drafts, and files from the visitor's disk.

use hexloop_trace::{Limits, Program, Settings, SourceFile};
use wasm_bindgen_futures::spawn_local;
use web_sys::File;

use crate::{
    Page,
    browser::{
        address,
        storage::{DRAFTS, new_draft_id},
        transfer,
    },
    state::{Action, Draft, DraftId, Edit, Notice, is_code, is_html},
};

/// Opens a draft as a new entry of the history.
pub fn open_draft(page: &Page, id: DraftId) {
    address::show_draft(id, true);
    page.send(Action::Open(DRAFTS.opening(id)));
}

pub fn new_draft(page: &Page) {
    open_as_draft(page, Program::from_source("")).expect("an empty program fits in a draft");
}

fn open_as_draft(page: &Page, program: Program) -> Result<(), Notice> {
    let draft = Draft::new(new_draft_id(), js_sys::Date::now() as u64, program).ok_or(Notice::TooLargeToShare)?;
    page.send(Action::Saved(DRAFTS.write(&draft)));
    open_draft(page, draft.id);
    Ok(())
}

/// If there is code among the files, they become a new draft with the first piece of code as its entry. Otherwise
/// they are added to the program, as data for it to read.
pub fn open_files(page: &Page, chosen: Vec<File>) {
    let page = page.clone();
    spawn_local(async move {
        let mut files = Vec::new();
        let mut notice = None;
        for file in chosen {
            match read(&file).await {
                Ok(file) => files.push(file),
                Err(refusal) => notice = Some(refusal),
            }
        }
        let first = |is_wanted: fn(&str) -> bool| files.iter().position(|file| is_wanted(&file.name));
        // An HTML file is a page to run, unless it may be data for a Node program.
        let may_be_data = !page.program.runs_in_browser() && page.program.files[0].text.contains(".htm");
        if let Some(entry) = first(is_code).or_else(|| first(is_html).filter(|_| !may_be_data)) {
            files.swap(0, entry);
            let chosen = page.program.settings.clone();
            let settings = Settings { clicks: Vec::new(), typed_input: None, packages: Vec::new(), ..chosen };
            let program = Program { files, settings, ..Program::default() };
            notice = open_as_draft(&page, program).err().or(notice);
        } else {
            for file in files {
                notice.get_or_insert_with(|| Notice::FileAddedAsData(file.name.clone()));
                page.send(Action::Edit(Edit::Import(file)));
            }
        }
        page.send(Action::Notify(notice));
    });
}

async fn read(file: &File) -> Result<SourceFile, Notice> {
    if file.size() > Limits::default().source_bytes as f64 {
        return Err(Notice::FileTooLarge(file.name()));
    }
    let text = transfer::read_text(file).await.ok_or_else(|| Notice::FileNotText(file.name()))?;
    Ok(SourceFile::new(file.name(), text))
}
