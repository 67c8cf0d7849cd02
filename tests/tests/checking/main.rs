//! The search for a failing run: what it finds, what it leaves alone, and what it says.

mod false_alarms;
mod hazards;
mod pairs;
mod stories;
mod verdicts;

use std::{env, fs, ops::Range, path::PathBuf, thread};

use hexloop_check::Effort;
use hexloop_runtime::Host;
use hexloop_trace::{Check, Program, Trace, Witness};

/// With no clock, a search is the same on every machine.
fn check(program: &Program, runs: u32) -> Check {
    hexloop_check::check(program, Host::default(), Effort { runs, ..Effort::default() })
}

fn races() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("fixtures/races")
}

fn load(name: &str) -> Program {
    Program::from_source(fs::read_to_string(races().join(name)).unwrap())
}

fn replay(program: &Program, witness: &Witness) -> Trace {
    hexloop_tests::run_recorded(&Program { schedule: witness.schedule.clone(), ..program.clone() })
}

/// `HEXLOOP_SEEDS=A..B`, or else these.
fn seeds(usual: Range<u64>) -> Range<u64> {
    let Ok(text) = env::var("HEXLOOP_SEEDS") else { return usual };
    let (start, end) = text.split_once("..").expect("HEXLOOP_SEEDS is A..B");
    start.parse().unwrap()..end.parse().unwrap()
}

/// Judges the items on every core, and fails with all the faults that were found.
fn judge_all<T: Sync>(items: &[T], fault_of: impl Fn(&T) -> Option<String> + Sync) {
    assert!(!items.is_empty());
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let faults: Vec<String> = thread::scope(|scope| {
        let fault_of = &fault_of;
        let share = |first| move || items.iter().skip(first).step_by(threads).filter_map(fault_of).collect::<Vec<_>>();
        let shares: Vec<_> = (0..threads).map(|first| scope.spawn(share(first))).collect();
        shares.into_iter().flat_map(|share| share.join().unwrap()).collect()
    });
    assert!(faults.is_empty(), "\n{}", faults.join("\n\n"));
}
