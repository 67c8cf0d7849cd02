//! One thread's only way to the others.
//!
//! Every answer that it gets goes into its log. A thread depends on nothing else, so a fresh engine that is given the
//! same answers comes to the same place. That stands in for suspending a stack, which wasm cannot do.

use std::{
    any::Any,
    cell::{Cell, RefCell},
    rc::Rc,
};

use hexloop_core::{CallbackId, ChoiceKind, MILLI, Nanos, Op};
use hexloop_trace::{Ending, ExitCause, HoldKind, Limit, MAIN_THREAD, Micros, OpenHandle, SiteId, TaskId, ThreadId};
use rquickjs::{Function, convert::List};

use super::{
    Letter, Mailbox, Start, Threads,
    shared_views::Views,
    turns::{Grant, Listens, Wait},
};
use crate::{
    agent::Agent,
    engine::Kept,
    world::{Budget, trace_time},
};

pub type Log = Rc<RefCell<Vec<Box<dyn Any>>>>;

/// A thread that works for this long without a word lets the others catch up, and again each time that doubles.
const QUIET_SPELL: Nanos = MILLI;
/// How far a thread may be ahead of one beneath it on the stack before it makes way. It doubles each time that it has.
const LEAD: Nanos = 2 * MILLI;
const SEND_COST: Nanos = 10_000;
/// From the request to stop a thread until it stops.
const STOP_LATENCY: Nanos = 50_000;

/// When a write was made, and whose text it was if that is another thread's.
#[derive(Clone, Copy, Default)]
pub struct Written {
    pub at: Micros,
    pub relayed: Option<Relayed>,
}

#[derive(Clone, Copy)]
pub struct Relayed {
    pub thread: ThreadId,
    pub at: Micros,
    pub site: Option<SiteId>,
}

/// It lasts as long as one engine of the thread.
pub struct Link {
    pub(super) threads: Rc<Threads>,
    pub id: ThreadId,
    log: Log,
    /// How much of the log this engine has had.
    cursor: Cell<usize>,
    /// Whether the engine is there only to go through the log again.
    only_replays: bool,
    /// Whether the engine has been given up. What it does as it unwinds counts for nothing.
    pub(super) is_given_up: Cell<bool>,
    last_meeting: Cell<Nanos>,
    quiet_spell: Cell<Nanos>,
    pub(super) views: RefCell<Views>,
    /// The library's function that is given letters, or nothing when poll is about to wait.
    pub listener: Cell<Option<Kept>>,
    /// Set while the library writes another thread's output.
    pub relayed: Cell<Option<Relayed>>,
    pub(super) writes: RefCell<Vec<Written>>,
    /// Each callback that takes a letter, with its sender and its time.
    pub(super) deliveries: RefCell<Vec<(TaskId, ThreadId, Micros)>>,
}

impl Link {
    pub(super) fn new(threads: &Rc<Threads>, id: ThreadId, only_replays: bool) -> Rc<Self> {
        let (log, began) = threads.with(id, |thread| (thread.log.clone(), thread.began));
        let link = Rc::new(Self {
            threads: threads.clone(),
            id,
            log,
            cursor: Cell::new(0),
            only_replays,
            is_given_up: Cell::new(false),
            last_meeting: Cell::new(began),
            quiet_spell: Cell::new(QUIET_SPELL),
            views: RefCell::default(),
            listener: Cell::new(None),
            relayed: Cell::new(None),
            writes: RefCell::default(),
            deliveries: RefCell::default(),
        });
        threads.with(id, |thread| thread.link = Rc::downgrade(&link));
        link
    }

    /// The main thread gets its link when it first needs one.
    pub fn of(agent: &Rc<Agent>) -> Rc<Self> {
        let of_main = || {
            let link = Self::new(&Rc::new(Threads::new(agent)), MAIN_THREAD, false);
            link.writes.replace(vec![Written::default(); agent.world.report.borrow().writes() as usize]);
            link
        };
        agent.link.get_or_init(of_main).clone()
    }

    pub fn start_text(&self) -> String {
        self.threads.with(self.id, |thread| thread.start_text.to_string())
    }

    /// The next answer of the log, if this engine has not come to its end.
    pub(super) fn recall<T: Clone + 'static>(&self) -> Option<T> {
        let answer = self.log.borrow().get(self.cursor.get())?.downcast_ref::<T>().cloned();
        self.cursor.update(|cursor| cursor + 1);
        Some(answer.expect("a thread asks the same things each time that it runs"))
    }

    pub(super) fn remember<T: Clone + 'static>(&self, answer: T) -> T {
        // The main thread is never run again.
        if self.id != MAIN_THREAD {
            self.log.borrow_mut().push(Box::new(answer.clone()));
            self.cursor.update(|cursor| cursor + 1);
        }
        answer
    }

    pub(super) fn is_live(&self) -> bool {
        !self.only_replays && !self.is_given_up.get() && self.cursor.get() == self.log.borrow().len()
    }

    /// Does something that other threads can see or have a say in, unless an earlier engine has done it.
    pub(super) fn once<T: Clone + 'static>(
        &self,
        agent: &Agent,
        act: impl FnOnce() -> rquickjs::Result<T>,
    ) -> rquickjs::Result<T> {
        agent.check_running()?;
        if agent.world.is_looking.get() || self.is_given_up.get() {
            return Err(agent.engine.throw_uncatchable());
        }
        if let Some(answer) = self.recall() {
            return Ok(answer);
        }
        self.check_alive(agent)?;
        Ok(self.remember(act()?))
    }

    /// Unwinds this engine for good.
    pub(super) fn give_up(&self, agent: &Agent) -> rquickjs::Error {
        self.is_given_up.set(true);
        agent.stop(Ending::Exited { code: 1, cause: ExitCause::Idle })
    }

    fn check_alive(&self, agent: &Agent) -> rquickjs::Result<()> {
        let now = agent.now();
        let has_ended = self.threads.with(self.id, |thread| thread.ends.is_some_and(|ends| ends <= now));
        if has_ended && !self.only_replays {
            self.threads.set_wait(self.id, now, Wait::until(now));
        }
        if has_ended || self.only_replays { Err(self.give_up(agent)) } else { Ok(()) }
    }

    /// Called now and then while the thread's code runs, since another thread may stop it at any moment.
    pub fn look_up_from_work(&self, agent: &Agent) -> rquickjs::Result<()> {
        if self.id == MAIN_THREAD || agent.world.is_looking.get() {
            return Ok(());
        }
        if self.only_replays && (!agent.world.is_recording() || agent.is_in_empty_endless_loop()) {
            return Err(self.give_up(agent));
        }
        if !self.is_live() {
            return Ok(());
        }
        if agent.is_in_empty_endless_loop() {
            self.threads.wait(self, agent, agent.now(), Wait::FOR_EVER, 0)?;
            return Err(self.give_up(agent));
        }
        // The horizon does not depend on when this is called, which differs with the hooks of a run.
        let mut horizon = None;
        while self.last_meeting.get().saturating_add(self.quiet_spell.get()) < agent.now() {
            horizon = Some(self.last_meeting.get() + self.quiet_spell.get());
            self.quiet_spell.update(|spell| spell.saturating_mul(2));
        }
        if let Some(horizon) = horizon {
            self.threads.wait(self, agent, horizon, Wait::until(horizon), Nanos::MAX)?;
        }
        self.check_alive(agent)
    }

    /// Comes before all that another thread may see.
    pub fn meet(&self, agent: &Agent) -> rquickjs::Result<()> {
        agent.check_running()?;
        let now = agent.now();
        self.quiet_spell.set(QUIET_SPELL);
        if now.saturating_sub(self.last_meeting.replace(now)) > QUIET_SPELL && self.is_live() {
            self.threads.wait(self, agent, now, Wait::until(now), Nanos::MAX)?;
        }
        self.publish(agent)
    }

    /// Lets the threads that are behind catch up, or nearly so where that would cost this one its engine.
    pub(super) fn let_others_near(&self, agent: &Agent) -> rquickjs::Result<()> {
        let restarts = self.threads.with(self.id, |thread| thread.restarts);
        let now = agent.now();
        self.threads.wait(self, agent, now, Wait::until(now), LEAD << restarts.min(20))?;
        self.check_alive(agent)
    }

    /// Comes before a look at something that other threads change, such as the disk.
    pub fn catch_up(&self, agent: &Agent) -> rquickjs::Result<()> {
        self.meet(agent)?;
        self.once(agent, || self.let_others_near(agent))
    }

    /// The system may hold a thread up at any moment. A search tries that where another thread could tell.
    pub fn hold_up(&self, agent: &Agent, api: &str) -> rquickjs::Result<()> {
        let micros =
            self.once(agent, || Ok(self.threads.choose(ChoiceKind::ThreadDelay, self.id, Some((agent, api)))))?;
        agent.spend(Nanos::from(micros) * 1000);
        Ok(())
    }

    /// Gives the new thread's id, and its number among those of its kind.
    pub fn start(&self, agent: &Agent, start: &Start) -> rquickjs::Result<(ThreadId, u32)> {
        self.meet(agent)?;
        self.once(agent, || {
            if self.threads.count() as u64 > agent.world.program.settings.limits.threads {
                return Err(agent.stop_at_limit(Limit::Threads));
            }
            Ok(self.threads.start(self.id, agent, start))
        })
    }

    /// Stops a thread that this one has started. `last_word` comes back as word of its end.
    pub fn stop(&self, agent: &Agent, thread: ThreadId, last_word: &str, api: &str) -> rquickjs::Result<()> {
        self.meet(agent)?;
        self.hold_up(agent, api)?;
        self.once(agent, || {
            self.threads.rule_out_one_way();
            self.threads.end(thread, agent.now() + STOP_LATENCY, None, last_word);
            Ok(())
        })
    }

    pub fn open_pair(&self, agent: &Agent) -> rquickjs::Result<Mailbox> {
        self.once(agent, || Ok(self.threads.mail.borrow_mut().open_pair(self.id)))
    }

    /// Takes a mailbox, or lets it go to wait for its next owner.
    pub fn set_owned(&self, agent: &Agent, mailbox: Mailbox, is_owned: bool) -> rquickjs::Result<()> {
        self.once(agent, || {
            self.threads.mail.borrow_mut().set_owner(mailbox, is_owned.then_some(self.id));
            Ok(())
        })
    }

    pub fn close(&self, agent: &Agent, mailbox: Mailbox) -> rquickjs::Result<()> {
        self.once(agent, || {
            self.threads.mail.borrow_mut().close(mailbox);
            Ok(())
        })
    }

    pub fn send(&self, agent: &Agent, to: Mailbox, text: &str, api: &str) -> rquickjs::Result<()> {
        self.meet(agent)?;
        self.hold_up(agent, api)?;
        agent.spend(SEND_COST);
        self.once(agent, || {
            self.threads.note_sending(self.id, text, api);
            let knows = self.threads.memory.borrow_mut().release(self.id);
            self.threads.mail.borrow_mut().send(Letter {
                to,
                from: self.id,
                sent: agent.now(),
                text: text.into(),
                knows,
            });
            Ok(())
        })
    }

    /// The letters that one mailbox holds by now.
    pub fn collect(&self, agent: &Agent, mailbox: Mailbox) -> rquickjs::Result<Vec<Letter>> {
        self.meet(agent)?;
        let letters = self.once(agent, || Ok(self.threads.take_letters(self.id, Some(mailbox), agent.now())))?;
        if self.id == MAIN_THREAD && !letters.is_empty() {
            self.threads.rule_out_one_way();
        }
        self.refresh(agent)?;
        Ok(letters)
    }

    /// Blocks the thread until a mailbox holds a letter, or for so long. Gives how long it was blocked.
    pub fn sleep(&self, agent: &Agent, mailbox: Mailbox, nanos: Option<Nanos>, api: &str) -> rquickjs::Result<Nanos> {
        self.meet(agent)?;
        let now = agent.now();
        let wait = Wait { until: nanos.map(|nanos| now.saturating_add(nanos)), listens: Listens::To(mailbox) };
        let woken = self.once(agent, || match self.threads.wait(self, agent, now, wait, 0)? {
            Nanos::MAX if nanos.is_none() => {
                let open = vec![OpenHandle { kind: HoldKind::Blocked, label: api.to_owned(), site: agent.site() }];
                Err(agent.stop(Ending::Waiting { open }))
            }
            woken if self.threads.with(self.id, |thread| thread.ends.is_some_and(|ends| ends <= woken)) => {
                Err(self.give_up(agent))
            }
            woken => Ok(woken.max(now)),
        })?;
        Budget::check_virtual_time(woken).map_err(|limit| agent.stop_at_limit(limit))?;
        self.last_meeting.set(woken);
        Ok(woken - now)
    }

    pub fn post(&self, agent: &Agent, topic: &str, notice: String) -> rquickjs::Result<()> {
        self.once(agent, || {
            self.threads.rule_out_one_way();
            self.threads.board.borrow_mut().post(topic, notice);
            Ok(())
        })
    }

    /// The notices of a topic, without the first `seen`.
    pub fn read(&self, agent: &Agent, topic: &str, seen: usize) -> rquickjs::Result<Vec<String>> {
        let count = self.once(agent, || Ok(self.threads.board.borrow().notices(topic).len()))?;
        Ok(self.threads.board.borrow().notices(topic).get(seen..count).unwrap_or_default().to_vec())
    }

    /// Poll is about to wait for the other threads.
    pub(super) fn before_poll(&self, agent: &Agent) -> rquickjs::Result<()> {
        self.tell_library(agent, &[])?;
        if self.views.borrow().is_empty() { Ok(()) } else { self.meet(agent) }
    }

    /// Poll has waited for them.
    pub(super) fn after_poll(&self, agent: &Agent, grant: &Grant) -> rquickjs::Result<()> {
        if let Some(time) = grant.woken {
            agent.apply(Op::WokenAt(time), "");
        }
        let Some(reached) = grant.reached else { return Ok(()) };
        self.last_meeting.set(if reached == Nanos::MAX { agent.now() } else { reached });
        self.quiet_spell.set(QUIET_SPELL);
        self.refresh(agent)?;
        if !grant.letters.is_empty() {
            self.tell_library(agent, &grant.letters)?;
        }
        agent.apply(Op::ThreadsReached(reached.max(agent.now())), "");
        Ok(())
    }

    fn tell_library(&self, agent: &Agent, letters: &[Letter]) -> rquickjs::Result<()> {
        let Some(listener) = self.listener.get() else { return Ok(()) };
        agent.engine.with_ctx(|ctx| {
            let listener: Function<'_> = agent.engine.kept(&ctx, listener).get()?;
            listener.call((letters.iter().map(Letter::for_library).collect::<Vec<_>>(),))
        })
    }

    /// Notes when a write is made. Gives the site of the other thread whose text it is, if it is another's.
    pub fn note_write(&self, agent: &Agent) -> Option<SiteId> {
        let relayed = self.relayed.get();
        self.writes.borrow_mut().push(Written { at: trace_time(agent.now()), relayed });
        relayed?.site
    }

    pub fn relay(&self, thread: ThreadId, at: Micros, site: Option<SiteId>) {
        self.relayed.set(Some(Relayed { thread, at, site }));
    }

    /// Notes that a callback which has just been queued takes a letter.
    pub fn note_delivery(&self, agent: &Agent, callback: CallbackId, from: ThreadId, sent: Micros) {
        if let Some(task) = agent.task_of(callback).filter(|_| from != self.id) {
            self.deliveries.borrow_mut().push((task, from, sent));
        }
    }
}

impl Letter {
    /// Its mailbox, text, sender and time.
    pub fn for_library(&self) -> List<(Mailbox, String, ThreadId, f64)> {
        List((self.to, self.text.to_string(), self.from, trace_time(self.sent) as f64))
    }
}
