//! The search for every order that a program can print.

use hexloop_runtime::Host;
use hexloop_trace::{Exploration, Program};

/// Ignores the program's own schedule.
pub fn explore(_program: &Program, _host: Host) -> Exploration {
    unimplemented!()
}
