//! How far the program has got on one way through its [behaviour](super::Behaviour).

use std::{
    collections::BTreeMap,
    hash::{Hash, Hasher},
    mem,
};

use hexloop_core::{Action, CallbackId, Op, Reply};
use hexloop_runtime::Use;

use super::{Name, Piece, PieceId, Resource, Scope};
use crate::digest::{digest, mix};

/// The kinds of cause that a piece can have, apart from the start of the run.
#[derive(Clone, Copy)]
enum Cause {
    Callback = 1,
    Drain,
    OtherAction,
    Reply,
    /// A `Promise.all` has got a value and still waits for more. What follows is always the same.
    PartOfGroup,
    WholeGroup,
}

impl Cause {
    fn with(self, detail: u64) -> u64 {
        mix(self as u64, detail)
    }
}

/// It gives out ids of its own, from 1, in the order in which callbacks are queued.
#[derive(Clone, Default)]
pub struct Position {
    /// None until the piece for `cause` has been found.
    pub(super) piece: Option<PieceId>,
    pub(super) cause: u64,
    ops_done: usize,
    /// Whether the piece is over and the core is to give an action. It then no longer matters which piece that was.
    pub(super) awaits_action: bool,
    /// Stands for the last shared piece, and so for all before it.
    heap: u64,
    /// Stands for the set of joining pieces since then.
    joined: u64,
    /// How many of those each group has had.
    joins: BTreeMap<u32, u32>,
    /// The resources that have been changed, sorted.
    versions: Vec<(Resource, u64)>,
    /// Stands for the pieces that may have left ticks or microtasks for the next drain.
    undrained: u64,
    is_draining: bool,
    last_id: CallbackId,
    /// The waiting callbacks, both ways.
    names: BTreeMap<CallbackId, Name>,
    ids: BTreeMap<Name, CallbackId>,
}

impl Position {
    pub fn hear_reply(&mut self, reply: &Reply) {
        let told = match reply {
            Reply::Nothing => return,
            Reply::Jobs(jobs) => jobs.iter().fold(0, |told, &job| mix(told, self.name(job).into())),
            other => digest(other).0,
        };
        self.expect(Cause::Reply.with(told));
    }

    pub fn hear_action(&mut self, action: Action) {
        let cause = match action {
            Action::Run(id) => self.cause_of_running(id),
            Action::Drain => Cause::Drain.with(mem::take(&mut self.undrained)),
            other => Cause::OtherAction.with(digest(&other).0),
        };
        if let Action::Run(id) = action {
            self.forget(id);
        }
        self.is_draining = action == Action::Drain;
        self.expect(cause);
    }

    /// What tells apart two positions of equal hash when their loops are compared by id.
    pub fn waiting_by_id(&self) -> impl Hash {
        &self.names
    }

    /// Roughly what it costs to copy.
    pub fn size(&self) -> usize {
        self.names.len() + self.versions.len()
    }

    pub(super) fn cause_of_running(&self, id: CallbackId) -> u64 {
        Cause::Callback.with(self.name(id).into())
    }

    /// The cause of a drain that follows this piece and no other.
    pub(super) fn cause_of_draining_only(piece: PieceId) -> u64 {
        Cause::Drain.with(mix(0, piece.into()))
    }

    pub(super) fn is_within_group(&self) -> bool {
        self.cause == Cause::PartOfGroup.with(0)
    }

    pub(super) fn key(&self, cause: u64, scope: Scope) -> u64 {
        match scope {
            Scope::Shared => mix(mix(cause, self.heap), self.joined),
            Scope::Joining => mix(cause, self.heap),
            Scope::Private => cause,
        }
    }

    pub(super) fn version(&self, resource: Resource) -> u64 {
        self.versions.binary_search_by_key(&resource, |known| known.0).map_or(0, |index| self.versions[index].1)
    }

    pub(super) fn joins_of(&self, group: u32) -> u32 {
        self.joins.get(&group).copied().unwrap_or(0)
    }

    /// 0 for a callback that is not waiting.
    pub(super) fn name(&self, id: CallbackId) -> Name {
        self.names.get(&id).copied().unwrap_or(0)
    }

    pub(super) fn enter(&mut self, id: PieceId, piece: &Piece) {
        let stamp = mix(1, id.into());
        (self.piece, self.ops_done) = (Some(id), 0);
        match piece.scope {
            Scope::Shared => (self.heap, self.joined, self.joins) = (stamp, 0, BTreeMap::new()),
            Scope::Joining => self.joined = self.joined.wrapping_add(stamp),
            Scope::Private => {}
        }
        for &(resource, how) in &piece.uses {
            match how {
                Use::Read => {}
                Use::Add => self.set_version(resource, self.version(resource).wrapping_add(stamp)),
                Use::Write => self.set_version(resource, stamp),
            }
        }
        if !self.is_draining || piece.ops.contains(&Op::Threw) {
            self.undrained = mix(self.undrained, id.into());
        }
    }

    pub(super) fn next_op(&mut self, piece: &Piece) -> Option<Op> {
        let named = *piece.ops.get(self.ops_done)?;
        self.ops_done += 1;
        if let Some(name) = named.queues() {
            self.last_id += 1;
            self.names.insert(self.last_id, name);
            self.ids.insert(name, self.last_id);
        }
        let op = named.map_ids(&|name| self.ids.get(&name).copied().unwrap_or(0));
        if let Some(id) = op.withdraws() {
            self.forget(id);
        }
        Some(op)
    }

    pub(super) fn join(&mut self, group: u32, size: u32) {
        let joins = self.joins_of(group) + 1;
        self.joins.insert(group, joins);
        self.expect(if joins < size { Cause::PartOfGroup.with(0) } else { Cause::WholeGroup.with(group.into()) });
    }

    fn expect(&mut self, cause: u64) {
        (self.piece, self.cause, self.awaits_action) = (None, cause, false);
    }

    fn forget(&mut self, id: CallbackId) {
        if let Some(name) = self.names.remove(&id) {
            self.ids.remove(&name);
        }
    }

    fn set_version(&mut self, resource: Resource, version: u64) {
        match self.versions.binary_search_by_key(&resource, |known| known.0) {
            Ok(index) => self.versions[index].1 = version,
            Err(index) => self.versions.insert(index, (resource, version)),
        }
    }
}

/// Positions from which the program goes on alike hash alike, in whatever order they were reached.
impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self.piece {
            Some(_) if self.awaits_action => {}
            Some(piece) => (piece, self.ops_done).hash(state),
            None => self.cause.hash(state),
        }
        (self.heap, self.joined, self.undrained, &self.versions).hash(state);
        self.ids.keys().for_each(|name| name.hash(state));
    }
}
