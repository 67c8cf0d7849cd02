//! The lessons and the puzzles, each in their groups and their order.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::{Group, Lesson};

#[derive(Debug, PartialEq, Eq, Deserialize)]
pub struct Course {
    pub lessons: Sequence,
    pub puzzles: Sequence,
}

/// Groups that are taken one after another.
#[derive(Debug, PartialEq, Eq, Deserialize)]
pub struct Sequence(pub Vec<Group>);

impl Course {
    /// The copy that is compiled in. The page downloads its own and never calls this, which keeps it out of the wasm.
    pub fn embedded() -> &'static Self {
        static EMBEDDED: LazyLock<Course> = LazyLock::new(|| {
            Course::from_json(include_str!(concat!(env!("OUT_DIR"), "/course.json")))
                .expect("the course is well formed")
        });
        &EMBEDDED
    }

    pub fn from_json(text: &str) -> Result<Self, serde_json::Error> {
        let mut course: Self = serde_json::from_str(text)?;
        for puzzle in course.puzzles.0.iter_mut().flat_map(|group| &mut group.lessons) {
            puzzle.is_puzzle = true;
        }
        Ok(course)
    }

    /// A lesson or a puzzle. No two have the same id.
    pub fn find(&self, id: &str) -> Option<&Lesson> {
        self.lessons.find(id).or_else(|| self.puzzles.find(id))
    }

    pub fn sequence_of(&self, lesson: &Lesson) -> &Sequence {
        if lesson.is_puzzle { &self.puzzles } else { &self.lessons }
    }
}

impl Sequence {
    pub fn all(&self) -> impl Iterator<Item = &Lesson> {
        self.0.iter().flat_map(|group| &group.lessons)
    }

    pub fn find(&self, id: &str) -> Option<&Lesson> {
        self.all().find(|lesson| lesson.id == id)
    }

    /// From 0.
    pub fn position(&self, lesson: &Lesson) -> usize {
        self.all().take_while(|other| other.id != lesson.id).count()
    }

    pub fn after(&self, lesson: &Lesson) -> Option<&Lesson> {
        self.all().nth(self.position(lesson) + 1)
    }

    pub fn before(&self, lesson: &Lesson) -> Option<&Lesson> {
        self.all().nth(self.position(lesson).checked_sub(1)?)
    }

    pub fn group_of(&self, lesson: &Lesson) -> Option<&Group> {
        self.0.iter().find(|group| group.lessons.iter().any(|other| other.id == lesson.id))
    }
}
