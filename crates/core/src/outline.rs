//! Node's loop with the times left open: which callbacks may run next, under any timing within a slack.
//!
//! [`EventLoop`](crate::EventLoop) follows one timing. The outline keeps only bounds on the clock and on each timer, so
//! it covers all timings at once. It may allow an order that no timing gives, but it never leaves one out. It knows
//! timers, immediates and pool jobs, and gives up on anything else.

use std::{
    collections::{BTreeMap, VecDeque},
    hash::{Hash, Hasher},
    mem,
    ops::RangeInclusive,
};

use hexloop_trace::LoopRules;

use crate::{Action, CallbackId, LONGEST_OVERSLEEP, MILLI, MOST_CHOSEN_DRAWS, Nanos, Op, Place, Reply, START};

/// More than the loop's own work for one callback.
const LOOP_WORK: Nanos = 20_000;
/// More than a wait loses by ending just after a millisecond boundary.
const ROUNDING: Nanos = 100_000;

#[derive(Clone, Copy, Debug)]
struct Timer {
    id: CallbackId,
    delay: u32,
    /// Whether a random value has set its delay, so that another run may put it in any list.
    is_random: bool,
    earliest: Nanos,
    latest: Nanos,
    refed: bool,
    /// Whether it counts from before it was set, as an interval's next firing does.
    backdated: bool,
    /// Whether it was set in a timers phase that no check phase has followed yet.
    waits_for_check: bool,
    /// Whether the margin allows for poll oversleeping on it while a job was under way.
    oversleep_counted: bool,
}

impl Timer {
    fn may_have_delay(&self, delay: u32) -> bool {
        self.is_random || self.delay == delay
    }
}

/// Where the last callback ran.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq)]
enum Last {
    Main,
    Timers,
    Poll,
    Check,
    BeforeExit,
}

#[derive(Clone, Debug)]
pub struct Outline {
    rules: LoopRules,
    /// The clock reads at least this.
    earliest: Nanos,
    /// The clock reads at most this and the margin. It counts each job as if nothing ran beside it, from the moment
    /// that it is queued. So it does not depend on the order in which jobs finish, and they all have by then.
    latest: Nanos,
    margin: Nanos,
    /// The period of the system's timer tick, or 0.
    tick: Nanos,
    /// In the order in which they were set.
    timers: Vec<Timer>,
    /// No list of this delay was made before this id was given out.
    oldest_lists: BTreeMap<u32, CallbackId>,
    /// What the delay of a timer that follows a draw may be, if such delays are left open.
    random_delays: Option<RangeInclusive<u32>>,
    /// Whether the next timer is such a one.
    has_drawn: bool,
    draws: u32,
    /// The first timer with a random delay. It may have made a list of any delay.
    oldest_random: CallbackId,
    immediates: VecDeque<CallbackId>,
    /// The last immediate of the batch that check is running.
    batch_end: CallbackId,
    jobs: Vec<CallbackId>,
    last: Last,
    /// The bounds on the clock as the running callback of an interval began.
    beat: (Nanos, Nanos),
    /// Whether the running callback was taken with [`Self::take_early`].
    is_early: bool,
    undrained: bool,
    gave_up: bool,
}

impl Outline {
    pub(crate) fn new(rules: LoopRules, slack_ms: u32) -> Self {
        Self {
            rules,
            earliest: START,
            latest: START,
            margin: Nanos::from(slack_ms) * (MILLI + ROUNDING) + LONGEST_OVERSLEEP + MILLI,
            tick: 0,
            timers: Vec::new(),
            oldest_lists: BTreeMap::new(),
            random_delays: None,
            has_drawn: false,
            draws: 0,
            oldest_random: CallbackId::MAX,
            immediates: VecDeque::new(),
            batch_end: 0,
            jobs: Vec::new(),
            last: Last::Main,
            beat: (START, START),
            is_early: false,
            undrained: true,
            gave_up: false,
        }
    }

    /// Covers every random value too, for a program in which each only gives the next timer one of these delays.
    pub fn with_random_delays(self, delays_ms: RangeInclusive<u32>) -> Self {
        Self { random_delays: Some(delays_ms), ..self }
    }

    /// Whether the program has asked for something that the outline does not cover. Nothing that it says then holds.
    pub fn gave_up(&self) -> bool {
        self.gave_up
    }

    /// The earliest that the clock can read.
    pub fn now(&self) -> Nanos {
        self.earliest
    }

    /// How many callbacks are waiting.
    pub fn waiting(&self) -> usize {
        self.timers.len() + self.immediates.len() + self.jobs.len()
    }

    pub fn apply(&mut self, op: Op) -> Reply {
        match op {
            Op::Spend(nanos) => {
                self.allow(nanos);
                if !self.is_early {
                    self.earliest = self.earliest.saturating_add(nanos);
                }
            }
            Op::FirstUse(typical) => self.allow(typical + ROUNDING),
            Op::FirstUseOrSlower { typical, slow_factors } => {
                self.allow(typical * Nanos::from(slow_factors.iter().copied().max().unwrap_or(1)) + ROUNDING);
            }
            Op::TimerTick(period) => {
                self.tick = period;
                self.margin += period;
            }
            Op::MarkBeat => self.beat = (self.earliest, self.latest),
            Op::StartTimer { id, delay_ms, from_beat, replaces } => {
                if let Some(old) = replaces {
                    // Node may have picked the old one already, and then runs the new one in its place.
                    self.gave_up |= self.timers.iter().any(|timer| timer.id == old && self.may_be_due(timer));
                    self.cancel(old);
                }
                self.start_timer(id, delay_ms, from_beat);
            }
            Op::Enqueue { id, place: Place::Check } => self.immediates.push_back(id),
            Op::Enqueue { id, place: Place::Pool { duration, .. } } => {
                self.jobs.push(id);
                self.allow(duration.saturating_mul(2).saturating_add(LOOP_WORK));
            }
            Op::Cancel(id) => self.cancel(id),
            Op::SetRef { id, refed } => match self.timers.iter_mut().rfind(|timer| timer.id == id) {
                Some(timer) => timer.refed = refed,
                None => self.gave_up |= !refed && self.immediates.contains(&id),
            },
            Op::FinishedJobs => {
                self.gave_up |= !self.jobs.is_empty();
                return Reply::Jobs(Vec::new());
            }
            Op::Draw => {
                self.has_drawn = self.random_delays.is_some();
                self.draws += 1;
                self.gave_up |= self.has_drawn && self.draws == MOST_CHOSEN_DRAWS;
                return Reply::Drawn(0);
            }
            Op::EngineTasks(_) | Op::ClearRunningTimer(_) | Op::SetPoolSize(_) | Op::StandsForIo => {}
            _ => self.gave_up = true,
        }
        Reply::Nothing
    }

    /// Each action that the loop may give next. There is at least one.
    pub fn possible_actions(&self) -> Vec<Action> {
        if self.undrained {
            return vec![Action::Drain];
        }
        if let Some(id) = self.next_in_batch() {
            return vec![Action::Run(id)];
        }
        let is_alive = self.is_alive();
        if !is_alive && self.last == Last::BeforeExit {
            return vec![Action::Exit];
        }
        let horizon = self.horizon().saturating_add(self.margin);
        let timers = self.timers.iter().filter(|timer| timer.earliest <= horizon && self.may_go_first(timer));
        let callbacks = self.jobs.iter().chain(self.immediates.front()).chain(timers.map(|timer| &timer.id));
        callbacks.map(|&id| Action::Run(id)).chain((!is_alive).then_some(Action::BeforeExit)).collect()
    }

    /// Goes on with one of the [possible actions](Self::possible_actions).
    pub fn take(&mut self, action: Action) {
        // The value has not gone to a timer.
        self.gave_up |= self.has_drawn;
        self.undrained = action != Action::Drain;
        match action {
            Action::Drain => return,
            Action::Run(id) => self.run(id),
            _ => self.last = Last::BeforeExit,
        }
        self.is_early = false;
    }

    /// Runs a job's callback that nothing else can tell from running later. So it says nothing of where the loop is.
    pub fn take_early(&mut self, job: CallbackId) {
        self.jobs.retain(|&other| other != job);
        self.is_early = true;
        self.undrained = true;
    }

    fn run(&mut self, id: CallbackId) {
        if self.last == Last::Main {
            self.allow(MILLI + ROUNDING);
        }
        if !self.jobs.is_empty() {
            self.count_oversleeps();
        }
        let check_is_due = self.last == Last::Timers && !self.immediates.is_empty();
        let shares_drain = if let Some(index) = self.timers.iter().position(|timer| timer.id == id) {
            self.latest = self.horizon();
            let timer = self.timers.remove(index);
            self.earliest = self.earliest.max(timer.earliest);
            self.last = Last::Timers;
            let may_share_list = |other: &Timer| timer.is_random || other.may_have_delay(timer.delay);
            self.timers.iter().any(|other| may_share_list(other) && self.may_be_due(other))
        } else if self.immediates.front() == Some(&id) {
            if self.next_in_batch().is_none() {
                self.batch_end = self.immediates.back().copied().unwrap_or(id);
            }
            self.immediates.pop_front();
            self.last = Last::Check;
            self.next_in_batch().is_some()
        } else {
            self.jobs.retain(|&job| job != id);
            self.last = Last::Poll;
            false
        };
        self.gave_up |= shares_drain && !self.rules.drains_after_each_callback;
        if !(check_is_due && self.last == Last::Timers) {
            self.timers.iter_mut().for_each(|timer| timer.waits_for_check = false);
        }
        self.allow(LOOP_WORK);
    }

    fn allow(&mut self, nanos: Nanos) {
        self.latest = self.latest.saturating_add(nanos);
    }

    fn start_timer(&mut self, id: CallbackId, delay: u32, backdated: bool) {
        let (earliest, latest) = if backdated { self.beat } else { (self.earliest, self.latest) };
        let is_random = mem::take(&mut self.has_drawn);
        let (shortest, longest) = match &self.random_delays {
            Some(delays) if is_random => (delay.min(*delays.start()), delay.max(*delays.end())),
            _ => (delay, delay),
        };
        let mut latest = latest.saturating_add(Nanos::from(longest) * MILLI);
        if backdated {
            // It waits behind the rest of its list, which may be due later.
            let list = self.timers.iter().filter(|timer| timer.may_have_delay(delay));
            latest = list.fold(latest, |latest, timer| latest.max(timer.latest));
        }
        self.oldest_lists.entry(delay).or_insert(if backdated { 0 } else { id });
        if is_random {
            self.oldest_random = self.oldest_random.min(id);
        }
        self.timers.push(Timer {
            id,
            delay,
            is_random,
            earliest: (earliest - earliest % MILLI).saturating_add(Nanos::from(shortest) * MILLI),
            latest,
            refed: true,
            backdated,
            waits_for_check: self.last == Last::Timers && !self.rules.timers_phase_repeats,
            oversleep_counted: false,
        });
    }

    fn cancel(&mut self, id: CallbackId) {
        self.immediates.retain(|&other| other != id);
        if let Some(index) = self.timers.iter().rposition(|timer| timer.id == id) {
            // Its list may keep its expiry, on which poll can oversleep.
            self.timers.remove(index);
            self.margin += self.longest_oversleep();
        }
    }

    /// A sleep until a timer can go on past the end of a job.
    fn count_oversleeps(&mut self) {
        for index in 0..self.timers.len() {
            if !self.timers[index].oversleep_counted && self.may_be_due(&self.timers[index]) {
                self.timers[index].oversleep_counted = true;
                self.margin += self.longest_oversleep();
            }
        }
    }

    fn longest_oversleep(&self) -> Nanos {
        LONGEST_OVERSLEEP.max(self.tick) + ROUNDING
    }

    fn is_alive(&self) -> bool {
        !self.jobs.is_empty() || !self.immediates.is_empty() || self.timers.iter().any(|timer| timer.refed)
    }

    fn next_in_batch(&self) -> Option<CallbackId> {
        self.immediates.front().copied().filter(|&id| id <= self.batch_end)
    }

    /// The time by which, with the margin, the next callback has begun.
    fn horizon(&self) -> Nanos {
        let sleeps_until_timer = self.jobs.is_empty() && self.immediates.is_empty() && self.is_alive();
        let Some(due) = self.timers.iter().map(|timer| timer.latest).min().filter(|_| sleeps_until_timer) else {
            return self.latest;
        };
        // Small oversleeps add up to a millisecond now and then. To that comes a thousandth of the timeout.
        let oversleep = (MILLI + ROUNDING + due.saturating_sub(self.earliest) / 1000).min(LONGEST_OVERSLEEP);
        self.latest.max(due.saturating_add(oversleep.max(self.tick) + ROUNDING))
    }

    fn may_be_due(&self, timer: &Timer) -> bool {
        timer.earliest <= self.latest.saturating_add(self.margin)
    }

    /// False if Node's rules put something else before this timer, however late anything is.
    fn may_go_first(&self, timer: &Timer) -> bool {
        if !self.immediates.is_empty() && (self.last == Last::Poll || timer.waits_for_check) {
            return false;
        }
        if timer.is_random {
            return true;
        }
        let list_made = self.oldest_lists[&timer.delay].min(self.oldest_random);
        let goes_before = |older: &Timer| {
            older.delay == timer.delay || (older.delay < timer.delay && !older.backdated && older.id < list_made)
        };
        !self.timers.iter().take_while(|older| older.id < timer.id).filter(|older| !older.is_random).any(goes_before)
    }
}

/// Ids are left out, since they depend on the order in which jobs have finished.
impl Hash for Outline {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.earliest, self.latest, self.margin, self.last, self.next_in_batch().is_some()).hash(state);
        for timer in &self.timers {
            (timer.earliest, timer.latest, timer.waits_for_check, timer.oversleep_counted).hash(state);
        }
    }
}
