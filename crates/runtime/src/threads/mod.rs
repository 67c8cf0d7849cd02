//! Workers and child processes: several loops in one run, with no thread of the host's.
//!
//! Each thread has an engine, a loop, a clock and a recording of its own, and meets the others only through its
//! [`Link`]. What it sends carries its time, so it may run ahead. Before it looks at anything shared, the threads that
//! are behind it catch up (`turns.rs`). At the end the recordings are merged by time.

mod board;
mod files;
mod link;
mod mail;
mod memory;
mod merge;
mod one_way;
mod renumber;
mod runner;
mod shared_views;
mod thread_loop;
mod turns;

use std::{
    cell::{Cell, RefCell},
    rc::{Rc, Weak},
};

use hexloop_core::{ChoiceKind, MILLI, Nanos, Op};
use hexloop_trace::{Ending, MAIN_THREAD, Note, SiteId, ThreadId, ThreadName, Trace};
use rquickjs::Object;

use crate::{agent::Agent, inspection::Inspector, promises::PromiseWatch};
pub use files::Loads;
pub use link::Link;
pub use mail::{Letter, Mailbox};
pub use one_way::{Hearing, OneWay, Sending, one_way};
use runner::{Part, Runner};
use turns::{State, Wait};

/// From a thread's last work until its parent can learn of its end.
const TEARDOWN: Nanos = 1_300_000;
/// What the parent is told of a worker that was stopped with it, or by it.
const STOPPED: &str = r#"{"code":1}"#;
/// Later choices are not asked, so that a long run keeps a small journal.
const MOST_CHOICES: u32 = 4096;

/// What the threads of a run share.
pub struct Threads {
    main: Weak<Agent>,
    all: RefCell<Vec<Thread>>,
    mail: RefCell<mail::Mail>,
    memory: RefCell<memory::Memory>,
    board: RefCell<board::Board>,
    /// How many threads are running inside one another's calls.
    depth: Cell<u32>,
    choices: Cell<u32>,
    /// None once the run is known not to be one-way.
    one_way: RefCell<Option<one_way::Notes>>,
    /// Why the run ends, if a thread was refused or reached a limit.
    stop: RefCell<Option<Ending>>,
}

struct Thread {
    name: ThreadName,
    parent: Option<ThreadId>,
    site: Option<SiteId>,
    /// What the library needs to start it, as JSON.
    start_text: Rc<str>,
    /// Where its parent hears of its end.
    exit_mailbox: Mailbox,
    requested: Nanos,
    began: Nanos,
    state: State,
    /// Where its clock stood when it began to wait, and for what it waits.
    now: Nanos,
    wait: Wait,
    /// It may be set before the thread has come so far, or after it has run beyond.
    ends: Option<Nanos>,
    exit_code: Option<i32>,
    log: link::Log,
    /// That of its latest engine.
    link: Weak<Link>,
    /// How many engines it has given up, to let a thread beneath it go on.
    restarts: u32,
    /// What its latest engine left behind.
    part: Option<Part>,
}

/// A request for a new thread.
pub struct Start {
    pub is_process: bool,
    pub text: String,
    pub exit_mailbox: Mailbox,
    /// The mailboxes that are its own from the start.
    pub mailboxes: Vec<Mailbox>,
    /// How long it typically takes to come up.
    pub nanos: Nanos,
}

impl Thread {
    fn new(name: ThreadName, began: Nanos, state: State) -> Self {
        Self {
            name,
            parent: None,
            site: None,
            start_text: "".into(),
            exit_mailbox: 0,
            requested: began,
            began,
            state,
            now: began,
            wait: Wait::until(began),
            ends: None,
            exit_code: None,
            log: link::Log::default(),
            link: Weak::new(),
            restarts: 0,
            part: None,
        }
    }
}

impl Threads {
    fn new(main: &Rc<Agent>) -> Self {
        Self {
            main: Rc::downgrade(main),
            all: vec![Thread::new(ThreadName::Main, 0, State::OnStack)].into(),
            mail: RefCell::default(),
            memory: RefCell::default(),
            board: RefCell::default(),
            depth: Cell::new(0),
            choices: Cell::new(0),
            one_way: Some(one_way::Notes::default()).into(),
            stop: RefCell::default(),
        }
    }

    fn main(&self) -> Rc<Agent> {
        self.main.upgrade().expect("the main thread outlives the others")
    }

    fn count(&self) -> usize {
        self.all.borrow().len()
    }

    fn with<T>(&self, thread: ThreadId, work: impl FnOnce(&mut Thread) -> T) -> T {
        work(&mut self.all.borrow_mut()[thread as usize])
    }

    /// A program that uses ports or `Atomics` on one thread has no choices of this kind.
    fn choose(&self, kind: ChoiceKind, thread: ThreadId, asker: Option<(&Agent, &str)>) -> u32 {
        if self.count() == 1 || self.choices.get() == MOST_CHOICES {
            return 0;
        }
        self.choices.update(|choices| choices + 1);
        if kind == ChoiceKind::ThreadDelay {
            self.note_delay_point(thread);
        }
        let thread = self.with(thread, |thread| thread.name);
        self.main().choose_for_thread(Op::Choose { kind, thread }, asker)
    }

    /// Gives the new thread's id, and its number among those of its kind.
    fn start(&self, parent: ThreadId, agent: &Agent, start: &Start) -> (ThreadId, u32) {
        let id = self.count() as ThreadId;
        if id == 1 {
            let main = self.main();
            main.apply(Op::ThreadsReached(0), "");
            main.world.note(Note::Threads { site: agent.site() });
        }
        let is_process = |thread: &&Thread| matches!(thread.name, ThreadName::Child(_));
        let processes = self.all.borrow().iter().filter(is_process).count() as u32;
        let (name, number, api) = match start.is_process {
            true => (ThreadName::Child(processes + 1), processes + 1, "child_process"),
            false => (ThreadName::Worker(id - processes), id - processes, "new Worker"),
        };
        self.all.borrow_mut().push(Thread {
            parent: Some(parent),
            site: agent.site(),
            start_text: start.text.as_str().into(),
            exit_mailbox: start.exit_mailbox,
            ..Thread::new(name, agent.now(), State::Off)
        });

        let is_quick = self.choose(ChoiceKind::ThreadHaste, id, Some((agent, api))) == 1;
        let late = Nanos::from(self.choose(ChoiceKind::ThreadDelay, id, Some((agent, api)))) * 1000;
        let began = agent.now() + if is_quick { start.nanos / 4 } else { start.nanos } + late;
        // As after any wait of uncertain length, it begins early in a millisecond.
        let began = if late == 0 { began - began % MILLI + MILLI / 20 } else { began };
        self.with(id, |thread| (thread.began, thread.now, thread.wait) = (began, began, Wait::until(began)));
        for &mailbox in &start.mailboxes {
            self.mail.borrow_mut().set_owner(mailbox, Some(id));
        }
        self.memory.borrow_mut().inherit(id, parent);
        // A worker that is started by a thread which is being stopped goes with it.
        if let Some(ends) = self.with(parent, |parent| parent.ends).filter(|_| !start.is_process) {
            self.end(id, ends, None, STOPPED);
        }
        (id, number)
    }

    /// A thread ends at a time, unless it does sooner. If it has run beyond that, what it has sent since is taken back.
    /// Its parent is sent `last_word`.
    fn end(&self, id: ThreadId, time: Nanos, exit_code: Option<i32>, last_word: &str) {
        if self.with(id, |thread| thread.ends.is_some_and(|ends| ends <= time)) {
            return;
        }
        let exit_mailbox = self.with(id, |thread| {
            (thread.ends, thread.exit_code) = (Some(time), exit_code);
            thread.exit_mailbox
        });
        let knows = self.memory.borrow_mut().release_all(id);
        let letter = |to, sent, text: &str| Letter { to, from: id, sent, text: text.into(), knows: knows.clone() };
        let mut mail = self.mail.borrow_mut();
        mail.take_back(id, time);
        for peer in mail.peers_of(id) {
            mail.send(letter(peer, time + TEARDOWN / 2, mail::HANG_UP));
        }
        if id != MAIN_THREAD {
            mail.send(letter(exit_mailbox, time + TEARDOWN, last_word));
        }
        drop(mail);
        for other in id + 1..self.count() as ThreadId {
            let (parent, name, requested) = self.with(other, |it| (it.parent, it.name, it.requested));
            if parent == Some(id) && (matches!(name, ThreadName::Worker(_)) || requested > time) {
                self.end(other, time, None, STOPPED);
            }
        }
    }
}

/// The main thread has come to its first poll that must wait for other threads.
pub fn park_main(
    agent: &Rc<Agent>,
    promises: &Rc<PromiseWatch>,
    library: &Object<'_>,
    until: Option<Nanos>,
) -> rquickjs::Result<()> {
    let link = agent.link.get().expect("only a thread with a link waits for others");
    link.before_poll(agent)?;
    link.threads.park(Runner::of_main(agent, promises, library), until);
    Ok(())
}

/// Gives the threads their turns until none has anything left to do. Child processes may outlive the main thread.
pub fn run_to_the_end(agent: &Agent) {
    let Some(link) = agent.link.get() else { return };
    link.threads.take_turns(agent);
    agent.world.catch_up_on_files();
}

/// The trace of the whole run, given that of its main thread.
pub fn merge(agent: &Agent, main: Trace) -> Trace {
    match agent.link.get().filter(|link| link.threads.count() > 1) {
        Some(link) => {
            let parts = link.threads.parts(Part::new(link, main));
            merge::merge(parts, link.threads.stop.take())
        }
        None => main,
    }
}

/// Runs a worker or a child process once more from its log, under the inspector that `choose` makes for its own trace.
pub fn inspect(
    agent: &Agent,
    main: Trace,
    thread: ThreadId,
    choose: impl FnOnce(&Trace) -> Rc<Inspector>,
) -> Option<Rc<Inspector>> {
    let link = agent.link.get()?;
    let parts = link.threads.parts(Part::new(link, main));
    let inspector = choose(&parts.get(thread as usize)?.1.as_ref()?.trace);
    Runner::replay(&link.threads, thread, None, Some(&inspector));
    Some(inspector)
}

/// Threads and their links refer to each other, so they are let go of by hand.
pub fn dissolve(agent: &Agent) {
    if let Some(link) = agent.link.get() {
        link.threads.all.take();
    }
}
