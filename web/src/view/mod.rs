//! The panels. Each is a component that takes what it draws, beside a function that picks that from the page's state.
//!
//! Every component draws at least one element: Yew 0.22 and 0.23 panic when the siblings of an empty one change.

mod app;
mod bar;
mod chips;
mod code;
mod controls;
mod dialogs;
mod divider;
mod lesson;
mod notices;
mod playhead;
mod results;
mod stage;
mod timeline;
mod transport;

pub use app::App;
use hexloop_trace::{Queue, Stage, Trace};
pub use results::results;
pub use stage::stage;
pub use transport::transport;

/// The class that gives a colour to a key of the layout, or to what lies outside the loop.
fn tone(key: Option<&str>) -> String {
    format!("tone-{}", key.unwrap_or("main"))
}

fn stage_tone(trace: &Trace, stage: Stage) -> String {
    tone(trace.layout.phase_of(stage).map(|phase| phase.key.as_str()))
}

fn queue_tone(trace: &Trace, queue: Queue) -> String {
    tone(trace.layout.key_of(queue))
}

/// A callback's source, less the prefix that nearly every snippet's callbacks share.
fn brief(label: &str) -> &str {
    label.strip_prefix("console.").unwrap_or(label)
}
