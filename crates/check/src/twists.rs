//! Says in the program's terms how a run departs from the likely one.

use hexloop_core::{ChoiceKind, Op, RANDOM_PARTS};
use hexloop_runtime::{Entry, Origin};
use hexloop_trace::{Program, SiteId, SourceLine, Trace, Twist, TwistKind};

use crate::{plan::Move, trial::Trial};

pub fn twists(program: &Program, trial: &Trial) -> Vec<Twist> {
    let mut twists = Vec::new();
    for (&Move { point, answer }, &entry) in trial.course.plan.0.iter().zip(&trial.course.entries) {
        let micros = point.micros_of(answer);
        let kind = match point.kind {
            // It belongs to the delay of the same job.
            ChoiceKind::EarlyWork => continue,
            ChoiceKind::Random => TwistKind::Random((answer - 1) * 10_000 / RANDOM_PARTS),
            ChoiceKind::JobDelay => TwistKind::SlowJob(micros),
            ChoiceKind::EventDelay => TwistKind::LateEvent(micros),
            ChoiceKind::WaitLength => TwistKind::Wait(micros),
            ChoiceKind::Stall => TwistKind::Stall(micros),
            ChoiceKind::ThreadDelay => match trial.journal.entries.get(entry) {
                Some(Entry::Applied { op: Op::Choose { thread, .. }, .. }) => TwistKind::ThreadLate(*thread, micros),
                _ => TwistKind::Stall(micros),
            },
            _ => TwistKind::NodeItself,
        };
        let origin = match trial.journal.entries.get(entry) {
            Some(Entry::Applied { origin: Some(origin), .. }) if kind != TwistKind::NodeItself => Some(&**origin),
            _ => None,
        };
        let place = origin.and_then(|origin| place(program, &trial.trace, origin, kind));
        let twist = Twist { kind, api: origin.map(|origin| origin.api.clone()).unwrap_or_default(), place };
        if kind != TwistKind::NodeItself || !twists.contains(&twist) {
            twists.push(twist);
        }
    }
    twists
}

fn place(program: &Program, trace: &Trace, origin: &Origin, kind: TwistKind) -> Option<SourceLine> {
    match kind {
        TwistKind::Random(_) => origin.site.map(|site| line_of_draw(program, trace, site)),
        // A timer set inside `new Promise` is a helper's, such as `sleep`, and the line that calls the helper says more.
        TwistKind::Wait(_) | TwistKind::Stall(_) => {
            let in_helper = origin.stack.get(1).is_some_and(|call| trace.site(call.at).label.contains("new Promise"));
            let caller = origin.stack.get(2).filter(|_| in_helper).map(|call| call.at);
            caller.or(origin.site).map(|site| trace.source_line(site))
        }
        _ => origin.site.map(|site| trace.source_line(site)),
    }
}

/// A statement may have several lines. If only one of them speaks of random values, the draw is there.
fn line_of_draw(program: &Program, trace: &Trace, statement: SiteId) -> SourceLine {
    let mut place = trace.source_line(statement);
    let site = trace.site(statement);
    let file = program.text_of(&trace.files[site.file as usize]).unwrap_or_default();
    let units = file.encode_utf16();
    let units: Vec<_> = units.take(site.span.end as usize).skip(site.span.start as usize).collect();
    let text = String::from_utf16_lossy(&units);
    let mut lines = text.lines().zip(0..).filter(|(line, _)| line.contains("random"));
    if let (Some((_, offset)), None) = (lines.next(), lines.next()) {
        place.line += offset;
    }
    place
}
