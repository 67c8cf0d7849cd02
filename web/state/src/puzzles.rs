//! How the visitor has done at each puzzle.

use hexloop_trace::Judgement;

use crate::State;

/// A result never gives way to a lesser one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Attempt {
    /// Guessed wrongly.
    Tried,
    Solved,
}

impl Attempt {
    pub const ALL: [Self; 2] = [Self::Tried, Self::Solved];

    /// Its name in storage and in messages.
    pub fn key(self) -> &'static str {
        match self {
            Self::Tried => "tried",
            Self::Solved => "solved",
        }
    }
}

impl State {
    /// A guess at a puzzle that has been changed counts for nothing.
    pub(crate) fn follow_puzzle(&mut self) {
        let Some(verdict) = self.guess.as_ref().and_then(|guess| guess.verdict) else { return };
        let Some(puzzle) = self.unchanged_lesson().filter(|lesson| lesson.is_puzzle && !self.predicting) else {
            return;
        };
        let attempt = if matches!(verdict, Judgement::Right { .. }) { Attempt::Solved } else { Attempt::Tried };
        if self.attempts.get(&puzzle.id) < Some(&attempt) {
            self.attempts.insert(puzzle.id.clone(), attempt);
        }
    }
}
