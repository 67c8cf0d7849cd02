//! The values of the run on the screen. A trace holds none, so the worker is asked for those that are looked at.

mod line_ends;
mod rows;

use std::rc::Rc;

use hexloop_trace::{AccessLog, CallId, Event, Inspection, StepId, Trace, Variable, VariableId, Watch};
pub use line_ends::LineEnd;
pub use rows::ValueRow;

use crate::{Pane, Run, State};

/// A longer run is not made again just to label its lanes.
const MOST_STEPS_UNASKED: usize = 5000;

/// A question about a run, which the worker answers by making the run again.
#[derive(Clone, Debug, PartialEq)]
pub enum Look {
    At(StepId),
    History(Watch),
    /// Each read and write of what several calls can reach.
    Shared,
}

#[derive(Clone)]
pub enum Seen {
    Values(Rc<Inspection>),
    Accesses(Rc<AccessLog>),
    Nothing,
}

/// Whose variables are listed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    /// An index into [`Inspection::stack`].
    Running(usize),
    /// An index into [`Inspection::paused`].
    Paused(usize),
    TopLevel,
}

/// A variable, or a property that is reached from one by these keys.
#[derive(Clone, Debug, PartialEq)]
pub struct ValuePath {
    pub variable: VariableId,
    pub keys: Vec<String>,
}

/// The value whose history is open.
#[derive(Clone, Debug, PartialEq)]
pub struct Watched {
    /// Such as `account.balance`.
    pub name: String,
    pub watch: Watch,
}

#[derive(Clone)]
pub enum ValueAction {
    Saw(Rc<Run>, Look, Seen),
    Choose(Scope),
    ToggleFold(ValuePath),
    Watch(Option<Watched>),
}

#[derive(Clone, Default)]
pub struct Values {
    /// The latest that has arrived. It is of another step until the answer for the cursor's comes.
    pub inspection: Option<Rc<Inspection>>,
    /// The visitor's choice, which holds for the step that it was made at.
    chosen: Option<(StepId, Scope)>,
    pub unfolded: Vec<ValuePath>,
    pub watched: Option<Watched>,
    /// That of `watched`, once it has arrived.
    pub history: Option<Rc<AccessLog>>,
    pub shared: Option<Rc<AccessLog>>,
}

impl Scope {
    /// The calls on the stack, then the paused ones, then the top level unless it is one of those.
    pub fn all(inspection: &Inspection, trace: &Trace) -> Vec<Self> {
        let running = (0..inspection.stack.len()).map(Self::Running);
        let mut scopes: Vec<_> = running.chain((0..inspection.paused.len()).map(Self::Paused)).collect();
        let is_entry_file = |scope: &Self| scope.call(inspection).is_some_and(|call| is_entry_file(trace, call));
        if !scopes.iter().any(is_entry_file) {
            scopes.push(Self::TopLevel);
        }
        scopes
    }

    pub fn call(self, inspection: &Inspection) -> Option<CallId> {
        match self {
            Self::Running(index) => inspection.stack.get(index)?.call,
            Self::Paused(index) => inspection.paused.get(index)?.call,
            Self::TopLevel => None,
        }
    }

    /// Those in scope, from the innermost scope outwards.
    pub fn variables(self, inspection: &Inspection) -> impl Iterator<Item = &Variable> {
        let indices = match self {
            Self::Running(index) => inspection.stack.get(index).map(|frame| &frame.variables),
            Self::Paused(index) => inspection.paused.get(index).map(|frame| &frame.variables),
            Self::TopLevel => Some(&inspection.top_level),
        };
        indices.into_iter().flatten().map(|&index| &inspection.variables[index as usize])
    }
}

/// Whether a call is the top level of the entry file.
pub fn is_entry_file(trace: &Trace, call: CallId) -> bool {
    let function = trace.site(trace.call(call).function);
    function.kind == hexloop_trace::SiteKind::File && function.file == 0
}

impl Values {
    /// The scope that is listed: the visitor's choice, or else the innermost call, or else the top level.
    pub fn scope(&self) -> Scope {
        match (&self.inspection, self.chosen) {
            (Some(inspection), Some((step, scope))) if step == inspection.step => scope,
            (Some(inspection), _) if !inspection.stack.is_empty() => Scope::Running(0),
            _ => Scope::TopLevel,
        }
    }

    fn take(&mut self, look: Look, seen: Seen) {
        let log = match &seen {
            Seen::Accesses(log) => log.clone(),
            _ => Rc::default(),
        };
        match (look, seen) {
            (Look::At(_), Seen::Values(inspection)) => self.inspection = Some(inspection),
            (Look::At(step), _) => self.inspection = Some(Rc::new(Inspection { step, ..Inspection::default() })),
            (Look::History(watch), _) if self.watched.as_ref().is_some_and(|watched| watched.watch == watch) => {
                self.history = Some(log);
            }
            (Look::History(_), _) => {}
            (Look::Shared, _) => self.shared = Some(log),
        }
    }
}

impl State {
    /// What the worker should be finding out about the run.
    pub fn next_look(&self) -> Option<Look> {
        let run = self.fresh_run().filter(|_| self.trouble.is_none())?;
        let values = &self.values;
        if let Some(look) = self.look_for_watched_name() {
            return Some(look);
        }
        if self.awaits_values() {
            return Some(Look::At(self.cursor()));
        }
        if let Some(watched) = values.watched.as_ref().filter(|_| values.history.is_none()) {
            return Some(Look::History(watched.watch.clone()));
        }
        let is_wanted = !self.picks.is_empty() || self.shows_call_lanes();
        (is_wanted && values.shared.is_none() && run.trace.steps.len() <= MOST_STEPS_UNASKED).then_some(Look::Shared)
    }

    /// The values to draw. Before the first statement there are none, and the worker is not asked. Those of another
    /// step stand in only while the right ones are on their way.
    pub fn inspection(&self) -> Option<&Rc<Inspection>> {
        let shown = self.values.inspection.as_ref().filter(|_| self.has_begun());
        shown.filter(|shown| shown.step == self.cursor() || self.awaits_values())
    }

    /// Whether the values at the cursor have yet to arrive.
    pub fn awaits_values(&self) -> bool {
        let has_arrived = self.values.inspection.as_ref().is_some_and(|inspection| inspection.step == self.cursor());
        let is_shown = !self.hides(Pane::Code) && self.fresh_run().is_some();
        is_shown && self.has_begun() && !has_arrived
    }

    /// Whether a statement has been reached at the cursor.
    pub fn has_begun(&self) -> bool {
        let mut so_far = self.run.iter().flat_map(|run| run.trace.steps.iter().take(self.cursor() as usize + 1));
        so_far.any(|step| step.event == Event::Statement)
    }

    pub(crate) fn handle_values(&mut self, action: ValueAction) {
        let values = &mut self.values;
        match action {
            ValueAction::Saw(run, look, seen) if self.run.as_ref() == Some(&run) => values.take(look, seen),
            ValueAction::Saw(..) => {}
            ValueAction::Choose(scope) => values.chosen = values.inspection.as_ref().map(|shown| (shown.step, scope)),
            ValueAction::ToggleFold(path) => match values.unfolded.iter().position(|open| *open == path) {
                Some(index) => _ = values.unfolded.remove(index),
                None => values.unfolded.push(path),
            },
            ValueAction::Watch(watched) => {
                values.watched = watched;
                values.history = None;
            }
        }
    }
}
