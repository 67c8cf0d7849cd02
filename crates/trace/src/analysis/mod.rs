//! What is worked out from a trace, with no further run.

pub(crate) mod calls;
pub(crate) mod caveats;
pub(crate) mod compare;
pub(crate) mod contrasts;
pub(crate) mod findings;
pub(crate) mod guess;
pub(crate) mod left_waiting;
pub(crate) mod lookup;
pub(crate) mod promise_cards;
pub(crate) mod readings;
pub(crate) mod state;
pub(crate) mod stepping;
mod threads;
pub(crate) mod timeline;
pub(crate) mod why;
pub(crate) mod writes;
