//! Decides which thread runs next: always the one that is due first in virtual time.
//!
//! A thread that waits in poll has an empty stack, and is simply called again. One that waits in the middle of a
//! callback, as in `Atomics.wait`, runs the others inside that call. If the one that is due lies beneath it on the
//! stack, it gives up its engine, and is later brought back to the same place from its log. The main thread has no
//! log, so where it is on top it leaves the buried engine behind and brings that thread back above itself.

use std::{mem, rc::Rc};

use hexloop_core::{ChoiceKind, Nanos};
use hexloop_trace::{Ending, MAIN_THREAD, ThreadId};

use super::{Letter, Link, Mailbox, Runner, Threads};
use crate::agent::Agent;

/// From a letter to a sleeping thread running again.
const WAKE_LATENCY: Nanos = 15_000;
/// How many threads may run inside one another. It is the same on every host, and a browser's stack is small.
const MOST_NESTED: u32 = 4;

pub enum State {
    /// It has no engine: it has not begun, or has given one up.
    Off,
    /// It waits in poll.
    Parked(Runner),
    /// It is running, or waits in the middle of a callback.
    OnStack,
    Gone,
}

#[derive(Clone, Copy)]
pub struct Wait {
    pub until: Option<Nanos>,
    pub listens: Listens,
}

/// Which letters end a wait early.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Listens {
    ToNothing,
    To(Mailbox),
    ToAll,
}

impl Wait {
    pub const FOR_EVER: Self = Self { until: None, listens: Listens::ToNothing };

    pub fn until(time: Nanos) -> Self {
        Self { until: Some(time), listens: Listens::ToNothing }
    }
}

/// What a poll learns from the other threads.
#[derive(Clone)]
pub struct Grant {
    /// When another thread ends its sleep, if one does.
    pub woken: Option<Nanos>,
    pub letters: Vec<Letter>,
    /// How far the others have come. None if the thread is held up as it wakes, and so has to ask again.
    pub reached: Option<Nanos>,
}

impl Threads {
    pub(super) fn set_wait(&self, id: ThreadId, now: Nanos, wait: Wait) {
        self.with(id, |thread| (thread.now, thread.wait) = (thread.now.max(now), wait));
    }

    pub(super) fn park(&self, runner: Runner, until: Option<Nanos>) {
        let id = runner.link.id;
        self.set_wait(id, runner.agent.now(), Wait { until, listens: Listens::ToAll });
        self.with(id, |thread| thread.state = State::Parked(runner));
    }

    pub(super) fn take_letters(&self, id: ThreadId, only: Option<Mailbox>, time: Nanos) -> Vec<Letter> {
        let letters = self.mail.borrow_mut().take(id, only, time);
        for letter in &letters {
            self.memory.borrow_mut().acquire(id, &letter.knows);
        }
        letters
    }

    /// When each thread has something to do. A main thread that waits for ever is due last of all, to say so.
    fn due_times(&self) -> Vec<Option<Nanos>> {
        let all = self.all.borrow();
        let mut times: Vec<_> = all.iter().map(|thread| thread.wait.until.map(|until| until.max(thread.now))).collect();
        let mut bring_forward = |id: usize, time: Nanos| times[id] = Some(times[id].map_or(time, |due| due.min(time)));
        for (owner, mailbox, sent) in self.mail.borrow().first_letters() {
            let thread = &all[owner as usize];
            if [Listens::ToAll, Listens::To(mailbox)].contains(&thread.wait.listens) {
                bring_forward(owner as usize, if sent <= thread.now { thread.now } else { sent + WAKE_LATENCY });
            }
        }
        for (id, ends) in all.iter().enumerate().filter_map(|(id, thread)| Some((id, thread.ends?))) {
            bring_forward(id, ends);
        }
        bring_forward(MAIN_THREAD as usize, Nanos::MAX);
        let is_there = |id: usize| !matches!(all[id].state, State::Gone);
        times.into_iter().enumerate().map(|(id, due)| due.filter(|_| is_there(id))).collect()
    }

    /// Whether the run has been cut short, so that no thread may go on.
    fn is_over(&self) -> bool {
        let main = self.main();
        let has_exited = main.world.ending().map(|ending| matches!(ending, Ending::Exited { .. }));
        if has_exited != Some(false)
            && self.stop.borrow().is_none()
            && let Some(limit) = main.world.exceeded_limit()
        {
            self.stop_run(Ending::LimitReached { limit, value: main.world.value_of(limit), site: None });
        }
        has_exited == Some(false) || self.stop.borrow().is_some()
    }

    fn stop_run(&self, ending: Ending) {
        self.stop.borrow_mut().get_or_insert(ending.clone());
        self.main().end_with(ending);
    }

    /// Runs threads from the bottom of the stack, until none is due.
    pub(super) fn take_turns(self: &Rc<Self>, main: &Agent) {
        if main.world.has_ended() {
            self.conclude(MAIN_THREAD, main);
        }
        while !self.is_over()
            && let Some((due, id)) = earliest(&self.due_times())
        {
            self.run(id, due, main);
        }
        for id in 1..self.count() as ThreadId {
            if let State::Parked(runner) = self.with(id, |thread| mem::replace(&mut thread.state, State::Gone)) {
                self.put_away(runner);
            }
        }
    }

    /// Runs the others for as long as a thread waits in the middle of a callback, and gives the time at which it goes
    /// on. It does not wait for a buried thread that is no more than `lead` behind it.
    pub(super) fn wait(
        self: &Rc<Self>,
        link: &Link,
        agent: &Agent,
        now: Nanos,
        wait: Wait,
        lead: Nanos,
    ) -> rquickjs::Result<Nanos> {
        self.set_wait(link.id, now, wait);
        while !self.is_over() && !link.is_given_up.get() {
            let times = self.due_times();
            let own = times[link.id as usize];
            let Some((due, id)) = earliest(&times).filter(|&(due, _)| own.is_none_or(|own| due < own)) else {
                return own.ok_or_else(|| link.give_up(agent));
            };
            let is_buried = self.with(id, |thread| matches!(thread.state, State::OnStack));
            if is_buried || self.depth.get() >= MOST_NESTED {
                if let Some(own) = own.filter(|&own| own <= due.saturating_add(lead)) {
                    return Ok(own);
                }
                self.with(link.id, |thread| thread.restarts += 1);
                if link.id != MAIN_THREAD {
                    break;
                }
            }
            self.run(id, due, agent);
        }
        Err(link.give_up(agent))
    }

    /// Runs a thread until it waits in poll, ends or gives up its engine. `outer` is the thread beneath it.
    fn run(self: &Rc<Self>, id: ThreadId, due: Nanos, outer: &Agent) {
        let has_ended = self.with(id, |thread| thread.ends.is_some_and(|ends| ends <= due));
        let next_state = if has_ended { State::Gone } else { State::OnStack };
        let (runner, grant) = match self.with(id, |thread| mem::replace(&mut thread.state, next_state)) {
            State::Parked(runner) if has_ended => return self.put_away(runner),
            State::Parked(runner) => (runner, Some(self.grant(id, due))),
            State::Off | State::OnStack | State::Gone => {
                if let Some(buried) = self.with(id, |thread| thread.link.upgrade()) {
                    buried.is_given_up.set(true);
                }
                if has_ended {
                    return;
                }
                match Runner::new(self, id, None, None) {
                    Ok(runner) => (runner, None),
                    Err(ending) => return self.stop_run(ending),
                }
            }
        };

        self.depth.update(|depth| depth + 1);
        let parked = runner.advance(grant, outer);
        self.depth.update(|depth| depth - 1);
        if id != MAIN_THREAD {
            self.main().world.budget.borrow_mut().add_statements(runner.take_work());
        }
        match parked {
            Some(until) => self.park(runner, until),
            None if id == MAIN_THREAD => self.conclude(id, &runner.agent),
            None => {
                if !runner.link.is_given_up.get() {
                    self.conclude(id, &runner.agent);
                }
                self.put_away(runner);
            }
        }
    }

    fn grant(&self, id: ThreadId, due: Nanos) -> Grant {
        let (now, until) = self.with(id, |thread| (thread.now, thread.wait.until));
        if id == MAIN_THREAD {
            self.note_poll(now, until.is_some());
        }
        if due > now && due < until.unwrap_or(Nanos::MAX) {
            let late = Nanos::from(self.choose(ChoiceKind::ThreadDelay, id, None)) * 1000;
            if late > 0 {
                return Grant { woken: Some(due + late), letters: Vec::new(), reached: None };
            }
        }
        let letters = self.take_letters(id, None, due);
        if id == MAIN_THREAD {
            self.note_hearing(&letters);
        }
        Grant { woken: (!letters.is_empty()).then_some(due), letters, reached: Some(due) }
    }

    /// A thread has come to an end of its own.
    fn conclude(&self, id: ThreadId, agent: &Agent) {
        self.with(id, |thread| thread.state = State::Gone);
        let is_too_late = self.with(id, |thread| thread.ends.is_some_and(|ends| ends <= agent.now()));
        match agent.world.ending().expect("every thread ends by a stop") {
            ending @ (Ending::Exited { .. } | Ending::SyntaxError(_)) => {
                let code = ending.exit_code();
                self.end(id, agent.now(), Some(code), &format!(r#"{{"code":{code}}}"#));
            }
            _ if id == MAIN_THREAD || is_too_late => {}
            Ending::AwaitingHost { .. } => {
                let what = "a real request from a worker or a child process".to_owned();
                self.stop_run(Ending::Refused { what, site: self.with(id, |thread| thread.site) });
            }
            ending => self.stop_run(ending),
        }
    }

    /// Frees a thread's engine, and keeps its recording unless a later engine has taken its place.
    fn put_away(&self, runner: Runner) {
        let id = runner.link.id;
        if self.with(id, |thread| thread.link.as_ptr() == Rc::as_ptr(&runner.link)) {
            let part = runner.finish();
            self.with(id, |thread| {
                thread.part = Some(part);
                if matches!(thread.state, State::OnStack) {
                    thread.state = State::Off;
                }
            });
        }
    }
}

fn earliest(times: &[Option<Nanos>]) -> Option<(Nanos, ThreadId)> {
    times.iter().zip(0..).filter_map(|(due, id)| Some(((*due)?, id))).min()
}
