//! Whose turn is next: Chromium's policy, and the choices where that depends on timing.

use hexloop_trace::{Priority, TurnReason, Wake};

use super::BrowserLoop;
use crate::{
    Alternative, CallbackId, ChoiceKind, Chooser, MILLI, Nanos,
    choice::{ask, ask_delay},
};

/// How long after a timer's due time a sleeping thread is awake.
const WAKING: Nanos = 100_000;

/// When something comes that another thread or process decides: usually at `due`, but at any time between the others.
#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct Window {
    pub earliest: Nanos,
    pub due: Nanos,
    pub latest: Nanos,
}

/// What has a [`Window`].
#[derive(Clone, Copy, PartialEq)]
enum Loose {
    Frame,
    Loading,
    Idle,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Next {
    Click,
    Task,
    Loading,
    Frame(TurnReason),
    Idle,
    Sleep { until: Nanos, woken_by: Wake },
    AwaitHost { timeout: Option<Nanos> },
    Nothing,
}

impl Loose {
    const ALL: [Self; 3] = [Self::Frame, Self::Loading, Self::Idle];

    fn is(self, next: Next) -> bool {
        matches!(
            (self, next),
            (Self::Frame, Next::Frame(_)) | (Self::Loading, Next::Loading) | (Self::Idle, Next::Idle)
        )
    }

    fn choice(self) -> ChoiceKind {
        match self {
            Self::Frame => ChoiceKind::Frame,
            Self::Loading => ChoiceKind::Loading,
            Self::Idle => ChoiceKind::IdlePeriod,
        }
    }
}

impl BrowserLoop {
    pub(super) fn choose_next(&mut self, chooser: &mut dyn Chooser) -> Next {
        self.let_thread_be_late(chooser);
        self.tasks.admit_due(self.clock.now());
        for loose in Loose::ALL {
            self.let_move(loose, chooser);
        }
        let next = self.by_policy();
        self.question_for_host(next).unwrap_or(next)
    }

    fn by_policy(&self) -> Next {
        let now = self.now();
        let due_since = |loose| self.window(loose).map(|window| window.due).filter(|&due| due <= now);
        if self.frames.follows_input && self.frames.window.is_some() {
            return Next::Frame(TurnReason::FrameAfterInput);
        }
        if self.click.is_some_and(|click| click.due <= now) {
            return Next::Click;
        }
        // A frame and the end of loading take their places among the normal tasks, by the time at which they came.
        let task = self.tasks.first().map(|(priority, task)| (priority, task.since, Next::Task));
        let loading = due_since(Loose::Loading).map(|due| (Priority::Normal, due, Next::Loading));
        let frame = due_since(Loose::Frame).map(|due| (Priority::Normal, due, Next::Frame(TurnReason::FrameDue)));
        let first = [task, loading, frame].into_iter().flatten().max_by_key(|&(priority, since, _)| (priority, !since));
        let has_rival = task.is_some() || loading.is_some();
        match first {
            _ if frame.is_some() && has_rival && self.frames.is_overdue(now) => Next::Frame(TurnReason::FrameOverdue),
            Some((.., next)) => next,
            None if self.idle.is_under_way() || due_since(Loose::Idle).is_some() => Next::Idle,
            None => self.sleep(),
        }
    }

    fn sleep(&self) -> Next {
        let timer = self.tasks.next_due().map(|(due, woken_by)| (due.saturating_add(WAKING), woken_by));
        let click = self.click.map(|click| (click.due, Wake::Input));
        let loose = Loose::ALL.map(|loose| {
            Some((self.window(loose)?.due, if loose == Loose::Loading { Wake::Network } else { Wake::Frame }))
        });
        let first = [timer, click].into_iter().chain(loose).flatten().min_by_key(|&(time, _)| time);
        first.map_or(Next::Nothing, |(until, woken_by)| Next::Sleep { until, woken_by })
    }

    /// The loop cannot go past the time up to which a real request is known to be unanswered.
    fn question_for_host(&self, next: Next) -> Option<Next> {
        let known_until = *self.unanswered.values().min()?;
        let goes_on_at = match next {
            Next::Nothing => return Some(Next::AwaitHost { timeout: None }),
            Next::Sleep { until, .. } => until,
            _ => self.now(),
        };
        (goes_on_at > known_until).then(|| Next::AwaitHost { timeout: Some(goes_on_at - known_until) })
    }

    /// The thread may be held up before it looks at its timers, so that more of them are due.
    fn let_thread_be_late(&mut self, chooser: &mut dyn Chooser) {
        if !self.timing_can_change_next() {
            return;
        }
        let now = self.now();
        let until_due = |slack_ms: u32| {
            let mut delays: Vec<Alternative> = Vec::new();
            for (due, id) in self.tasks.calendar().skip_while(|&(due, _)| due <= now) {
                let ms = (due - now).div_ceil(MILLI);
                if ms > u64::from(slack_ms) {
                    break;
                }
                if delays.last().is_none_or(|last| u64::from(last.answer) < ms) {
                    delays.push(Alternative {
                        answer: ms as u32,
                        slack_ms: ms as u32,
                        subject: Some(id),
                        sooner: true,
                    });
                }
            }
            delays
        };
        let late = Nanos::from(ask(chooser, ChoiceKind::TimersPhase, &until_due)) * MILLI;
        self.clock.spend(late + ask_delay(chooser, ChoiceKind::Stall, None));
    }

    /// Offers to let it come before what is next, or after what follows it, as far as its window allows.
    fn let_move(&mut self, loose: Loose, chooser: &mut dyn Chooser) {
        let Some((window, subject)) = self.window(loose).zip(self.first_callback(loose)) else { return };
        let next = self.by_policy();
        let sooner = !loose.is(next);
        let moved = if sooner { self.brought_forward(loose, window, next) } else { self.put_off(loose, window) };
        let Some(moved) = moved else { return };
        let alternative = Alternative { answer: 1, slack_ms: 1, subject: Some(subject), sooner };
        if ask(chooser, loose.choice(), &|_| vec![alternative]) == 1 {
            self.set_window(loose, moved);
        }
    }

    fn brought_forward(&mut self, loose: Loose, window: Window, next: Next) -> Option<Window> {
        if let Next::Sleep { until, .. } = next {
            let due = window.earliest.max(self.now());
            return (due < until && until < window.due).then_some(Window { due, ..window });
        }
        let moved = Window { due: window.earliest, ..window };
        self.set_window(loose, moved);
        let wins = loose.is(self.by_policy());
        self.set_window(loose, window);
        wins.then_some(moved)
    }

    fn put_off(&mut self, loose: Loose, window: Window) -> Option<Window> {
        let now = self.now();
        self.set_window(loose, Window { due: Nanos::MAX, ..window });
        let rival = self.by_policy();
        self.set_window(loose, window);
        let due = match rival {
            Next::Sleep { until, .. } => until.saturating_add(1),
            _ if loose.is(rival) => return None,
            _ => now + 1,
        };
        (due <= window.latest).then_some(Window { earliest: due, due, ..window })
    }

    fn window(&self, loose: Loose) -> Option<Window> {
        match loose {
            Loose::Frame => self.frames.window,
            Loose::Loading => self.loading.map(|(_, window)| window),
            Loose::Idle => self.idle.window,
        }
    }

    fn set_window(&mut self, loose: Loose, window: Window) {
        match loose {
            Loose::Frame => self.frames.window = Some(window),
            Loose::Loading => self.loading = self.loading.map(|(id, _)| (id, window)),
            Loose::Idle => self.idle.window = Some(window),
        }
    }

    fn first_callback(&self, loose: Loose) -> Option<CallbackId> {
        match loose {
            Loose::Frame => self.frames.first_callback(),
            Loose::Loading => self.loading.map(|(id, _)| id),
            Loose::Idle => self.idle.first_callback(),
        }
    }
}
