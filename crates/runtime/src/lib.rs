//! JavaScript and Node's API on the Hexloop core.

use hexloop_trace::{Program, Trace};

/// What the host decides about a run. None of it changes the output of a run that ends within the limits.
#[derive(Clone, Copy, Default)]
pub struct Host {
    /// Whether to record steps.
    pub record: bool,
    /// Real milliseconds since any fixed moment. Without it, real time is not limited.
    pub real_clock: Option<fn() -> f64>,
}

pub fn run(_program: &Program, _host: Host) -> Trace {
    unimplemented!()
}
