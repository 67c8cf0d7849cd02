//! The stretches of a run in which something keeps the process alive.

use std::collections::BTreeMap;

use hexloop_core::CallbackId;
use hexloop_trace::{Event, Hold, HoldKind, SiteId, StepId};

use super::Recorder;

#[derive(Default)]
pub(super) struct Holds {
    all: Vec<Hold>,
    /// The place in `all` of each hold that has not ended.
    open: BTreeMap<CallbackId, usize>,
}

impl Holds {
    fn begin(&mut self, id: CallbackId, hold: Hold) {
        if !self.open.contains_key(&id) {
            self.open.insert(id, self.all.len());
            self.all.push(hold);
        }
    }

    fn end(&mut self, id: CallbackId, until: StepId) {
        if let Some(index) = self.open.remove(&id) {
            self.all[index].until = Some(until);
        }
    }

    /// Leaves out what began and ended within one step, such as the timer of `setTimeout(f).unref()`.
    pub fn into_vec(mut self) -> Vec<Hold> {
        self.all.retain(|hold| hold.until.is_none_or(|until| until > hold.from));
        self.all
    }
}

impl Recorder {
    pub fn begin_hold(&mut self, id: CallbackId, kind: HoldKind, label: &str, site: Option<SiteId>) {
        let from = self.step_of_change();
        self.holds.begin(id, Hold { kind, label: label.to_owned(), site, from, until: None });
    }

    /// Ends a hold by something that is no step of its own, such as `unref`.
    pub fn end_hold(&mut self, id: CallbackId) {
        self.holds.end(id, self.step_of_change());
    }

    /// Ends a hold by the step that is about to be recorded.
    pub fn end_hold_at_next_step(&mut self, id: CallbackId) {
        self.holds.end(id, self.next_step());
    }

    pub fn begin_idle(&mut self, id: CallbackId, kind: HoldKind, site: Option<SiteId>) {
        let from = self.step_of_change();
        self.idle_handles.begin(id, Hold { kind, label: String::new(), site, from, until: None });
    }

    pub fn end_idle(&mut self, id: CallbackId) {
        self.idle_handles.end(id, self.step_of_change());
    }

    /// A change that is no step of its own shows at the latest step, so that a statement is seen with its effect.
    /// A write is an exact moment, though, so a change after one waits for the next step.
    fn step_of_change(&self) -> StepId {
        match self.recording.steps.last() {
            Some(latest) if !matches!(latest.event, Event::Printed(_)) => self.next_step() - 1,
            _ => self.next_step(),
        }
    }
}
