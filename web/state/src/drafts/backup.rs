//! All the drafts as one JSON file, since a browser may drop its storage.

use hexloop_trace::SourceFile;
use serde::{Deserialize, Serialize};

use super::{Draft, DraftId, Drafts};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Backup {
    hexloop_drafts: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    name: Option<String>,
    edited_at: u64,
    /// The whole draft, which is what an import reads.
    fragment: String,
    /// The files once more, so that they can be read without Hexloop.
    #[serde(skip_deserializing)]
    files: Vec<SourceFile>,
}

/// What an import did.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Imported {
    pub added: usize,
    /// Whether storage refused any of them, so that they last only as long as the tab.
    pub storage_failed: bool,
}

impl Drafts<'_> {
    /// Drafts that this release cannot read are in it too.
    pub fn export(self) -> String {
        let entry = |draft: Draft| Entry {
            name: self.name(draft.id),
            edited_at: draft.edited_at,
            files: draft.program().map(|program| program.files).unwrap_or_default(),
            fragment: draft.fragment,
        };
        let backup = Backup { hexloop_drafts: self.all().into_iter().map(entry).collect() };
        serde_json::to_string_pretty(&backup).expect("a backup is plain data")
    }

    /// Adds the drafts of an export that are not here yet, and replaces none. None if the text is not an export.
    pub fn import(self, text: &str, mut new_id: impl FnMut() -> DraftId) -> Option<Imported> {
        let backup: Backup = serde_json::from_str(text.trim_start_matches('\u{feff}')).ok()?;
        let present = self.all();
        let mut imported = Imported::default();
        for entry in backup.hexloop_drafts {
            if present.iter().any(|draft| draft.fragment == entry.fragment) {
                continue;
            }
            let draft = Draft { id: new_id(), edited_at: entry.edited_at, fragment: entry.fragment };
            imported.added += 1;
            imported.storage_failed |= !self.write(&draft);
            self.rename(draft.id, &entry.name.unwrap_or_default());
        }
        Some(imported)
    }
}
