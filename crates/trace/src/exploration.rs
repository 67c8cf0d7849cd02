//! Every order that a program can print.

use serde::{Deserialize, Serialize};

use crate::{Output, SiteId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Exploration {
    /// Whether every timing within the slack was covered.
    pub complete: bool,
    /// What ended a search that is not complete.
    pub limit: Option<SearchLimit>,
    pub slack_ms: u32,
    /// How many times the program was run.
    pub runs: u32,
    /// The likely one first.
    pub outcomes: Vec<Outcome>,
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
    /// The statement that queued that callback, or that read the clock.
    pub site: Option<SiteId>,
    pub line: Option<u32>,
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
}
