//! Says so when the page itself has failed. Yew cannot draw after that, so this writes to the document directly.

use std::cell::Cell;

use gloo_events::EventListener;
use hexloop_words::{Language, Words};
use wasm_bindgen::prelude::*;
use web_sys::HtmlDialogElement;

use crate::{
    browser::{document, find, find_all, window},
    state::State,
};

/// All but the editor, which works without Yew.
const DEAD_PARTS: &str = ".bar, .notice, .loop, .result, .player, .code > :not(.editor)";

thread_local! {
    static HAS_HAPPENED: Cell<bool> = const { Cell::new(false) };
    static LANGUAGE: Cell<Language> = Cell::default();
    static IS_SAVING: Cell<bool> = const { Cell::new(false) };
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(message: &str);
}

pub fn report_panics() {
    yew::set_custom_panic_hook(Box::new(|panic| report(&panic.to_string())));
}

pub fn has_happened() -> bool {
    HAS_HAPPENED.get()
}

/// Keeps the message true of the latest state.
pub fn follow(state: &State) {
    LANGUAGE.set(state.language);
    IS_SAVING.set(!state.embed && !state.cannot_save);
    if has_happened() {
        write_message();
    }
}

pub fn report(cause: &str) {
    log_error(cause);
    if !HAS_HAPPENED.replace(true) {
        _ = show_banner(cause);
    }
}

fn show_banner(cause: &str) -> Result<(), JsValue> {
    if let Some(dialog) = find("dialog") {
        dialog.unchecked_into::<HtmlDialogElement>().close();
    }
    for part in find_all(DEAD_PARTS) {
        part.set_attribute("inert", "")?;
    }
    let banner = document().create_element("div")?;
    banner.set_class_name("notice failure");
    banner.set_attribute("role", "alert")?;
    let add = |tag: &str, text: &str| {
        let child = document().create_element(tag)?;
        child.set_text_content(Some(text));
        banner.append_child(&child)?;
        Ok::<_, JsValue>(child)
    };
    add("p", "")?;
    add("code", cause)?;
    let reload = add("button", &say("crash-reload"))?;
    reload.set_class_name("button small");
    EventListener::new(&reload, "click", |_| _ = window().location().reload()).forget();
    if let Some(body) = document().body() {
        body.prepend_with_node_1(&banner)?;
    }
    write_message();
    Ok(())
}

fn write_message() {
    if let Some(message) = find(".failure p") {
        message.set_text_content(Some(&say(if IS_SAVING.get() { "crash-saving" } else { "crash-not-saving" })));
    }
}

fn say(id: &str) -> String {
    Words::new(LANGUAGE.get()).text(id, &[])
}
