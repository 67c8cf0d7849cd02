//! The differential tester: generated programs, run on Hexloop and on real Node.

mod forms;
mod generate;
pub mod ordered;
pub mod racy;
mod run;
mod script;
mod stores;
pub mod threads;

pub use run::{Printed, RealNode};
pub use script::Script;
