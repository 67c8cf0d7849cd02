//! The search for every order that a program can print.
//!
//! A program's behaviour depends only on what the core tells it: which callback runs next, and what the clock reads.
//! So the search tries timings on the core alone, against what earlier runs have shown of the program, and starts the
//! engine only where they cannot tell what it does.
//!
//! ```
//! use hexloop_runtime::Host;
//! use hexloop_trace::Program;
//!
//! let race = "setTimeout(() => console.log('timeout')); setImmediate(() => console.log('immediate'));";
//! let exploration = hexloop_explore::explore(&Program::from_source(race), Host::default());
//! assert!(exploration.complete);
//! assert_eq!(exploration.outcomes.len(), 2);
//! ```

mod behaviour;
mod budget;
mod calls;
mod causes;
mod difference;
mod digest;
mod exploration;
mod forecast;
mod frequency;
mod frontier;
mod knowledge;
mod outcomes;
mod platforms;
mod random_delays;
mod random_values;
mod search;
mod simplify;
mod spacing;
mod survey;
mod threads;
mod timing;
mod windows;

use std::hash::Hash;

use hexloop_core::{Loop, Scheduler};
use hexloop_runtime::Host;
use hexloop_trace::{Exploration, Program};

pub use difference::explain_difference;

/// Covers every timing within the program's slack, fewest departures from the default first. The program's own
/// schedule is ignored, and no real request is ever needed.
pub fn explore(program: &Program, host: Host) -> Exploration {
    explore_on(Loop::of(program, &program.rules()), program, host)
}

/// Like [`explore`], on any loop. Each run starts from a copy of `event_loop`.
pub fn explore_on<L: Scheduler + Clone + Hash + 'static>(event_loop: L, program: &Program, host: Host) -> Exploration {
    exploration::explore(event_loop, program, Host { record: false, ..host }, true)
}

/// Like [`explore`], but it tries each timing, and runs the engine for each order of callbacks. It is far slower, and
/// is there to judge the short cuts of `explore`. With several threads it always samples.
pub fn explore_unreduced(program: &Program, host: Host) -> Exploration {
    exploration::explore(Loop::of(program, &program.rules()), program, Host { record: false, ..host }, false)
}
