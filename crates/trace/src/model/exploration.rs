//! Every order that a program can print.

use serde::{Deserialize, Serialize};

use crate::{Caveats, Output, Readings, SiteId};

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
    /// The one with the default timing first, then the other common ones, then the rare ones.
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
    /// Whether the one outcome holds whatever the slack, because timing has no say in the run.
    #[serde(default)]
    pub certain: bool,
    /// Whether timers waited for Windows' tick.
    #[serde(default)]
    pub windows: bool,
    /// Whether they did not, and waiting for it gave an output that is not a common one here.
    #[serde(default)]
    pub differs_on_windows: bool,
    /// Whether the program runs on Node, and a browser would run it too and print something else.
    #[serde(default)]
    pub differs_in_browser: bool,
    /// The files that some run looked for and the program was not given.
    #[serde(default)]
    pub missing_files: Vec<String>,
}

/// How often an outcome turned up in timings that were sampled for a quiet machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Frequency {
    Common,
    Rare,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum SearchLimit {
    /// The total work of all runs: [`Limits::search_work`](crate::Limits::search_work).
    Work,
    /// The number of outcomes.
    Outcomes,
    /// A run was refused, stopped by a limit or left waiting for a real answer, so what follows is unknown.
    RunStopped,
    /// Real time: a search may take half of [`Limits::real_millis`](crate::Limits::real_millis).
    RealMillis,
    /// The program reads the clock too often for every combination of readings to be tried.
    ClockReadings,
    /// The program draws random values, and only some were tried.
    RandomValues,
    /// A run overflowed the stack at a depth that Node might have survived.
    StackLimit,
    /// A run depends on some other timing that the search does not vary. The caveats name it.
    NotSearched,
    /// The program has several threads, and only some of the ways in which they can interleave were tried.
    Threads,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    pub stdout: String,
    pub stderr: String,
    pub exit_code: i32,
    /// The token that replays it. Empty for the default timing.
    pub schedule: String,
    /// Its writes, without steps or tasks. Sites are those of the trace that `schedule` gives.
    pub output: Vec<Output>,
    /// How its timing differs from the default, in order.
    pub causes: Vec<Cause>,
    /// None if too few timings could be sampled.
    #[serde(default)]
    pub frequency: Option<Frequency>,
}

/// One departure from the default timing.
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
    /// A random value came out at this many hundredths of its range.
    RandomValue {
        percent: u32,
    },
    /// A connection's data was late, so another connection's could overtake it.
    DataArrivedLater,
    /// The first tick of Windows' timer came this much sooner.
    TickSooner {
        ms: u32,
    },
    /// A browser's frame came sooner than usual, or later.
    FrameMoved {
        sooner: bool,
    },
    /// So did its idle period.
    IdleMoved {
        sooner: bool,
    },
    /// So did the end of the page's loading.
    LoadingMoved {
        sooner: bool,
    },
    /// A thread was held up for this long, or took this much longer to start.
    ThreadLate {
        thread: crate::ThreadName,
        micros: u32,
    },
    /// A thread started, or did some work of Node's own, faster than usual.
    ThreadSooner {
        thread: crate::ThreadName,
    },
}
