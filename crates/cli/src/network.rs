//! Real requests, for `--allow-net`.

use hexloop_trace::{Micros, Program, Request};

#[derive(Default)]
pub struct Network {}

impl Network {
    /// Sends the requests that are new, waits for the first answer or for `timeout`, and records what it learnt in
    /// the program's exchanges. False if there was nothing to wait for.
    pub fn exchange(&mut self, _program: &mut Program, _requests: &[Request], _timeout: Option<Micros>) -> bool {
        false
    }
}
