//! A plain search that shares no code with the explorer: it tries each schedule in turn, and prunes nothing.

use std::collections::VecDeque;

use hexloop_core::{Alternative, ChoiceKind, ChoicePoint, Chooser, EventLoop, Trail};
use hexloop_runtime::{Entry, Host, run_with_journal};
use hexloop_trace::{Departure, Program, Schedule, Trace};

pub struct BruteForce<'a> {
    pub program: &'a Program,
    pub slack_ms: u32,
    /// Picks the answers to try at one choice point.
    pub pick: &'a dyn Fn(ChoiceKind, Vec<Alternative>) -> Vec<Alternative>,
    pub most_runs: usize,
    /// How many journal entries it may apply to the core.
    pub most_entries: usize,
}

pub struct Runs {
    /// One for each different thing that the core told the program.
    pub traces: Vec<Trace>,
    pub finished: bool,
}

#[derive(Clone, Default)]
struct Attempt {
    departures: Vec<Departure>,
    slack_ms: u32,
}

impl BruteForce<'_> {
    pub fn run(&self) -> Runs {
        let mut traces = Vec::new();
        let mut journals: Vec<Vec<Entry>> = Vec::new();
        let mut entries = 0;
        let mut attempts = VecDeque::from([Attempt::default()]);
        while let Some(attempt) = attempts.pop_front() {
            if entries > self.most_entries {
                return Runs { traces, finished: false };
            }
            // The engine is needed only if the core tells the program something new.
            let mut further = journals.iter().find_map(|journal| self.follow(&attempt, journal, &mut entries));
            if further.is_none() {
                if traces.len() == self.most_runs {
                    return Runs { traces, finished: false };
                }
                let schedule = Schedule { departures: attempt.departures.clone(), fingerprint: 0 };
                let (trace, journal) = run_with_journal(self.program, &schedule, Host::default());
                further = self.follow(&attempt, &journal.entries, &mut entries);
                traces.push(trace);
                journals.push(journal.entries);
            }
            attempts.extend(further.expect("a run agrees with its own journal"));
        }
        Runs { traces, finished: true }
    }

    /// The attempts with one more departure. None if the core says something else than in this journal.
    fn follow(&self, attempt: &Attempt, journal: &[Entry], entries: &mut usize) -> Option<Vec<Attempt>> {
        let mut core = EventLoop::new(self.program.settings.node);
        let mut follower = Follower { search: self, attempt, taken: 0, trail: Trail::new(""), open: Vec::new() };
        for entry in journal {
            *entries += 1;
            let agrees = match entry {
                Entry::Applied { op, reply, .. } => core.apply(*op, &mut follower) == *reply,
                Entry::Next(action) => core.next(&mut follower) == *action,
            };
            if !agrees {
                return None;
            }
        }
        *entries += follower.open.len();
        let extend = |(point, alternative): (u32, Alternative)| {
            let mut further = attempt.clone();
            further.departures.push(Departure { point, answer: alternative.answer });
            further.slack_ms += alternative.slack_ms;
            further
        };
        Some(follower.open.into_iter().map(extend).collect())
    }
}

struct Follower<'a> {
    search: &'a BruteForce<'a>,
    attempt: &'a Attempt,
    taken: usize,
    trail: Trail,
    /// The answers that were open after the attempt's last departure, each with its choice point.
    open: Vec<(u32, Alternative)>,
}

impl Chooser for Follower<'_> {
    fn choose(&mut self, point: &ChoicePoint<'_>) -> u32 {
        let number = self.trail.next_point(point.kind);
        self.trail.pass(point.kind);
        match self.attempt.departures.get(self.taken) {
            Some(departure) if departure.point == number => {
                self.taken += 1;
                departure.answer
            }
            Some(_) => 0,
            None => {
                let alternatives = point.alternatives(self.search.slack_ms - self.attempt.slack_ms);
                let picked = (self.search.pick)(point.kind, alternatives);
                self.open.extend(picked.into_iter().map(|alternative| (number, alternative)));
                0
            }
        }
    }
}
