//! The limits by name, as the CLI and links spell them, and how far a link may raise them.

use crate::{Limit, Limits, NODE_CALL_DEPTH};

/// One limit that can be changed.
#[derive(Clone, Copy)]
pub struct NamedLimit {
    pub name: &'static str,
    /// The most that is safe in a browser tab.
    pub ceiling: u64,
    /// What a run reports when this one stops it. The rest never stop a run.
    pub stops_as: Option<Limit>,
    field: fn(&mut Limits) -> &mut u64,
}

impl NamedLimit {
    pub const ALL: [Self; 13] = [
        Self::new("source-bytes", 1 << 20, Some(Limit::SourceBytes), |limits| &mut limits.source_bytes),
        Self::new("statements", 2_000_000_000, Some(Limit::Statements), |limits| &mut limits.statements),
        Self::new("callbacks", 5_000_000, Some(Limit::Callbacks), |limits| &mut limits.callbacks),
        Self::new("timers-after-an-hour", 1_000_000, Some(Limit::TimersAfterAnHour), |it| &mut it.timers_after_an_hour),
        Self::new("output-bytes", 16 << 20, Some(Limit::OutputBytes), |limits| &mut limits.output_bytes),
        Self::new("memory-megabytes", 512, Some(Limit::MemoryMegabytes), |limits| &mut limits.memory_megabytes),
        Self::new("handles", 1_000_000, Some(Limit::Handles), |limits| &mut limits.handles),
        Self::new("real-millis", 20_000, Some(Limit::RealMillis), |limits| &mut limits.real_millis),
        Self::new("response-bytes", 16 << 20, Some(Limit::ResponseBytes), |limits| &mut limits.response_bytes),
        Self::new("call-depth", NODE_CALL_DEPTH, None, |limits| &mut limits.call_depth),
        Self::new("trace-steps", 500_000, None, |limits| &mut limits.trace_steps),
        Self::new("search-work", 200_000_000, None, |limits| &mut limits.search_work),
        Self::new("threads", 512, Some(Limit::Threads), |limits| &mut limits.threads),
    ];

    const fn new(
        name: &'static str,
        ceiling: u64,
        stops_as: Option<Limit>,
        field: fn(&mut Limits) -> &mut u64,
    ) -> Self {
        Self { name, ceiling, stops_as, field }
    }

    pub fn find(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|limit| limit.name == name)
    }

    /// None for a limit that is fixed.
    pub fn of(limit: Limit) -> Option<Self> {
        Self::ALL.into_iter().find(|named| named.stops_as == Some(limit))
    }

    pub fn get(self, limits: &Limits) -> u64 {
        *(self.field)(&mut limits.clone())
    }

    pub fn set(self, limits: &mut Limits, value: u64) {
        *(self.field)(limits) = value;
    }
}
