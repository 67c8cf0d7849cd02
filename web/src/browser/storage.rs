//! Local storage, which the browser may have blocked or filled.

use std::{cell::RefCell, collections::BTreeMap};

use super::window;
use crate::state::{DraftId, Drafts, Storage};

pub const DRAFTS: Drafts<'static> = Drafts(&LocalStorage);

thread_local! {
    /// What the browser would not take. It lasts as long as the tab, so that Back still finds a draft.
    static REFUSED: RefCell<BTreeMap<String, String>> = const { RefCell::new(BTreeMap::new()) };
}

pub struct LocalStorage;

impl Storage for LocalStorage {
    fn get(&self, key: &str) -> Option<String> {
        let refused = REFUSED.with_borrow(|refused| refused.get(key).cloned());
        refused.or_else(|| browsers_storage()?.get_item(key).ok()?)
    }

    fn set(&self, key: &str, value: &str) -> bool {
        let stored = browsers_storage().is_some_and(|storage| storage.set_item(key, value).is_ok());
        if stored {
            REFUSED.with_borrow_mut(|refused| refused.remove(key));
        } else {
            REFUSED.with_borrow_mut(|refused| refused.insert(key.to_owned(), value.to_owned()));
        }
        stored
    }

    fn remove(&self, key: &str) {
        REFUSED.with_borrow_mut(|refused| refused.remove(key));
        if let Some(storage) = browsers_storage() {
            _ = storage.remove_item(key);
        }
    }

    fn keys(&self) -> Vec<String> {
        let mut keys: Vec<_> = REFUSED.with_borrow(|refused| refused.keys().cloned().collect());
        if let Some(storage) = browsers_storage() {
            keys.extend((0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?));
        }
        keys.sort_unstable();
        keys.dedup();
        keys
    }
}

fn browsers_storage() -> Option<web_sys::Storage> {
    window().local_storage().ok()?
}

pub fn new_draft_id() -> DraftId {
    (js_sys::Math::random() * js_sys::Number::MAX_SAFE_INTEGER) as DraftId
}
