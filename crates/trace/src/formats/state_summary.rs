//! One step as `hexloop state` and the JavaScript API give it. Fields may be added, but none changed.

use serde::Serialize;

use crate::{CaveatSummary, Inspection, PromiseState, SiteKind, Trace};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct StateSummary {
    /// The innermost call first.
    pub stack: Vec<FrameSummary>,
    /// Those that the innermost call sees, or the entry file's own if the stack is empty.
    pub variables: Vec<VariableSummary>,
    /// Those made so far, the oldest first.
    pub promises: Vec<PromiseSummary>,
    /// The caller words them.
    pub caveats: Vec<CaveatSummary>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FrameSummary {
    pub name: String,
    pub line: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct VariableSummary {
    pub name: String,
    pub value: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PromiseSummary {
    pub state: PromiseState,
    /// None while it is pending.
    pub value: Option<String>,
}

impl Inspection {
    /// Leaves out `this`, and each variable whose declaration has yet to run.
    pub fn summary(&self, trace: &Trace, promises: Vec<PromiseSummary>) -> StateSummary {
        let stack = trace.state_at(self.step).stack.into_iter().map(|call| {
            let function = trace.site(call.function);
            let name = if function.kind == SiteKind::File { Some(function.label.as_str()) } else { function.name() };
            let line = trace.line(call.at).unwrap_or(function.span.line);
            FrameSummary { name: name.unwrap_or("(anonymous)").to_owned(), line }
        });
        let visible = self.stack.first().map_or(&self.top_level, |frame| &frame.variables);
        let variables = visible.iter().map(|&index| &self.variables[index as usize]);
        let variables = variables.filter(|variable| variable.value.is_some() && variable.name != "this");
        let variables = variables.map(|it| VariableSummary { name: it.name.clone(), value: it.text.clone() });
        StateSummary { stack: stack.collect(), variables: variables.collect(), promises, caveats: Vec::new() }
    }
}
