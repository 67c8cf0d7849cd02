//! Saving, listing and exporting drafts, over a storage that several tabs share.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
};

use hexloop_trace::{ModuleKind, NodeVersion, Settings, SourceFile};
use hexloop_web_state::{Draft, Drafts, Storage, Theme};
use hexloop_words::Language;

use super::*;

#[derive(Default)]
pub struct Browser {
    items: RefCell<BTreeMap<String, String>>,
    clock: Cell<u64>,
}

impl Storage for Browser {
    fn get(&self, key: &str) -> Option<String> {
        self.items.borrow().get(key).cloned()
    }

    fn set(&self, key: &str, value: &str) -> bool {
        self.items.borrow_mut().insert(key.to_owned(), value.to_owned());
        true
    }

    fn remove(&self, key: &str) {
        self.items.borrow_mut().remove(key);
    }

    fn keys(&self) -> Vec<String> {
        self.items.borrow().keys().cloned().collect()
    }
}

impl Browser {
    /// The next moment, which also serves as a fresh id.
    fn tick(&self) -> u64 {
        self.clock.set(self.clock.get() + 10);
        self.clock.get()
    }

    fn store(&self, source: &str) -> u64 {
        let id = self.tick();
        assert!(Drafts(self).write(&Draft::new(id, id, Program::from_source(source)).unwrap()));
        id
    }

    fn tab_on(&self, id: u64) -> State {
        let mut state = State::default();
        act(&mut state, Action::Open(Drafts(self).opening(id)));
        state
    }

    fn change(&self, tab: &mut State, action: Action) {
        tab.apply(action);
        tab.save_draft(Drafts(self), self.tick(), self.tick());
    }

    fn type_in(&self, tab: &mut State, text: &str) {
        self.change(tab, Action::Typed(tab.shown_file_key(), text.to_owned()));
    }

    /// The entry file of each draft, the latest first.
    fn texts(&self) -> Vec<String> {
        Drafts(self).all().iter().map(|draft| draft.program().unwrap().files.remove(0).text).collect()
    }
}

fn another_order() -> Action {
    let mut state = open(RACE);
    survey(&mut state);
    Action::ChooseOutcome(state.survey.exploration().unwrap().outcomes[1].schedule.clone())
}

fn node_18() -> Action {
    Action::Edit(Edit::Configure(Settings { node: NodeVersion::V18, ..Settings::default() }))
}

#[test]
fn only_an_edit_of_its_files_makes_a_link_a_draft() {
    let browser = Browser::default();
    let mut tab = open("1");
    browser.change(&mut tab, node_18());
    assert!(browser.texts().is_empty());
    browser.type_in(&mut tab, "2");
    browser.type_in(&mut tab, "3");
    assert_eq!(browser.texts(), ["3"]);
}

#[test]
fn an_order_or_a_setting_chosen_in_an_idle_tab_does_not_save_its_stale_text() {
    let browser = Browser::default();
    let id = browser.store(RACE);
    let mut idle = browser.tab_on(id);
    browser.type_in(&mut browser.tab_on(id), "newer");
    browser.change(&mut idle, another_order());
    browser.change(&mut idle, node_18());
    assert_eq!(browser.texts(), ["newer"]);

    browser.type_in(&mut idle, "both are kept");
    assert_eq!(browser.texts(), ["both are kept", "newer"]);
}

#[test]
fn a_chosen_order_is_kept_without_making_its_draft_the_latest() {
    let browser = Browser::default();
    let id = browser.store(RACE);
    let mut idle = browser.tab_on(id);
    let mut other_tab = browser.tab_on(id);
    browser.store("newer");
    browser.change(&mut idle, another_order());
    assert_eq!(browser.texts(), ["newer", RACE]);
    assert_eq!(browser.tab_on(id).program.schedule, idle.program.schedule);

    browser.type_in(&mut other_tab, "edited");
    assert_eq!(browser.texts(), ["edited", "newer"]);
}

#[test]
fn the_first_visits_program_never_displaces_the_latest_draft_unedited() {
    let browser = Browser::default();
    let mut idle = browser.tab_on(1);
    browser.store("mine");
    browser.change(&mut idle, another_order());
    assert_eq!(browser.texts(), ["mine"]);
    browser.change(&mut idle, node_18());
    assert_eq!(browser.texts()[0], "mine");
    assert_eq!(browser.tab_on(1).program.settings.node, NodeVersion::V18);
}

#[test]
fn a_draft_that_cannot_be_read_is_never_written_over() {
    let browser = Browser::default();
    browser.set("hexloop.draft.v1.1", "5 v9=later");
    browser.type_in(&mut browser.tab_on(1), "mine");
    assert_eq!(browser.get("hexloop.draft.v1.1").unwrap(), "5 v9=later");
    assert!(Drafts(&browser).export().contains("v9=later"));
}

#[test]
fn text_from_an_editor_that_still_shows_another_program_gets_a_draft_of_its_own() {
    let browser = Browser::default();
    let first = browser.store("first");
    let second = browser.store("second");
    let mut tab = browser.tab_on(first);
    let key = tab.shown_file_key();
    tab.apply(Action::Open(Drafts(&browser).opening(second)));
    for text in ["first!", "first!!"] {
        browser.change(&mut tab, Action::Typed(key, text.to_owned()));
    }
    assert_eq!(browser.texts(), ["first!!", "second", "first"]);
}

#[test]
fn every_draft_is_listed() {
    let browser = Browser::default();
    for number in 0..150 {
        browser.store(&format!("draft({number})"));
    }
    let summaries = Drafts(&browser).summaries();
    assert_eq!((summaries.len(), summaries[149].first_line.as_str()), (150, "draft(0)"));
}

#[test]
fn drafts_that_start_alike_are_told_apart_and_can_be_named() {
    let browser = Browser::default();
    let start = "'use strict';\nconst fs = require('fs');\n\nconsole.log('start');\nlet n = 0;\n";
    let id = browser.store(&format!("{start}fs.stat('a', done);"));
    browser.store(&format!("{start}fs.readFile('a', done);"));
    Drafts(&browser).rename(id, " For the talk ");
    let [newer, older] = &Drafts(&browser).summaries()[..] else { panic!("there are two") };
    assert_eq!(newer.first_line, "console.log('start');");
    assert_eq!(newer.telling_line.as_deref(), Some("fs.readFile('a', done);"));
    assert_eq!(older.telling_line.as_deref(), Some("fs.stat('a', done);"));
    assert_eq!((newer.name.as_deref(), older.name.as_deref()), (None, Some("For the talk")));
}

#[test]
fn an_export_brings_every_draft_to_another_browser_once() {
    let old = stored_by_the_first_release();
    Drafts(&old).rename(Drafts(&old).all()[0].id, "Named");
    let export = Drafts(&old).export();
    assert!(export.contains("привет"), "the code can be read without Hexloop");

    let new = Browser::default();
    let import = |text: &str| Drafts(&new).import(text, || new.tick()).map(|imported| imported.added);
    assert_eq!(import(&format!("\u{feff}{}", export.replace('\n', "\r\n"))), Some(Drafts(&old).all().len()));
    assert_eq!(Drafts(&new).export(), export);
    assert_eq!(import(&export), Some(0));
    assert_eq!(import("{\"name\": \"package\"}"), None);
}

/// The whole local storage of a browser, after some use of the first release's page.
fn stored_by_the_first_release() -> Browser {
    let items = serde_json::from_str(include_str!("../fixtures/storage-v1.json")).unwrap();
    Browser { items: RefCell::new(items), ..Browser::default() }
}

#[test]
fn drafts_and_settings_of_the_first_release_open_whole() {
    let browser = stored_by_the_first_release();
    let state = State::with_preferences(&browser, &["en-GB".to_owned()]);
    assert_eq!((state.language, state.theme), (Language::Russian, Theme::Dark));

    let [race, files] = &Drafts(&browser).all()[..] else { panic!("there are two") };
    let tab = browser.tab_on(files.id);
    let code = "import fs from 'node:fs';\nconsole.log(fs.readFileSync('data/a.txt', 'utf8'));";
    assert_eq!(tab.program.files, [SourceFile::new("main.js", code), SourceFile::new("data/a.txt", "привет 👋")]);
    let mut settings = Settings { node: NodeVersion::V20, module: ModuleKind::Module, seed: 7, ..Settings::default() };
    settings.slack_ms = 12;
    settings.limits.statements = 123_456;
    assert_eq!(tab.program.settings, settings);
    assert_eq!(printed(&tab), "привет 👋\n");

    let tab = browser.tab_on(race.id);
    assert_eq!(tab.program.files[0].text, RACE);
    assert_eq!(printed(&tab), "immediate\ntimeout\n");
}
