//! An order's cause is its cause: undoing a departure undoes the order, and the call that is named is one that moved.

use std::collections::HashSet;

use hexloop_explore::explore;
use hexloop_runtime::{Host, run_with_journal};
use hexloop_tests::run_recorded;
use hexloop_trace::{Call, Cause, Effect, Outcome, Program, Schedule, SearchLimit, Stream, TaskId, Trace};
use hexloop_words::Words;

use crate::{
    Tally,
    programs::{SUBJECTS, Subject},
};

/// How many of one program's other orders are judged.
const ORDERS_JUDGED: usize = 6;

fn judge(subject: &Subject, tally: &mut Tally) {
    for outcome in subject.exploration.outcomes.iter().skip(1).take(ORDERS_JUDGED) {
        let said = Words::default().outcome(outcome);
        let about = |fault: &str| format!("{}: {:?} {fault}: {said}", subject.name, outcome.stdout);
        // A search that is out of time cannot try each departure without the others.
        if subject.exploration.limit != Some(SearchLimit::RealMillis) {
            tally.check(needs_every_departure(&subject.program, outcome), || about("needs no such departure"));
        }

        let clauses: HashSet<_> = outcome.causes.iter().map(|it| Words::default().cause(it).to_string()).collect();
        tally.check(clauses.len() == outcome.causes.len(), || about("repeats a clause"));

        let trace = run_recorded(&Program { schedule: outcome.schedule.clone(), ..subject.program.clone() });
        let undone = runs_with_one_undone(&subject.program, outcome);
        for cause in &outcome.causes {
            if let Some(moved) = names_what_moved(cause, &trace, &subject.trace) {
                // A departure may also hold a line in its usual place, against the pull of another departure.
                let is_right = moved || undone.iter().any(|run| names_what_moved(cause, &trace, run) == Some(true));
                tally.check(is_right, || about("is blamed on a call that did not move"));
            }
        }
    }
}

fn runs_with_one_undone(program: &Program, outcome: &Outcome) -> Vec<Trace> {
    let schedule = Schedule::from_token(&outcome.schedule).unwrap();
    let run_without = |undone| {
        let mut shorter = schedule.clone();
        shorter.departures.remove(undone);
        run_with_journal(program, &shorter, Host::default()).0
    };
    (0..schedule.departures.len()).map(run_without).collect()
}

fn needs_every_departure(program: &Program, outcome: &Outcome) -> bool {
    runs_with_one_undone(program, outcome).iter().all(|trace| {
        trace.text(Stream::Stdout) != outcome.stdout
            || trace.text(Stream::Stderr) != outcome.stderr
            || trace.ending.exit_code() != outcome.exit_code
    })
}

/// Whether the call that a cause names leads to a line that moved the way it says. None if there is nothing to hold
/// it against: the run prints other lines, or no call of that sort leads to a line that moved.
fn names_what_moved(cause: &Cause, trace: &Trace, other: &Trace) -> Option<bool> {
    let (is_timer, fell_behind) = match cause.effect {
        Effect::TimerNotDue => (true, true),
        Effect::TimerAlreadyDue => (true, false),
        Effect::IoFinishedLater | Effect::IoNotFinishedYet => (false, true),
        Effect::IoAlreadyFinished => (false, false),
        _ => return None,
    };
    let places = places_in(other, trace)?;
    let moved = (0..places.len()).filter(|&write| {
        if fell_behind {
            places[..write].iter().any(|&before| before > places[write])
        } else {
            places[write..].iter().any(|&after| after < places[write])
        }
    });
    let is_of_sort = |&task: &TaskId| {
        if is_timer { trace.task(task).due().is_some() } else { trace.task(task).job().is_some() }
    };
    let printers = moved.filter_map(|write| trace.output[write].task);
    let forebears: Vec<_> = printers.flat_map(|task| trace.lineage(task)).filter(is_of_sort).collect();
    if forebears.is_empty() {
        return None;
    }
    Some(forebears.iter().any(|&task| is_named(cause, trace, task)))
}

/// None unless both runs print the same lines.
fn places_in(other: &Trace, trace: &Trace) -> Option<Vec<usize>> {
    let mut places = Vec::new();
    for write in &trace.output {
        let is_match = |place: &usize| other.output[*place].text == write.text && !places.contains(place);
        places.push((0..other.output.len()).find(is_match)?);
    }
    (places.len() == other.output.len()).then_some(places)
}

/// Whether a task was queued by the named API, from the named line or from the helper that this line calls.
fn is_named(cause: &Cause, trace: &Trace, task: TaskId) -> bool {
    let task = trace.task(task);
    let stack = trace.state_at(task.queued).stack;
    let calls_helper = |pair: &[Call]| {
        Some(&trace.site(pair[0].function).label) == cause.helper.as_ref() && trace.line(pair[1].at) == cause.line
    };
    let is_there = match cause.helper {
        None => trace.line(task.origin) == cause.line,
        Some(_) => stack.windows(2).any(calls_helper),
    };
    task.api == cause.api && is_there
}

#[test]
fn undoing_a_cause_undoes_its_order_and_the_named_call_is_one_that_moved() {
    let mut tally = Tally::default();
    for subject in SUBJECTS.iter() {
        judge(subject, &mut tally);
    }
    tally.assert_all_true("statements about causes");
}

/// Within this slack the search reaches the order only with a quick first write, which is not what causes it.
#[test]
fn a_departure_that_only_saves_slack_is_no_cause() {
    let mut program = Program::from_source(
        "queueMicrotask(() => console.log('microtask'));
        setImmediate(() => console.log('immediate'));
        require('fs').stat('.', () => console.log('stat'));",
    );
    program.settings.slack_ms = 3;
    let outcome = explore(&program, Host::default()).outcomes.remove(1);
    assert!(needs_every_departure(&program, &outcome), "{:?}", outcome.causes);
}

#[test]
fn a_cause_that_names_a_bystander_is_caught() {
    let mut subject = Subject::from_source(
        "const fs = require('fs');
        fs.readFile(__filename, () => {});
        fs.stat('.', () => console.log('stat'));
        setImmediate(() => console.log('immediate'));",
    );
    let cause = &mut subject.exploration.outcomes[1].causes[0];
    cause.effect = Effect::IoFinishedLater;
    cause.api = "fs.readFile".to_owned();
    cause.line = Some(2);
    let mut tally = Tally::default();
    judge(&subject, &mut tally);
    assert_eq!(tally.faults.len(), 1, "{:?}", tally.faults);
}

#[test]
fn a_departure_that_changes_nothing_is_caught() {
    let mut subject = Subject::from_source("setTimeout(() => console.log(1)); setImmediate(() => console.log(2));");
    let outcome = &mut subject.exploration.outcomes[1];
    let mut schedule = Schedule::from_token(&outcome.schedule).unwrap();
    schedule.departures.push(hexloop_trace::Departure { point: 99, answer: 1 });
    outcome.schedule = schedule.to_token();
    let mut tally = Tally::default();
    judge(&subject, &mut tally);
    assert!(tally.faults.iter().any(|fault| fault.contains("needs no such departure")));
}
