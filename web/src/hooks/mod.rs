//! The effects that tie the state to the browser. Each hook cleans up after itself.

mod address;
mod engine;
mod keys;
mod playback;
mod preferences;
mod requests;
mod size;

pub use address::{open_draft, opening_from_address, use_address};
pub use engine::{use_prediction, use_survey};
pub use keys::{SHORTCUTS, use_shortcuts};
pub use playback::use_playback;
pub use preferences::{stored_preferences, use_preferences};
pub use requests::use_requests;
pub use size::use_size;

use std::rc::Rc;

/// Compares by identity, for the dependencies of an effect.
pub struct Same<T: ?Sized>(pub Rc<T>);

impl<T: ?Sized> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}
