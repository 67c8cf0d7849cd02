//! The search of a program with several threads. It is complete only where `exhaustive.rs` covers the program.
//!
//! A thread's work is not in the main thread's journal, so each timing needs the engine. Other programs are sampled:
//! each departure alone, and then mixes of them. An order is kept with as few of a mix's departures as still give it.

mod exhaustive;
mod steered;

use std::{collections::BTreeSet, rc::Rc};

use fastrand::Rng;
use hexloop_core::{ChoiceKind, RANDOM_PARTS};
use hexloop_runtime::Entry;
use hexloop_trace::{Cause, Effect, Exploration, Schedule, SearchLimit};

use crate::{
    exploration::report_with_causes,
    knowledge::Knowledge,
    outcomes::{Printed, Run},
    timing::Timing,
};
use steered::{Course, Plan, Point, Steered};

/// It ends once this many mixes for each order that it has seen have found no other.
const PATIENCE: usize = 40;
/// So many single departures come before the first mix.
const LEADING_SINGLES: u32 = 16;
/// A thread's start-up varies by tens of milliseconds, however idle the machine is.
const START_UP_MICROS: u32 = 30_000;
/// How often mixes place all random values afresh.
const CHANCE_OF_REDRAWING: f32 = 0.5;

struct Search<'a> {
    known: Knowledge<'a>,
    /// The points of the run with the default timing, and then those that only other runs have.
    points: Vec<Point>,
    seen_points: BTreeSet<steered::Name>,
    /// The plan of each timing that gave a new outcome.
    fruitful: Vec<Plan>,
}

/// Without `may_exhaust`, it only samples.
pub fn explore(known: Knowledge<'_>, may_exhaust: bool) -> Exploration {
    let mut search = Search { known, points: Vec::new(), seen_points: BTreeSet::new(), fruitful: vec![Plan::new()] };
    let is_complete = may_exhaust && search.try_every_way();
    let stopped = if is_complete { None } else { search.run().err() };
    let known = search.known;
    let limit = match SearchLimit::of(&known.caveats) {
        Some(limit @ (SearchLimit::RunStopped | SearchLimit::StackLimit)) => limit,
        _ => stopped.filter(|&limit| limit == SearchLimit::Outcomes).unwrap_or(SearchLimit::Threads),
    };
    let causes = known.outcomes.distinct.iter().map(causes).collect();
    report_with_causes(known, (!is_complete).then_some(limit), None, false, causes)
}

impl Search<'_> {
    fn run(&mut self) -> Result<(), SearchLimit> {
        self.attempt(&Plan::new())?;
        let mut rng = Rng::with_seed(0);
        let mut singles = self.singles(&mut rng).into_iter();
        let mut fruitless = 0;
        // Every third try is a mix, since there may be more single departures than there is work for.
        for turn in 0.. {
            let single = (turn < LEADING_SINGLES || turn % 3 != 2).then(|| singles.next()).flatten();
            let is_single = single.is_some();
            let plan = single.unwrap_or_else(|| self.mix(&mut rng));
            fruitless = if self.attempt(&plan)? || is_single { 0 } else { fruitless + 1 };
            if fruitless > PATIENCE * self.known.outcomes.distinct.len().max(3) {
                break;
            }
        }
        Ok(())
    }

    /// The answers that are worth trying at a point, the most telling first.
    fn answers(&self, point: &Point) -> Vec<u32> {
        let slack = self.known.program.settings.slack_ms.saturating_mul(1000);
        match point.name.kind() {
            ChoiceKind::ThreadDelay if point.is_start_up => vec![START_UP_MICROS.max(slack), slack, 1000],
            ChoiceKind::ThreadDelay | ChoiceKind::Stall | ChoiceKind::JobDelay => {
                vec![slack, slack.min(1000), slack.min(100)]
            }
            ChoiceKind::Random => vec![1, RANDOM_PARTS],
            _ => vec![1],
        }
    }

    fn singles(&self, rng: &mut Rng) -> Vec<Plan> {
        let mut points: Vec<_> = self.points.iter().collect();
        rng.shuffle(&mut points);
        // Starts come first, and then the moments at which threads meet.
        points.sort_by_key(|point| (!point.is_start_up, point.name.kind() != ChoiceKind::ThreadDelay));
        let of_rank = |rank: usize| {
            points.iter().filter_map(move |point| Some(Plan::from([(point.name, *self.answers(point).get(rank)?)])))
        };
        (0..3).flat_map(of_rank).collect()
    }

    /// A few departures on top of a timing that has been fruitful.
    fn mix(&self, rng: &mut Rng) -> Plan {
        let mut plan = self.fruitful[rng.usize(..self.fruitful.len())].clone();
        let (varies_starts, redraws) = (rng.bool(), rng.f32() < CHANCE_OF_REDRAWING);
        let chance = rng.u32(1..=4) as f32 / self.points.len().max(8) as f32;
        for point in &self.points {
            let answers = self.answers(point);
            let answer = match point.name.kind() {
                ChoiceKind::Random if redraws => rng.u32(1..=RANDOM_PARTS),
                ChoiceKind::Random => continue,
                _ if rng.f32() >= if point.is_start_up && varies_starts { 0.5 } else { chance } => continue,
                _ => {
                    let most = answers[rng.usize(..answers.len().min(2))];
                    rng.u32(1..=most.max(1))
                }
            };
            plan.insert(point.name, answer);
        }
        plan
    }

    /// Whether it gives a new outcome.
    fn attempt(&mut self, plan: &Plan) -> Result<bool, SearchLimit> {
        self.known.check_room()?;
        let (mut run, mut course) = self.run_under(plan)?;
        for point in &course.points {
            if self.seen_points.insert(point.name) {
                self.points.push(*point);
            }
        }
        let listed = self.known.outcomes.distinct.len();
        let is_new = self.known.outcomes.find(&Printed::of(&run.trace)).is_none();
        // A stop at a limit leaves the run as it is. The next attempt reports the limit.
        if is_new && !run.trace.read_clock {
            _ = self.simplify(&mut run, &mut course);
        }
        self.known.add_run(run);
        let is_new = self.known.outcomes.distinct.len() > listed;
        self.fruitful.extend(is_new.then_some(course.plan));
        Ok(is_new)
    }

    /// Takes out the departures that the run's output does not need: half of them at once, then quarters, and so on.
    fn simplify(&mut self, run: &mut Run, course: &mut Course) -> Result<(), SearchLimit> {
        let texts = |run: &Run| run.trace.output.iter().map(|write| write.text.clone()).collect::<Vec<_>>();
        let wanted = (texts(run), run.trace.ending.exit_code());
        let mut size = course.plan.len();
        while size > 1 {
            size = size.div_ceil(2);
            let names: Vec<_> = course.plan.keys().copied().collect();
            for dropped in names.chunks(size) {
                let mut shorter = course.plan.clone();
                shorter.retain(|name, _| !dropped.contains(name));
                if shorter.is_empty() || shorter.len() == course.plan.len() {
                    continue;
                }
                let (other, its_course) = self.run_under(&shorter)?;
                if (texts(&other), other.trace.ending.exit_code()) == wanted {
                    (*run, *course) = (other, its_course);
                }
            }
        }
        Ok(())
    }

    fn run_under(&mut self, plan: &Plan) -> Result<(Run, Course), SearchLimit> {
        let (steered, course) = Steered::new(self.known.new_loop(), plan.clone(), self.known.trail);
        let (trace, journal) = self.known.run_engine(Box::new(steered), &Schedule::default())?;
        let mut course = course.take();
        let timing = Timing(std::mem::take(&mut course.departures));
        Ok((Run { timing, trace, journal: Rc::new(journal) }, course))
    }
}

fn causes(run: &Run) -> Vec<Cause> {
    let mut causes = Vec::new();
    for departure in &run.timing.0 {
        let (op, origin) = match run.journal.entries.get(departure.entry) {
            Some(Entry::Applied { op, origin, .. }) => (Some(*op), origin.as_deref()),
            _ => (None, None),
        };
        let (thread, answer) = (steered::thread_of(op), departure.alternative.answer);
        let effect = match departure.kind {
            ChoiceKind::Random => Effect::RandomValue { percent: (answer - 1) * 100 / RANDOM_PARTS },
            ChoiceKind::JobDelay if origin.is_some() => Effect::IoFinishedLater,
            ChoiceKind::ThreadDelay | ChoiceKind::Stall | ChoiceKind::JobDelay => {
                Effect::ThreadLate { thread, micros: answer }
            }
            _ => Effect::ThreadSooner { thread },
        };
        let site = origin.and_then(|origin| origin.site).filter(|&site| (site as usize) < run.trace.sites.len());
        let place = site.map(|site| run.trace.source_line(site));
        let cause = Cause {
            effect,
            api: origin.map(|origin| origin.api.clone()).unwrap_or_default(),
            site,
            line: place.as_ref().map(|place| place.line),
            file: place.and_then(|place| place.file),
            helper: None,
            call: None,
        };
        if !causes.contains(&cause) {
            causes.push(cause);
        }
    }
    causes
}
