//! Recognises a run in which timing decides one thing only: which of a worker's letters share a poll of the main thread.
//!
//! That holds if there is one worker, nothing but its letters passes between the two, and neither waits for the clock or
//! for I/O. The worker then sends the same letters under any timing, and the main thread sleeps whenever it has none.
//!
//! Node also takes letters that arrive while poll is serving the ports, and may learn of a worker's end in the check
//! phase. Either comes to the same as some sharing of polls, provided that only `online` travels on Node's own port, and
//! that the main thread has no immediates and no other ports. So those are conditions too.

use std::collections::BTreeSet;

use hexloop_core::{Nanos, Op, Place};
use hexloop_trace::{MAIN_THREAD, Note, SiteId, ThreadId, ThreadName, Trace};

use super::{Letter, Link, Mailbox, Threads, mail::HANG_UP};
use crate::{Entry, Journal, agent::Agent};

const WORKER: ThreadId = 1;
/// The ports that the parent of one worker has: for its end, for Node's own letters and for its messages.
const PORTS_OF_A_PARENT: usize = 3;
/// How the letters begin that start a worker and ask for its output. They change nothing in one that prints nothing.
const ROUTINE_LETTERS: [&str; 2] = [r#"["script","#, r#"["more","#];
/// A run with more letters is not followed, so that it keeps few notes.
const MOST_LETTERS: usize = 32;

/// What the worker of such a run has sent, from `online` to its end, and how the main thread has taken it.
#[derive(Clone, Debug, Default)]
pub struct OneWay {
    pub letters: Vec<Sending>,
    /// The polls that took letters.
    pub polls: Vec<Hearing>,
}

#[derive(Clone, Debug)]
pub struct Sending {
    /// Its mailbox and its text.
    pub content: (u32, String),
    pub sent: Nanos,
    /// Which of the worker's choices of a `ThreadDelay` comes just before it.
    pub delay_point: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Hearing {
    pub began: Nanos,
    /// Which of the main thread's choices of a `ThreadDelay` holds it up as it wakes, if it sleeps.
    pub delay_point: u32,
    /// How many letters it and the earlier polls have taken.
    pub heard: usize,
}

/// What is kept of a run for as long as it may be such a run.
#[derive(Default)]
pub struct Notes {
    so_far: OneWay,
    /// How many choices of a `ThreadDelay` each of the two threads has had.
    delays: [u32; 2],
    /// The delay point of each letter that the worker has sent itself. Those of its end follow its last one.
    delay_points: Vec<u32>,
    /// The main thread's poll, until it takes a letter.
    poll: Option<Hearing>,
    has_heard_end: bool,
    /// Where the worker has read the clock.
    clock_sites: BTreeSet<Option<SiteId>>,
}

impl Threads {
    /// `note` says whether the run may still be one-way.
    fn note_one_way(&self, note: impl FnOnce(&mut Notes) -> bool) {
        self.one_way.borrow_mut().take_if(|notes| !note(notes));
    }

    /// Something other than the worker's letters passes between threads, or a letter is taken outside poll.
    pub(super) fn rule_out_one_way(&self) {
        self.one_way.take();
    }

    pub(super) fn note_delay_point(&self, thread: ThreadId) {
        self.note_one_way(|notes| notes.delays.get_mut(thread as usize).map(|count| *count += 1).is_some());
    }

    pub(super) fn note_sending(&self, from: ThreadId, text: &str, api: &str) {
        self.note_one_way(|notes| {
            if from == MAIN_THREAD {
                return text == HANG_UP || api == "Worker" && ROUTINE_LETTERS.iter().any(|it| text.starts_with(it));
            }
            notes.delay_points.push(notes.delays[WORKER as usize].saturating_sub(1));
            notes.delay_points.len() <= MOST_LETTERS
        });
    }

    /// A poll of the main thread is about to be answered. One with work of its own does not wait for the worker.
    pub(super) fn note_poll(&self, began: Nanos, has_work: bool) {
        self.note_one_way(|notes| {
            notes.poll.get_or_insert(Hearing { began, delay_point: notes.delays[MAIN_THREAD as usize], heard: 0 });
            !has_work || notes.has_heard_end
        });
    }

    /// That poll takes these letters.
    pub(super) fn note_hearing(&self, letters: &[Letter]) {
        let exit_mailbox = self.all.borrow().get(WORKER as usize).map(|worker| worker.exit_mailbox);
        self.note_one_way(|notes| {
            let before = notes.so_far.letters.len();
            let is_one_way = letters.iter().all(|letter| notes.hear(letter, exit_mailbox));
            let heard = notes.so_far.letters.len();
            let poll = notes.poll.take().filter(|_| heard > before);
            notes.so_far.polls.extend(poll.map(|poll| Hearing { heard, ..poll }));
            is_one_way
        });
    }
}

impl Notes {
    fn hear(&mut self, letter: &Letter, exit_mailbox: Option<Mailbox>) -> bool {
        let letters = &mut self.so_far.letters;
        // The parent takes no notice when Node's own port closes.
        if letters.first().is_some_and(|online| online.content.0 == letter.to) {
            return &*letter.text == HANG_UP;
        }
        let last_point = self.delays[WORKER as usize].saturating_sub(1);
        let delay_point = self.delay_points.get(letters.len()).copied().unwrap_or(last_point);
        letters.push(Sending { content: (letter.to, letter.text.to_string()), sent: letter.sent, delay_point });
        self.has_heard_end |= Some(letter.to) == exit_mailbox;
        letter.from == WORKER
    }
}

impl Link {
    /// A thread asks something of its loop. The journal has this for the main thread.
    pub fn note_op(&self, agent: &Agent, op: Op) {
        if self.id == MAIN_THREAD {
            return;
        }
        self.threads.note_one_way(|notes| match op {
            Op::ReadClock { .. } => {
                notes.clock_sites.insert(agent.site());
                true
            }
            Op::Enqueue { place: Place::Check, .. } => true,
            _ => is_timeless(op),
        });
    }
}

/// Whether what comes of an operation is the same at any time, and however often poll wakes for nothing.
fn is_timeless(op: Op) -> bool {
    matches!(
        op,
        Op::Spend(_)
            | Op::Spin(_)
            | Op::FirstUse(_)
            | Op::FirstUseOrSlower { .. }
            | Op::FirstWrite(_)
            | Op::EngineTasks(_)
            | Op::Enqueue { place: Place::Port(_) | Place::Close, .. }
            | Op::Cancel(_)
            | Op::Hold
            | Op::Release
            | Op::OpenPort(_)
            | Op::ClosePort(_)
            | Op::SetPoolSize(_)
            | Op::FinishedJobs
            | Op::SkipDrain
            | Op::ThreadsReached(_)
            | Op::WokenAt(_)
            | Op::Choose { .. }
    )
}

/// None unless the run, which is over, was one-way and has kept a journal.
pub fn one_way(agent: &Agent, trace: &Trace, journal: &Journal) -> Option<OneWay> {
    let threads = &agent.link.get()?.threads;
    let Notes { so_far, has_heard_end, mut clock_sites, .. } = threads.one_way.take()?;
    let has_one_worker = matches!(&trace.threads.all[..], [_, worker] if worker.name == ThreadName::Worker(1));
    let only_main_writes = trace.threads.authors.iter().all(|author| author.thread == MAIN_THREAD);
    let mut ports = 0;
    for entry in &journal.entries {
        match entry {
            Entry::Applied { op: Op::ReadClock { .. }, origin, .. } => {
                clock_sites.insert(origin.as_ref().and_then(|origin| origin.site));
            }
            Entry::Applied { op: Op::OpenPort(_), .. } => ports += 1,
            Entry::Applied { op, .. } if !is_timeless(*op) => return None,
            _ => {}
        }
    }
    let holds = has_one_worker && has_heard_end && only_main_writes && ports == PORTS_OF_A_PARENT;
    (holds && only_waits(agent, trace, &clock_sites)).then_some(so_far)
}

/// Whether the readings of the clock at these sites decide nothing but how long a busy wait takes.
fn only_waits(agent: &Agent, trace: &Trace, clock_sites: &BTreeSet<Option<SiteId>>) -> bool {
    if clock_sites.is_empty() {
        return true;
    }
    // A package has no sites, so its readings would pass for those of its caller.
    if trace.notes.iter().any(|note| matches!(note, Note::Package { .. })) {
        return false;
    }
    let waits = hexloop_instrument::plain_waits(agent.world.program.files.first().map_or("", |entry| &entry.text));
    clock_sites.iter().all(|site| {
        site.and_then(|site| trace.sites.get(site as usize)).is_some_and(|site| {
            let holds_site = |wait: &hexloop_trace::Span| wait.start <= site.span.start && site.span.end <= wait.end;
            trace.is_entry_file(site.file) && waits.iter().any(holds_site)
        })
    })
}
