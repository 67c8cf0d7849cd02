//! What poll waits for, and the batch that it delivers.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use hexloop_trace::TurnReason;

use crate::{CallbackId, Nanos, pool::Pool};

/// A port handles this many messages in one turn, or as many as were queued if that is more.
const PORT_BATCH: usize = 1000;

#[derive(Clone, Copy, Debug, Hash)]
enum Ready {
    Event(CallbackId),
    /// A further callback of the event that is being served.
    SameEvent(CallbackId),
    /// The pool and all ports share one descriptor, and the pool is served first (libuv's `uv__async_io`).
    Wakeup,
    /// This many finished jobs are still to be called back.
    Jobs(usize),
    /// The next port is to be served.
    Ports,
    Port {
        port: u32,
        allowance: usize,
    },
}

/// The three parts of epoll's list, each number being a place within its part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Rank {
    /// A descriptor stays on the list after it is reported, until a poll finds that it is not ready.
    JustReported(usize),
    BecameReady,
    /// libuv tells epoll of a new interest only as the next poll begins.
    NewlyWatched(usize),
}

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Poller {
    /// I/O events, by the time at which they become ready.
    events: BTreeSet<(Nanos, CallbackId)>,
    /// Real requests, each with the time up to which it is known to be unanswered.
    unanswered: BTreeMap<CallbackId, Nanos>,
    ports: BTreeMap<u32, VecDeque<CallbackId>>,
    /// The open ports in the order of service. A pass moves them all to `unserved`, and puts each back before its
    /// turn, so a port that is made during a pass goes behind the one being served and waits for the next pass.
    port_order: Vec<u32>,
    unserved: VecDeque<u32>,
    /// When the shared descriptor became ready.
    woken: Option<Nanos>,
    batch: VecDeque<Ready>,
    /// The descriptor of each waiting event that belongs to a socket.
    sockets: BTreeMap<CallbackId, u32>,
    /// The descriptors whose place in the next batch does not depend on when they become ready.
    ranks: BTreeMap<u32, Rank>,
}

impl Poller {
    pub fn add_event(&mut self, id: CallbackId, ready: Nanos) {
        self.events.insert((ready, id));
    }

    /// An event never overtakes an earlier one of the same socket.
    pub fn add_socket_event(&mut self, id: CallbackId, descriptor: u32, ready: Nanos) {
        let mut later = self.events.range((ready, CallbackId::MAX)..).rev();
        let held_up_by = later.find(|(_, event)| self.sockets.get(event) == Some(&descriptor));
        let ready = held_up_by.map_or(ready, |&(time, _)| time);
        self.sockets.insert(id, descriptor);
        self.add_event(id, ready);
    }

    pub fn watch(&mut self, descriptor: u32) {
        let rank = Rank::NewlyWatched(self.ranks.len());
        self.ranks.entry(descriptor).or_insert(rank);
    }

    /// Puts a callback at the head of the batch that is being served.
    pub fn continue_with(&mut self, id: CallbackId) {
        self.batch.push_front(Ready::SameEvent(id));
    }

    pub fn add_unanswered(&mut self, id: CallbackId, until: Nanos) {
        self.unanswered.insert(id, until);
    }

    pub fn open_port(&mut self, port: u32) {
        self.port_order.push(port);
    }

    pub fn close_port(&mut self, port: u32) {
        self.port_order.retain(|&open| open != port);
    }

    pub fn add_message(&mut self, id: CallbackId, port: u32, now: Nanos) {
        self.ports.entry(port).or_default().push_back(id);
        self.wake(now);
    }

    pub fn wake(&mut self, time: Nanos) {
        self.woken = Some(self.woken.map_or(time, |earlier| earlier.min(time)));
    }

    pub fn cancel(&mut self, id: CallbackId) {
        self.unanswered.remove(&id);
        self.sockets.remove(&id);
        self.events.retain(|&(_, event)| event != id);
        self.batch.retain(|ready| !matches!(ready, Ready::Event(event) | Ready::SameEvent(event) if *event == id));
        self.ports.retain(|_, messages| {
            messages.retain(|&message| message != id);
            !messages.is_empty()
        });
    }

    /// How many I/O events and real answers are still to be served.
    pub fn events(&self) -> usize {
        let in_batch = self.batch.iter().filter(|ready| matches!(ready, Ready::Event(_))).count();
        self.events.len() + self.unanswered.len() + in_batch
    }

    pub fn has_messages(&self) -> bool {
        !self.ports.is_empty()
    }

    /// Whether the event that is being served has a further callback.
    pub fn is_serving_event(&self) -> bool {
        matches!(self.batch.front(), Some(Ready::SameEvent(_)))
    }

    pub fn is_serving_port(&self) -> bool {
        matches!(self.batch.front(), Some(Ready::Port { .. }))
    }

    pub fn next_ready(&self) -> Option<Nanos> {
        self.events.first().map(|&(ready, _)| ready).into_iter().chain(self.woken).min()
    }

    pub fn waits_beyond(&self, now: Nanos) -> bool {
        !self.unanswered.is_empty() || self.events.last().is_some_and(|&(ready, _)| ready > now)
    }

    /// The time beyond which a real answer may have come.
    pub fn known_until(&self) -> Option<Nanos> {
        self.unanswered.values().copied().min()
    }

    /// Takes what is ready, in the order in which it became so. What becomes ready later waits for the next batch.
    pub fn take_batch(&mut self, now: Nanos) {
        while let Some(&(ready, id)) = self.events.first().filter(|&&(ready, _)| ready <= now) {
            if self.woken.take_if(|woken| *woken < ready).is_some() {
                self.batch.push_back(Ready::Wakeup);
            }
            self.batch.push_back(Ready::Event(id));
            self.events.pop_first();
        }
        if self.woken.take().is_some() {
            self.batch.push_back(Ready::Wakeup);
        }
        if !self.sockets.is_empty() || !self.ranks.is_empty() {
            self.rank_sockets();
        }
    }

    /// Moves the batch's socket events to where epoll lists them.
    fn rank_sockets(&mut self) {
        let sockets = std::mem::take(&mut self.sockets);
        let ranks = std::mem::take(&mut self.ranks);
        let descriptor = |ready: &Ready| if let Ready::Event(id) = ready { sockets.get(id).copied() } else { None };
        let rank = |ready: &Ready| descriptor(ready).and_then(|found| ranks.get(&found).copied());
        self.batch.make_contiguous().sort_by_key(|ready| rank(ready).unwrap_or(Rank::BecameReady));
        self.ranks = self.batch.iter().filter_map(descriptor).zip((0..).map(Rank::JustReported)).collect();
        self.sockets = self.events.iter().filter_map(|&(_, late)| Some((late, *sockets.get(&late)?))).collect();
    }

    /// Moves on to the batch's ports, or its end. False if a callback comes before them.
    pub fn reach_ports(&mut self, pool: &Pool) -> bool {
        if let Some(front @ Ready::Wakeup) = self.batch.front_mut() {
            *front = Ready::Jobs(pool.finished.len());
            self.unserved.extend(self.port_order.drain(..));
        }
        !matches!(self.batch.front(), Some(Ready::Event(_) | Ready::SameEvent(_) | Ready::Jobs(1..)))
    }

    /// The batch's next callback, and why it is next.
    pub fn next_in_batch(&mut self, pool: &mut Pool, now: Nanos) -> Option<(CallbackId, TurnReason)> {
        loop {
            match self.batch.pop_front()? {
                Ready::Event(id) => return Some((id, TurnReason::IoReady)),
                Ready::SameEvent(id) => return Some((id, TurnReason::SameEvent)),
                Ready::Wakeup => {
                    self.unserved.extend(self.port_order.drain(..));
                    self.batch.push_front(Ready::Jobs(pool.finished.len()));
                }
                Ready::Jobs(0) => self.batch.push_front(Ready::Ports),
                Ready::Jobs(left) => {
                    self.batch.push_front(Ready::Jobs(left - 1));
                    if let Some(id) = pool.finished.pop_front() {
                        return Some((id, TurnReason::JobFinished));
                    }
                }
                Ready::Ports => self.begin_port_turn(),
                Ready::Port { port, allowance } => match self.take_message(port, allowance, now) {
                    Some(id) => {
                        self.batch.push_front(Ready::Port { port, allowance: allowance - 1 });
                        return Some((id, TurnReason::PortServed));
                    }
                    None => self.batch.push_front(Ready::Ports),
                },
            }
        }
    }

    fn begin_port_turn(&mut self) {
        let Some(port) = self.unserved.pop_front() else { return };
        self.port_order.push(port);
        let queued = self.ports.get(&port).map_or(0, VecDeque::len);
        self.batch.push_front(Ready::Port { port, allowance: queued.max(PORT_BATCH) });
    }

    /// After a throw, the port that was being served keeps its other messages for the next iteration.
    pub fn end_port_turn(&mut self, now: Nanos) {
        if let Some(turn @ Ready::Port { .. }) = self.batch.front_mut() {
            *turn = Ready::Ports;
            self.wake(now);
        }
    }

    /// None if the port's turn is over. If it has messages left, the next poll comes back to it.
    fn take_message(&mut self, port: u32, allowance: usize, now: Nanos) -> Option<CallbackId> {
        let messages = self.ports.get_mut(&port)?;
        if allowance == 0 {
            self.wake(now);
            return None;
        }
        let id = messages.pop_front();
        if messages.is_empty() {
            self.ports.remove(&port);
        }
        id
    }
}
