//! The panels. Each is a component that takes what it draws, beside a function that picks that from the page's state.
//!
//! Every component draws at least one element: Yew 0.22 and 0.23 panic when the siblings of an empty one change.

mod app;
mod bar;
mod chips;
mod code;
mod controls;
mod dialogs;
mod lesson;
mod notices;
mod results;
mod ring;
mod timeline;
mod transport;

pub use app::App;
use hexloop_trace::{Phase, Queue, Stage, Step};
pub use results::results;
pub use ring::Loop;
pub use transport::transport;

use crate::Page;

impl Page {
    /// The colour of what is running at the cursor.
    fn tone(&self) -> &'static str {
        match self.trace().zip(self.step()) {
            Some((trace, Step { task: Some(task), .. })) => queue_tone(trace.task(*task).queue),
            Some((_, Step { stage: Stage::Loop(phase), .. })) => phase_tone(*phase),
            _ => "tone-main",
        }
    }

    /// The class that dims what was drawn from the last good run.
    fn stale(&self) -> Option<&'static str> {
        self.trouble.as_ref().map(|_| "stale")
    }
}

fn phase_tone(phase: Phase) -> &'static str {
    match phase {
        Phase::Timers => "tone-timers",
        Phase::Pending => "tone-pending",
        Phase::IdlePrepare => "tone-idle",
        Phase::Poll => "tone-poll",
        Phase::Check => "tone-check",
        Phase::Close => "tone-close",
    }
}

fn queue_tone(queue: Queue) -> &'static str {
    match queue {
        Queue::Tick => "tone-tick",
        Queue::Microtask => "tone-microtask",
        _ => queue.phase().map_or("tone-main", phase_tone),
    }
}

/// A callback's source, less the prefix that nearly every snippet's callbacks share.
fn brief(label: &str) -> &str {
    label.strip_prefix("console.").unwrap_or(label)
}
