//! Keyboard shortcuts. Plain keys work wherever they are not typing or working a control.

use gloo_events::{EventListener, EventListenerOptions};
use hexloop_trace::Stride;
use wasm_bindgen::JsCast;
use yew::prelude::*;

use crate::{
    browser::{closest, document, find, focus},
    state::{Action, Dialog, GuessAction, Move},
    view::{Page, sharing},
};

/// The keys, as the help lists them, and the id of each one's description.
pub const SHORTCUTS: [(&[&str], &str); 13] = [
    (&["Space", "Ctrl+Enter"], "key-play"),
    (&["←", "→"], "key-step"),
    (&["Home", "End"], "key-ends"),
    (&["1", "…", "5"], "key-stride"),
    (&["F9"], "key-breakpoint"),
    (&["C"], "key-continue"),
    (&["+", "−", "0"], "key-zoom"),
    (&["↑", "↓", "Enter", "W"], "key-output"),
    (&["E", "Esc"], "key-editor"),
    (&["L"], "key-lessons"),
    (&["G"], "key-guess"),
    (&["Ctrl+S"], "key-share"),
    (&["?"], "key-help"),
];

#[hook]
pub fn use_shortcuts(page: &Page) {
    let latest = use_mut_ref(|| page.clone());
    *latest.borrow_mut() = page.clone();
    use_effect_with((), move |()| {
        let options = EventListenerOptions::enable_prevent_default();
        let listener = EventListener::new_with_options(&document(), "keydown", options, move |event| {
            let page = latest.borrow().clone();
            if let Some(event) = event.dyn_ref::<KeyboardEvent>()
                && !event.default_prevented()
                && !event.alt_key()
                && page.dialog.is_none()
                && handle(&page, event).is_some()
            {
                event.prevent_default();
            }
        });
        move || drop(listener)
    });
}

/// None if the key is not a shortcut where it was pressed. Letters go by their place, so any layout has them.
fn handle(page: &Page, event: &KeyboardEvent) -> Option<()> {
    let (key, code) = (event.key(), event.code());
    let within = |selector| closest(event, selector).is_some();
    let action = match (key.as_str(), code.as_str()) {
        ("Enter", _) if event.ctrl_key() || event.meta_key() => Action::Move(Move::PlayOrPause),
        (_, "KeyS") if event.ctrl_key() || event.meta_key() => {
            sharing::copy_link(page);
            return Some(());
        }
        _ if event.ctrl_key() || event.meta_key() => return None,
        ("Escape", _) if within(".cm-editor") => {
            focus(find(".keys .primary"));
            return Some(());
        }
        _ if within(".cm-editor, input:not([type=checkbox]), textarea, select") => return None,
        (" ", _) if !within("button, summary, input") => Action::Move(Move::PlayOrPause),
        ("ArrowLeft", _) => Action::Move(Move::Back),
        ("ArrowRight", _) => Action::Move(Move::Step),
        ("Home", _) => Action::Move(Move::First),
        ("End", _) => Action::Move(Move::Last),
        ("?", _) => Action::Show(Some(Dialog::Help)),
        (_, "KeyC") => Action::Move(Move::NextBreakpoint),
        (_, "KeyL") if !page.embed => Action::Show(Some(Dialog::Lessons)),
        (_, "KeyG") => Action::Guess(GuessAction::Toggle),
        (_, "KeyE") => {
            focus(find(".cm-content"));
            return Some(());
        }
        (digit, _) => Action::Move(Move::SetStride(*Stride::ALL.get(digit.parse::<usize>().ok()?.checked_sub(1)?)?)),
    };
    page.send(action);
    Some(())
}
