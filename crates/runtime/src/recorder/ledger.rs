//! Notes every promise of a recorded run, Node's own too, with what is learnt of it as the run goes.
//! [`promise_tables`](super::promise_tables) picks out those of the program at the end.
//!
//! The engine announces a fulfilment, and a rejection that nothing waits for. Any other rejection is learnt when the
//! first job that tells of it runs, and is dated by when that job was queued.

use std::collections::HashMap;

use hexloop_trace::{CallId, Maker, Settlement, SiteId, Span, StepId, TaskId};

use super::Recorder;

/// An index into [`Ledger::entries`].
pub(super) type EntryId = u32;

/// The default values of an async function's parameters may make promises between its own and its first statement.
const MOST_PROMISES_BEFORE_ENTRY: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// The program's own code made it.
    Own(Maker),
    /// Node or the language made it. It is shown if the program waits for it.
    Foreign,
    /// The engine put a plain value in it.
    Wrapper,
    /// The subscription of this follower.
    Follows(EntryId),
    /// The subscription of this combinator to one item.
    Counts(EntryId),
    /// The wait of this `finally` for what its callback returned.
    Finishes(EntryId),
}

/// Its steps are the latest ones before what they date.
pub(super) struct Entry {
    pub purpose: Purpose,
    /// The promise whose `then` made it.
    pub parent: Option<EntryId>,
    pub site: Option<SiteId>,
    pub span: Option<Span>,
    pub made: StepId,
    pub settled: Option<Settlement>,
    /// The job in which it heard from its parent, and whether that had a function to call.
    pub reaction: Option<(TaskId, bool)>,
    /// The program's function that this job called.
    pub callback: Option<CallId>,
    depth: usize,
    has_known_subscriber: bool,
}

pub(super) struct Await {
    pub call: CallId,
    pub promise: Option<EntryId>,
    pub site: SiteId,
    pub suspended: StepId,
    pub resumed: Option<StepId>,
    pub task: Option<TaskId>,
}

/// A promise was resolved with a thenable.
pub(super) struct Follow {
    pub follower: EntryId,
    pub promise: Option<EntryId>,
    pub task: TaskId,
    pub subscription: Option<EntryId>,
}

/// A job of a promise, with promises given by their identities in the engine.
pub enum Job {
    Reaction { derived: Option<usize>, has_handler: bool, rejection: Option<String> },
    Thenable { follower: usize, promise: Option<usize> },
}

#[derive(Default)]
struct RunningJob {
    task: Option<TaskId>,
    derived: Option<EntryId>,
    /// An index into [`Ledger::follows`].
    follow: Option<usize>,
    /// What it tells of, until the promise that was rejected is found.
    rejection: Option<Settlement>,
}

/// A call of `Promise.all` or its kin that is in progress.
struct Combining {
    depth: usize,
    result: Option<EntryId>,
}

#[derive(Default)]
pub(super) struct Ledger {
    pub entries: Vec<Entry>,
    pub awaits: Vec<Await>,
    pub follows: Vec<Follow>,
    pub last_statements: HashMap<CallId, SiteId>,
    by_identity: HashMap<usize, EntryId>,
    /// For each paused call, an index into `awaits`.
    open_awaits: HashMap<CallId, usize>,
    /// What the program's code is about to call.
    announced: Option<(Maker, Span)>,
    combining: Vec<Combining>,
    job: RunningJob,
}

impl Ledger {
    pub fn entry(&self, id: EntryId) -> &Entry {
        &self.entries[id as usize]
    }

    /// Gives the promise of an async call.
    pub fn call_begins(&mut self, call: CallId, is_async: bool, site: Option<SiteId>, depth: usize) -> Option<EntryId> {
        self.announced = None;
        if let Some(derived) = self.job.derived {
            self.entries[derived as usize].callback.get_or_insert(call);
        }
        if !is_async {
            return None;
        }
        let mut newest = self.entries.iter_mut().enumerate().rev().take(MOST_PROMISES_BEFORE_ENTRY);
        let (id, entry) = newest.find(|(_, entry)| {
            matches!(entry.purpose, Purpose::Foreign | Purpose::Wrapper)
                && entry.parent.is_none()
                && entry.settled.is_none()
                && entry.depth == depth
        })?;
        entry.purpose = Purpose::Own(Maker::Call(call));
        entry.site = site;
        Some(id as EntryId)
    }

    fn find(&self, identity: Option<usize>) -> Option<EntryId> {
        self.by_identity.get(&identity?).copied()
    }

    fn subscribe_to(&mut self, identity: Option<usize>) -> Option<EntryId> {
        self.find(identity).inspect(|&id| self.entries[id as usize].has_known_subscriber = true)
    }

    /// For a promise that the program's code did not announce.
    fn purpose_of_new(&mut self, id: EntryId, has_parent: bool, depth: usize) -> Purpose {
        if let Some(&Combining { result: Some(result), .. }) = self.combining.last().filter(|it| it.depth == depth) {
            return if has_parent { Purpose::Counts(result) } else { Purpose::Wrapper };
        }
        if depth > 0 {
            return Purpose::Foreign;
        }
        if let Some(follow) = self.job.follow.map(|follow| &mut self.follows[follow])
            && has_parent
            && follow.promise.is_some()
            && follow.subscription.is_none()
        {
            follow.subscription = Some(id);
            return Purpose::Follows(follow.follower);
        }
        match self.job.derived.filter(|&derived| self.entry(derived).purpose == Purpose::Own(Maker::Finally)) {
            Some(finally) if has_parent => Purpose::Finishes(finally),
            Some(_) => Purpose::Wrapper,
            None => Purpose::Foreign,
        }
    }

    fn claim_rejection(&mut self, promise: EntryId) {
        if let Some(rejection) = self.job.rejection.take() {
            self.entries[promise as usize].settled.get_or_insert(rejection);
        }
    }
}

impl Recorder {
    /// The program's code at `span` is about to make a promise.
    pub fn announce_promise(&mut self, maker: Maker, span: Span) {
        self.ledger.announced = Some((maker, span));
    }

    /// Gives its serial number. `depth` is that of the call stack.
    pub fn add_promise(&mut self, identity: usize, parent: Option<usize>, site: Option<SiteId>, depth: usize) -> u32 {
        let made = self.latest_step();
        let ledger = &mut self.ledger;
        let id = ledger.entries.len() as EntryId;
        let subscribes = |maker| matches!(maker, Maker::Then | Maker::Catch | Maker::Finally);
        let announced = ledger.announced.take().filter(|&(maker, _)| subscribes(maker) == parent.is_some());
        let purpose = match announced {
            Some((maker, _)) => Purpose::Own(maker),
            None => ledger.purpose_of_new(id, parent.is_some(), depth),
        };
        if let Some(combining) = ledger.combining.last_mut() {
            combining.result.get_or_insert(id);
        }
        let parent = ledger.subscribe_to(parent);
        ledger.by_identity.insert(identity, id);
        ledger.entries.push(Entry {
            purpose,
            parent,
            site,
            span: announced.map(|(_, span)| span),
            made,
            settled: None,
            reaction: None,
            callback: None,
            depth,
            has_known_subscriber: false,
        });
        id
    }

    /// `preview` is asked only for a promise that may be shown.
    pub fn settle_promise(&mut self, identity: usize, rejected: bool, preview: impl FnOnce() -> String) {
        let step = self.latest_step();
        let Some(id) = self.ledger.find(Some(identity)) else { return };
        let entry = &mut self.ledger.entries[id as usize];
        let may_be_shown = matches!(entry.purpose, Purpose::Own(_) | Purpose::Foreign);
        entry.settled = Some(Settlement { step, rejected, value: may_be_shown.then(preview).unwrap_or_default() });
    }

    pub fn begin_combining(&mut self, depth: usize) {
        self.ledger.combining.push(Combining { depth, result: None });
    }

    pub fn end_combining(&mut self) {
        self.ledger.combining.pop();
    }

    /// The next step suspends the call.
    pub fn begin_await(&mut self, call: CallId, site: SiteId, promise: Option<usize>) {
        let suspended = self.next_step();
        let ledger = &mut self.ledger;
        let promise = ledger.subscribe_to(promise);
        ledger.announced = None;
        ledger.open_awaits.insert(call, ledger.awaits.len());
        ledger.awaits.push(Await { call, promise, site, suspended, resumed: None, task: None });
    }

    /// The next step resumes the call, if steps are still recorded.
    pub fn end_await(&mut self, call: CallId) {
        let resumed = self.active.then(|| self.next_step());
        let ledger = &mut self.ledger;
        let Some(open) = ledger.open_awaits.remove(&call).map(|open| &mut ledger.awaits[open]) else { return };
        open.resumed = resumed;
        open.task = ledger.job.task;
        if let Some(promise) = open.promise {
            ledger.claim_rejection(promise);
        }
    }

    /// Says what the microtask that has just been claimed is about to do. `job` is asked only if it has a task.
    pub fn begin_job(&mut self, job: impl FnOnce() -> Option<Job>) {
        let ledger = &mut self.ledger;
        ledger.job = RunningJob { task: self.naming, ..RunningJob::default() };
        ledger.announced = None;
        let Some(task) = self.naming else { return };
        match job() {
            Some(Job::Reaction { derived, has_handler, rejection }) => {
                let step = self.recording.tasks[task as usize].queued;
                ledger.job.rejection = rejection.map(|value| Settlement { step, rejected: true, value });
                ledger.job.derived = ledger.find(derived);
                let Some(derived) = ledger.job.derived.map(|id| &mut ledger.entries[id as usize]) else { return };
                derived.reaction = Some((task, has_handler));
                if let Some(parent) = derived.parent {
                    ledger.claim_rejection(parent);
                }
            }
            Some(Job::Thenable { follower, promise }) => {
                let Some(follower) = ledger.find(Some(follower)) else { return };
                ledger.job.follow = Some(ledger.follows.len());
                ledger.follows.push(Follow { follower, promise: ledger.find(promise), task, subscription: None });
            }
            None => {}
        }
    }

    /// `rejected` lists promises that have been rejected. It is asked only if the job told of a rejection to a
    /// subscriber that no hook sees, such as an `await` in Node's own code.
    pub fn end_job(&mut self, rejected: impl FnOnce() -> Vec<usize>) {
        let ledger = &mut self.ledger;
        if ledger.job.rejection.is_some() {
            let known = rejected().into_iter().filter_map(|identity| ledger.find(Some(identity)));
            let unexplained =
                |&id: &EntryId| ledger.entry(id).settled.is_none() && !ledger.entry(id).has_known_subscriber;
            if let Some(oldest) = known.filter(unexplained).min() {
                ledger.claim_rejection(oldest);
            }
        }
        ledger.job = RunningJob::default();
    }

    fn latest_step(&self) -> StepId {
        self.next_step().saturating_sub(1)
    }
}
