//! A search for a failure as `hexloop check --json` and the JavaScript API give it. Fields may be added, but none
//! changed.

use serde::Serialize;

use crate::{CaveatSummary, FindingSummary};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CheckReport {
    pub runs: u32,
    pub complete: bool,
    pub failure: Option<FailureSummary>,
    /// What was found and what was covered, in words.
    pub verdict: String,
    pub undecided: u32,
    pub outputs: u32,
    pub findings: Vec<HazardSummary>,
    pub caveats: Vec<CaveatSummary>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FailureSummary {
    pub stdout: String,
    pub stderr: String,
    pub exit_code: i32,
    pub schedule: String,
    pub kind: &'static str,
    /// Such as "fails: 120 !== 130".
    pub label: String,
    pub story: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct HazardSummary {
    #[serde(flatten)]
    pub finding: FindingSummary,
    pub schedule: String,
    pub story: Vec<String>,
}
