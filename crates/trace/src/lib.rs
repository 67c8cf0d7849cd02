//! Hexloop's vocabulary: what a run takes in and gives out, and what can be read from it.
//!
//! The page and its worker exchange these types with postcard, so enums stay externally tagged and no field is
//! skipped. Times are microseconds of virtual time since the entry file began to load.

mod caveats;
mod clues;
mod compare;
mod ending;
mod exchange;
mod exploration;
mod findings;
mod guess;
mod in_flight;
mod layout;
mod limit_names;
mod limits;
pub mod link;
mod lookup;
mod program;
pub mod protocol;
mod readings;
mod rules;
mod schedule;
mod site;
mod state;
mod step;
mod stepping;
mod summary;
mod task;
mod timeline;
mod trace;
mod turn;
mod why;
mod writes;

pub use caveats::{Caveat, CaveatKind, Caveats, SourceLine};
pub use clues::{CallPlace, Clue, Misuse};
pub use compare::*;
pub use ending::*;
pub use exchange::*;
pub use exploration::*;
pub use findings::*;
pub use guess::*;
pub use in_flight::*;
pub use layout::{DrainedLayout, Layout, PhaseLayout};
pub use limit_names::*;
pub use limits::*;
pub use lookup::LATE_MICROS;
pub use program::*;
pub use readings::{Readings, without_readings};
pub use rules::*;
pub use schedule::*;
pub use site::*;
pub use state::*;
pub use step::*;
pub use stepping::*;
pub use summary::*;
pub use task::*;
pub use timeline::*;
pub use trace::*;
pub use turn::{SkippedDrain, Turn, TurnReason};
pub use why::*;
pub use writes::*;

/// Virtual time, or a length of it, in microseconds.
pub type Micros = u64;
