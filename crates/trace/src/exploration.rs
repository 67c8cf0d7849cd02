//! Every order that a program can print.

use std::{borrow::Cow, ops::Range};

use serde::{Deserialize, Serialize};

use crate::{CaveatKind, Caveats, Movement, Output, Readings, SiteId, Trace, writes::places};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Exploration {
    /// Whether no other outcome is possible within the slack.
    pub complete: bool,
    /// Why a search is not complete.
    pub limit: Option<SearchLimit>,
    pub slack_ms: u32,
    /// How many times the program was run.
    pub runs: u32,
    /// The likely one first.
    pub outcomes: Vec<Outcome>,
    /// Those of every run that the search made.
    #[serde(default)]
    pub caveats: Caveats,
    /// Whether any run read the clock.
    #[serde(default)]
    pub read_clock: bool,
    /// The printed numbers that changed with the clock alone. They make no outcome of their own.
    #[serde(default)]
    pub readings: Readings,
    /// Whether any run ended with the process waiting for something from outside, as a server does.
    #[serde(default)]
    pub left_waiting: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum SearchLimit {
    /// The total work of all runs.
    Work,
    /// The number of outcomes.
    Outcomes,
    /// A run was refused, stopped by a limit or left waiting for a real answer, so what follows is unknown.
    RunStopped,
    /// Real time: a search may take half of [`Limits::real_millis`](crate::Limits::real_millis).
    RealMillis,
    /// The program reads the clock too often for every combination of readings to be tried.
    ClockReadings,
    /// The program draws random values, and only those of one seed were tried.
    RandomValues,
    /// A run overflowed the stack at a depth that Node might have survived.
    StackLimit,
    /// A run depends on some other timing that the search does not vary. The caveats name it.
    NotSearched,
}

impl SearchLimit {
    /// What keeps runs with these caveats from being certain, if anything does.
    pub fn of(caveats: &Caveats) -> Option<Self> {
        if caveats.cut_run_short() {
            Some(Self::RunStopped)
        } else if caveats.iter().any(|caveat| matches!(caveat.kind, CaveatKind::StackLimit { .. })) {
            Some(Self::StackLimit)
        } else if caveats.has(&CaveatKind::RandomValues) {
            Some(Self::RandomValues)
        } else {
            caveats.withhold_verdict().then_some(Self::NotSearched)
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    pub stdout: String,
    pub stderr: String,
    pub exit_code: i32,
    /// The token that replays it. Empty for the likely run.
    pub schedule: String,
    /// Its writes, without steps or tasks. Sites are those of the trace that `schedule` gives.
    pub output: Vec<Output>,
    /// How its timing differs from the likely run's, in order. Empty for the likely run.
    pub causes: Vec<Cause>,
}

/// One departure from the likely timing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Cause {
    pub effect: Effect,
    /// The API of the callback that it affects, such as `setTimeout` or `fs.readFile`.
    pub api: String,
    /// The statement that queued that callback or read the clock, or else the one that called `helper`.
    pub site: Option<SiteId>,
    pub line: Option<u32>,
    /// The file of that line. None for the entry file.
    #[serde(default)]
    pub file: Option<String>,
    /// The program's function through which that line reaches the API, such as `sleep`.
    #[serde(default)]
    pub helper: Option<String>,
    /// Where that line makes several such calls: which one this is, from 1, and how many there are.
    #[serde(default)]
    pub call: Option<(u32, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Effect {
    /// The loop came sooner, so the timer was not due yet.
    TimerNotDue,
    /// The loop came later, so the timer was already due.
    TimerAlreadyDue,
    /// The clock had moved on by this much when the timer was set.
    TimerSetLater {
        ms: u32,
    },
    /// The program read the clock this much later.
    ClockReadLater {
        ms: u32,
    },
    IoFinishedSooner,
    IoFinishedLater,
    /// Node's first use of this API cost no time.
    QuickStart,
    /// It cost several times as much as usual.
    SlowStart,
    /// The loop came sooner, so the pool job had not finished yet.
    IoNotFinishedYet,
    /// The loop came later, so the pool job had already finished.
    IoAlreadyFinished,
    /// The loop started or woke without its usual delay.
    LoopSooner,
    /// The main thread was held up for this long before the timers phase.
    LoopLater {
        ms: u32,
    },
    /// After a handled throw, a task of V8's own ran the abandoned ticks and microtasks. Usually none is waiting.
    EngineTaskRan,
    /// The task of V8's own that usually does so was not there.
    EngineTaskMissing,
}

/// What sets an outcome apart from the likely one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contrast {
    /// Of these writes of its own, the first has overtaken the others.
    Advances(Range<usize>),
    /// Of these writes of its own, the last has fallen behind the others.
    Delays(Range<usize>),
    /// These writes of its own come in another order, and the rest are in place.
    Reorders(Range<usize>),
    /// The likely outcome lacks this write of its own.
    Adds(usize),
    /// It lacks this write of the likely outcome.
    Omits(usize),
    /// It prints the same.
    ExitCode,
}

impl Exploration {
    /// One for each outcome after the likely one. `trace` is any run of the program.
    pub fn contrasts(&self, trace: &Trace) -> Vec<Contrast> {
        let (_, lines) = self.lines(trace);
        let contrast = |index: usize| {
            let exact = || Contrast::between(&self.outcomes[0].output, &self.outcomes[index].output);
            Contrast::between(&lines[0], &lines[index]).or_else(exact).unwrap_or(Contrast::ExitCode)
        };
        (1..lines.len()).map(contrast).collect()
    }

    /// For each write of `trace`, whether one of the outcomes in `others` lacks it or swaps it with another.
    pub fn moved(&self, trace: &Trace, others: Range<usize>) -> Vec<bool> {
        let (own, lines) = self.lines(trace);
        let mut moved = vec![false; own.len()];
        for other in &lines[others] {
            for (moved, movement) in moved.iter_mut().zip(Movement::of_each(&own, other)) {
                *moved |= movement != Movement::default();
            }
        }
        moved
    }

    /// The output of `trace` and those of the outcomes, with the clock readings [blanked](Readings::blank).
    pub(crate) fn lines<'a>(&'a self, trace: &'a Trace) -> (Cow<'a, [Output]>, Vec<Cow<'a, [Output]>>) {
        let outcomes = self.outcomes.iter().map(|outcome| self.readings.blank(&outcome.output));
        (self.readings.blank(&trace.output), outcomes.collect())
    }
}

impl Contrast {
    fn between(likely: &[Output], own: &[Output]) -> Option<Self> {
        let missing = |writes: &[Output], other| places(writes.iter(), other).iter().position(Option::is_none);
        let differs = |(a, b): (&Output, &Output)| a.text != b.text;
        let pairs = || likely.iter().zip(own);
        let reordered = || {
            let (first, last) = (pairs().position(differs)?, pairs().rposition(differs)?);
            let is_shifted = |a: &[Output], b: &[Output]| !a[first..last].iter().zip(&b[first + 1..]).any(differs);
            Some(match (is_shifted(likely, own), is_shifted(own, likely)) {
                (true, _) => Self::Advances(first..last + 1),
                (_, true) => Self::Delays(first..last + 1),
                _ => Self::Reorders(first..last + 1),
            })
        };
        missing(own, likely).map(Self::Adds).or_else(|| missing(likely, own).map(Self::Omits)).or_else(reordered)
    }
}
