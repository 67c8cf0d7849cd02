//! The visitor's own programs, in local storage.
//!
//! Each has a key of its own, so that tabs do not overwrite each other's. The value is the time of saving in
//! milliseconds, a space, and the program as a link fragment. Nothing is ever dropped to make room.

use std::cell::RefCell;

use hexloop_trace::{
    Program,
    link::{Content, Link},
};

use super::storage;
use crate::state::DraftId;

const KEY_PREFIX: &str = "hexloop.draft.v1.";

thread_local! {
    /// Drafts that storage would not take. They last as long as the tab, so that Back still finds them.
    static UNSTORED: RefCell<Vec<Draft>> = const { RefCell::new(Vec::new()) };
}

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub id: DraftId,
    /// Milliseconds since 1970.
    pub saved: u64,
    fragment: String,
}

impl Draft {
    /// None if the program is too large for a link.
    pub fn new(id: DraftId, program: Program) -> Option<Self> {
        Some(Self { id, saved: js_sys::Date::now() as u64, fragment: Link::program(program).to_fragment().ok()? })
    }

    pub fn read(id: DraftId) -> Option<Self> {
        UNSTORED.with_borrow(|drafts| drafts.iter().find(|draft| draft.id == id).cloned()).or_else(|| Self::stored(id))
    }

    fn stored(id: DraftId) -> Option<Self> {
        let value = storage()?.get_item(&key(id)).ok()??;
        let (saved, fragment) = value.split_once(' ')?;
        Some(Self { id, saved: saved.parse().ok()?, fragment: fragment.to_owned() })
    }

    /// The latest first.
    pub fn all() -> Vec<Self> {
        let mut drafts = UNSTORED.with_borrow(Clone::clone);
        for id in stored_ids().unwrap_or_default() {
            if drafts.iter().all(|draft| draft.id != id) {
                drafts.extend(Self::stored(id));
            }
        }
        drafts.sort_unstable_by_key(|draft| std::cmp::Reverse(draft.saved));
        drafts
    }

    /// None if what is stored cannot be read. It is then left as it is.
    pub fn program(&self) -> Option<Program> {
        match Link::from_fragment(&self.fragment).ok()??.content {
            Content::Program(program) => Some(*program),
            Content::Lesson(_) => None,
        }
    }

    /// Whether it was stored. Storage may be full or blocked.
    #[must_use]
    pub fn write(&self) -> bool {
        let value = format!("{} {}", self.saved, self.fragment);
        let stored = storage().is_some_and(|storage| storage.set_item(&key(self.id), &value).is_ok());
        UNSTORED.with_borrow_mut(|drafts| {
            drafts.retain(|draft| draft.id != self.id);
            drafts.extend((!stored).then(|| self.clone()));
        });
        stored
    }

    pub fn delete(id: DraftId) {
        UNSTORED.with_borrow_mut(|drafts| drafts.retain(|draft| draft.id != id));
        if let Some(storage) = storage() {
            _ = storage.remove_item(&key(id));
        }
    }
}

pub fn new_id() -> DraftId {
    (js_sys::Math::random() * js_sys::Number::MAX_SAFE_INTEGER) as DraftId
}

fn stored_ids() -> Option<Vec<DraftId>> {
    let storage = storage()?;
    let keys = (0..storage.length().ok()?).filter_map(|index| storage.key(index).ok()?);
    Some(keys.filter_map(|key| key.strip_prefix(KEY_PREFIX)?.parse().ok()).collect())
}

fn key(id: DraftId) -> String {
    format!("{KEY_PREFIX}{id}")
}
