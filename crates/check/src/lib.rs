//! The search for a run that fails: one that exits with an error, or hangs.
//!
//! It has no slack. Any pool job, socket or response may take any time, the thread may stall, and a random value may be
//! anything. It tries single departures first and then samples, shrinks a failure to the fewest departures, and tells
//! what the program's calls did to each other.
//!
//! ```
//! use hexloop_check::{Effort, check};
//! use hexloop_runtime::Host;
//! use hexloop_trace::Program;
//!
//! let flaky = Program::from_source("if (Math.random() > 0.999) throw new Error('unlucky');");
//! let found = check(&flaky, Host::default(), Effort { runs: 20, ..Effort::default() });
//! assert_eq!(found.failure.unwrap().exit_code, 1);
//! ```

mod batch;
mod checker;
mod conclusion;
mod plan;
mod sampling;
mod shrink;
mod singles;
mod steering;
mod story;
mod sweep;
mod tally;
mod trial;
mod twists;

use hexloop_runtime::Host;
use hexloop_trace::{Check, Fault, Program, Schedule, Trace, Witness};

pub use batch::Collector;
pub use checker::Checker;
pub use tally::Tally;
pub use trial::Trial;

/// How long to search. It ends at whichever bound comes first.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    pub runs: u32,
    /// Real time, where the host has a clock. Shrinking a failure may take as long again.
    pub millis: f64,
    /// Each seed samples other runs.
    pub seed: u32,
}

impl Default for Effort {
    fn default() -> Self {
        Self { runs: u32::MAX, millis: 5000.0, seed: 1 }
    }
}

/// Searches on this thread. The program's own schedule is ignored, and no real request is ever needed.
pub fn check(program: &Program, host: Host, effort: Effort) -> Check {
    let has_time = || {
        let deadline = host.real_clock.map(|read| (read, read() + effort.millis));
        move || deadline.is_none_or(|(read, end)| read() < end)
    };
    let is_early = has_time();
    let (checker, mut tally) = Checker::start(program, host, effort.seed);
    let mut collector = (&mut tally, |index| index < effort.runs && is_early());
    let mut batch = 0;
    while checker.run_batch(batch, &mut collector) {
        batch += 1;
    }
    checker.conclude(&tally, &has_time())
}

/// The stale writes and the repeated work of one run. `trace` is that run with its steps.
pub fn hazards(program: &Program, trace: &Trace, host: Host) -> Vec<Witness> {
    let Some(schedule) = Schedule::from_token(&program.schedule).ok().filter(|_| story::has_overlapping_work(trace))
    else {
        return Vec::new();
    };
    let found = story::Scene::of(program, &schedule, host).hazards().into_iter();
    let of_sharing = found.filter(|hazard| hazard.fault != Fault::NeverResumed);
    of_sharing.map(|hazard| hazard.witnessed_by(trace, program.schedule.clone())).collect()
}
