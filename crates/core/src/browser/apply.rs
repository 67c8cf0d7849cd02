//! What a page asks of the loop.

use hexloop_trace::Priority;

use super::{
    BrowserLoop, Click,
    tasks::{Delayed, Firing},
    turns::Window,
};
use crate::{
    CallbackId, ChoiceKind, Chooser, MILLI, Nanos, Notice, Op, Place, Reply,
    choice::{ask_delay, ask_freely, ask_lateness},
};

/// A timer that is nested deeper than this waits at least [`CLAMP_MS`].
const UNCLAMPED_NESTING: u32 = 6;
const CLAMP_MS: u32 = 4;
/// A click comes once the page has printed nothing for this long, or at the latest after [`LONGEST_WAIT_FOR_QUIET`].
const QUIET: Nanos = 200 * MILLI;
const LONGEST_WAIT_FOR_QUIET: Nanos = 5_000 * MILLI;
/// How much later than usual the loading may end.
const LOADING_SPREAD: Nanos = 12 * MILLI;
/// No real answer comes sooner, so the loop runs on for this long before it asks the host.
const QUICKEST_ANSWER: Nanos = MILLI;

const NORMAL: Delayed = Delayed { priority: Priority::Normal, firing: None, is_response: false };

/// Where a callback waits in a browser. Timers and responses wait as they do on any loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PagePlace {
    Task {
        priority: Priority,
        delay_ms: u32,
    },
    /// The running task goes on with it after the checkpoint.
    SameTask,
    Frame,
    /// The drawing of a changed document, which ends a frame.
    Render,
    Idle,
    Click,
    /// The end of the page's loading. The network brings it about, so it may also pass the tasks that are waiting.
    Loading,
}

impl BrowserLoop {
    pub fn apply(&mut self, op: Op, chooser: &mut dyn Chooser) -> Reply {
        match op {
            Op::Spend(nanos) => self.clock.spend(nanos),
            Op::Spin(nanos) => self.clock.spin(nanos),
            Op::ReadClock { resolution, again } => return self.read_clock(resolution, again, chooser),
            Op::StartTimer { id, delay_ms, from_beat, .. } => self.start_timer(id, delay_ms, from_beat, chooser),
            Op::Enqueue { id, place } => self.enqueue(id, place, chooser),
            Op::Cancel(id) => self.cancel(id),
            Op::Draw => return Reply::Drawn(ask_freely(chooser, ChoiceKind::Random, None)),
            Op::FinishedJobs => return Reply::Jobs(Vec::new()),
            Op::Printed => {
                if let Some(click) = &mut self.click {
                    click.due = (self.clock.now() + QUIET).min(click.latest);
                }
            }
            // The rest are about Node's pool, handles and start-up costs.
            _ => {}
        }
        Reply::Nothing
    }

    fn read_clock(&mut self, resolution: Nanos, again: bool, chooser: &mut dyn Chooser) -> Reply {
        let kind = if again { ChoiceKind::ClockReadAgain } else { ChoiceKind::ClockRead };
        self.clock.spend(ask_lateness(chooser, kind, None) * MILLI);
        if !again {
            self.clock.spend(ask_delay(chooser, ChoiceKind::Stall, None));
        }
        Reply::Time(self.now() - self.now() % resolution.max(1))
    }

    /// An interval that `repeats` keeps to its first beat, and skips the beats that it has missed.
    fn start_timer(&mut self, id: CallbackId, delay_ms: u32, repeats: bool, chooser: &mut dyn Chooser) {
        let nesting = self.firing.map_or(0, |firing| firing.nesting).min(UNCLAMPED_NESTING) + 1;
        let asked_ms = match ask_freely(chooser, ChoiceKind::WaitLength, Some(id)) {
            0 => delay_ms.saturating_sub(self.delay_excess_ms),
            chosen => chosen,
        };
        let delay = Nanos::from(if nesting > UNCLAMPED_NESTING { asked_ms.max(CLAMP_MS) } else { asked_ms }) * MILLI;
        let due = match self.firing.filter(|_| repeats && delay > 0) {
            Some(firing) => self.now() + delay - (self.now() - firing.due) % delay,
            None => self.due_after(delay, id, chooser),
        };
        self.tasks.add(id, Delayed { firing: Some(Firing { nesting, due }), ..NORMAL }, due, self.clock.now());
        chooser.observe(self.now(), Notice::TimerSet { id, due });
    }

    /// The thread may be held up before it reads the clock for a delay, which matters if anything else is timed.
    fn due_after(&mut self, delay: Nanos, id: CallbackId, chooser: &mut dyn Chooser) -> Nanos {
        if delay > 0 && self.depends_on_time() {
            self.clock.spend(ask_lateness(chooser, ChoiceKind::TimerStart, Some(id)) * MILLI);
            self.clock.spend(ask_delay(chooser, ChoiceKind::Stall, Some(id)));
        }
        self.now().saturating_add(delay)
    }

    fn enqueue(&mut self, id: CallbackId, place: Place, chooser: &mut dyn Chooser) {
        let now = self.now();
        match place {
            Place::Page(PagePlace::Task { priority, delay_ms }) => {
                let due = self.due_after(Nanos::from(delay_ms) * MILLI, id, chooser);
                self.tasks.add(id, Delayed { priority, ..NORMAL }, due, self.clock.now());
                chooser.observe(self.now(), Notice::TimerSet { id, due });
            }
            Place::Page(PagePlace::SameTask) => self.rest_of_task = Some(id),
            Place::Page(PagePlace::Frame) => self.frames.request_callback(id, now),
            Place::Page(PagePlace::Render) => self.frames.request_render(id, now),
            Place::Page(PagePlace::Idle) => self.idle.request(id, now),
            Place::Page(PagePlace::Click) => {
                self.click = Some(Click { id, due: now + QUIET, latest: now + LONGEST_WAIT_FOR_QUIET });
            }
            Place::Page(PagePlace::Loading) => {
                self.loading = Some((id, Window { earliest: 0, due: now, latest: now + LOADING_SPREAD }));
            }
            Place::Poll { delay } => {
                let late = ask_lateness(chooser, ChoiceKind::Arrival, Some(id)) * MILLI;
                let late = late + ask_delay(chooser, ChoiceKind::EventDelay, Some(id));
                let due = now.saturating_add(delay).saturating_add(late);
                self.tasks.add(id, Delayed { is_response: true, ..NORMAL }, due, now);
            }
            Place::Unanswered { silence } => {
                self.unanswered.insert(id, now.saturating_add(silence.max(QUICKEST_ANSWER)));
            }
            _ => self.tasks.add(id, NORMAL, now, now),
        }
    }

    fn cancel(&mut self, id: CallbackId) {
        self.tasks.cancel(id);
        self.frames.cancel(id);
        self.idle.cancel(id);
        self.unanswered.remove(&id);
    }
}
