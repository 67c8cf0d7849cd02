//! An exploration as `hexloop explore --json` and the JavaScript API give it. Fields may be added, but none changed.

use serde::Serialize;

use crate::{Exploration, Frequency, Outcome, SearchLimit};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ExplorationSummary<'a> {
    pub complete: bool,
    pub limit: Option<SearchLimit>,
    pub slack_ms: u32,
    pub runs: u32,
    pub outcomes: Vec<OutcomeSummary<'a>>,
    pub certain: bool,
    pub differs_on_windows: bool,
    pub differs_in_browser: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct OutcomeSummary<'a> {
    pub stdout: &'a str,
    pub stderr: &'a str,
    pub exit_code: i32,
    pub schedule: &'a str,
    pub why: String,
    pub frequency: Option<Frequency>,
}

impl Exploration {
    /// `why` words what makes an outcome happen.
    pub fn summary(&self, why: impl Fn(&Outcome) -> String) -> ExplorationSummary<'_> {
        let Self { complete, limit, slack_ms, runs, certain, differs_on_windows, differs_in_browser, .. } = *self;
        let outcomes = self.outcomes.iter().map(|outcome| {
            let Outcome { stdout, stderr, exit_code, schedule, frequency, .. } = outcome;
            OutcomeSummary { stdout, stderr, exit_code: *exit_code, schedule, why: why(outcome), frequency: *frequency }
        });
        ExplorationSummary {
            complete,
            limit,
            slack_ms,
            runs,
            outcomes: outcomes.collect(),
            certain,
            differs_on_windows,
            differs_in_browser,
        }
    }
}

/// The summary with the findings of the likely run, and the caveats of all the runs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ExplorationReport<'a> {
    #[serde(flatten)]
    pub summary: ExplorationSummary<'a>,
    pub findings: Vec<FindingSummary>,
    pub caveats: Vec<CaveatSummary>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FindingSummary {
    pub kind: &'static str,
    pub file: String,
    pub line: Option<u32>,
    pub title: String,
    pub text: String,
    pub fix: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct CaveatSummary {
    pub kind: &'static str,
    pub text: String,
}
