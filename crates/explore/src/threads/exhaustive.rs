//! Tries every way in which the letters of a [`OneWay`] run can share the main thread's polls.
//!
//! Each way gets a run, which has to be one-way too, with the same letters and with the polls that were aimed at. So the
//! delays that are worked out here need not be right for the verdict to be.

use std::collections::VecDeque;

use hexloop_core::Nanos;
use hexloop_runtime::OneWay;
use hexloop_trace::{CaveatKind, SearchLimit, ThreadName};

use super::{
    Search,
    steered::{Course, Name, Plan},
};
use crate::outcomes::Run;

/// Each further letter doubles the runs.
const MOST_LETTERS: usize = 8;
/// A delay can move the worker's later work by up to a millisecond more, so the first aim may miss.
const MOST_AIMS: usize = 3;
/// How far a letter is kept from a poll that it is to miss.
const MARGIN: Nanos = 100_000;
const WORKER: ThreadName = ThreadName::Worker(1);

/// A timing, and what came of it.
#[derive(Clone)]
struct Way {
    plan: Plan,
    run: OneWay,
}

impl Way {
    /// How many letters were taken before a poll.
    fn heard_before(&self, poll: usize) -> usize {
        poll.checked_sub(1).map_or(0, |earlier| self.run.polls[earlier].heard)
    }

    /// A plan under which that poll should sleep, and wake to find the first `heard` letters sent and no others.
    fn aim(&self, poll: usize, heard: usize) -> Plan {
        let micros = |nanos: Nanos| u32::try_from(nanos.div_ceil(1000)).unwrap_or(u32::MAX);
        let (letters, hearing) = (&self.run.letters, self.run.polls[poll]);
        let (first, last) = (&letters[self.heard_before(poll)], &letters[heard - 1]);
        let mut plan = self.plan.clone();
        let mut hold_back = |point, nanos| {
            let delay = plan.entry(Name::of_delay(WORKER, point)).or_default();
            *delay = delay.saturating_add(micros(nanos));
        };
        if first.sent <= hearing.began {
            hold_back(first.delay_point, hearing.began - first.sent + MARGIN);
        }
        if let Some(next) = letters.get(heard).filter(|next| next.sent < last.sent + MARGIN) {
            hold_back(next.delay_point, MARGIN);
        }
        plan.insert(Name::of_delay(ThreadName::Main, hearing.delay_point), micros(last.sent - first.sent));
        plan
    }

    /// Whether both have the same letters, and the same polls before this one.
    fn begins_like(&self, other: &Self, poll: usize) -> bool {
        let polls = |way: &Self| way.run.polls.iter().take(poll).map(|it| it.heard).collect::<Vec<_>>();
        let letters = |way: &Self| way.run.letters.iter().map(|it| it.content.clone()).collect::<Vec<_>>();
        polls(self) == polls(other) && letters(self) == letters(other)
    }
}

impl Search<'_> {
    /// Whether every output that any timing can give is now listed.
    pub(super) fn try_every_way(&mut self) -> bool {
        let mut courses = Vec::new();
        let has_tried_all = self.visit_ways(&mut courses).is_some();
        let known = &self.known;
        let has_other_doubts = SearchLimit::of(&known.caveats.without(&CaveatKind::Threads)).is_some();
        let is_complete =
            has_tried_all && !has_other_doubts && !known.left_waiting && known.outcomes.readings.is_empty();
        if is_complete {
            self.shorten_timings(courses);
        }
        is_complete
    }

    /// A way leads to those that first differ from it at a poll after the one that it was aimed at, so each is met once.
    /// `courses` gets that of each new outcome.
    fn visit_ways(&mut self, courses: &mut Vec<Course>) -> Option<()> {
        let run = self.known.first_journal.one_way.clone().filter(|run| run.letters.len() <= MOST_LETTERS)?;
        let mut open = VecDeque::from([(Way { plan: Plan::new(), run }, 0)]);
        while let Some((way, first_free_poll)) = open.pop_front() {
            for poll in first_free_poll..way.run.polls.len() {
                for heard in way.heard_before(poll) + 1..=way.run.letters.len() {
                    if heard != way.run.polls[poll].heard {
                        open.push_back((self.reach(&way, poll, heard, courses)?, poll + 1));
                    }
                }
            }
        }
        Some(())
    }

    /// A way that is like `from` before a poll, and has taken `heard` letters after it.
    fn reach(&mut self, from: &Way, poll: usize, heard: usize, courses: &mut Vec<Course>) -> Option<Way> {
        let mut way = from.clone();
        for _ in 0..MOST_AIMS {
            self.known.check_room().ok()?;
            let plan = way.aim(poll, heard);
            let (run, course) = self.run_under(&plan).ok()?;
            let (one_way, listed) = (run.journal.one_way.clone(), self.known.outcomes.distinct.len());
            self.known.add_run(run);
            if self.known.outcomes.distinct.len() > listed {
                self.fruitful.push(course.plan.clone());
                courses.push(course);
            }
            way = Some(Way { plan, run: one_way? }).filter(|way| way.begins_like(from, poll))?;
            if way.run.polls.get(poll)?.heard == heard {
                return Some(way);
            }
        }
        None
    }

    /// With the work that is left, takes out the departures that an outcome does not need.
    fn shorten_timings(&mut self, courses: Vec<Course>) {
        for (outcome, mut course) in (1..).zip(courses) {
            let Run { timing, trace, journal } = &self.known.outcomes.distinct[outcome];
            let mut run = Run { timing: timing.clone(), trace: trace.clone(), journal: journal.clone() };
            _ = self.simplify(&mut run, &mut course);
            self.known.outcomes.distinct[outcome] = run;
        }
    }
}
