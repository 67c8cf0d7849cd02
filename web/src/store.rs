//! Owns the state, and saves it after each action.
//!
//! It stands outside Yew, and an action works on a copy of the state. So whether drawing or the reducer panics, the
//! last good state is still here and the next keystroke is saved as usual.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use gloo_timers::callback::Timeout;
use wasm_bindgen_futures::spawn_local;
use yew::Callback;

use crate::{
    browser::{
        address, course, prefers_reduced_motion,
        storage::{DRAFTS, LocalStorage, new_draft_id},
        window,
    },
    crash,
    state::{Action, Opening, State},
};

/// Yew draws in a microtask, so a state that is still not drawn after any timer never will be.
const DRAWING_DEADLINE_MS: u32 = 200;

pub struct Store {
    state: RefCell<Rc<State>>,
    on_change: Callback<()>,
    /// Catches a failure that is no panic, such as an exception from the browser while Yew draws.
    drawing_deadline: Cell<Option<Timeout>>,
}

impl Store {
    /// Opens what the address names. Each call of `on_change` must be followed by one of [`Store::drawn`].
    pub fn new(on_change: Callback<()>) -> Self {
        let spoken: Vec<_> = window().navigator().languages().iter().filter_map(|tag| tag.as_string()).collect();
        let mut state = State::with_preferences(&LocalStorage, &spoken);
        crash::follow(&state);
        state.apply(Action::Open(opening_from_address()));
        Self { state: RefCell::new(Rc::new(state)), on_change, drawing_deadline: Cell::default() }
    }

    pub fn state(&self) -> Rc<State> {
        self.state.borrow().clone()
    }

    pub fn dispatch(&self, action: Action) {
        if crash::has_happened() && !matches!(action, Action::Typed(..)) {
            return;
        }
        let before = self.state();
        let is_opening = matches!(action, Action::Open(_));
        let mut state = State::clone(&before);
        state.apply(action);
        state.save_preferences(&before, &LocalStorage);
        if !is_opening && !Rc::ptr_eq(&state.program, &before.program) {
            save_draft(&mut state, &before);
        }
        crash::follow(&state);
        self.state.replace(Rc::new(state));
        if !crash::has_happened() {
            self.ask_to_draw();
        }
    }

    fn ask_to_draw(&self) {
        let start = || Timeout::new(DRAWING_DEADLINE_MS, || crash::report("drawing stopped"));
        self.drawing_deadline.set(Some(self.drawing_deadline.take().unwrap_or_else(start)));
        self.on_change.emit(());
    }

    pub fn drawn(&self) {
        self.drawing_deadline.set(None);
    }
}

/// The first edit of a link or a lesson starts a new entry of the history, so that Back undoes the visit.
fn save_draft(state: &mut State, before: &State) {
    state.save_draft(DRAFTS, js_sys::Date::now() as u64, new_draft_id());
    if let Some(id) = state.draft
        && state.code_number != before.code_number
        && (state.draft != before.draft || !address::fragment().is_empty())
    {
        address::show_draft(id, before.draft.is_none());
    }
}

/// An address that names a lesson or a puzzle has to wait for their download, or for its failure.
pub fn once_address_can_be_opened(open: impl FnOnce() + 'static) {
    if course::downloaded().is_some() || !Opening::needs_course(&address::fragment()) {
        return open();
    }
    spawn_local(async {
        course::download().await;
        open();
    });
}

/// A link that cannot be opened gives the visitor's draft, with a notice.
pub fn opening_from_address() -> Opening {
    let notice = match Opening::from_fragment_in(&address::fragment(), course::downloaded()) {
        Ok(Some(mut opening)) => {
            opening.viewpoint.plays &= !prefers_reduced_motion();
            return opening;
        }
        Ok(None) => None,
        Err(notice) => Some(notice),
    };
    let id = address::draft().or_else(|| Some(DRAFTS.latest()?.id)).unwrap_or_else(new_draft_id);
    if notice.is_none() {
        address::show_draft(id, false);
    }
    Opening { notice, ..DRAFTS.opening(id) }
}
