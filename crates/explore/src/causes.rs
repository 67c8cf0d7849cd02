//! Says in the program's terms how a timing differs from the default.
//!
//! One departure can move several callbacks, of which most change nothing that is printed. A cause names those that
//! lead to a line that moved.

use std::collections::{BTreeMap, HashSet};

use hexloop_core::{
    Action, CallbackId, ChoiceKind, ChoicePoint, Chooser, LONGEST_OVERSLEEP, MILLI, Nanos, Notice, Op, RANDOM_PARTS,
    Scheduler, Trail,
};
use hexloop_runtime::Entry;
use hexloop_trace::{Cause, Effect, Movement};

use crate::{
    calls::{CallId, Calls},
    outcomes::{Outcomes, Run},
    timing::{Follower, KnownDeparture},
};

pub fn causes(core: &mut dyn Scheduler, run: &Run, outcomes: &Outcomes) -> Vec<Cause> {
    if run.timing.0.is_empty() {
        return Vec::new();
    }
    let blame = Blame::new(run, outcomes);
    let mut blamed: Vec<(Effect, Option<CallId>)> = Vec::new();
    for (departure, aftermath) in run.timing.0.iter().zip(aftermaths(core, run)) {
        for (effect, call) in blame.effects(departure, &aftermath) {
            // Two departures of one kind at one call are one cause, and their delays add up.
            let earlier = blamed.iter_mut().find(|earlier| earlier.1 == call && merged(earlier.0, effect).is_some());
            match earlier {
                Some((earlier, _)) => *earlier = merged(*earlier, effect).expect("it was found by merging"),
                None => blamed.push((effect, call)),
            }
        }
    }
    let mut causes = Vec::new();
    for (effect, call) in blamed {
        let mut cause = blame.calls.cause(effect, call);
        // A socket's events are not calls that the program could count.
        if effect == Effect::DataArrivedLater {
            cause.call = None;
        }
        if !causes.contains(&cause) {
            causes.push(cause);
        }
    }
    causes
}

fn merged(earlier: Effect, later: Effect) -> Option<Effect> {
    match (earlier, later) {
        (Effect::TimerSetLater { ms }, Effect::TimerSetLater { ms: more }) => {
            Some(Effect::TimerSetLater { ms: ms + more })
        }
        (Effect::LoopLater { ms }, Effect::LoopLater { ms: more }) => Some(Effect::LoopLater { ms: ms + more }),
        _ => (earlier == later).then_some(earlier),
    }
}

/// What the core did straight after one departure.
#[derive(Default)]
struct Aftermath {
    jobs_put_off: Vec<CallbackId>,
    /// When it entered its next phase.
    next_phase: Option<Nanos>,
    /// The timers that were waiting then, each with its due time.
    timers: BTreeMap<CallbackId, Nanos>,
    /// The pool jobs that were under way then, each with the time at which it finished, if it did.
    jobs: BTreeMap<CallbackId, Option<Nanos>>,
}

/// Follows a timing, and notes the aftermath of each departure.
struct Witness<'a> {
    follower: Follower<'a>,
    timers: BTreeMap<CallbackId, Nanos>,
    jobs: BTreeMap<CallbackId, Option<Nanos>>,
    aftermaths: Vec<Aftermath>,
}

impl Chooser for Witness<'_> {
    fn choose(&mut self, point: &ChoicePoint<'_>) -> u32 {
        let left = self.follower.departures_left();
        let answer = self.follower.choose(point);
        if self.follower.departures_left() < left {
            self.aftermaths.push(Aftermath::default());
        }
        answer
    }

    fn observe(&mut self, at: Nanos, notice: Notice) {
        match notice {
            Notice::TimerSet { id, due } => _ = self.timers.insert(id, due),
            Notice::JobTaken { id, .. } => _ = self.jobs.insert(id, None),
            Notice::JobFinished { id, since } => {
                self.jobs.remove(&id);
                for finished in self.aftermaths.iter_mut().filter_map(|it| it.jobs.get_mut(&id)) {
                    *finished = Some(since);
                }
            }
            Notice::JobPutOff { id } => {
                if let Some(latest) = self.aftermaths.last_mut() {
                    latest.jobs_put_off.push(id);
                }
            }
            Notice::Entered(_) => {
                for aftermath in self.aftermaths.iter_mut().filter(|it| it.next_phase.is_none()) {
                    aftermath.next_phase = Some(at);
                    aftermath.timers.clone_from(&self.timers);
                    aftermath.jobs.clone_from(&self.jobs);
                }
            }
            _ => {}
        }
    }
}

fn aftermaths(core: &mut dyn Scheduler, run: &Run) -> Vec<Aftermath> {
    let follower = Follower::new(&run.timing, Trail::new(""), run.timing.slack_ms());
    let mut witness = Witness { follower, timers: BTreeMap::new(), jobs: BTreeMap::new(), aftermaths: Vec::new() };
    for entry in &run.journal.entries {
        match *entry {
            Entry::Applied { op, .. } => {
                if let Op::Cancel(gone) | Op::StartTimer { replaces: Some(gone), .. } = op {
                    witness.timers.remove(&gone);
                }
                core.apply(op, &mut witness);
            }
            Entry::Next(_) => {
                if let Action::Run(id) = core.next(&mut witness) {
                    witness.timers.remove(&id);
                }
            }
        }
    }
    witness.aftermaths
}

enum Culprit {
    Timer(CallId),
    Job(CallId),
}

struct Blame<'a> {
    calls: Calls<'a>,
    /// The callbacks that lead to a line that overtook another, and to one that fell behind.
    ahead: HashSet<CallbackId>,
    behind: HashSet<CallbackId>,
    /// Whether the run prints other lines than the likely one or ends differently, which any callback may have caused.
    prints_other_lines: bool,
}

impl<'a> Blame<'a> {
    fn new(run: &'a Run, outcomes: &Outcomes) -> Self {
        let own = outcomes.readings.blank(&run.trace.output);
        let likely = outcomes.readings.blank(&outcomes.distinct[0].trace.output);
        let movements = Movement::of_each(&own, &likely);
        let calls = Calls::new(run);
        let mut ahead = HashSet::new();
        let mut behind = HashSet::new();
        for (movement, &entries) in movements.iter().zip(&run.journal.writes) {
            if movement.overtook {
                calls.add_forebears(entries, &mut ahead);
            }
            if movement.fell_behind {
                calls.add_forebears(entries, &mut behind);
            }
        }
        let prints_other_lines = own.len() != likely.len()
            || movements.iter().any(|movement| movement.is_new)
            || movements.iter().all(|&movement| movement == Movement::default());
        Self { calls, ahead, behind, prints_other_lines }
    }

    fn effects(&self, departure: &KnownDeparture, aftermath: &Aftermath) -> Vec<(Effect, Option<CallId>)> {
        let alternative = departure.alternative;
        let ms = alternative.answer;
        let asker = Some(self.calls.of_entry(departure.entry));
        let subject = alternative.subject.map(|id| self.calls.of_callback(id));
        let effect = match departure.kind {
            ChoiceKind::TimerStart => (Effect::TimerSetLater { ms }, asker),
            ChoiceKind::ClockRead | ChoiceKind::ClockReadAgain => (Effect::ClockReadLater { ms }, asker),
            ChoiceKind::FirstUse if alternative.answer > 1 => (Effect::SlowStart, asker),
            ChoiceKind::FirstUse => (Effect::QuickStart, asker),
            ChoiceKind::TimersPhase => self.held_up(aftermath, ms),
            ChoiceKind::LoopStart => self.hurried(aftermath, MILLI),
            ChoiceKind::Wake => self.hurried(aftermath, LONGEST_OVERSLEEP),
            ChoiceKind::Arrival | ChoiceKind::SlowJob => (Effect::IoFinishedLater, subject),
            ChoiceKind::EventDelay => (Effect::DataArrivedLater, subject),
            ChoiceKind::Random => {
                (Effect::RandomValue { percent: (alternative.answer - 1) * 100 / RANDOM_PARTS }, asker)
            }
            ChoiceKind::TickPhase => (Effect::TickSooner { ms }, None),
            ChoiceKind::Completion if alternative.sooner => (Effect::IoFinishedSooner, subject),
            ChoiceKind::Completion => return self.jobs_finished_later(aftermath, subject),
            ChoiceKind::EngineTask if alternative.sooner => (Effect::EngineTaskRan, None),
            ChoiceKind::EngineTask => (Effect::EngineTaskMissing, None),
            ChoiceKind::Frame => (Effect::FrameMoved { sooner: alternative.sooner }, subject),
            ChoiceKind::IdlePeriod => (Effect::IdleMoved { sooner: alternative.sooner }, subject),
            ChoiceKind::Loading => (Effect::LoadingMoved { sooner: alternative.sooner }, None),
            _ => unreachable!("the other kinds list no alternatives"),
        };
        vec![effect]
    }

    /// The main thread stalled for `ms` before it looked at the timers.
    fn held_up(&self, aftermath: &Aftermath, ms: u32) -> (Effect, Option<CallId>) {
        let now = aftermath.next_phase.unwrap_or(0);
        let in_stall = |time: Nanos| time <= now && now - time < Nanos::from(ms) * MILLI;
        match self.culprit(aftermath, in_stall, &self.ahead) {
            Some(Culprit::Timer(call)) => (Effect::TimerAlreadyDue, Some(call)),
            Some(Culprit::Job(call)) => (Effect::IoAlreadyFinished, Some(call)),
            None => (Effect::LoopLater { ms }, None),
        }
    }

    /// The loop came up to `saved` sooner than it usually does.
    fn hurried(&self, aftermath: &Aftermath, saved: Nanos) -> (Effect, Option<CallId>) {
        let now = aftermath.next_phase.unwrap_or(0);
        match self.culprit(aftermath, |time| now < time && time <= now + saved, &self.behind) {
            Some(Culprit::Timer(call)) => (Effect::TimerNotDue, Some(call)),
            Some(Culprit::Job(call)) => (Effect::IoNotFinishedYet, Some(call)),
            None => (Effect::LoopSooner, None),
        }
    }

    /// A timer that falls due, or else a job that finishes, in the time that the loop gained or lost.
    fn culprit(
        &self,
        aftermath: &Aftermath,
        is_in_shift: impl Fn(Nanos) -> bool,
        moved: &HashSet<CallbackId>,
    ) -> Option<Culprit> {
        let timers = aftermath.timers.iter().filter(|(_, due)| is_in_shift(**due));
        let jobs = aftermath.jobs.iter().filter(|(_, finished)| finished.is_some_and(&is_in_shift));
        let suspects: Vec<_> = timers.map(|(&id, _)| id).chain(jobs.map(|(&id, _)| id)).collect();
        let only_suspect = if let [only] = &suspects[..] { Some(only) } else { None };
        let id = suspects.iter().find(|id| moved.contains(id)).or(only_suspect.filter(|_| self.prints_other_lines))?;
        let call = self.calls.of_callback(*id);
        Some(if aftermath.timers.contains_key(id) { Culprit::Timer(call) } else { Culprit::Job(call) })
    }

    /// If none of the jobs leads to a line that fell behind, the delay works in a roundabout way, and all are named.
    fn jobs_finished_later(&self, aftermath: &Aftermath, subject: Option<CallId>) -> Vec<(Effect, Option<CallId>)> {
        let mut jobs = aftermath.jobs_put_off.clone();
        if jobs.is_empty() {
            return vec![(Effect::IoFinishedLater, subject)];
        }
        if jobs.iter().any(|id| self.behind.contains(id)) {
            jobs.retain(|id| self.behind.contains(id));
        }
        jobs.into_iter().map(|id| (Effect::IoFinishedLater, Some(self.calls.of_callback(id)))).collect()
    }
}
