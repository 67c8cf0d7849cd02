//! What a run has to tell: its output, notes and requests, and at the end its trace.

use std::mem::discriminant;

use hexloop_trace::{Ending, Micros, ModuleKind, NetworkUse, Note, Output, Page, Request, Sending, Trace, VisitReply};

use super::World;
use crate::driver::Run;

const MOST_NOTES: usize = 200;

#[derive(Default)]
pub struct Report {
    output: Vec<Output>,
    output_bytes: u64,
    notes: Vec<Note>,
    requests: Vec<Request>,
    unanswered: Vec<Request>,
    replies: Vec<VisitReply>,
    pub(super) network: NetworkUse,
    pub page: Page,
}

/// What the main thread adds to the trace once the run has ended.
#[derive(Clone, Copy)]
pub struct FinalState {
    pub duration: Micros,
    pub pool_size: u32,
    pub read_clock: bool,
}

impl Report {
    pub fn writes(&self) -> u32 {
        self.output.len() as u32
    }

    pub fn output(&self) -> &[Output] {
        &self.output
    }

    pub fn output_bytes(&self) -> u64 {
        self.output_bytes
    }

    pub fn add_write(&mut self, write: Output) {
        self.output_bytes += write.text.len() as u64;
        self.output.push(write);
    }

    pub fn has_noted_random_values(&self) -> bool {
        self.notes.iter().any(|note| matches!(note, Note::RandomValues { .. }))
    }

    pub fn unanswered(&self) -> &[Request] {
        &self.unanswered
    }

    /// The first note of each kind is always kept, so that no caveat is crowded out.
    pub(super) fn add_note(&mut self, note: Note) {
        let is_new_kind = || self.notes.iter().all(|kept| discriminant(kept) != discriminant(&note));
        if (self.notes.len() < MOST_NOTES || is_new_kind()) && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub(super) fn add_request(&mut self, request: Request, sending: Sending, answered: bool) {
        if !answered {
            self.unanswered.push(request.clone());
        }
        self.requests.push(request);
        self.network.sendings.push(sending);
    }

    /// A later reply to the same visit replaces the earlier one.
    pub(super) fn set_reply(&mut self, reply: VisitReply) {
        self.replies.retain(|earlier| earlier.visit != reply.visit);
        self.replies.push(reply);
    }
}

impl World {
    pub fn finish(&self, state: FinalState) -> Run {
        let Report { mut output, notes, requests, replies, network, page, .. } = self.report.take();
        let sources = self.sources.take();
        let mut choices = self.choices.borrow_mut();
        let recording = self.recorder.borrow_mut().take(&mut output, &sources.sites);
        let asked = Some(self.program.settings.module).filter(|&kind| kind != ModuleKind::Detect);
        let trace = Trace {
            node: self.program.node(),
            page: self.program.runs_in_browser().then_some(page),
            layout: self.recorder.borrow().layout.clone(),
            module: sources.entry_kind.or(asked).unwrap_or(ModuleKind::CommonJs),
            files: sources.files,
            sites: sources.sites,
            steps: recording.steps,
            tasks: recording.tasks,
            frames: recording.frames,
            holds: recording.holds,
            idle_handles: recording.idle_handles,
            calls: recording.calls,
            promises: recording.promises,
            waits: recording.waits,
            chains: recording.chains,
            output,
            notes,
            clues: Vec::new(),
            requests,
            replies,
            network,
            ending: self.ending.borrow().clone().expect("every run ends by a stop"),
            pool_size: state.pool_size,
            duration: state.duration,
            read_clock: state.read_clock,
            fixed_writes: choices.fixed_writes(),
            truncated: recording.truncated,
            threads: Default::default(),
        };
        // A run that stops to ask the host has not reached the rest of its schedule yet.
        let fitted = choices.replay.fitted() || matches!(trace.ending, Ending::AwaitingHost { .. });
        Run { trace, journal: choices.take_journal(self.budget.borrow().work()), fitted }
    }
}
