//! A search that says "complete" lists all that a search with no pruning finds, and all that real Node printed.

use hexloop_core::{Alternative, ChoiceKind};
use hexloop_explore::explore;
use hexloop_runtime::Host;
use hexloop_tests::{Case, cases};
use hexloop_trace::{CaveatKind, Exploration, NodeVersion, Outcome, Program, Stream, Trace, without_readings};

use crate::{
    Tally,
    brute_force::BruteForce,
    programs::{SUBJECTS, Subject, lists},
};

/// The slack with which an order of real Node's is looked for again. It covers a stall of the real process.
const STALL_MS: u32 = 100;

fn is_outcome(trace: &Trace, outcome: &Outcome) -> bool {
    let lines = without_readings(&[&trace.output, &outcome.output], trace.read_clock);
    let [own, listed] = [0, 1].map(|side| lines[side].iter().map(|write| write.text.as_str()).collect::<String>());
    own == listed && trace.ending.exit_code() == outcome.exit_code
}

/// Whether the search with no pruning finished. If it did not, the runs that it made still count.
fn judge_pruning(subject: &Subject, tally: &mut Tally) -> bool {
    let Subject { name, program, trace, exploration, .. } = subject;
    // By design, the thread never stalls between two passes of a busy wait.
    let busy_waits = trace.caveats().has(&CaveatKind::SkippedWork);
    let pick =
        |kind, all: Vec<Alternative>| if busy_waits && kind == ChoiceKind::ClockReadAgain { Vec::new() } else { all };
    let slack_ms = program.settings.slack_ms;
    let runs =
        BruteForce { program, slack_ms, pick: &pick, most_runs: subject.runs_to_spare(25), most_entries: 30_000 }.run();
    let unlisted = runs.traces.iter().find(|run| !exploration.outcomes.iter().any(|listed| is_outcome(run, listed)));
    tally.check(unlisted.is_none(), || format!("{name}: {:?} is not listed", unlisted.unwrap().text(Stream::Stdout)));
    runs.finished
}

#[test]
fn a_complete_search_lists_all_that_a_search_with_no_pruning_finds() {
    let mut tally = Tally::default();
    let mut finished = 0;
    for subject in SUBJECTS.iter().filter(|subject| subject.exploration.complete) {
        finished += usize::from(judge_pruning(subject, &mut tally));
    }
    println!("Of {} searches, {} are complete. With no pruning, {finished} finished", SUBJECTS.len(), tally.checked);
    tally.assert_all_true("complete searches");
}

#[test]
fn an_order_lost_to_pruning_is_caught() {
    let mut subject = Subject::from_source("setTimeout(() => console.log(1)); setImmediate(() => console.log(2));");
    subject.exploration.outcomes.pop();
    let mut tally = Tally::default();
    judge_pruning(&subject, &mut tally);
    assert_eq!(tally.faults.len(), 1);
}

/// Gives the orders that need more than the default slack.
fn judge_recordings(
    case: &Case,
    node: NodeVersion,
    search: impl Fn(&Program) -> Exploration,
    tally: &mut Tally,
) -> Vec<String> {
    let mut program = case.program(node);
    let exploration = search(&program);
    program.settings.slack_ms = STALL_MS;
    let mut beyond_slack = Vec::new();
    for recorded in case.outcomes_on(node) {
        let order = format!("{} on Node {node}: {:?}", case.path, recorded.stdout);
        let is_listed = lists(&exploration, recorded);
        let needs_more_slack = !is_listed && lists(&search(&program), recorded);
        tally.check(is_listed || needs_more_slack, || format!("{order} is not listed"));
        if needs_more_slack {
            beyond_slack.push(order);
        }
    }
    beyond_slack
}

/// Where a version gave one order only, the conformance test holds the likely run against it.
#[test]
fn every_order_that_real_node_showed_is_listed() {
    let mut tally = Tally::default();
    let mut beyond_slack = Vec::new();
    for case in cases() {
        for node in case.versions().into_iter().filter(|&node| case.outcomes_on(node).count() > 1) {
            beyond_slack.extend(judge_recordings(&case, node, |it| explore(it, Host::default()), &mut tally));
        }
    }
    println!("{} orders need more than the default slack:\n{}", beyond_slack.len(), beyond_slack.join("\n"));
    tally.assert_all_true("recorded orders");
}

#[test]
fn a_recorded_order_that_is_not_listed_is_caught() {
    let case = &hexloop_tests::cases_matching("races/timeout-versus-immediate.js")[0];
    let forgetful = |program: &Program| {
        let mut exploration = explore(program, Host::default());
        exploration.outcomes.truncate(1);
        exploration
    };
    let mut tally = Tally::default();
    judge_recordings(case, NodeVersion::V24, forgetful, &mut tally);
    assert_eq!(tally.faults.len(), 1);
}
