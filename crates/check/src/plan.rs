//! Departures by names that outlast a change of timing.
//!
//! A schedule numbers its choice points in the order in which they come, so dropping one departure moves all the
//! others. A plan names a point by its ancestry instead: the second thing that the first callback of the script queued.

use hexloop_core::{ChoiceKind, ChoicePoint};

/// The name of a callback or of a choice point.
pub type Key = u64;

/// The name of the child with this number.
pub fn mix(parent: Key, number: u64) -> Key {
    fastrand::Rng::with_seed(parent.rotate_left(17) ^ number.wrapping_mul(0x9e37_79b9_7f4a_7c15)).u64(..)
}

/// What a choice point is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// The delay of a pool job or of an event, in microseconds.
    Io,
    /// The length of a timer that stands for I/O, in milliseconds.
    Wait,
    /// A stall of the main thread, in microseconds.
    Stall,
    Random,
    /// One of a few alternatives, such as a first use that costs nothing.
    Quirk,
}

#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub key: Key,
    pub kind: ChoiceKind,
    pub class: Class,
    /// Shared by a callback, the first one that it queues, the first of that one, and so on.
    pub chain: Key,
    /// For a delay, the time from the start of the run at which it begins to count.
    pub due_micros: u64,
}

impl Point {
    /// The answer that makes it last this long, or this much longer.
    pub fn answer_for(&self, micros: f64) -> u32 {
        if self.class == Class::Wait { ((micros / 1000.0) as u32).clamp(1, i32::MAX as u32) } else { micros as u32 }
    }

    /// How long an answer makes it last. 0 for a point that is no delay.
    pub fn micros_of(&self, answer: u32) -> u64 {
        match self.class {
            Class::Io | Class::Stall => answer.into(),
            Class::Wait => u64::from(answer) * 1000,
            Class::Random | Class::Quirk => 0,
        }
    }
}

/// Gives the answers of one run.
pub trait Strategy {
    fn answer(&mut self, point: Point, choice: &ChoicePoint<'_>) -> u32;
}

#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub point: Point,
    pub answer: u32,
}

/// Every point that it does not name gets the likely answer.
#[derive(Clone, Debug, Default)]
pub struct Plan(pub Vec<Move>);

impl Strategy for Plan {
    fn answer(&mut self, point: Point, _: &ChoicePoint<'_>) -> u32 {
        self.0.iter().find(|planned| planned.point.key == point.key).map_or(0, |planned| planned.answer)
    }
}
