//! Copies what a run used of its project into the program, for a link.

use std::collections::BTreeSet;

use hexloop_trace::{ModuleKind, Program, ProjectEntry, ProjectFiles, SourceFile};
use serde_json::json;

use super::{MANIFEST, RealProject, does_not_fit, join};
use crate::Failure;

/// Node reads these as UTF-8 whatever they hold.
const SOURCE_EXTENSIONS: [&str; 7] = ["js", "cjs", "mjs", "ts", "cts", "mts", "json"];

impl RealProject {
    /// `program` with no project, and with the files that its runs looked up or found in a folder below the root.
    ///
    /// A dotfile or a binary file never goes in, so it is an error if a run has read one.
    pub fn embed(&self, program: &Program) -> Result<Program, Failure> {
        if let Some(package) = self.seen().packages.any_found() {
            return Err(Failure(format!(
                "a link cannot hold packages, and the program loads {package}. If the playground has that package, paste the code there and share it."
            )));
        }
        let mut whole = program.clone();
        whole.settings.project = None;
        let mut room = program.settings.limits.source_bytes.saturating_sub(program.files[0].text.len() as u64);
        for name in self.files_met().into_iter().filter(|name| *name != program.files[0].name) {
            let was_read = self.seen().contents.contains_key(&name);
            match self.text_for_link(&name)? {
                Ok(text) => {
                    room = room.checked_sub(text.len() as u64).ok_or_else(|| does_not_fit(&name))?;
                    whole.files.push(SourceFile::new(name, text));
                }
                Err(kind) if was_read => {
                    return Err(Failure(format!(
                        "a link never holds {kind}, and the program reads {name}. Copy what it needs into a plain text file."
                    )));
                }
                Err(_) => {}
            }
        }
        if let Some(kind) = self.seen().outer_kind.filter(|&kind| kind != ModuleKind::Detect) {
            whole.files.push(SourceFile::new(MANIFEST, json!({ "type": kind }).to_string()));
        }
        Ok(whole)
    }

    fn files_met(&self) -> BTreeSet<String> {
        let seen = self.seen();
        let looked_up = seen.entries.iter().map(|(name, entry)| (name.clone(), entry));
        let listings = seen.listings.iter().filter(|(folder, _)| !folder.is_empty());
        let listed =
            listings.flat_map(|(folder, children)| children.iter().map(|(name, entry)| (join(folder, name), entry)));
        looked_up.chain(listed).filter(|(_, entry)| **entry == ProjectEntry::File).map(|(name, _)| name).collect()
    }

    /// The inner error is the kind of file that it is, if a link may not hold it.
    fn text_for_link(&self, name: &str) -> Result<Result<String, &'static str>, Failure> {
        if name.split('/').any(|part| part.starts_with('.')) {
            return Ok(Err("a dotfile"));
        }
        let bytes = self.read(name).ok_or_else(|| match self.take_need() {
            Some(super::Need::Impossible(failure)) => failure,
            _ => does_not_fit(name),
        })?;
        let text = String::from_utf8_lossy(&bytes);
        let is_source = name.rsplit_once('.').is_some_and(|(_, extension)| SOURCE_EXTENSIONS.contains(&extension));
        Ok(if is_source || text.as_bytes() == &*bytes { Ok(text.into_owned()) } else { Err("a binary file") })
    }
}
