//! How a run ends, and what else the reader should know about it.

use serde::{Deserialize, Serialize};

use crate::{HoldKind, Limit, Micros, Request, ScheduleError, SiteId, SyntaxFault};

/// The exit code of a run that Hexloop itself refused or stopped.
pub const STOPPED_EXIT_CODE: i32 = 125;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Ending {
    /// The process ended as it would in Node.
    Exited { code: i32, cause: ExitCause },
    /// The entry file does not parse. Node exits with 1.
    SyntaxError(SyntaxFault),
    /// The program used something that is not modelled. `what` is its name as code would spell it.
    Refused { what: String, site: Option<SiteId> },
    /// A limit of `value` stopped the run.
    LimitReached { limit: Limit, value: u64, site: Option<SiteId> },
    /// Poll would sleep for ever, because these stay open.
    Waiting { open: Vec<OpenHandle> },
    /// Poll needs real answers. The host sends the requests that are new, waits for the first answer or for
    /// `timeout` of real time, records what it learnt in [`Program::exchanges`](crate::Program::exchanges) and runs
    /// the program again.
    AwaitingHost { requests: Vec<Request>, timeout: Option<Micros> },
    /// Hexloop failed. This is a bug in Hexloop, not in the program.
    Failed { message: String },
}

impl Ending {
    /// The ending of a run that broke the engine, given the message of the error that its host caught.
    pub fn of_trap(message: &str) -> Self {
        // How V8 and JavaScriptCore, and how Firefox, word an overflow of their own stack.
        if message.contains("Maximum call stack size exceeded") || message.contains("too much recursion") {
            Self::LimitReached { limit: Limit::CallDepth, value: 0, site: None }
        } else {
            Self::Failed { message: message.to_owned() }
        }
    }

    /// Whether the program was stopped while it kept repeating. A recorded run can say what keeps it alive.
    pub fn is_endless_repetition(&self) -> bool {
        matches!(self, Self::LimitReached { limit: Limit::TimersAfterAnHour, .. })
    }

    pub fn exit_code(&self) -> i32 {
        match self {
            Self::Exited { code, .. } => *code,
            Self::SyntaxError(_) => 1,
            _ => STOPPED_EXIT_CODE,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ExitCause {
    /// Nothing kept the loop alive.
    Idle,
    /// The program called `process.exit`.
    Requested { site: Option<SiteId> },
    /// Nothing handled an exception or a rejection. `place` is the file and line where the error was made.
    Crashed { message: String, rejection: bool, place: Option<(String, u32)> },
    /// A top-level `await` never settled.
    UnsettledAwait,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpenHandle {
    pub kind: HoldKind,
    /// For a server, its port.
    pub label: String,
    pub site: Option<SiteId>,
}

/// Something that the output does not show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Note {
    /// The schedule could not be used, so this is the likely run.
    ScheduleIgnored(ScheduleError),
    /// The program looked for a file that it does not have. `name` is relative to the working directory.
    MissingFile { name: String, site: Option<SiteId> },
    /// The program used a global that only browsers have.
    BrowserGlobal { name: String, site: Option<SiteId> },
    /// The stack overflowed, which Node's does at another depth or not at all.
    ShallowStack {
        site: Option<SiteId>,
        /// How many of the program's calls were on it.
        #[serde(default)]
        depth: u32,
    },
    /// A busy wait was fast-forwarded, so it made fewer passes than it would in Node.
    BusyWaitSkipped { site: SiteId },
    /// This `await` was still waiting when the process ran out of work.
    NeverResumed { site: SiteId },
    /// A promise made here had callbacks attached and was still pending when the process ran out of work.
    NeverSettled { site: SiteId },
    /// The engine threw an error with this message, which V8 may word differently.
    UncertainWording { message: String },
    /// This loop was proved to do nothing but count, so its passes were charged for and not run.
    LoopSkipped { site: SiteId },
    /// This function was proved to do nothing but arithmetic, so its repeated calls were charged for and not made.
    RecursionSkipped { site: SiteId },
    /// A test of `node:test` failed, other than through its subtests. `site` is the statement that declared it.
    FailedTest { name: String, message: String, site: Option<SiteId> },
    /// The program asked how much memory it uses.
    MemoryEstimated { site: Option<SiteId> },
    /// The program's own code drew a random value, first here. Port numbers and temporary names do not count.
    RandomValues { site: Option<SiteId> },
    /// A loopback connection carried more at once than the kernel delivers in one poll.
    LargeTransfer,
    /// The source has something, spelt `what`, that this version of Node lacks and its model has.
    NewerThanNode { what: String, site: Option<SiteId> },
    /// In a browser, the program used a global that only Node has.
    NodeGlobal { name: String, site: Option<SiteId> },
    /// One of [`Settings::clicks`](crate::Settings::clicks) found no element, and was left out.
    NothingToClick { selector: String },
    /// The program started a worker or a child process, first here.
    Threads { site: Option<SiteId> },
    /// A thread wrote shared memory without `Atomics`, and nothing orders that against another thread that holds the
    /// memory. With `conflict`, both wrote the same bytes.
    UnorderedMemory { conflict: bool },
    /// On the page, the program read standard input while that was an empty file.
    EmptyInput,
    /// The program began to wait for more input than has been typed. `blocks` says that the read is of all of it.
    AwaitedInput { since: Micros, blocks: bool },
    /// The program loaded one of the site's packages. `wanted` is another version that it was saved or shared with.
    Package { name: String, version: String, wanted: Option<String> },
}
