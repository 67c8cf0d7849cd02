//! What the search for a failing run found.

use serde::{Deserialize, Serialize};

use crate::{Caveats, Micros, SourceLine};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Check {
    /// How many runs were tried, up to the first that failed. Those that shrink and explain it are not counted.
    pub runs: u32,
    /// Whether it is proved that no timing and no random value changes the run.
    pub complete: bool,
    /// How many runs Hexloop refused or stopped, so that they neither passed nor failed.
    pub undecided: u32,
    /// How many different texts the passing runs printed.
    pub outputs: u32,
    /// Whether those may differ in random values or clock readings, and not only in order.
    pub outputs_vary: bool,
    /// Whether the program is a server that never exits, which counts as passing.
    pub keeps_listening: bool,
    /// Whether it has timeouts, and none of them is marked as standing for I/O.
    pub has_only_fixed_waits: bool,
    pub failure: Option<Witness>,
    /// Runs that pass, though calls get in each other's way or never finish. Empty if there is a failure.
    pub hazards: Vec<Witness>,
    /// Those of all the runs, apart from random values, which this search varies.
    pub caveats: Caveats,
}

/// A run that shows a fault, with as few departures as could be found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Witness {
    pub fault: Fault,
    /// Where the error was made, or where the call first read what it shares.
    pub place: Option<SourceLine>,
    pub stdout: String,
    pub stderr: String,
    pub exit_code: i32,
    /// The token that replays it. Empty for the likely run.
    pub schedule: String,
    /// Whether any run passed. If none did, timing is not to blame.
    pub others_pass: bool,
    /// How its timing differs from the likely run's, in order.
    pub twists: Vec<Twist>,
    /// What the calls do to each other, in order.
    pub story: Vec<Beat>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fault {
    /// An exception or a rejection that nothing handled, with its message.
    Crash(String),
    /// A test of `node:test` fails.
    Test { name: String, message: String },
    /// An exit code other than 0, with no crash.
    ExitCode,
    /// The process never exits.
    Hang,
    /// It is still at work when a limit stops it, though the likely run ends after a small part of that work.
    Runaway,
    /// A call read this, waited, and then wrote it, though another call had written it meanwhile.
    StaleWrite(String),
    /// Two calls found nothing in this, and so both did the work of filling it.
    RepeatedWork(String),
    /// The process ran out of work and exited while a call was still at an `await`.
    NeverResumed,
}

/// One departure from the likely run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Twist {
    pub kind: TwistKind,
    pub api: String,
    pub place: Option<SourceLine>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TwistKind {
    /// A random value lies this many ten-thousandths of the way through its range.
    Random(u32),
    /// A pool job takes this much longer.
    SlowJob(Micros),
    /// An event of a socket, or a response, comes this much later.
    LateEvent(Micros),
    /// A timer that stands for I/O takes this long.
    Wait(Micros),
    /// The main thread is held up for this long.
    Stall(Micros),
    /// Work of Node's own, such as loading an API, takes another time than usual.
    NodeItself,
    /// One of several threads is held up for this long, or takes this much longer to start.
    ThreadLate(crate::ThreadName, Micros),
}

/// One line of a story.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Beat {
    pub actor: Actor,
    pub deed: Deed,
    /// The variable or the `await` as the source spells it, or the path of a file.
    pub subject: String,
    /// What was read or written. For a file with no such text, the API or the code of its error.
    pub value: String,
    pub place: Option<SourceLine>,
    /// The actor's own line, where the deed is done by a function that it calls.
    pub via: Option<SourceLine>,
    /// Where the actor then waits, while others run.
    pub pause: Option<Pause>,
}

/// A call of one of the program's functions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Actor {
    /// Such as `deposit(10)`. Empty for a function with no name.
    pub call: String,
    /// Where its function begins. None for the top level of a file.
    pub function: Option<SourceLine>,
    /// Which call this is, from 1, where the story has several that look the same.
    pub number: Option<u32>,
}

/// An `await`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pause {
    pub code: String,
    pub place: SourceLine,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Deed {
    Reads,
    Writes,
    UsesFile(FileEffect),
    /// It is suspended at an `await` when the process runs out of work.
    WaitsForEver,
    /// It begins, or goes on, at the moment at which this other call does in a run that passes.
    RunsInsteadOf(Actor),
    /// What was just told has this value in a run that passes.
    InPassingRun,
}

/// What one system call did with a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum FileEffect {
    Read,
    /// Learnt that it is there, or what it is like.
    Seen,
    Failed,
    Written,
    Made,
    Removed,
}

impl FileEffect {
    pub fn changes_file(self) -> bool {
        matches!(self, Self::Written | Self::Made | Self::Removed)
    }
}

impl Fault {
    /// Its name in JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Crash(_) => "crash",
            Self::Test { .. } => "test",
            Self::ExitCode => "exitCode",
            Self::Hang => "hang",
            Self::Runaway => "runaway",
            Self::StaleWrite(_) => "staleWrite",
            Self::RepeatedWork(_) => "repeatedWork",
            Self::NeverResumed => "neverResumed",
        }
    }
}
