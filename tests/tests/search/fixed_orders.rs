//! "No timing can change this order" holds in runs with very long delays and other random values.

use hexloop_core::{Alternative, ChoiceKind};
use hexloop_trace::{Output, Program, Swap, Trace};

use crate::{
    Tally,
    brute_force::BruteForce,
    programs::{SUBJECTS, Subject},
};

/// Each write is paired with this many of those before it.
const REACH: usize = 4;
const OTHER_SEEDS: u32 = 3;

/// The least answer, the greatest and one between, since a long delay can have a thousand lengths.
fn spread(_kind: ChoiceKind, all: Vec<Alternative>) -> Vec<Alternative> {
    if all.len() <= 4 { all } else { vec![all[all.len() - 1], all[1], all[0]] }
}

fn wild_runs(subject: &Subject) -> Vec<Trace> {
    let search = |program: &Program, most_runs| {
        BruteForce { program, slack_ms: 100_000, pick: &spread, most_runs, most_entries: 10_000 }.run().traces
    };
    let mut runs = search(&subject.program, subject.runs_to_spare(16));
    let mut program = subject.program.clone();
    if program.files[0].text.contains("random") {
        for _ in 0..OTHER_SEEDS {
            program.settings.seed += 1;
            runs.extend(search(&program, 1));
        }
    }
    runs
}

/// Where a write comes in another run: the same statement printing the same text for the same time.
fn place_in(other: &[Output], output: &[Output], write: usize) -> Option<usize> {
    let is_alike = |it: &Output| it.site == output[write].site && it.text == output[write].text;
    let earlier = output[..write].iter().filter(|it| is_alike(it)).count();
    let places: Vec<_> = (0..other.len()).filter(|&place| is_alike(&other[place])).collect();
    // If the other run prints the line more or less often, there is no telling which is which.
    (places.len() == output.iter().filter(|it| is_alike(it)).count()).then(|| places[earlier])
}

fn judge(subject: &Subject, is_called_fixed: impl Fn(usize, usize) -> bool, tally: &mut Tally) {
    let output = &subject.trace.output;
    let mut claims = Vec::new();
    for second in 0..output.len().min(200) {
        let firsts = (second.saturating_sub(REACH)..second).filter(|&first| is_called_fixed(first, second));
        claims.extend(firsts.map(|first| (first, second)));
    }
    if claims.is_empty() {
        return;
    }
    let runs = wild_runs(subject);
    for (first, second) in claims {
        let swaps = |run: &Trace| match (place_in(&run.output, output, first), place_in(&run.output, output, second)) {
            (Some(first), Some(second)) => first > second,
            _ => false,
        };
        tally.check(!runs.iter().any(swaps), || {
            format!("{}: {:?} can come after {:?}", subject.name, output[first].text, output[second].text)
        });
    }
}

#[test]
fn an_order_that_is_called_fixed_survives_any_delay_and_any_seed() {
    let mut tally = Tally::default();
    for subject @ Subject { trace, exploration, .. } in SUBJECTS.iter() {
        let swap = |first, second| trace.why(first, second).unwrap().swap(trace, Some(exploration));
        let is_called_fixed = |first, second| match swap(first, second) {
            Swap::FixedByRule => true,
            Swap::FixedOnThisPath { .. } => subject.has_one_path,
            _ => false,
        };
        judge(subject, is_called_fixed, &mut tally);
    }
    tally.assert_all_true("orders called fixed");
}

#[test]
fn an_order_that_is_wrongly_called_fixed_is_caught() {
    let slow_file = "require('fs').stat('.', () => console.log('file')); setTimeout(() => console.log('timer'), 500);";
    let random = "for (const name of 'abc') { const defer = Math.random() < 0.5 ? process.nextTick : setImmediate;
        defer(() => console.log(name)); }";
    for source in [slow_file, random] {
        let mut tally = Tally::default();
        judge(&Subject::from_source(source), |_, _| true, &mut tally);
        assert!(!tally.faults.is_empty(), "{source}");
    }
}
