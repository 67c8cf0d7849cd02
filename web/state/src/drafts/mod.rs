//! The visitor's own programs.
//!
//! Each has a key of its own, so that tabs do not overwrite each other's. The value is the time of the last edit in
//! milliseconds, a space, and the program as a link fragment. Nothing is ever dropped to make room.

mod backup;
mod listing;
mod saving;

pub use backup::Imported;
use hexloop_trace::{
    Program,
    link::{Content, Link},
};
pub use listing::DraftSummary;

use crate::{Opening, Storage};

const DRAFT_PREFIX: &str = "hexloop.draft.v1.";
const NAME_PREFIX: &str = "hexloop.draft-name.v1.";

pub type DraftId = u64;

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub id: DraftId,
    /// When its files last changed, in milliseconds since 1970.
    pub edited_at: u64,
    fragment: String,
}

impl Draft {
    /// None if the program is too large for a link.
    pub fn new(id: DraftId, edited_at: u64, program: Program) -> Option<Self> {
        Some(Self { id, edited_at, fragment: Link::program(program).to_fragment().ok()? })
    }

    /// None if what is stored cannot be read. It is then left as it is.
    pub fn program(&self) -> Option<Program> {
        match Link::from_fragment(&self.fragment).ok()??.content {
            Content::Program(program) => Some(*program),
            Content::Lesson(_) => None,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Drafts<'a>(pub &'a dyn Storage);

impl Drafts<'_> {
    pub fn read(self, id: DraftId) -> Option<Draft> {
        let value = self.0.get(&format!("{DRAFT_PREFIX}{id}"))?;
        let (edited_at, fragment) = value.split_once(' ')?;
        Some(Draft { id, edited_at: edited_at.parse().ok()?, fragment: fragment.to_owned() })
    }

    /// The latest first.
    pub fn all(self) -> Vec<Draft> {
        let keys = self.0.keys();
        let ids = keys.iter().filter_map(|key| key.strip_prefix(DRAFT_PREFIX)?.parse().ok());
        let mut drafts: Vec<_> = ids.filter_map(|id| self.read(id)).collect();
        drafts.sort_unstable_by_key(|draft| std::cmp::Reverse(draft.edited_at));
        drafts
    }

    /// The latest draft that can be read.
    pub fn latest(self) -> Option<Draft> {
        self.all().into_iter().find(|draft| draft.program().is_some())
    }

    /// A draft that is not stored opens as the first visit's program.
    pub fn opening(self, id: DraftId) -> Opening {
        let program = self.read(id).and_then(|draft| draft.program());
        Opening { program: program.unwrap_or_else(hexloop_lessons::first_visit), draft: Some(id), ..Opening::default() }
    }

    /// Whether it will outlast the tab.
    #[must_use]
    pub fn write(self, draft: &Draft) -> bool {
        self.0.set(&format!("{DRAFT_PREFIX}{}", draft.id), &format!("{} {}", draft.edited_at, draft.fragment))
    }

    pub fn delete(self, id: DraftId) {
        self.0.remove(&format!("{DRAFT_PREFIX}{id}"));
        self.rename(id, "");
    }

    /// The name that the visitor has given it.
    pub fn name(self, id: DraftId) -> Option<String> {
        self.0.get(&format!("{NAME_PREFIX}{id}"))
    }

    /// A blank name takes the name away.
    pub fn rename(self, id: DraftId, name: &str) {
        let key = format!("{NAME_PREFIX}{id}");
        match name.trim() {
            "" => self.0.remove(&key),
            name => _ = self.0.set(&key, name),
        }
    }
}
