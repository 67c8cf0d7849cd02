//! What the page keeps between visits, apart from the drafts.

use std::collections::BTreeSet;

use hexloop_trace::Callbacks;
use hexloop_words::Language;

use crate::{Attempt, Panes, State, Theme};

const LANGUAGE_KEY: &str = "hexloop.language.v1";
const THEME_KEY: &str = "hexloop.theme.v1";
const PANES_KEY: &str = "hexloop.panes.v1";
const CALLBACKS_KEY: &str = "hexloop.callbacks.v1";
/// Each lesson has a key of its own, so that tabs do not overwrite each other's progress.
const FINISHED_PREFIX: &str = "hexloop.finished-lesson.v1.";
const PUZZLE_PREFIX: &str = "hexloop.puzzle.v1.";

/// The browser's local storage, or a stand-in for it.
pub trait Storage {
    fn get(&self, key: &str) -> Option<String>;
    /// Whether the value will outlast the tab. Storage may be full or blocked.
    fn set(&self, key: &str, value: &str) -> bool;
    fn remove(&self, key: &str);
    fn keys(&self) -> Vec<String>;
}

impl State {
    /// A page with no program yet. Until the visitor chooses a language, it is the first known one of `spoken`.
    pub fn with_preferences(storage: &dyn Storage, spoken: &[String]) -> Self {
        let chosen = storage.get(LANGUAGE_KEY);
        let language = chosen.iter().chain(spoken).find_map(|tag| Language::from_tag(tag));
        let theme_name = storage.get(THEME_KEY);
        let theme = Theme::ALL.into_iter().find(|theme| Some(theme.name()) == theme_name.as_deref());
        let keys = storage.keys();
        let finished: BTreeSet<_> = keys.iter().filter_map(|key| key.strip_prefix(FINISHED_PREFIX)).collect();
        let attempt = |key: &String| Some((key.strip_prefix(PUZZLE_PREFIX)?.to_owned(), stored_attempt(storage, key)?));
        Self {
            attempts: keys.iter().filter_map(attempt).collect(),
            language: language.unwrap_or_default(),
            theme: theme.unwrap_or_default(),
            panes: Panes::from_stored(&storage.get(PANES_KEY).unwrap_or_default()),
            callbacks: if storage.get(CALLBACKS_KEY).as_deref() == Some("all") {
                Callbacks::All
            } else {
                Callbacks::Own
            },
            finished_lessons: finished.into_iter().map(String::from).collect(),
            ..Self::default()
        }
    }

    /// Stores the preferences that have changed since `before`.
    pub fn save_preferences(&self, before: &Self, storage: &dyn Storage) {
        if self.language != before.language {
            storage.set(LANGUAGE_KEY, self.language.code());
        }
        if self.theme != before.theme {
            storage.set(THEME_KEY, self.theme.name());
        }
        if self.panes != before.panes {
            storage.set(PANES_KEY, &self.panes.to_stored());
        }
        if self.callbacks != before.callbacks {
            storage.set(CALLBACKS_KEY, if self.callbacks == Callbacks::All { "all" } else { "own" });
        }
        for id in self.finished_lessons.difference(&before.finished_lessons) {
            storage.set(&format!("{FINISHED_PREFIX}{id}"), "1");
        }
        for (id, attempt) in self.attempts.iter().filter(|(id, attempt)| before.attempts.get(*id) != Some(*attempt)) {
            let key = format!("{PUZZLE_PREFIX}{id}");
            // Another tab may have done better.
            if stored_attempt(storage, &key) < Some(*attempt) {
                storage.set(&key, attempt.key());
            }
        }
    }
}

fn stored_attempt(storage: &dyn Storage, key: &str) -> Option<Attempt> {
    let stored = storage.get(key)?;
    Attempt::ALL.into_iter().find(|attempt| attempt.key() == stored)
}
