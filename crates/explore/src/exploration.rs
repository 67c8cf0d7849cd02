//! The stages of a search, from the first run to the verdict.

use std::hash::Hash;

use hexloop_core::Scheduler;
use hexloop_runtime::Host;
use hexloop_trace::{Cause, CaveatKind, Exploration, Frequency, Outcome, Program, SearchLimit, Stream};

use crate::{
    causes::causes,
    forecast::differs_in_browser,
    frequency::frequencies,
    knowledge::Knowledge,
    outcomes::{Printed, Run},
    random_delays::lists_every_output,
    random_values::try_random_values,
    search::Search,
    simplify::{refit, simplify},
    threads,
    windows::differs_on_windows,
};

/// Without `reduces`, it tries every timing, and runs the engine for every order of callbacks.
pub fn explore<L>(start: L, program: &Program, host: Host, reduces: bool) -> Exploration
where
    L: Scheduler + Clone + Hash + 'static,
{
    let mut known = Knowledge::new(Box::new(start.clone()), program, host, reduces);
    // What follows a stop is unknown, and in a browser the stack need not run out at the same depth twice.
    if let limit @ Some(SearchLimit::RunStopped | SearchLimit::StackLimit) = SearchLimit::of(&known.caveats) {
        return report(known, limit, None, false);
    }
    if known.caveats.has(&CaveatKind::Threads) {
        return threads::explore(known, reduces);
    }
    let tries_timings = known.first_journal.timing_had_say || !reduces;
    let searched = if tries_timings { search(start.clone(), &mut known, reduces) } else { Ok(()) };
    if known.caveats.has(&CaveatKind::Threads) {
        // Only some timings start a thread, and what was learnt from those does not hold.
        return threads::explore(Knowledge::new(Box::new(start), program, host, reduces), reduces);
    }
    if known.is_contradicted && reduces {
        // The program has seen something that was taken for private, such as the number of a file's inode.
        return explore(start, program, host, false);
    }
    let mut typical = Vec::new();
    if known.outcomes.distinct[0].trace.caveats().has(&CaveatKind::RandomValues) {
        known.budget.begin_random_values();
        typical = try_random_values(&mut known);
    }
    let mut limit = searched.err().or_else(|| SearchLimit::of(&known.caveats));
    if limit == Some(SearchLimit::RandomValues)
        && let Some(outline) = start.outline(program.settings.slack_ms)
        && lists_every_output(outline, &mut known)
    {
        limit = None;
    }
    settle_timings(&mut known);
    let labels = label(&mut known, tries_timings, &typical);
    known.budget.begin_afterwork();
    let differs = tries_timings && differs_on_windows(&mut known, labels.as_deref());
    report(known, limit, labels, differs)
}

fn search<L: Scheduler + Clone + Hash>(start: L, known: &mut Knowledge<'_>, reduces: bool) -> Result<(), SearchLimit> {
    known.learn_first_run()?;
    let search = Search::new(start, known);
    if reduces { search.try_timings_that_matter() } else { search.try_every_timing() }
}

/// Ties each outcome's departures to its own journal, and drops those that it does not need.
fn settle_timings(known: &mut Knowledge<'_>) {
    for outcome in 1..known.outcomes.distinct.len() {
        let Run { timing, journal, .. } = &known.outcomes.distinct[outcome];
        let fitted = refit(timing, journal, known);
        let timing = &mut known.outcomes.distinct[outcome].timing;
        match fitted {
            Some(fitted) => *timing = fitted,
            // The token still gives this run, but the departures cannot be named.
            None => timing.0.iter_mut().for_each(|departure| departure.alternative.subject = None),
        }
    }
    known.budget.begin_afterwork();
    _ = (1..known.outcomes.distinct.len()).try_for_each(|outcome| simplify(outcome, known));
}

/// `typical` is what the program printed with typical random values.
fn label(known: &mut Knowledge<'_>, has_timings: bool, typical: &[Printed]) -> Option<Vec<Frequency>> {
    let count = known.outcomes.distinct.len();
    known.budget.begin_afterwork();
    let mut labels = if has_timings && count > 1 { frequencies(known)? } else { vec![Frequency::Rare; count] };
    for outcome in typical.iter().filter_map(|printed| known.outcomes.find(printed)).chain([0]) {
        labels[outcome] = Frequency::Common;
    }
    Some(labels)
}

fn report(
    known: Knowledge<'_>,
    limit: Option<SearchLimit>,
    labels: Option<Vec<Frequency>>,
    differs_on_windows: bool,
) -> Exploration {
    let causes =
        known.outcomes.distinct.iter().map(|run| causes(&mut *known.new_loop(), run, &known.outcomes)).collect();
    report_with_causes(known, limit, labels, differs_on_windows, causes)
}

/// `causes` has a list for each outcome.
pub fn report_with_causes(
    known: Knowledge<'_>,
    limit: Option<SearchLimit>,
    labels: Option<Vec<Frequency>>,
    differs_on_windows: bool,
    causes: Vec<Vec<Cause>>,
) -> Exploration {
    let (mut outcomes, mut rare) = (Vec::new(), Vec::new());
    for (index, (run, causes)) in known.outcomes.distinct.iter().zip(causes).enumerate() {
        let frequency = labels.as_ref().map(|labels| labels[index]);
        let list = if frequency == Some(Frequency::Rare) { &mut rare } else { &mut outcomes };
        list.push(Outcome {
            stdout: run.trace.text(Stream::Stdout),
            stderr: run.trace.text(Stream::Stderr),
            exit_code: run.trace.ending.exit_code(),
            schedule: run.timing.schedule().to_token(),
            causes,
            output: run.trace.output.clone(),
            frequency,
        });
    }
    outcomes.extend(rare);
    let differs_in_browser = differs_in_browser(known.program, &known.outcomes.distinct[0].trace, known.host);
    let settings = &known.program.settings;
    Exploration {
        complete: limit.is_none(),
        limit,
        slack_ms: settings.slack_ms,
        runs: known.runs,
        outcomes,
        certain: limit.is_none() && known.caveats.is_empty() && !known.first_journal.timing_had_say,
        caveats: known.caveats,
        read_clock: known.read_clock,
        readings: known.outcomes.readings,
        left_waiting: known.left_waiting,
        windows: settings.windows && !known.program.runs_in_browser(),
        differs_on_windows,
        differs_in_browser,
        missing_files: known.missing_files,
    }
}
