//! A browser's loop, and what its frames put on the screen.

use serde::{Deserialize, Serialize};

use crate::{
    DrainedLayout, Layout, NodeVersion, Phase, PhaseLayout, Program, Queue, Rules, Settings, StepId, TaskId, Trace,
};

/// What only a run in a browser has.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Page {
    /// One for each recorded frame that drew a change.
    pub paints: Vec<Paint>,
    pub first_error: Option<PageError>,
}

/// An exception or a rejection that reached the console. The page goes on, but a search counts the run as failed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PageError {
    pub message: String,
    pub line: Option<u32>,
}

/// The document's body as one frame drew it. It is all plain text, and none of it may be read as markup.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Paint {
    /// The task that rendered it.
    pub task: TaskId,
    /// In document order, the body first. A large document is cut off.
    pub nodes: Vec<PaintedNode>,
    pub truncated: bool,
}

/// An element, or a run of text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PaintedNode {
    /// How many elements are around it.
    pub depth: u32,
    /// Such as `button#go.wide`. Empty for text.
    pub label: String,
    /// The text itself, or what an element's attributes say of its looks: its style, its value, whether it is checked.
    pub text: String,
    /// Finds this element, for [`Settings::clicks`](crate::Settings::clicks).
    pub selector: String,
}

/// How urgent a task is, the least first. A continuation of `scheduler.yield` ranks just above its priority's tasks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Priority {
    Background,
    BackgroundYield,
    /// Timers, messages, events and `user-visible` tasks.
    Normal,
    NormalYield,
    Blocking,
    BlockingYield,
}

impl Layout {
    /// An iteration runs at most one task. The phases that have nothing to do are not entered.
    pub fn browser() -> Self {
        let phase = |phase: Phase, key: &str, queue| PhaseLayout {
            phase,
            name: phase.name().to_owned(),
            key: key.to_owned(),
            queue: Some(queue),
        };
        Self {
            phases: vec![
                phase(Phase::Task, "task", Queue::Task),
                phase(Phase::Frame, "frame", Queue::Frame),
                phase(Phase::Render, "render", Queue::Render),
                phase(Phase::Idle, "idle", Queue::Idle),
                phase(Phase::Wait, "wait", Queue::Timers),
            ],
            drained: vec![DrainedLayout { queue: Queue::Microtask, key: "microtask".to_owned() }],
            has_pool: false,
            waiting_room: Some(Queue::Timers),
        }
    }
}

impl NodeVersion {
    /// A page has the language and formatting of this version, whose V8 is the newest.
    pub const IN_BROWSER: Self = Self::V26;
}

impl Settings {
    /// Chooses a version of Node, or with None a browser.
    pub fn run_on(&mut self, version: Option<NodeVersion>) {
        self.browser = version.is_none();
        self.node = version.unwrap_or(self.node);
    }
}

impl Program {
    /// The settings can ask for a browser, and an HTML file needs one.
    pub fn runs_in_browser(&self) -> bool {
        self.settings.browser || self.has_html_entry()
    }

    /// Whether the entry file is a page's markup, and not a script.
    pub fn is_markup(&self) -> bool {
        self.has_html_entry() || (self.settings.browser && self.begins_with_tag())
    }

    /// Whether the entry file looks like markup, whatever its name.
    pub fn begins_with_tag(&self) -> bool {
        self.files.first().is_some_and(|entry| entry.text.trim_start_matches('\u{feff}').trim_start().starts_with('<'))
    }

    pub fn has_html_entry(&self) -> bool {
        let extension = self.files.first().and_then(|entry| entry.name.rsplit_once('.')).map_or("", |parts| parts.1);
        extension.eq_ignore_ascii_case("html") || extension.eq_ignore_ascii_case("htm")
    }

    /// The version whose language and formatting a run has.
    pub fn node(&self) -> NodeVersion {
        if self.runs_in_browser() { NodeVersion::IN_BROWSER } else { self.settings.node }
    }

    pub fn rules(&self) -> Rules {
        self.node().rules()
    }
}

impl Trace {
    pub fn ran_in_browser(&self) -> bool {
        self.page.is_some()
    }

    pub fn page_error(&self) -> Option<&PageError> {
        self.page.as_ref()?.first_error.as_ref()
    }

    /// What is on the screen just after a step. None until a frame has drawn something.
    pub fn paint_at(&self, step: StepId) -> Option<&Paint> {
        let paints = &self.page.as_ref()?.paints;
        paints[..paints.partition_point(|paint| self.task(paint.task).started <= Some(step))].last()
    }
}
