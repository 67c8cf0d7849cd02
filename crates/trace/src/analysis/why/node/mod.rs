//! Node's own rules of order. `chain.rs` asks here once it has found the two callbacks that decide.

mod drain;
mod phases;
