//! Runs a program again to look at its values.

use hexloop_trace::{AccessLog, Inspection, Program, StepId, Trace, Watch};

use crate::Host;

/// The variables just after a step of `trace`, which is the program's recorded run.
pub fn inspect(_program: &Program, _trace: &Trace, step: StepId, _host: Host) -> Inspection {
    Inspection { step, ..Inspection::default() }
}

/// The reads and writes of what is watched. Without `watch`, those of all that several calls can reach.
pub fn accesses(_program: &Program, _trace: &Trace, _watch: Option<&Watch>, _host: Host) -> AccessLog {
    AccessLog::default()
}
