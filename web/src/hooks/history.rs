//! Opens what the address names whenever it changes.

use gloo_events::EventListener;
use yew::prelude::*;

use crate::{Page, browser::window, state::Action, store::opening_from_address};

#[hook]
pub fn use_history(page: &Page) {
    use_effect_with(page.dispatch.clone(), |dispatch| {
        let dispatch = dispatch.clone();
        let listener =
            EventListener::new(&window(), "popstate", move |_| dispatch.emit(Action::Open(opening_from_address())));
        move || drop(listener)
    });
}
