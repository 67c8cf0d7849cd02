//! Opens what the address names whenever it changes.

use gloo_events::EventListener;
use yew::prelude::*;

use crate::{
    Page,
    browser::{address, window},
    state::Action,
    store::{once_address_can_be_opened, opening_from_address},
};

#[hook]
pub fn use_history(page: &Page) {
    use_effect_with(page.dispatch.clone(), |dispatch| {
        let dispatch = dispatch.clone();
        let listener = EventListener::new(&window(), "popstate", move |_| {
            let (dispatch, fragment) = (dispatch.clone(), address::fragment());
            dispatch.emit(Action::AwaitCourse(true));
            once_address_can_be_opened(move || {
                // The visitor may have typed, or gone elsewhere, during a download.
                if address::fragment() == fragment {
                    dispatch.emit(Action::Open(opening_from_address()));
                }
                dispatch.emit(Action::AwaitCourse(false));
            });
        });
        move || drop(listener)
    });
}
