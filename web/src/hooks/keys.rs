//! Keyboard shortcuts. Plain keys work wherever they are not typing or working a control.

use gloo_events::{EventListener, EventListenerOptions};
use hexloop_trace::Stride;
use wasm_bindgen::JsCast;
use yew::prelude::*;

use crate::{
    Page,
    browser::{closest, document, find, focus},
    commands::Command,
    state::{Action, Dialog, GuessAction, Move},
};

/// The keys, as the help lists them, and the id of each one's description.
pub const SHORTCUTS: [(&[&str], &str); 14] = [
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
    (&["P", "Esc"], "key-present"),
    (&["Ctrl+S"], "key-share"),
    (&["?"], "key-help"),
];

enum Shortcut {
    Send(Box<Action>),
    Perform(Command),
    /// The selector of the element to go to.
    Focus(&'static str),
}

#[hook]
pub fn use_shortcuts(page: &Page) {
    use_effect_with(
        (page.ui(), page.embed, page.presenting, page.dialog.is_some()),
        |(ui, embed, presenting, has_dialog)| {
            let ui = ui.clone();
            let (embed, presenting) = (*embed, *presenting);
            let on_key = move |event: &Event| {
                let Some(shortcut) = event.dyn_ref().and_then(|event| shortcut_of(event, embed, presenting)) else {
                    return;
                };
                event.prevent_default();
                match shortcut {
                    Shortcut::Send(action) => ui.send(*action),
                    Shortcut::Perform(command) => ui.perform.emit(command),
                    Shortcut::Focus(selector) => focus(find(selector)),
                }
            };
            let options = EventListenerOptions::enable_prevent_default();
            let listener =
                (!has_dialog).then(|| EventListener::new_with_options(&document(), "keydown", options, on_key));
            move || drop(listener)
        },
    );
}

/// None if the key is not a shortcut where it was pressed. Letters go by their place, so any layout has them.
fn shortcut_of(event: &KeyboardEvent, embed: bool, presenting: bool) -> Option<Shortcut> {
    if event.default_prevented() || event.alt_key() {
        return None;
    }
    let with_control = event.ctrl_key() || event.meta_key();
    let within = |selector| closest(event, selector).is_some();
    let action = match (event.key().as_str(), event.code().as_str()) {
        ("Enter", _) if with_control => Action::Move(Move::PlayOrPause),
        (_, "KeyS") if with_control => return Some(Shortcut::Perform(Command::CopyLink)),
        _ if with_control => return None,
        ("Escape", _) if within(".cm-editor") => return Some(Shortcut::Focus(".keys .primary")),
        _ if within(".cm-editor, input:not([type=checkbox]), textarea") => return None,
        // A drop-down keeps the focus after a choice. Up and down still work it, and these keys move the cursor.
        ("ArrowLeft", _) => Action::Move(Move::Back),
        ("ArrowRight", _) => Action::Move(Move::Step),
        ("Home", _) => Action::Move(Move::First),
        ("End", _) => Action::Move(Move::Last),
        _ if within("select") => return None,
        (" ", _) if !within("button, summary, input") => Action::Move(Move::PlayOrPause),
        ("?", _) => Action::Show(Some(Dialog::Help)),
        (_, "KeyC") => Action::Move(Move::NextBreakpoint),
        (_, "KeyL") if !embed => Action::Show(Some(Dialog::Lessons)),
        (_, "KeyG") => Action::Guess(GuessAction::Toggle),
        (_, "KeyP") if !embed => Action::Present(!presenting),
        ("Escape", _) if presenting => Action::Present(false),
        (_, "KeyE") => return Some(Shortcut::Focus(".cm-content")),
        (digit, _) => {
            let index = digit.parse::<usize>().ok()?.checked_sub(1)?;
            Action::Move(Move::SetStride(*Stride::ALL.get(index)?))
        }
    };
    Some(Shortcut::Send(Box::new(action)))
}
