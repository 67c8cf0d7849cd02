//! The record of one run.

use serde::{Deserialize, Serialize};

use crate::{
    Chain, Clue, Ending, Frame, Hold, Invocation, Layout, Micros, ModuleKind, NetworkUse, NodeVersion, Note, Page,
    Promise, Queue, Request, Site, SiteId, Stage, Step, StepId, Task, TaskId, VisitReply, Wait,
};

/// With recording off, `steps`, `tasks`, `frames`, `holds`, `idle_handles`, `clues` and the tables of calls and
/// promises are empty, and the rest is the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Trace {
    pub node: NodeVersion,
    #[serde(default = "Layout::node")]
    pub layout: Layout,
    /// None unless it ran in a browser.
    #[serde(default)]
    pub page: Option<Page>,
    /// How the entry file was loaded. Never `Detect`.
    pub module: ModuleKind,
    /// The names of the source files that were loaded, the entry first.
    pub files: Vec<String>,
    pub sites: Vec<Site>,
    pub steps: Vec<Step>,
    #[serde(deserialize_with = "super::node::read_tasks")]
    pub tasks: Vec<Task>,
    pub frames: Vec<Frame>,
    pub holds: Vec<Hold>,
    /// The stretches in which a socket was open and ref'd but waited for nothing, and so held nothing.
    #[serde(default)]
    pub idle_handles: Vec<Hold>,
    #[serde(default)]
    pub calls: Vec<Invocation>,
    /// In the order in which they were made.
    #[serde(default)]
    pub promises: Vec<Promise>,
    /// In the order in which they began.
    #[serde(default)]
    pub waits: Vec<Wait>,
    #[serde(default)]
    pub chains: Vec<Chain>,
    /// Whole, even where the steps are truncated.
    pub output: Vec<Output>,
    pub notes: Vec<Note>,
    #[serde(default)]
    pub clues: Vec<Clue>,
    /// The real requests that the run made, answered or not.
    pub requests: Vec<Request>,
    pub replies: Vec<VisitReply>,
    #[serde(default)]
    pub network: NetworkUse,
    pub ending: Ending,
    pub pool_size: u32,
    /// The virtual time at the end of the run.
    pub duration: Micros,
    /// Whether the program read a clock, so that numbers in its output may be readings.
    pub read_clock: bool,
    /// How many writes came before timing first had a say. Every run with the same random values begins with them.
    #[serde(default)]
    pub fixed_writes: usize,
    /// Whether the run went on after the last step.
    pub truncated: bool,
    #[serde(default)]
    pub threads: crate::Threads,
}

impl Trace {
    /// The name and version of each of the site's packages that the program loaded.
    pub fn packages(&self) -> Vec<(String, String)> {
        let package = |note: &Note| match note {
            Note::Package { name, version, .. } => Some((name.clone(), version.clone())),
            _ => None,
        };
        self.notes.iter().filter_map(package).collect()
    }

    /// All that the program wrote to one stream.
    pub fn text(&self, stream: Stream) -> String {
        self.output.iter().filter(|output| output.stream == stream).map(|output| output.text.as_str()).collect()
    }
}

/// One write, such as one `console.log` call. It may hold several lines, or part of one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Output {
    pub stream: Stream,
    /// With its final newline, if it has one.
    pub text: String,
    pub site: Option<SiteId>,
    pub stage: Stage,
    /// The queue of the task that wrote it.
    pub queue: Queue,
    /// None where recording was off or had ended.
    pub step: Option<StepId>,
    pub task: Option<TaskId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Stream {
    Stdout,
    Stderr,
}
