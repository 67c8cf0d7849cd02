//! The lessons of `web/lessons`, which are programs with notes that are tied to their steps, and the puzzles of
//! `web/puzzles`.

mod anchor;
mod course;

use std::collections::BTreeMap;

use hexloop_trace::{Program, Settings, SourceFile, StepId, Trace};
use hexloop_words::{Language, Sentence};
use serde::Deserialize;

use crate::anchor::Anchor;
pub use crate::course::{Course, Sequence};

pub fn groups() -> &'static [Group] {
    &Course::embedded().lessons.0
}

/// Every lesson, in order.
pub fn all() -> impl Iterator<Item = &'static Lesson> {
    Course::embedded().lessons.all()
}

pub fn find(id: &str) -> Option<&'static Lesson> {
    Course::embedded().lessons.find(id)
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
    /// A puzzle is guessed first. Its summary is the explanation, and it needs no notes.
    #[serde(skip)]
    pub is_puzzle: bool,
    code: String,
    /// Whether the code is a page.
    html: bool,
    text: Text,
}

/// A note, and the step of one run that it is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlacedNote {
    /// Its place among the lesson's notes, for [`Lesson::note`].
    pub index: usize,
    pub step: StepId,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Text {
    title: Translations,
    summary: Translations,
    #[serde(default)]
    notes: Vec<Note>,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
struct Note {
    at: Anchor,
    /// Makes it a note for only the runs that print lines starting with these texts in this order.
    #[serde(default)]
    when: Vec<String>,
    #[serde(flatten)]
    text: Translations,
}

impl Note {
    fn is_for(&self, trace: &Trace) -> bool {
        let mut writes = trace.output.iter();
        self.when.iter().all(|text| writes.any(|write| write.text.starts_with(text)))
    }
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

    /// The entry file is `main.js` unless it is a page, so that the settings alone decide its kind of module.
    pub fn program(&self) -> Program {
        let mut program = Program { settings: self.settings.clone(), ..Program::from_source(&self.code) };
        if self.html {
            program.files[0].name = "index.html".to_owned();
        }
        program.files.extend(self.files.iter().cloned());
        program
    }

    pub fn note(&self, index: usize, language: Language) -> Sentence {
        Sentence::from_markup(self.text.notes[index].text.get(language))
    }

    pub fn note_count(&self) -> usize {
        self.text.notes.len()
    }

    /// The indices of the notes that are written for the order that this run prints in.
    pub fn notes_for(&self, trace: &Trace) -> Vec<usize> {
        (0..self.note_count()).filter(|&index| self.text.notes[index].is_for(trace)).collect()
    }

    /// Ties each note to the first fitting step after the one before. The notes tell a story, so one that has no such
    /// step would be false of this run, and is left out.
    pub fn placed_notes(&self, trace: &Trace) -> Vec<PlacedNote> {
        let mut placed: Vec<PlacedNote> = Vec::new();
        for index in self.notes_for(trace) {
            let from = placed.last().map_or(0, |note| note.step + 1);
            if let Some(step) = self.text.notes[index].at.find(trace, from) {
                placed.push(PlacedNote { index, step });
            }
        }
        placed
    }

    /// Its place among the embedded lessons or puzzles, from 0.
    pub fn position(&self) -> usize {
        Course::embedded().sequence_of(self).position(self)
    }

    pub fn next(&self) -> Option<&'static Lesson> {
        Course::embedded().sequence_of(self).after(self)
    }

    pub fn previous(&self) -> Option<&'static Lesson> {
        Course::embedded().sequence_of(self).before(self)
    }
}
