//! Node's event loop, and a browser's, with no I/O, no clock and no JavaScript.
//!
//! [`EventLoop::apply`] takes what the program asks for, and [`EventLoop::next`] says what to do next. Callbacks are
//! ids. Wherever real Node depends on timing, the loop asks a [`Chooser`]. The whole state is `Clone` and `Hash`, so
//! a search can branch it and recognise where it has been. The runtime and the search know it only as a [`Scheduler`].

mod browser;
mod choice;
mod clock;
mod compatibility;
mod drain;
mod event_loop;
mod immediates;
mod op;
mod outline;
mod poll;
mod pool;
mod replay;
mod scheduler;
mod tick;
mod timers;

pub use browser::{BrowserLoop, PagePlace};
pub use choice::{Alternative, ChoiceKind, ChoicePoint, Chooser, Likely, MOST_CHOSEN_DRAWS, Notice, RANDOM_PARTS};
pub use clock::{MILLI, Nanos, START};
pub use compatibility::SLOW_BUILD_FACTORS;
pub use drain::{Drain, DrainStep, TickQueue};
pub use event_loop::{EventLoop, LONGEST_OVERSLEEP};
pub use op::{Action, CallbackId, Op, Place, Reply};
pub use outline::Outline;
pub use replay::{Replay, Trail};
pub use scheduler::{Loop, Scheduler};
pub use tick::WINDOWS_TICK;
