//! The places where real Node depends on timing.

use hexloop_trace::{Stage, Turn, Wake};

use crate::{CallbackId, Nanos};

/// No single answer holds the main thread for longer.
const LONGEST_STALL_MS: u32 = 1000;
/// A chosen random value is only placed in one of this many parts of its range, and the seed places it within that
/// part. So two values that are both put at one end still differ, as random ids and names must.
pub const RANDOM_PARTS: u32 = 1 << 16;
/// The loop is not told of later draws, so that a simulation with millions of them keeps a small journal.
pub const MOST_CHOSEN_DRAWS: u32 = 4096;

/// Makes every choice of a run, and sees what the loop does between actions.
pub trait Chooser {
    /// 0 is the likely answer. An answer that the point does not accept counts as 0.
    fn choose(&mut self, point: &ChoicePoint<'_>) -> u32;

    fn observe(&mut self, _at: Nanos, _notice: Notice) {}
}

/// Gives the likely run.
pub struct Likely;

impl Chooser for Likely {
    fn choose(&mut self, _point: &ChoicePoint<'_>) -> u32 {
        0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    Entered(Stage),
    Slept {
        nanos: Nanos,
        woken_by: Wake,
    },
    TimerSet {
        id: CallbackId,
        due: Nanos,
    },
    /// `since` may lie in the past: the pool is looked at only when it matters.
    JobTaken {
        id: CallbackId,
        thread: u32,
        since: Nanos,
    },
    JobFinished {
        id: CallbackId,
        since: Nanos,
    },
    /// A departure has kept this job running beyond its typical time.
    JobPutOff {
        id: CallbackId,
    },
    /// Why the loop runs this callback next.
    Turn {
        id: CallbackId,
        turn: Turn,
    },
}

/// Each answer moves the one clock or sets one duration. What is due is then computed, never chosen.
///
/// Stored tokens depend on the numbers below. A new kind takes a new number and a new [`series`](Self::series).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChoiceKind {
    /// How many millisecond boundaries pass before a timer reads the clock for its start.
    TimerStart = 0,
    /// The same before the timers phase reads it.
    TimersPhase = 1,
    /// The same before the program reads it.
    ClockRead = 2,
    /// How many milliseconds late a delayed I/O event is.
    Arrival = 3,
    /// 1: the first use of an API costs nothing. More: it costs that many times as much.
    FirstUse = 4,
    /// 1: the loop starts at once.
    LoopStart = 5,
    /// 1: poll, which would have overslept, wakes on time.
    Wake = 6,
    /// Which pool job finishes next, if any does.
    Completion = 7,
    /// Like `ClockRead`, for a read that follows another with nothing but work between them.
    ClockReadAgain = 8,
    /// After a handled throw, 1: a task of the engine's own is waiting where none usually is, or the reverse.
    EngineTask = 9,
    /// Which of [`RANDOM_PARTS`] equal parts of its range a random value falls in, from 1. With 0 the seed decides.
    Random = 10,
    /// How many microseconds longer than usual a pool job takes.
    JobDelay = 11,
    /// For a delayed job that a thread takes at once, 1: it does its work first, and is slow only to report it.
    EarlyWork = 12,
    /// How many microseconds late a socket's event or a real response is. Later events of that socket wait for it.
    EventDelay = 13,
    /// For how many microseconds the main thread is held up.
    Stall = 14,
    /// How many milliseconds a timer takes instead of its own delay. Only one that [stands for
    /// I/O](crate::Op::StandsForIo) may be given an answer. Every timer asks, so a token replays without the marks.
    WaitLength = 15,
    /// On a system with a [timer tick](crate::Op::TimerTick), how many milliseconds sooner the first tick comes.
    TickPhase = 16,
    /// 1: the short pool job that would finish next is held up for so long that many others can pass it.
    SlowJob = 17,
    /// 1: a browser's frame comes before what would be next, or after what would follow it.
    Frame = 30,
    /// The same for an idle period.
    IdlePeriod = 31,
    /// The same for the end of a page's loading.
    Loading = 32,
    /// For how many microseconds one of several threads is held up: as it starts, wakes, sends or uses shared memory.
    ThreadDelay = 18,
    /// 1: a worker or a child process starts, or does some work of Node's own, much faster than usual.
    ThreadHaste = 19,
}

impl ChoiceKind {
    /// The points of each series are counted apart, so that adding a series moves no point of a stored token.
    pub fn series(self) -> u32 {
        match self {
            Self::TimerStart
            | Self::TimersPhase
            | Self::ClockRead
            | Self::Arrival
            | Self::FirstUse
            | Self::LoopStart
            | Self::Wake
            | Self::Completion => 0,
            // Only a browser's loop has these, and it has had them from the start.
            Self::Frame | Self::IdlePeriod | Self::Loading => 0,
            Self::ClockReadAgain | Self::EngineTask => 1,
            Self::Random | Self::JobDelay | Self::EarlyWork | Self::EventDelay | Self::Stall | Self::WaitLength => 2,
            Self::TickPhase | Self::SlowJob => 2,
            Self::ThreadDelay | Self::ThreadHaste => 2,
        }
    }

    /// The greatest answer of a kind that knows no slack. Such a point accepts every answer up to this, whatever it
    /// lists.
    pub fn greatest_free_answer(self) -> Option<u32> {
        match self {
            Self::Random => Some(RANDOM_PARTS),
            Self::EarlyWork | Self::ThreadHaste => Some(1),
            Self::ThreadDelay => Some(u32::MAX),
            Self::JobDelay | Self::EventDelay | Self::Stall => Some(u32::MAX),
            Self::WaitLength => Some(i32::MAX as u32),
            _ => None,
        }
    }

    /// Whether its answers only make the main thread sooner or later.
    pub fn only_moves_clock(self) -> bool {
        match self {
            Self::Arrival | Self::Completion | Self::EngineTask | Self::TickPhase | Self::SlowJob => false,
            Self::Frame | Self::IdlePeriod | Self::Loading => false,
            _ => self == Self::Stall || self.greatest_free_answer().is_none(),
        }
    }
}

/// An answer other than the likely one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alternative {
    pub answer: u32,
    /// The slack that it uses up, in whole milliseconds. It is 0 only for putting off a job that is already late.
    pub slack_ms: u32,
    /// The callback that it affects first.
    pub subject: Option<CallbackId>,
    /// Whether the subject happens sooner, as the main thread sees it, or later.
    pub sooner: bool,
}

pub struct ChoicePoint<'a> {
    pub kind: ChoiceKind,
    /// The callback that a choice with [free answers](ChoiceKind::greatest_free_answer) is about.
    pub subject: Option<CallbackId>,
    /// Lists the answers that can make a difference within a slack. Only a search pays for that.
    alternatives: &'a dyn Fn(u32) -> Vec<Alternative>,
}

impl<'a> ChoicePoint<'a> {
    /// `alternatives` is given the slack that is left, and lists the answers other than 0.
    pub fn new(kind: ChoiceKind, alternatives: &'a dyn Fn(u32) -> Vec<Alternative>) -> Self {
        Self { kind, subject: None, alternatives }
    }

    pub fn alternatives(&self, slack_ms: u32) -> Vec<Alternative> {
        let mut alternatives = (self.alternatives)(slack_ms.min(LONGEST_STALL_MS));
        alternatives.retain(|alternative| alternative.slack_ms <= slack_ms);
        alternatives
    }

    pub fn accepts(&self, answer: u32) -> bool {
        if let Some(greatest) = self.kind.greatest_free_answer() {
            return answer <= greatest;
        }
        answer == 0 || self.alternatives(u32::MAX).iter().any(|alternative| alternative.answer == answer)
    }
}

pub(crate) fn ask(chooser: &mut dyn Chooser, kind: ChoiceKind, alternatives: &dyn Fn(u32) -> Vec<Alternative>) -> u32 {
    let point = ChoicePoint::new(kind, alternatives);
    let answer = chooser.choose(&point);
    if point.accepts(answer) { answer } else { 0 }
}

/// Asks at a point with [free answers](ChoiceKind::greatest_free_answer).
pub(crate) fn ask_freely(chooser: &mut dyn Chooser, kind: ChoiceKind, subject: Option<CallbackId>) -> u32 {
    let point = ChoicePoint { kind, subject, alternatives: &|_| Vec::new() };
    let answer = chooser.choose(&point);
    if point.accepts(answer) { answer } else { 0 }
}

/// Asks for a delay of any length.
pub(crate) fn ask_delay(chooser: &mut dyn Chooser, kind: ChoiceKind, subject: Option<CallbackId>) -> Nanos {
    Nanos::from(ask_freely(chooser, kind, subject)) * 1000
}

/// Asks how late a socket's event is. For one that may be overtaken, the point lists a delay of a millisecond.
pub(crate) fn ask_socket_delay(chooser: &mut dyn Chooser, event: CallbackId, may_be_overtaken: bool) -> Nanos {
    let subject = Some(event);
    let late = Alternative { answer: 1000, slack_ms: 1, subject, sooner: false };
    let alternatives = |_| if may_be_overtaken { vec![late] } else { Vec::new() };
    let point = ChoicePoint { kind: ChoiceKind::EventDelay, subject, alternatives: &alternatives };
    Nanos::from(chooser.choose(&point)) * 1000
}

/// Asks by how many milliseconds something is late.
pub(crate) fn ask_lateness(chooser: &mut dyn Chooser, kind: ChoiceKind, subject: Option<CallbackId>) -> u64 {
    let late_by = |ms| Alternative { answer: ms, slack_ms: ms, subject, sooner: false };
    ask(chooser, kind, &|slack_ms| (1..=slack_ms).map(late_by).collect()).into()
}

/// Asks whether a typical delay falls to nothing.
pub(crate) fn ask_if_skipped(chooser: &mut dyn Chooser, kind: ChoiceKind, subject: Option<CallbackId>) -> bool {
    ask(chooser, kind, &|_| vec![Alternative { answer: 1, slack_ms: 1, subject, sooner: false }]) == 1
}
