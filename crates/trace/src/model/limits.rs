//! What keeps a run finite.

use serde::{Deserialize, Serialize};

/// How many of the plainest calls fit on Node's stack. Calls with more variables, or through a built-in, fit fewer.
pub const NODE_CALL_DEPTH: u64 = 12_500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Limit {
    SourceBytes,
    Nesting,
    Statements,
    Callbacks,
    TimersAfterAnHour,
    OutputBytes,
    MemoryMegabytes,
    Handles,
    RealMillis,
    ResponseBytes,
    VirtualYears,
    /// A browser's stack ran out, and the program did not catch the error. The value is the depth, or 0 if unknown.
    CallDepth,
    Threads,
}

/// The limits that can be changed. Nesting and virtual time are fixed, since raising them is not safe.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Limits {
    /// All files together.
    pub source_bytes: u64,
    /// Statements, calls and passes of loops.
    pub statements: u64,
    /// Callbacks of every kind: timers, I/O, ticks and microtasks.
    pub callbacks: u64,
    /// Timers set or repeated once an hour of virtual time has passed. It ends an endless interval quickly.
    pub timers_after_an_hour: u64,
    pub output_bytes: u64,
    pub memory_megabytes: u64,
    /// Callbacks waiting and handles open at one time.
    pub handles: u64,
    /// Real time spent computing one run.
    pub real_millis: u64,
    /// The body of one real response.
    pub response_bytes: u64,
    /// Calls deeper than this throw a `RangeError`, as in Node, and do not stop the run. A browser's stack runs out
    /// much sooner.
    pub call_depth: u64,
    /// Recording ends here. The run goes on, and its output stays whole.
    pub trace_steps: u64,
    /// All the work of one search for other orders, in statements or their equivalent.
    pub search_work: u64,
    /// Workers and child processes started in one run.
    pub threads: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            source_bytes: 1 << 20,
            statements: 20_000_000,
            callbacks: 500_000,
            timers_after_an_hour: 1_000,
            output_bytes: 4 << 20,
            memory_megabytes: 256,
            handles: 250_000,
            real_millis: 4_000,
            response_bytes: 4 << 20,
            call_depth: NODE_CALL_DEPTH,
            trace_steps: 120_000,
            search_work: 12_000_000,
            threads: 64,
        }
    }
}
