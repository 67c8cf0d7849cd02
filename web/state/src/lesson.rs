//! How far the visitor has read in the lesson that is open.

use hexloop_lessons::PlacedNote;
use hexloop_trace::{Ending, StepId, Trace};

use crate::State;

/// It follows the cursor while the program is the lesson's own, and then stays, since a note may ask for an edit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LessonPlace {
    /// The lesson's notes that are on the screen, by their index.
    pub showing: Vec<usize>,
    /// How many notes come at or before the cursor, and how many this run has.
    pub read: usize,
    pub count: usize,
    /// The steps of the notes before and after those on the screen.
    pub previous: Option<StepId>,
    pub next: Option<StepId>,
    pub finished: bool,
}

impl LessonPlace {
    pub(crate) fn among(notes: &[PlacedNote], trace: &Trace, cursor: StepId) -> Self {
        let (read, ahead) = notes.split_at(notes.partition_point(|note| note.step <= cursor));
        let latest = read.last().map(|note| note.step);
        let (earlier, showing) = read.split_at(read.partition_point(|note| Some(note.step) < latest));
        Self {
            showing: showing.iter().map(|note| note.index).collect(),
            read: read.len(),
            count: notes.len(),
            previous: earlier.last().map(|note| note.step),
            next: ahead.first().map(|note| note.step),
            finished: ahead.is_empty() && !matches!(trace.ending, Ending::AwaitingHost { .. }),
        }
    }
}

impl State {
    pub(crate) fn follow_lesson(&mut self) {
        let Some(run) = self.fresh_run().filter(|run| !run.lesson_notes.is_empty()) else { return };
        let Some(lesson) = self.lesson else { return };
        self.lesson_place = LessonPlace::among(&run.lesson_notes, &run.trace, self.cursor());
        if self.lesson_place.finished {
            self.finished_lessons.insert(lesson.id.clone());
        }
    }
}
