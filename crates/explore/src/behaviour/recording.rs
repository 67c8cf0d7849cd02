//! Cuts a journal into pieces, and adds those that are new to the behaviour.

use std::{iter::Peekable, ops::Range, slice};

use hexloop_core::{Action, CallbackId, Op, Reply};
use hexloop_runtime::{Entry, Journal, Mark, Use};

use super::{
    Behaviour, End, EndingId, Name, Piece, PieceId, Position, Resource, Scope, contention::Contention, is_job, work_of,
};

/// A run did something else than the behaviour predicted for it.
pub struct Contradiction;

/// One piece as a journal has it.
struct Cut {
    /// The entries of its operations.
    ops: Range<usize>,
    /// The entry at which the core answers it, if it does.
    answer: Option<usize>,
    /// The group that it joins instead, and how many promises of that were pending.
    joins: Option<(u32, u32)>,
    uses: Vec<(Resource, Use)>,
    is_marked_private: bool,
}

struct Recording<'a> {
    behaviour: &'a mut Behaviour,
    journal: &'a Journal,
    marks: Peekable<slice::Iter<'a, (usize, Mark)>>,
    next_entry: usize,
    position: Position,
    /// The run's own id for each id that `position` has given out.
    run_ids: Vec<CallbackId>,
    /// The callback that the next piece runs, if it runs one.
    callback: Option<Name>,
    /// The jobs whose work it does ahead of their callbacks.
    finished_jobs: Vec<Name>,
    /// The piece before it, if that was private.
    private_piece: Option<PieceId>,
    contention: Contention,
}

impl Behaviour {
    /// Gives the end that the run came to. Ids are given out in order, so an ending is new if its id is.
    pub fn record(&mut self, journal: &Journal) -> Result<EndingId, Contradiction> {
        self.note_busy_waits(journal);
        let mut recording = Recording {
            behaviour: self,
            journal,
            marks: journal.marks.iter().peekable(),
            next_entry: 0,
            position: Position::default(),
            run_ids: Vec::new(),
            callback: None,
            finished_jobs: Vec::new(),
            private_piece: None,
            contention: Contention::default(),
        };
        loop {
            if let Some(ending) = recording.take_piece()? {
                let contested = recording.contention.contested();
                self.contested.extend(contested);
                return Ok(ending);
            }
        }
    }

    /// Whether the entry is a further look at the clock by a loop that only waits for it.
    pub fn is_busy_waiting(&self, entry: &Entry) -> bool {
        let Entry::Applied { op: Op::ReadClock { again: true, .. }, origin: Some(origin), .. } = entry else {
            return false;
        };
        self.busy_waits.contains(&origin.stack)
    }

    fn note_busy_waits(&mut self, journal: &Journal) {
        let mut last_read = None;
        for entry in &journal.entries {
            match entry {
                Entry::Applied { op: Op::ReadClock { .. }, origin, .. } => last_read = origin.as_ref(),
                Entry::Applied { op: Op::Spin(_), .. } => {
                    let new = last_read.take().filter(|origin| !self.busy_waits.contains(&origin.stack));
                    self.busy_waits.extend(new.map(|origin| origin.stack.clone()));
                }
                _ => {}
            }
        }
    }
}

impl Recording<'_> {
    /// Gives the ending after the last piece.
    fn take_piece(&mut self) -> Result<Option<EndingId>, Contradiction> {
        let may_be_private = self.may_be_private();
        let cut = self.cut(may_be_private && self.callback.is_none() && !self.position.is_within_group());
        let id = match self.behaviour.find(self.position.cause, &self.position) {
            Some(known) => known,
            None => self.add_piece(&cut, may_be_private && self.is_private(&cut)),
        };
        let piece = &self.behaviour.pieces[id as usize];
        let ends_alike = match piece.end {
            End::Reply { .. } => cut.answer.is_some_and(|entry| cut.ops.contains(&entry)),
            End::Next => cut.answer == Some(cut.ops.end),
            End::Join { .. } => cut.joins.is_some(),
            End::Over(_) => cut.answer.is_none() && cut.joins.is_none(),
        };
        let scope_holds =
            if piece.scope == Scope::Shared { !self.position.is_within_group() } else { self.is_private(&cut) };
        let queued: Vec<_> = self.ops(&cut).filter_map(Op::queues).collect();
        let names: Vec<_> = piece.ops.iter().filter_map(|op| op.queues()).collect();
        if !ends_alike || !scope_holds || names.len() != queued.len() {
            return Err(Contradiction);
        }
        self.run_ids.extend(queued);
        self.contention.note(self.callback, piece);
        self.private_piece = (piece.scope != Scope::Shared).then_some(id);
        self.position.enter(id, piece);
        while self.position.next_op(piece).is_some() {}
        (self.callback, self.finished_jobs) = (None, Vec::new());
        match (piece.end, cut.answer) {
            (End::Over(ending), _) => return Ok(Some(ending)),
            (End::Join { group, size }, _) => self.position.join(group, size),
            (_, Some(entry)) => self.hear(&self.journal.entries[entry]),
            (_, None) => return Err(Contradiction),
        }
        Ok(None)
    }

    /// Only a callback can be private, and a drain or a join that follows nothing but private work.
    fn may_be_private(&self) -> bool {
        let drains_private_piece =
            self.private_piece.map(Position::cause_of_draining_only) == Some(self.position.cause);
        self.behaviour.reduces && (self.callback.is_some() || drains_private_piece || self.position.is_within_group())
    }

    fn cut(&mut self, may_join: bool) -> Cut {
        let start = self.next_entry;
        let mut cut = Cut { ops: start..start, answer: None, joins: None, uses: Vec::new(), is_marked_private: false };
        loop {
            while let Some(&(_, mark)) = self.marks.next_if(|(entry, _)| *entry <= self.next_entry) {
                match mark {
                    Mark::Used { resource, how } => cut.uses.push((resource, how)),
                    Mark::Private => cut.is_marked_private = true,
                    Mark::Joined { group, pending } if may_join && self.is_private(&cut) => {
                        cut.joins = Some((group, pending));
                        return cut;
                    }
                    Mark::Joined { .. } => cut.is_marked_private = false,
                }
            }
            let Some(entry) = self.journal.entries.get(self.next_entry) else { return cut };
            self.next_entry += 1;
            if matches!(entry, Entry::Applied { .. }) {
                cut.ops.end = self.next_entry;
            }
            if !matches!(entry, Entry::Applied { reply: Reply::Nothing, .. }) {
                cut.answer = Some(self.next_entry - 1);
                return cut;
            }
        }
    }

    fn ops(&self, cut: &Cut) -> impl Iterator<Item = Op> {
        self.journal.entries[cut.ops.clone()].iter().filter_map(|entry| match entry {
            Entry::Applied { op, .. } => Some(*op),
            Entry::Next(_) => None,
        })
    }

    fn is_private(&self, cut: &Cut) -> bool {
        let writes = &self.journal.writes;
        let next_write = writes.get(writes.partition_point(|&entry| entry < cut.ops.start));
        let prints =
            next_write.is_some_and(|&entry| entry <= cut.ops.end && (cut.answer.is_some() || entry < cut.ops.end));
        cut.is_marked_private && !prints && self.ops(cut).all(|op| matches!(op, Op::Spend(_)) || is_job(&op))
    }

    fn add_piece(&mut self, cut: &Cut, is_private: bool) -> PieceId {
        let end = match (cut.joins, cut.answer.map(|entry| &self.journal.entries[entry])) {
            (Some((group, pending)), _) => End::Join { group, size: pending + self.position.joins_of(group) },
            (_, Some(Entry::Next(_))) => End::Next,
            (_, Some(entry)) => End::Reply { in_busy_wait: self.behaviour.is_busy_waiting(entry) },
            (_, None) => End::Over(self.behaviour.endings),
        };
        let scope = match end {
            End::Join { .. } => Scope::Joining,
            End::Next if is_private => Scope::Private,
            _ => Scope::Shared,
        };
        let uses = self.uses(cut);
        let depended_on = uses.iter().filter(|(_, how)| *how != Use::Add);
        let needs = depended_on.map(|&(resource, _)| (resource, self.position.version(resource))).collect();
        let ops = self.named_ops(cut);

        let behaviour = &mut *self.behaviour;
        let id = behaviour.pieces.len() as PieceId;
        let variant = behaviour.index.insert(self.position.key(self.position.cause, scope), id);
        behaviour.endings += usize::from(matches!(end, End::Over(_)));
        behaviour.pieces.push(Piece { scope, ops, end, needs, uses, variant });
        id
    }

    /// Each resource once. One that is used in two ways counts as written.
    fn uses(&self, cut: &Cut) -> Vec<(Resource, Use)> {
        let own_work = self.callback.map(|job| (work_of(job), Use::Read));
        let work_of_others = self.finished_jobs.iter().map(|&job| (work_of(job), Use::Write));
        let mut uses: Vec<(Resource, Use)> = Vec::new();
        for (resource, how) in cut.uses.iter().copied().chain(own_work).chain(work_of_others) {
            match uses.binary_search_by_key(&resource, |known| known.0) {
                Ok(index) if uses[index].1 != how => uses[index].1 = Use::Write,
                Ok(_) => {}
                Err(index) => uses.insert(index, (resource, how)),
            }
        }
        uses
    }

    fn named_ops(&mut self, cut: &Cut) -> Vec<Op> {
        let queued: Vec<_> = self.ops(cut).filter_map(Op::queues).collect();
        let first_name = self.behaviour.last_name + 1;
        self.behaviour.last_name += queued.len() as Name;
        let name = |run_id| match queued.binary_search(&run_id) {
            Ok(index) => first_name + index as Name,
            Err(_) => self.position.name(self.own_id(run_id)),
        };
        self.ops(cut).map(|op| op.map_ids(&name)).collect()
    }

    fn own_id(&self, run_id: CallbackId) -> CallbackId {
        self.run_ids.binary_search(&run_id).map_or(0, |index| index as CallbackId + 1)
    }

    fn hear(&mut self, entry: &Entry) {
        match entry {
            Entry::Next(Action::Run(run_id)) => {
                let id = self.own_id(*run_id);
                self.callback = Some(self.position.name(id));
                self.position.hear_action(Action::Run(id));
            }
            Entry::Next(action) => self.position.hear_action(*action),
            Entry::Applied { reply: Reply::Jobs(jobs), .. } => {
                let ids: Vec<_> = jobs.iter().map(|&job| self.own_id(job)).collect();
                self.finished_jobs = ids.iter().map(|&id| self.position.name(id)).collect();
                self.position.hear_reply(&Reply::Jobs(ids));
            }
            Entry::Applied { reply, .. } => self.position.hear_reply(reply),
        }
    }
}
