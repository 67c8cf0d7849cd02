//! The effects that tie the state to the browser. Each hook cleans up after itself.

mod editor;
mod engine;
mod history;
mod keys;
mod linked_card;
mod playback;
mod preferences;
mod requests;
mod size;

pub use editor::use_editor;
pub use engine::{use_prediction, use_survey};
pub use history::use_history;
pub use keys::{SHORTCUTS, use_shortcuts};
pub use linked_card::use_linked_card;
pub use playback::use_playback;
pub use preferences::use_preferences;
pub use requests::use_requests;
pub use size::use_size;

use std::rc::Rc;

/// Compares by identity, for the dependencies of an effect.
pub struct Same<T: ?Sized>(pub Rc<T>);

impl<T: ?Sized> Clone for Same<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: ?Sized> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}
