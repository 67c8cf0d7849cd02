//! What threads send each other. The library gives the text its meaning.

use std::{collections::BTreeMap, rc::Rc};

use hexloop_core::Nanos;
use hexloop_trace::ThreadId;

use super::memory::Knowledge;

/// The address of one end of a port, a pipe or a wait. It stays the same when a port moves to another thread.
pub type Mailbox = u32;

/// The text that says that the other end has closed.
pub const HANG_UP: &str = "";

#[derive(Clone)]
pub struct Letter {
    pub to: Mailbox,
    pub from: ThreadId,
    pub sent: Nanos,
    pub text: Rc<str>,
    /// The writes to shared memory that come before it.
    pub knows: Knowledge,
}

#[derive(Clone, Copy, Default)]
struct Address {
    /// None while its port is on the way to another thread, and once it has closed.
    owner: Option<ThreadId>,
    /// Where to hang up if its owner ends.
    peer: Option<Mailbox>,
}

#[derive(Default)]
pub struct Mail {
    addresses: Vec<Address>,
    /// Only mailboxes that hold something are here. Letters go by their times, and then by their numbers.
    queues: BTreeMap<Mailbox, BTreeMap<(Nanos, u64), Letter>>,
    letters_sent: u64,
}

impl Mail {
    /// Opens two mailboxes that are each other's peers, and gives the first.
    pub fn open_pair(&mut self, owner: ThreadId) -> Mailbox {
        let first = self.addresses.len() as Mailbox;
        self.addresses.extend([first + 1, first].map(|peer| Address { owner: Some(owner), peer: Some(peer) }));
        first
    }

    pub fn set_owner(&mut self, mailbox: Mailbox, owner: Option<ThreadId>) {
        self.addresses[mailbox as usize].owner = owner;
    }

    pub fn close(&mut self, mailbox: Mailbox) {
        self.addresses[mailbox as usize] = Address::default();
        self.queues.remove(&mailbox);
    }

    pub fn peers_of(&self, thread: ThreadId) -> Vec<Mailbox> {
        self.addresses.iter().filter(|address| address.owner == Some(thread)).filter_map(|it| it.peer).collect()
    }

    pub fn send(&mut self, letter: Letter) {
        self.letters_sent += 1;
        self.queues.entry(letter.to).or_default().insert((letter.sent, self.letters_sent), letter);
    }

    /// Withdraws what a thread has sent after a time.
    pub fn take_back(&mut self, thread: ThreadId, time: Nanos) {
        self.queues.retain(|_, queue| {
            queue.retain(|_, letter| letter.from != thread || letter.sent <= time);
            !queue.is_empty()
        });
    }

    /// For each mailbox that holds something: its owner, itself, and the time of its first letter.
    pub fn first_letters(&self) -> impl Iterator<Item = (ThreadId, Mailbox, Nanos)> {
        self.queues.iter().filter_map(|(&mailbox, queue)| {
            Some((self.addresses[mailbox as usize].owner?, mailbox, queue.first_key_value()?.0.0))
        })
    }

    /// Takes what was sent to a thread up to a time, from one mailbox or from all of them, in the order of sending.
    pub fn take(&mut self, thread: ThreadId, only: Option<Mailbox>, time: Nanos) -> Vec<Letter> {
        let mut taken = BTreeMap::new();
        self.queues.retain(|&mailbox, queue| {
            if self.addresses[mailbox as usize].owner == Some(thread) && only.is_none_or(|only| only == mailbox) {
                while let Some(first) = queue.first_entry().filter(|first| first.key().0 <= time) {
                    taken.extend([first.remove_entry()]);
                }
            }
            !queue.is_empty()
        });
        taken.into_values().collect()
    }
}
