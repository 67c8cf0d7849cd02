//! A watched value as a link names it. A variable's id would not outlast a change to the instrumenter.

use hexloop_trace::{Inspection, StepId, Watch};

use crate::{Look, Seen, State, ValueAction, ValuePath, Watched};

#[derive(Clone, Debug, PartialEq)]
pub struct WatchedName {
    /// The variable's name, and then the keys that lead from it to a property.
    pub names: Vec<String>,
    /// The step at which the name is looked up. None for the link's own step, or else the last.
    pub step: Option<StepId>,
    /// Which of the variables of that name it is, from 0.
    pub nth: usize,
}

impl WatchedName {
    fn of(watch: &Watch, inspection: &Inspection) -> Option<Self> {
        let name = &inspection.variables.iter().find(|variable| variable.id == watch.variable)?.name;
        let mut namesakes = inspection.variables.iter().filter(|variable| variable.name == *name);
        let nth = namesakes.position(|variable| variable.id == watch.variable)?;
        Some(Self { names: [name].into_iter().chain(&watch.path).cloned().collect(), step: Some(watch.step), nth })
    }

    fn find(&self, inspection: &Inspection) -> Option<Watched> {
        let (name, keys) = self.names.split_first()?;
        let variable = inspection.variables.iter().filter(|variable| variable.name == *name).nth(self.nth)?.id;
        let spelt = ValuePath { variable, keys: keys.to_vec() }.spelt(name);
        Some(Watched { name: spelt, watch: Watch { variable, path: keys.to_vec(), step: inspection.step } })
    }
}

impl State {
    /// The values that are needed to find what a link names.
    pub(crate) fn look_for_watched_name(&self) -> Option<Look> {
        let (wanted, trace) = (self.awaited.watch.as_ref()?, &self.fresh_run()?.trace);
        let step = wanted.step.or(Some(self.cursor()).filter(|&step| step > 0));
        match step.unwrap_or(trace.last_step()) {
            step if step <= trace.last_step() => Some(Look::At(step)),
            _ => None,
        }
    }

    /// Call before the action is handled. It notes the name of what the visitor watches, and finds what a link names.
    pub(crate) fn follow_watched_name(&mut self, action: &ValueAction) {
        match action {
            ValueAction::Watch(watched) => {
                self.awaited.watch = None;
                let chosen = watched.as_ref().zip(self.values.inspection.as_ref());
                self.watched_name = chosen.and_then(|(watched, shown)| WatchedName::of(&watched.watch, shown));
            }
            ValueAction::Saw(run, look, seen)
                if self.run.as_ref() == Some(run) && self.look_for_watched_name().as_ref() == Some(look) =>
            {
                self.watched_name = self.awaited.watch.take();
                let (Some(name), Seen::Values(inspection)) = (&self.watched_name, seen) else { return };
                self.values.watched = name.find(inspection);
                if let Some(Watched { watch, .. }) = &self.values.watched {
                    let outer = |depth| ValuePath { variable: watch.variable, keys: watch.path[..depth].to_vec() };
                    self.values.unfolded = (0..watch.path.len()).map(outer).collect();
                }
            }
            _ => {}
        }
    }
}
