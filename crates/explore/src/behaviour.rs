//! What the program does, as far as its runs have shown, in a form that also predicts runs which were never made.
//!
//! A journal is cut into pieces wherever the core tells the program something. A piece is kept with its cause and with
//! the state of all that it used, and it is what happens whenever those are the same again. Most pieces are shared: they
//! use the heap, so each depends on all the shared pieces before it. A private piece, such as a trip in the middle of a
//! `readFile`, uses only parts of the disk. So runs that differ only in the order of private pieces which use different
//! things need the engine once. This is the search's partial-order reduction.

mod contention;
mod position;
mod recording;

use std::collections::BTreeSet;

use hexloop_core::{CallbackId, Op, Place};
use hexloop_runtime::{OpenCall, Use};

use crate::digest::{Table, mix};
pub use position::Position;
pub use recording::Contradiction;

/// A callback, known by the piece that queues it. Its id depends on what ran before, and its name does not.
type Name = CallbackId;
/// A part of the disk, or a pool job's work.
type Resource = u32;
type PieceId = u32;
/// Counts the different ends that runs have come to.
pub type EndingId = usize;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    Shared,
    Private,
    /// Private, and ends by fulfilling a promise for a `Promise.all`. Who waits for that promise depends on the heap.
    Joining,
}

struct Piece {
    scope: Scope,
    /// With names for ids.
    ops: Vec<Op>,
    end: End,
    /// The version of each resource that it depends on.
    needs: Vec<(Resource, u64)>,
    uses: Vec<(Resource, Use)>,
    /// Another piece for the same cause and heap, which needs other versions.
    variant: Option<PieceId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    /// The last operation has a reply. It may be a further look at the clock by a loop that only waits for it.
    Reply {
        in_busy_wait: bool,
    },
    Next,
    /// `size` promises of the group were pending after the last shared piece.
    Join {
        group: u32,
        size: u32,
    },
    Over(EndingId),
}

/// What the program does next.
pub enum Step {
    /// Its reply must go to [`Position::hear_reply`].
    Apply {
        op: Op,
        in_busy_wait: bool,
    },
    /// It asks for the next action, which must go to [`Position::hear_action`].
    Next,
    Over(EndingId),
    /// No run has shown.
    Unknown,
}

/// Which orders of a waiting callback need not be tried.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Commutes {
    WithAll,
    /// With the other promises of this `Promise.all`.
    WithinGroup(u32),
    WithNothing,
}

pub struct Behaviour {
    /// Without it every piece counts as shared.
    reduces: bool,
    pieces: Vec<Piece>,
    /// The newest piece for each key that [`Position::key`] gives.
    index: Table,
    last_name: Name,
    endings: usize,
    /// The resources that a private piece has used while something else was free to use them in a conflicting way.
    contested: BTreeSet<Resource>,
    /// The call stacks from which busy waits read the clock.
    busy_waits: Vec<Vec<OpenCall>>,
}

impl Behaviour {
    pub fn new(reduces: bool) -> Self {
        Self {
            reduces,
            pieces: Vec::new(),
            index: Table::default(),
            last_name: 0,
            endings: 0,
            contested: BTreeSet::new(),
            busy_waits: Vec::new(),
        }
    }

    /// Moves `position` on by one step, unless that is unknown.
    pub fn step(&self, position: &mut Position) -> Step {
        loop {
            let Some(id) = position.piece.or_else(|| self.find(position.cause, position)) else { return Step::Unknown };
            let piece = &self.pieces[id as usize];
            if position.piece.is_none() {
                position.enter(id, piece);
            }
            if let Some(op) = position.next_op(piece) {
                let in_busy_wait = piece.end == End::Reply { in_busy_wait: true } && matches!(op, Op::ReadClock { .. });
                return Step::Apply { op, in_busy_wait };
            }
            match piece.end {
                End::Next => {
                    position.awaits_action = true;
                    return Step::Next;
                }
                End::Over(ending) => return Step::Over(ending),
                End::Join { group, size } => position.join(group, size),
                End::Reply { .. } => return Step::Unknown,
            }
        }
    }

    /// Judges a callback together with the drain after it. The answer holds until [`Self::contests`] grows.
    pub fn commutes(&self, callback: CallbackId, position: &Position) -> Commutes {
        let Some(id) = self.find(position.cause_of_running(callback), position) else { return Commutes::WithNothing };
        let run = &self.pieces[id as usize];
        let is_contested = run.uses.iter().any(|(resource, _)| self.contested.contains(resource));
        if run.scope == Scope::Shared || is_contested {
            return Commutes::WithNothing;
        }
        let drain = self.find(Position::cause_of_draining_only(id), position).map(|id| &self.pieces[id as usize]);
        match drain.map(|drain| (drain.scope, drain.end)) {
            Some((Scope::Private, _)) if run.queues_job() => Commutes::WithAll,
            Some((_, End::Join { group, .. })) => Commutes::WithinGroup(group),
            _ => Commutes::WithNothing,
        }
    }

    /// How many resources are known to be raced for.
    pub fn contests(&self) -> usize {
        self.contested.len()
    }

    fn find(&self, cause: u64, position: &Position) -> Option<PieceId> {
        [Scope::Shared, Scope::Private, Scope::Joining].into_iter().find_map(|scope| {
            let mut candidate = self.index.get(&position.key(cause, scope)).copied();
            while let Some(id) = candidate {
                let piece = &self.pieces[id as usize];
                if piece.needs.iter().all(|&(resource, version)| position.version(resource) == version) {
                    break;
                }
                candidate = piece.variant;
            }
            candidate
        })
    }
}

impl Piece {
    fn queues_job(&self) -> bool {
        self.ops.iter().any(is_job)
    }
}

fn is_job(op: &Op) -> bool {
    matches!(op, Op::Enqueue { place: Place::Pool { .. }, .. })
}

/// A synchronous call does the work of the jobs that have finished, and their callbacks then find it done.
fn work_of(job: Name) -> Resource {
    mix(0, job.into()) as Resource
}
