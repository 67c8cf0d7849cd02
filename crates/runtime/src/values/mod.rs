//! Describes the program's values. Nothing here runs any JavaScript, so looking at a value changes nothing.

mod preview;
mod shape;

pub use preview::Previewer;
pub use shape::{Content, Kind, Shape};
