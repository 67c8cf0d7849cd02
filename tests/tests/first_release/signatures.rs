//! Every public name of the first release, and the signatures of its functions. The compiler is the judge.
#![expect(unused_imports, reason = "importing a name is the check that it exists")]
#![allow(clippy::type_complexity)]

use std::ops::Range;

use hexloop_core::{
    Action, Alternative, CallbackId, ChoiceKind, ChoicePoint, Chooser, Drain, DrainStep, EventLoop, LONGEST_OVERSLEEP,
    Likely, MILLI, Nanos, Notice, Op, Place, Replay, Reply, SLOW_BUILD_FACTORS, START, TickQueue, Trail,
};
use hexloop_instrument::{
    CommonJsExports, Instrumented, MAX_BRACKETS, MOST_RECALLED_ARGUMENTS, Operation, OperationKind, Place as _,
    Rejected, Request as _, Source, commonjs_exports, describe, function_site, instrument, typed_text,
};
use hexloop_runtime::{Entry, Host, Journal, Origin};
use hexloop_trace::link::{Content, Link, LinkError, MAX_INFLATED_BYTES, MAX_LINK_BYTES, module_named};
use hexloop_trace::protocol::{Reply as _, Request as _, RequestId, UnreadableMessage};
use hexloop_trace::{
    Answer, Bar, Blocker, Breakpoint, Call, Cause, Changes, Contrast, Departure, Detail, Difference, Effect, Ending,
    Event, Exchange, ExitCause, Exploration, ExplorationSummary, FailureCause, Finding, FindingKind, Firmness, Frame,
    FrameId, Hold, HoldKind, InFlight, Job, Judgement, Lane, LaneKind, Limit, Limits, MOST_ROWS, Mark, Micros,
    MicrotaskKind, Mistake, ModuleKind, NamedLimit, NodeVersion, Note, OpenHandle, Outcome, OutcomeSummary, Output,
    PasteCause, PasteFault, Phase, Program, Queue, Reason, ReasonKind, Request, Rules, STALL_AFTER, STOPPED_EXIT_CODE,
    Schedule, ScheduleError, SearchLimit, Settings, Site, SiteId, SiteKind, SourceFile, Span, Stage, State, Step,
    StepId, Stream, Stride, Swap, SyntaxFault, Task, TaskId, Timeline, Trace, UnknownVersion, VersionRule, Visit,
    VisitReply, WORKING_DIRECTORY, Wake, Why, unsent, without_readings,
};
use hexloop_words::{Advice, Arg, Caption, Language, Part, Sentence, Words};

const _TRACE: fn() = || {
    let _: fn(&Trace, &Trace) -> Option<Difference> = Trace::compare;
    let _: fn(&Ending) -> i32 = Ending::exit_code;
    let _: fn(&Exploration, &Trace) -> Vec<Contrast> = Exploration::contrasts;
    let _: fn(&Exploration, &Trace, Range<usize>) -> Vec<bool> = Exploration::moved;
    let _: fn(&Note) -> bool = Note::is_finding;
    let _: fn(&Trace, Option<&Exploration>) -> Vec<Finding> = Trace::findings;
    let _: fn(&Trace) -> Vec<usize> = Trace::cards;
    let _: fn(&Trace, &[usize], Option<&Exploration>) -> Option<Judgement> = Trace::judge;
    let _: fn(&[Request], &[Exchange]) -> Vec<Request> = unsent;
    let _: fn(&InFlight) -> bool = InFlight::is_empty;
    let _: fn(&mut InFlight, &mut Vec<Exchange>, &Request, Micros) = InFlight::send;
    let _: fn(&mut InFlight, &mut [Exchange], &Request, Answer, Micros) = InFlight::answer;
    let _: fn(&mut InFlight, &mut [Exchange], Micros) -> Vec<Request> = InFlight::catch_up;
    let _: fn(&InFlight, Option<Micros>, Micros) -> Option<Micros> = InFlight::patience;
    let _: fn(&str) -> Option<NamedLimit> = NamedLimit::find;
    let _: fn(Limit) -> Option<NamedLimit> = NamedLimit::of;
    let _: fn(NamedLimit, &Limits) -> u64 = NamedLimit::get;
    let _: fn(NamedLimit, &mut Limits, u64) = NamedLimit::set;
    let _: fn(&Trace, StepId) -> &Step = Trace::step;
    let _: fn(&Trace, TaskId) -> &Task = Trace::task;
    let _: fn(&Trace, SiteId) -> &Site = Trace::site;
    let _: fn(&Trace) -> StepId = Trace::last_step;
    let _: fn(&Trace, Option<SiteId>) -> Option<u32> = Trace::line;
    let _ = Trace::tasks_with_ids;
    let _ = Trace::steps_with_ids;
    let _ = Trace::lineage;
    let _: fn(&Trace, TaskId) -> Option<SiteId> = Trace::user_code;
    let _: fn(&Trace, TaskId) -> bool = Trace::is_top_level;
    let _: fn(&Trace, TaskId) -> Option<Micros> = Trace::lateness;
    let _: fn(&Trace, TaskId) -> Micros = Trace::wait_for_thread;
    let _: fn(&Task) -> Option<SiteId> = Task::site;
    let _: fn(&Task) -> bool = Task::is_nodes_own_tick;
    let _: fn(&Task) -> Option<&Job> = Task::job;
    let _: fn(&Task) -> Option<Micros> = Task::due;
    let _: fn(&Task) -> Option<u32> = Task::delay_ms;
    let _: fn(&Task, StepId) -> bool = Task::waits_at;
    let _: fn(NodeVersion) -> u32 = NodeVersion::major;
    let _: fn(&Schedule) -> String = Schedule::to_token;
    let _: fn(&str) -> Result<Schedule, ScheduleError> = Schedule::from_token;
    let _: fn(&State, Queue) -> &[TaskId] = State::queue;
    let _: fn(&Trace, StepId) -> State = Trace::state_at;
    let _ = Trace::holds_at;
    let _: fn(&Trace, StepId, Stride) -> StepId = Trace::next_stop;
    let _: fn(&Trace, StepId, Stride) -> StepId = Trace::previous_stop;
    let _: fn(&Trace, StepId, &[Breakpoint]) -> Option<StepId> = Trace::next_breakpoint;
    let _: fn(&Trace, StepId, &[Breakpoint]) -> Option<StepId> = Trace::previous_breakpoint;
    let _: fn(&Trace, Micros) -> StepId = Trace::step_at_time;
    let _: fn(&Trace, TaskId) -> bool = Trace::is_housekeeping;
    let _: fn(&Trace) -> Timeline = Trace::timeline;
    let _: fn(&Trace, Stream) -> String = Trace::text;
    let _: fn(&Trace, usize, usize) -> Option<Why> = Trace::why;
    let _: fn(&Why, &Trace, Option<&Exploration>) -> Swap = Why::swap;
    let _: fn(Queue) -> Option<Phase> = Queue::phase;
    let _: fn(Queue) -> bool = Queue::is_drained;
    let _: fn(&[Output], &[Output]) -> Changes = Changes::between;
    let _ = without_readings;
    let _: fn(Program) -> Link = Link::program;
    let _: fn(&Link) -> Result<String, LinkError> = Link::to_fragment;
    let _: fn(&str) -> Result<Option<Link>, LinkError> = Link::from_fragment;
    let _: fn(&str) -> Option<ModuleKind> = module_named;
};

const _WORDS: fn() = || {
    let _: fn(Language) -> Words = Words::new;
    let _: fn(&Words) -> Language = Words::language;
    let _: fn(&Words, &str, &[(&str, Arg)]) -> String = Words::text;
    let _: fn(&Words, &str, &[(&str, Arg)]) -> Sentence = Words::sentence;
    let _: fn(&Words, &str) -> bool = Words::has;
    let _: fn(&Words, Micros) -> String = Words::duration;
    let _: fn(&Words, &Trace, &Trace, &Difference) -> Sentence = Words::difference;
    let _: fn(&Words, VersionRule) -> Sentence = Words::version_rule;
    let _: fn(&Words, &Trace) -> Sentence = Words::ending;
    let _: fn(&Words, Limit, u64) -> Sentence = Words::limit;
    let _: fn(&Words, &SyntaxFault) -> Sentence = Words::syntax_fault;
    let _: fn(&Words, PasteCause) -> Sentence = Words::paste_fault;
    let _: fn(&Words, PasteCause) -> String = Words::paste_fix;
    let _: fn(&Words, &Trace, &Note) -> Sentence = Words::note;
    let _: fn(&Words, ScheduleError) -> Sentence = Words::schedule_error;
    let _: fn(&Words, FailureCause) -> Sentence = Words::failure;
    let _: fn(&Words, &Exploration) -> Sentence = Words::verdict;
    let _: fn(&Words, &Exploration, &Trace) -> Vec<String> = Words::outcome_labels;
    let _: fn(&Words, &str, &Outcome) -> Sentence = Words::named_outcome;
    let _: fn(&Words, &Cause) -> Sentence = Words::cause;
    let _: fn(&Words, &Outcome) -> Sentence = Words::outcome;
    let _: fn(&Words, &Trace, &Finding) -> Advice = Words::finding;
    let _: fn(Language) -> &'static str = Language::code;
    let _: fn(Language) -> &'static str = Language::name;
    let _: fn(&str) -> Option<Language> = Language::from_tag;
    let _: fn(&Words, &Trace, &Why) -> Sentence = Words::why_title;
    let _: fn(&Words, &Trace, &Reason) -> Sentence = Words::reason;
    let _: fn(&Words, Swap, Option<&Exploration>) -> Sentence = Words::swap;
    let _: fn(&Words, &Trace, &Mistake) -> Sentence = Words::mistake;
    let _: fn(&str) -> Sentence = Sentence::from_markup;
    let _: fn(&Words, &Trace, StepId) -> Sentence = Words::step;
    let _: fn(&Words, &str) -> Sentence = Words::quote;
    let _: fn(&Words, &Trace, TaskId, Micros) -> Caption = Words::task;
    let _: fn(&Words, &Trace, TaskId) -> String = Words::task_title;
    let _: fn(&Words, &Trace, SiteId) -> String = Words::short_place;
    let _: fn(&Words, Phase) -> &'static str = Words::phase;
    let _: fn(&Words, Stage) -> String = Words::stage;
    let _: fn(&Words, Queue) -> String = Words::queue;
    let _: fn(&Words, &Trace, &Hold) -> String = Words::hold;
    let _: fn(&Words, &Trace, &[Hold]) -> String = Words::holds;
    let _: fn(&Words, LaneKind) -> String = Words::lane;
    let _: fn(&Words, &Trace, LaneKind, &Bar) -> String = Words::bar;
    let _: fn(&Words, &Trace) -> String = Words::chrome_trace;
};

const _CORE: fn() = || {
    let _: fn(NodeVersion) -> EventLoop = EventLoop::new;
    let _: fn(&EventLoop) -> Nanos = EventLoop::now;
    let _: fn(&EventLoop) -> u32 = EventLoop::pool_size;
    let _: fn(&EventLoop) -> bool = EventLoop::depends_on_time;
    let _: fn(&mut EventLoop, &mut dyn Chooser) -> Action = EventLoop::next;
    let _: fn(&mut EventLoop, Op, &mut dyn Chooser) -> Reply = EventLoop::apply;
    let _: fn(&EventLoop, CallbackId) -> Option<Nanos> = EventLoop::timer_due;
    let _: fn(&str) -> Trail = Trail::new;
    let _: fn(&mut Trail, ChoiceKind) = Trail::pass;
    let _: fn(Trail) -> u16 = Trail::fingerprint;
    let _: fn(&Schedule, &str) -> Replay = Replay::new;
    let _: fn(&Replay) -> bool = Replay::fitted;
};

const _RUNNING: fn() = || {
    let _: fn(&Program, Host) -> Trace = hexloop_runtime::run;
    let _: fn(&Program, &Schedule, Host) -> (Trace, Journal) = hexloop_runtime::run_with_journal;
    let _: fn(&Program, Host) -> Exploration = hexloop_explore::explore;
    let _: fn(&Source<'_>) -> Result<Instrumented, Rejected> = instrument;
};
