//! Turns Hexloop's reasons into sentences, in each language.
//!
//! The messages are Fluent files under `locales/`. Backticks in a message mark code. Arguments are never read as
//! markup, so a program's own text stays text.

mod browser;
mod catalogue;
mod caveats;
mod comparison;
mod endings;
mod exploration;
mod failures;
mod findings;
mod labels;
mod language;
mod node;
mod promises;
mod reasons;
mod refusals;
mod report;
mod sentence;
mod steps;
mod story;
mod tasks;
mod threads;
mod timeline;
mod values;

pub use catalogue::{Arg, Words};
pub use comparison::Sameness;
pub use findings::Advice;
pub use language::Language;
pub use sentence::{Part, Sentence};
pub use tasks::Caption;
