//! Requests that the visitor sends to the program's own servers.

use hexloop_trace::{Ending, Trace, Visit};

use crate::State;

impl State {
    /// The ports that can be sent a request: those of a run that waits for ever, or that a limit had to stop.
    pub fn visitable_ports(&self) -> Vec<u16> {
        match self.run.as_ref().map(|run| &run.trace) {
            Some(trace) if matches!(trace.ending, Ending::Waiting { .. } | Ending::LimitReached { .. }) => {
                trace.network.listening_ports.iter().copied().collect()
            }
            _ => Vec::new(),
        }
    }

    /// Each visit to a port that the program still uses, with its reply, oldest first.
    pub fn visits_with_replies(&self) -> Vec<(&Visit, &str)> {
        let Some(run) = &self.run else { return Vec::new() };
        let mut shown = Vec::new();
        for (index, visit) in (0..).zip(&run.program.visits) {
            if run.trace.network.own_ports.contains(&visit.port) {
                let reply = run.trace.replies.iter().find(|reply| reply.visit == index);
                shown.push((visit, reply.map_or("", |reply| &reply.text)));
            }
        }
        shown
    }

    pub(crate) fn send_visit(&mut self, visit: Visit, content_type: String) {
        let program = self.change_program();
        let index = program.visits.len() as u32;
        program.visits.push(visit);
        if !content_type.is_empty() {
            program.settings.visit_content_types.insert(index, content_type);
        }
        self.survey.restart();
        self.awaited_visit = Some(index);
        self.player.playing = true;
    }

    pub(crate) fn forget_visits(&mut self) {
        let program = self.change_program();
        program.visits.clear();
        program.settings.clicks.clear();
        program.settings.visit_content_types.clear();
        program.settings.visits_start_early = false;
    }

    /// Visits, clicks and input follow a program through its edits, but not into another one that is put in its place.
    pub(crate) fn forget_visits_if_replaced_by(&mut self, text: &str) {
        let old = &self.program.files[self.shown_file].text;
        let same_start = old.bytes().zip(text.bytes()).take_while(|(a, b)| a == b).count();
        let same_end = old.bytes().rev().zip(text.bytes().rev()).take_while(|(a, b)| a == b).count();
        if self.shown_file == 0 && same_start + same_end < old.len() / 2 {
            self.forget_visits();
            self.change_program().settings.typed_input = None;
        }
    }

    /// Whether the visits wait for a moment of rest that this program never has.
    pub(crate) fn visits_never_arrive(&self, trace: &Trace) -> bool {
        let network = &trace.network;
        matches!(trace.ending, Ending::LimitReached { .. })
            && network.visit_times.is_empty()
            && self.program.visits.iter().any(|visit| network.listening_ports.contains(&visit.port))
    }

    /// Has the player start where the visit that was just sent arrives.
    pub(crate) fn seek_awaited_visit(&mut self, trace: &Trace) {
        if let Some(index) = self.awaited_visit.take()
            && let Some(&arrival) = trace.network.visit_times.get(&index)
        {
            self.player.wanted = Some(trace.step_at_time(arrival.saturating_sub(1)));
        }
    }
}
