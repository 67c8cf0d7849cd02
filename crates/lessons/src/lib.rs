//! The lessons of `web/lessons`: programs with notes that are tied to their steps.

mod anchor;

use std::{collections::BTreeMap, sync::LazyLock};

use hexloop_trace::{Program, Settings, SourceFile, StepId, Trace};
use hexloop_words::{Language, Sentence};
use serde::Deserialize;

use crate::anchor::Anchor;

static GROUPS: LazyLock<Vec<Group>> = LazyLock::new(|| {
    serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/lessons.json"))).expect("the lessons are well formed")
});

pub fn groups() -> &'static [Group] {
    &GROUPS
}

/// Every lesson, in order.
pub fn all() -> impl Iterator<Item = &'static Lesson> {
    groups().iter().flat_map(|group| &group.lessons)
}

pub fn find(id: &str) -> Option<&'static Lesson> {
    all().find(|lesson| lesson.id == id)
}

/// What the editor holds on a first visit.
pub fn first_visit() -> Program {
    Program::from_source(include_str!("../../../web/lessons/first-visit.js"))
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Group {
    title: Translations,
    pub lessons: Vec<Lesson>,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// Links hold it, so it never changes.
    pub id: String,
    /// The settings that the text asks the reader to compare with.
    pub contrast: Option<Settings>,
    #[serde(default)]
    settings: Settings,
    #[serde(default)]
    files: Vec<SourceFile>,
    code: String,
    text: Text,
}

/// A few sentences about one step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// None where this run has no such step, as when the reader has changed the code or the version.
    pub step: Option<StepId>,
    pub text: Sentence,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Text {
    title: Translations,
    summary: Translations,
    notes: Vec<Note>,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
struct Note {
    at: Anchor,
    #[serde(flatten)]
    text: Translations,
}

/// One text, by the code of each language.
#[derive(Debug, PartialEq, Eq, Deserialize)]
struct Translations(BTreeMap<String, String>);

impl Translations {
    fn get(&self, language: Language) -> &str {
        self.0.get(language.code()).map_or("", String::as_str)
    }
}

impl Group {
    pub fn title(&self, language: Language) -> &str {
        self.title.get(language)
    }
}

impl Lesson {
    pub fn title(&self, language: Language) -> &str {
        self.text.title.get(language)
    }

    pub fn summary(&self, language: Language) -> Sentence {
        Sentence::from_markup(self.text.summary.get(language))
    }

    /// The entry file is always `main.js`, so that the settings alone decide its kind of module.
    pub fn program(&self) -> Program {
        let mut program = Program { settings: self.settings.clone(), ..Program::from_source(&self.code) };
        program.files.extend(self.files.iter().cloned());
        program
    }

    /// The notes in order. Each is tied to the first fitting step after the one before, or else to the first of all.
    pub fn remarks(&self, language: Language, trace: &Trace) -> Vec<Remark> {
        let mut from = 0;
        let remark = |note: &Note| {
            let step = note.at.find(trace, from).or_else(|| note.at.find(trace, 0));
            from = step.map_or(from, |step| step + 1);
            Remark { step, text: Sentence::from_markup(note.text.get(language)) }
        };
        self.text.notes.iter().map(remark).collect()
    }

    /// Its place among all lessons, from 0.
    pub fn position(&self) -> usize {
        all().take_while(|lesson| lesson.id != self.id).count()
    }

    pub fn next(&self) -> Option<&'static Lesson> {
        all().nth(self.position() + 1)
    }

    pub fn previous(&self) -> Option<&'static Lesson> {
        all().nth(self.position().checked_sub(1)?)
    }
}
