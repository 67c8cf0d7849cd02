//! Findings about what keeps a process from exiting.

use std::collections::HashMap;

use super::{Finding, FindingKind};
use crate::{Clue, Ending, Hold, HoldKind, Role, SiteId, Trace};

/// A timer or an immediate repeats if its statement has queued this many.
const FEWEST_REPEATS: usize = 20;
/// A limit can end a run between one timer of a chain and the next, so the last steps count as the end.
const LAST_STEPS: u32 = 200;

pub(super) fn find(trace: &Trace) -> Vec<Finding> {
    let finding = |kind, label: &str, site| {
        let since = trace.holds_at(trace.last_step()).find(|hold| hold.kind == kind && hold.site == site);
        let kind = FindingKind::KeptAlive { kind, label: label.to_owned() };
        trace.finding(kind, site, since.map_or(trace.last_step(), |hold| hold.from))
    };
    match &trace.ending {
        // A program that waits for input may well end once it has some.
        Ending::Waiting { open } if open.iter().all(|open| open.kind != HoldKind::Input) => {
            open.iter().map(|open| finding(open.kind, &open.label, open.site)).collect()
        }
        // Reaching a limit shows only that the run is long. The source has to show that it never ends.
        Ending::LimitReached { .. } if trace.clues.contains(&Clue::CannotBeStopped) => {
            endless_holds(trace).map(|hold| finding(hold.kind, &hold.label, hold.site)).collect()
        }
        _ => Vec::new(),
    }
}

fn endless_holds(trace: &Trace) -> impl Iterator<Item = &Hold> {
    let mut repeats = HashMap::<Option<SiteId>, usize>::new();
    for task in trace.tasks.iter().filter(|task| task.is_timer() || task.is_immediate()) {
        let is_repeat = task.role == Role::Interval || task.parent.is_some_and(|it| !trace.is_top_level(it));
        *repeats.entry(task.origin).or_default() += usize::from(is_repeat);
    }
    let anything_repeats = repeats.values().any(|&count| count >= FEWEST_REPEATS);
    let has_endless_chain = trace.clues.contains(&Clue::RepeatsForEver);
    trace.holds.iter().filter(move |hold| {
        // A hold that ends as soon as it begins is that of a timer which was `unref`ed.
        let is_recent = hold.until.is_none_or(|until| until > hold.from + 2 && until + LAST_STEPS >= trace.last_step());
        let is_repeating = is_recent && repeats.get(&hold.site).is_some_and(|&count| count >= FEWEST_REPEATS);
        match hold.kind {
            HoldKind::Interval => is_repeating && !was_cleared(trace, hold),
            HoldKind::Timer | HoldKind::Immediate => is_repeating && has_endless_chain,
            HoldKind::Worker | HoldKind::Child | HoldKind::Blocked => false,
            HoldKind::Server | HoldKind::Port => anything_repeats && hold.until.is_none(),
            HoldKind::Job | HoldKind::Socket | HoldKind::Request | HoldKind::Input | HoldKind::Watcher => false,
        }
    })
}

/// Whether the interval's last hold has ended with no firing of it in progress.
fn was_cleared(trace: &Trace, hold: &Hold) -> bool {
    let last = trace.tasks.iter().rfind(|task| task.role == Role::Interval && task.origin == hold.site);
    last.is_none_or(|task| task.started.is_none() && task.ended.is_some())
}
