//! Hexloop's vocabulary: what a run takes in and gives out, and what can be read from it.
//!
//! The page and its worker exchange these types with postcard, so enums stay externally tagged and no field is
//! skipped. Times are microseconds of virtual time since the entry file began to load.

mod analysis;
mod checksum;
mod formats;
mod model;

pub use analysis::{
    calls::{CallLane, CallLanes, MOST_CALL_LANES, Stretch},
    caveats::{Caveat, CaveatKind, Caveats, SourceLine},
    compare::{Difference, VersionRule},
    contrasts::Contrast,
    findings::{Finding, FindingKind},
    guess::{Judgement, Mistake},
    left_waiting::LeftWaiting,
    lookup::LATE_MICROS,
    promise_cards::{MOST_PROMISE_CARDS, PausedCall, PromiseCard, PromiseCards},
    readings::{Readings, without_readings},
    state::{Call, State},
    stepping::{Breakpoint, Callbacks, Stride},
    timeline::{Bar, Lane, LaneKind, MOST_ROWS, Mark, Timeline},
    why::{BrowserRule, Firmness, LateRead, Reason, ReasonKind, Swap, Why},
    writes::{Changes, Movement},
};
pub use formats::{
    check_report::{CheckReport, FailureSummary, HazardSummary},
    link, protocol,
    schedule::{Departure, Schedule, ScheduleError},
    state_summary::{FrameSummary, PromiseSummary, StateSummary, VariableSummary},
    summary::{CaveatSummary, ExplorationReport, ExplorationSummary, FindingSummary, OutcomeSummary},
};
pub use model::{
    browser::{Page, PageError, Paint, PaintedNode, Priority},
    check::{Actor, Beat, Check, Deed, Fault, FileEffect, Pause, Twist, TwistKind, Witness},
    clues::{CallPlace, Clue, Misuse},
    ending::{Ending, ExitCause, Note, OpenHandle, STOPPED_EXIT_CODE},
    exchange::{Answer, Exchange, FailureCause, NetworkUse, Request, Response, Sending, Visit, VisitReply},
    exploration::{Cause, Effect, Exploration, Frequency, Outcome, SearchLimit},
    in_flight::{InFlight, STALL_AFTER, unsent},
    input::Typed,
    inspection::{
        Access, AccessKind, AccessLog, FrameValues, Inspection, LostStore, Member, Store, Unfolded, Value, Variable,
        VariableId, Watch,
    },
    layout::{DrainedLayout, Layout, PhaseLayout},
    limit_names::NamedLimit,
    limits::{Limit, Limits, NODE_CALL_DEPTH},
    program::{ModuleKind, NodeVersion, Program, Settings, SourceFile, UnknownVersion, WORKING_DIRECTORY},
    project::{Launch, PackageAnswer, Project, ProjectEntry, ProjectFiles},
    promise::{
        CallId, Chain, ChainId, Hop, HopKind, Invocation, Maker, Promise, PromiseId, PromiseState, Settlement, Wait,
        Waiter,
    },
    rules::{LoopRules, RuleId, RuleTopic, Rules},
    site::{PasteCause, PasteFault, Site, SiteId, SiteKind, Span, SyntaxFault, is_name},
    step::{Blocker, Event, Frame, FrameId, Phase, Stage, Step, StepId, Wake},
    task::{Detail, Hold, HoldKind, Job, JobStatus, MicrotaskKind, Queue, Role, Task, TaskId},
    threads::{Author, MAIN_THREAD, Thread, ThreadId, ThreadMessage, ThreadName, Threads},
    trace::{Output, Stream, Trace},
    turn::{SkippedDrain, Turn, TurnReason},
};

/// Virtual time, or a length of it, in microseconds.
pub type Micros = u64;
