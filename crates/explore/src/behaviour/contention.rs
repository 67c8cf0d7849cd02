//! Finds the resources that one run's operations raced for.
//!
//! Time is counted in shared pieces here. The trips of a file operation may come at any moment from the shared piece
//! that starts it to the one that learns its result. So two operations race if those spans overlap.

use std::collections::BTreeMap;

use hexloop_runtime::Use;

use super::{Name, Piece, Resource, Scope, is_job};

#[derive(Clone, Copy)]
struct Span {
    start: u32,
    end: u32,
}

#[derive(Default)]
pub struct Contention {
    shared_pieces: u32,
    /// One for each shared piece, and one for each chain of trips.
    spans: Vec<Span>,
    /// The span of each waiting job.
    jobs: BTreeMap<Name, u32>,
    /// Each with the span in which it was made.
    uses: Vec<(Resource, u32, Use)>,
}

impl Contention {
    pub fn note(&mut self, callback: Option<Name>, piece: &Piece) {
        let chain = callback.and_then(|job| self.jobs.remove(&job));
        let is_shared = piece.scope == Scope::Shared;
        if let Some(chain) = chain.filter(|_| is_shared || !piece.queues_job()) {
            self.spans[chain as usize].end = self.shared_pieces + 1;
        }
        self.shared_pieces += u32::from(is_shared);
        let Some(span) = (if is_shared { Some(self.begin_span(self.shared_pieces)) } else { chain }) else { return };
        self.uses.extend(piece.uses.iter().map(|&(resource, how)| (resource, span, how)));
        for job in piece.ops.iter().filter(|op| is_job(op)).filter_map(|op| op.queues()) {
            let chain = if is_shared { self.begin_span(u32::MAX) } else { span };
            self.jobs.insert(job, chain);
        }
    }

    /// It may name a resource several times.
    pub fn contested(mut self) -> Vec<Resource> {
        // Spans are numbered in the order of their starts.
        self.uses.sort_unstable();
        let mut contested = Vec::new();
        for of_resource in self.uses.chunk_by(|a, b| a.0 == b.0) {
            // For each way of using it, the latest end of a span that did so.
            let mut used_until = [0; 3];
            for of_span in of_resource.chunk_by(|a, b| a.1 == b.1) {
                let (resource, span, first) = of_span[0];
                let how = if of_span.iter().all(|other| other.2 == first) { first } else { Use::Write };
                let Span { start, end } = self.spans[span as usize];
                let conflicts = |other: Use| (other != how || how == Use::Write) && used_until[other as usize] > start;
                if [Use::Read, Use::Add, Use::Write].into_iter().any(conflicts) {
                    contested.push(resource);
                }
                used_until[how as usize] = used_until[how as usize].max(end);
            }
        }
        contested
    }

    fn begin_span(&mut self, end: u32) -> u32 {
        self.spans.push(Span { start: self.shared_pieces, end });
        self.spans.len() as u32 - 1
    }
}
