//! What is made of a search's runs at its end: a failure, shrunk and explained, or else the hazards of those that pass.

use hexloop_trace::{CaveatKind, Check, Ending, ExitCause, Fault, Note, SourceLine, Stream, Trace, Witness};

use crate::{
    Checker,
    plan::{Class, Plan},
    shrink::shrink,
    story::{Hazard, Scene},
    tally::Tally,
    trial::{Trial, Verdict},
    twists::twists,
};

const MOST_HAZARDS: usize = 3;
const TRIES_WITHOUT_STALLS: u32 = 40;

impl Checker {
    /// Shrinks and explains what was found. Once `may_go_on` is false, it makes do with what it has.
    pub fn conclude(&self, tally: &Tally, may_go_on: &dyn Fn() -> bool) -> Check {
        let failure = tally.failure().map(|failed| self.explain(failed, tally, may_go_on));
        let caveats = tally.caveats.without(&CaveatKind::RandomValues);
        Check {
            runs: tally.runs_until_failure(),
            complete: tally.is_only_run && tally.undecided == 0 && !caveats.withhold_verdict(),
            undecided: tally.undecided,
            outputs: tally.outputs.len() as u32,
            outputs_vary: tally.caveats.has(&CaveatKind::RandomValues) || tally.read_clock,
            keeps_listening: failure.is_none() && tally.listening.is_some(),
            has_only_fixed_waits: tally.has_only_fixed_waits,
            hazards: if failure.is_none() { self.hazards(tally, may_go_on) } else { Vec::new() },
            failure,
            caveats,
        }
    }

    fn explain(&self, failed: &Trial, tally: &Tally, may_go_on: &dyn Fn() -> bool) -> Witness {
        let shrunk = self.plainest(failed, &|trial| trial.verdict == failed.verdict, may_go_on);
        let failed = shrunk.as_ref().unwrap_or(failed);
        let passes = |trial: &Trial| trial.verdict.is_pass() && trial.verdict != failed.verdict;

        // The nearest run that passes is the failing one without a departure.
        let moves = &failed.course.plan.0;
        let without = |index: usize| self.run(Box::new(Plan([&moves[..index], &moves[index + 1..]].concat())));
        let other = [&tally.passed, &tally.listening].into_iter().flatten().find(|trial| passes(trial));
        let nearest = (0..moves.len()).rev().take(3).map(without).find(passes);
        let nearest = nearest.or_else(|| self.smallest(&other?.course.plan, &passes, may_go_on));
        let passed = nearest.as_ref().or(other);

        let scene = self.scene(failed);
        let story = passed.map_or_else(|| scene.story_alone(), |passed| scene.story_against(&self.scene(passed)));
        let (fault, place) = fault_of(&failed.trace, &failed.verdict);
        Witness { others_pass: passed.is_some(), ..self.witness(failed, Hazard { fault, place, story }) }
    }

    /// Looks for calls that get in each other's way in runs that pass. A line is told of once.
    fn hazards(&self, tally: &Tally, may_go_on: &dyn Fn() -> bool) -> Vec<Witness> {
        let mut found: Vec<Witness> = Vec::new();
        for sample in tally.samples().take_while(|sample| sample.0.is_empty() || may_go_on()) {
            let trial = self.run(Box::new(sample.clone()));
            for hazard in self.scene(&trial).hazards() {
                if found.len() == MOST_HAZARDS || found.iter().any(|told| told.place == hazard.place) {
                    continue;
                }
                let same_in =
                    |trial: &Trial| self.scene(trial).hazards().into_iter().find(|it| it.place == hazard.place);
                let prints_the_same =
                    |other: &Trial| tally.outputs.len() > 2 || other.output_digest() == trial.output_digest();
                let shows_it =
                    |other: &Trial| other.verdict.is_pass() && prints_the_same(other) && same_in(other).is_some();
                let shrunk = self.plainest(&trial, &shows_it, may_go_on);
                found.push(match shrunk.and_then(|shrunk| Some((same_in(&shrunk)?, shrunk))) {
                    Some((hazard, shrunk)) => self.witness(&shrunk, hazard),
                    None => self.witness(&trial, hazard),
                });
            }
        }
        found
    }

    /// Shrinks a run of which `holds` is true. If it still needs the thread to stall, one that does not is preferred,
    /// since slow I/O and random values are the likelier causes.
    fn plainest(&self, found: &Trial, holds: &dyn Fn(&Trial) -> bool, may_go_on: &dyn Fn() -> bool) -> Option<Trial> {
        let shrunk = self.smallest(&found.course.plan, holds, may_go_on);
        let course = &shrunk.as_ref().unwrap_or(found).course;
        let has_other_choices = course.points.iter().any(|point| !matches!(point.class, Class::Stall | Class::Quirk));
        if !has_other_choices || course.plan.0.iter().all(|taken| taken.point.class != Class::Stall) {
            return shrunk;
        }
        let tries = (0..TRIES_WITHOUT_STALLS).take_while(|_| may_go_on());
        let steady = tries.map(|index| self.run(Box::new(self.sampler(index).without_stalls()))).find(holds);
        steady.and_then(|steady| self.smallest(&steady.course.plan, holds, may_go_on)).or(shrunk)
    }

    /// The run with the fewest departures that can be made from `plan`, and of which `holds` is true.
    fn smallest(&self, plan: &Plan, holds: &dyn Fn(&Trial) -> bool, may_go_on: &dyn Fn() -> bool) -> Option<Trial> {
        let mut best = None;
        let mut test = |plan| {
            let trial = self.run(Box::new(plan));
            holds(&trial).then(|| best.insert(trial).course.plan.clone())
        };
        shrink(plan.clone(), &self.scales, &mut test, may_go_on);
        best
    }

    fn scene(&self, trial: &Trial) -> Scene {
        Scene::of(&self.hurried, &trial.course.schedule, self.host)
    }

    fn witness(&self, trial: &Trial, hazard: Hazard) -> Witness {
        let schedule = trial.course.schedule.to_token();
        Witness { twists: twists(&self.program, trial), ..hazard.witnessed_by(&trial.trace, schedule) }
    }
}

impl Hazard {
    pub(crate) fn witnessed_by(self, trace: &Trace, schedule: String) -> Witness {
        Witness {
            fault: self.fault,
            place: self.place,
            stdout: trace.text(Stream::Stdout),
            stderr: trace.text(Stream::Stderr),
            exit_code: trace.ending.exit_code(),
            schedule,
            others_pass: true,
            twists: Vec::new(),
            story: self.story,
        }
    }
}

fn fault_of(trace: &Trace, verdict: &Verdict) -> (Fault, Option<SourceLine>) {
    let line_in = |name: &String, line| {
        let is_entry = trace.files.first().is_none_or(|entry| entry == name);
        SourceLine { file: (!is_entry).then(|| name.clone()), line }
    };
    let line_of = |site: Option<_>| site.map(|site| trace.source_line(site));
    for note in &trace.notes {
        if let Note::FailedTest { name, message, site } = note {
            return (Fault::Test { name: name.clone(), message: message.clone() }, line_of(*site));
        }
    }
    if let Some(error) = trace.page_error() {
        return (Fault::Crash(error.message.clone()), error.line.map(|line| SourceLine { file: None, line }));
    }
    match &trace.ending {
        Ending::Exited { cause: ExitCause::Crashed { message, place, .. }, .. } => {
            (Fault::Crash(message.clone()), place.as_ref().map(|(name, line)| line_in(name, *line)))
        }
        Ending::SyntaxError(fault) => {
            (Fault::Crash(format!("SyntaxError: {}", fault.message)), Some(line_in(&fault.file, fault.span.line)))
        }
        Ending::Exited { cause: ExitCause::Requested { site }, .. } => (Fault::ExitCode, line_of(*site)),
        Ending::Exited { .. } => (Fault::ExitCode, None),
        Ending::Waiting { open } => (Fault::Hang, line_of(open.iter().find_map(|handle| handle.site))),
        Ending::LimitReached { site, .. } if *verdict == Verdict::RanAway => (Fault::Runaway, line_of(*site)),
        _ => (Fault::Hang, None),
    }
}
