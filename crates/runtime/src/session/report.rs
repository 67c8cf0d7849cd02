//! What a run has to tell: its output, notes and requests, and at the end its trace.

use std::mem::discriminant;

use hexloop_core::Nanos;
use hexloop_trace::{
    Ending, Event, Limit, ModuleKind, NetworkUse, Note, Output, Request, Sending, Stream, Trace, VisitReply,
};

use super::{Session, core_link::trace_time};
use crate::driver::Run;

const WRITE_COST: Nanos = 20_000;
const MOST_NOTES: usize = 200;

#[derive(Default)]
pub(super) struct Report {
    output: Vec<Output>,
    output_bytes: u64,
    notes: Vec<Note>,
    requests: Vec<Request>,
    unanswered: Vec<Request>,
    replies: Vec<VisitReply>,
    network: NetworkUse,
}

impl Session {
    pub fn write(&self, stream: Stream, text: String) -> rquickjs::Result<()> {
        self.check_limits()?;
        if self.report.borrow().output_bytes + text.len() as u64 > self.program.settings.limits.output_bytes {
            return Err(self.stop_at_limit(Limit::OutputBytes));
        }
        self.note_activity();
        self.begin_write();
        self.spend(WRITE_COST);
        let mut report = self.report.borrow_mut();
        let index = report.output.len() as u32;
        let (step, task) = self.record(|recorder, moment| recorder.print(moment, index)).unzip();
        report.output_bytes += text.len() as u64;
        let (site, stage, queue) = (self.site(), self.core.stage.get(), self.running_queue());
        report.output.push(Output { stream, text, site, stage, queue, step, task: task.flatten() });
        Ok(())
    }

    pub fn note(&self, note: Note) {
        let notes = &mut self.report.borrow_mut().notes;
        // The first note of each kind is always kept, so that no caveat is crowded out.
        let has_room = notes.len() < MOST_NOTES || notes.iter().all(|kept| discriminant(kept) != discriminant(&note));
        if !self.is_stopped() && has_room && !notes.contains(&note) {
            notes.push(note);
        }
    }

    pub fn note_random_value(&self) {
        if !self.report.borrow().notes.iter().any(|note| matches!(note, Note::RandomValues { .. })) {
            self.note(Note::RandomValues { site: self.site().or(self.last_statement()) });
        }
    }

    pub fn note_uncaught(&self, message: String, rejection: bool, handled: bool) {
        self.record_step(Event::Uncaught { message, rejection, handled });
    }

    pub fn note_request(&self, request: Request, sending: Sending, answered: bool) {
        if self.is_stopped() {
            return;
        }
        let mut report = self.report.borrow_mut();
        if !answered {
            report.unanswered.push(request.clone());
        }
        report.requests.push(request);
        report.network.sendings.push(sending);
    }

    pub fn note_network_use(&self, change: impl FnOnce(&mut NetworkUse)) {
        if !self.is_stopped() {
            change(&mut self.report.borrow_mut().network);
        }
    }

    /// A later reply to the same visit replaces the earlier one.
    pub fn note_reply(&self, reply: VisitReply) {
        let replies = &mut self.report.borrow_mut().replies;
        replies.retain(|earlier| earlier.visit != reply.visit);
        replies.push(reply);
    }

    pub fn stop_waiting(&self) -> rquickjs::Error {
        let open = self.callbacks.borrow().open.values().cloned().collect();
        self.stop(Ending::Waiting { open })
    }

    pub fn stop_for_host(&self, timeout: Option<Nanos>) -> rquickjs::Error {
        let requests = self.report.borrow().unanswered.clone();
        self.stop(Ending::AwaitingHost { requests, timeout: timeout.map(|nanos| nanos.div_ceil(1000)) })
    }

    pub fn finish(&self) -> Run {
        if self.recorder.borrow().has_steps() {
            self.record_unseen_pool_work();
        }
        let Report { mut output, notes, requests, replies, network, .. } = self.report.take();
        let sources = self.sources.take();
        let recording = self.recorder.borrow_mut().take(&mut output);
        let asked = Some(self.program.settings.module).filter(|&kind| kind != ModuleKind::Detect);
        let trace = Trace {
            node: self.program.settings.node,
            layout: self.recorder.borrow().layout.clone(),
            module: sources.entry_kind.or(asked).unwrap_or(ModuleKind::CommonJs),
            files: sources.files,
            sites: sources.sites,
            steps: recording.steps,
            tasks: recording.tasks,
            frames: recording.frames,
            holds: recording.holds,
            idle_handles: recording.idle_handles,
            output,
            notes,
            clues: Vec::new(),
            requests,
            replies,
            network,
            ending: self.ending.borrow().clone().expect("every run ends by a stop"),
            pool_size: self.core.event_loop.borrow().pool_size(),
            duration: trace_time(self.now()),
            read_clock: self.clock_reads() > 0,
            fixed_writes: self.core.fixed_writes.get(),
            truncated: recording.truncated,
        };
        // A run that stops to ask the host has not reached the rest of its schedule yet.
        let fitted = self.core.replay.borrow().fitted() || matches!(trace.ending, Ending::AwaitingHost { .. });
        Run { trace, journal: self.core.take_journal(self.budget.borrow().work()), fitted }
    }
}
