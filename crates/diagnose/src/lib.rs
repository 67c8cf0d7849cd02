//! Holds what happened in a run against the source, to tell a mistake from correct code.
//!
//! Neither is enough alone. The run shows that nothing waited for a promise, but not whether the code needed its value.
//! The source shows how a result is used, but not whether it is a promise. Where the two leave a doubt, there is no clue.

mod bearing;
mod calls;
mod missing_awaits;
mod newer;
mod random_delays;
mod rejections;
mod repetition;
mod source;
mod unsettled;
mod uses;

use std::collections::BTreeSet;

use hexloop_trace::{Clue, Ending, ExitCause, Limit, Note, Program, SiteId, Trace};
use oxc_allocator::Allocator;

use crate::source::Sources;
pub use crate::{
    bearing::{Bearing, bearings},
    random_delays::random_delays,
};

/// Counts a run's promises in the order in which they were made.
pub type PromiseId = u32;

/// A call of one of the program's functions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Activation {
    pub function: SiteId,
    /// The statement, `await` or `yield` that it is at.
    pub site: SiteId,
}

/// A promise at the end of the run.
#[derive(Clone, Debug)]
pub struct PromiseRecord {
    pub id: PromiseId,
    /// The promise on which `then` was called to make it.
    pub parent: Option<PromiseId>,
    /// The top of the program's stack when it was made, innermost first.
    pub stack: Vec<Activation>,
    /// The function entered next. If that is an async function, this is its promise.
    pub entered: Option<SiteId>,
    pub state: PromiseState,
    /// Whether anything has awaited it or called its `then`.
    pub handled: bool,
    /// Whether it was still pending when the callback that made it ended, or when the run did.
    pub outlived_callback: bool,
    pub made_in_last_callback: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PromiseState {
    Pending,
    Fulfilled {
        /// False for `undefined`.
        has_value: bool,
    },
    Rejected {
        /// The identity of the reason, if it is an object.
        reason: Option<usize>,
    },
}

/// What the engine knows at the end of a run.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    /// By id. Some that were settled and handled are left out.
    pub promises: Vec<PromiseRecord>,
    /// For each promise that was handled, those left out among them: its `entered`, and the statement that made it.
    pub awaited_calls: BTreeSet<Activation>,
    /// The promises that Node reported as unhandled, in order. None for one that was not watched.
    pub reported: Vec<Option<PromiseId>>,
    /// The calls that are waiting at an `await` or a `yield`.
    pub suspended: Vec<Activation>,
}

impl PromiseRecord {
    /// The function that it may belong to, and the statement that called it.
    pub fn call(&self) -> Option<Activation> {
        Some(Activation { function: self.entered?, site: self.stack.first()?.site })
    }
}

impl Evidence {
    /// Whether something waited for another promise of the same call in the source.
    fn has_awaited_sibling(&self, promise: &PromiseRecord) -> bool {
        promise.call().is_some_and(|call| self.awaited_calls.contains(&call))
    }

    fn promise(&self, id: PromiseId) -> Option<&PromiseRecord> {
        let index = self.promises.binary_search_by_key(&id, |promise| promise.id).ok()?;
        Some(&self.promises[index])
    }
}

#[derive(Default)]
pub struct Diagnosis {
    pub notes: Vec<Note>,
    /// Empty for a trace with no steps.
    pub clues: Vec<Clue>,
}

/// A file is parsed again only if the evidence raises a question about it.
pub fn diagnose(program: &Program, trace: &Trace, evidence: &Evidence) -> Diagnosis {
    // Parsing such a source is what the limit prevents.
    if let Ending::LimitReached { limit: Limit::Nesting, .. } = trace.ending {
        return Diagnosis::default();
    }
    // The scripts within a page's markup are not read.
    if program.is_markup() {
        return Diagnosis::default();
    }
    let allocator = Allocator::default();
    let sources = Sources::new(&allocator, program, trace);
    let mut diagnosis = Diagnosis::default();
    if let Ending::Exited { cause: ExitCause::Idle | ExitCause::UnsettledAwait, .. } = trace.ending {
        diagnosis.notes = unsettled::find(&sources, evidence);
    }
    diagnosis.notes.extend(newer::find(&sources));
    if !trace.steps.is_empty() {
        diagnosis.clues.extend(rejections::find(&sources, evidence));
        diagnosis.clues.extend(missing_awaits::find(&sources, evidence));
        diagnosis.clues.extend(repetition::find(&sources));
    }
    diagnosis
}
