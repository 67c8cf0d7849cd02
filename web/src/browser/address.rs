//! The address bar and the history behind the Back button.

use wasm_bindgen::JsValue;
use web_sys::Url;

use super::window;
use crate::state::DraftId;

/// The page's address, without a fragment.
pub fn page_url() -> String {
    let href = window().location().href().unwrap_or_default();
    href.split('#').next().unwrap_or_default().to_owned()
}

/// The address of the page's folder.
pub fn site_url() -> Option<String> {
    Some(Url::new_with_base(".", &page_url()).ok()?.href())
}

pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// The draft that this entry of the history shows.
pub fn draft() -> Option<DraftId> {
    window().history().and_then(|history| history.state()).ok()?.as_string()?.parse().ok()
}

/// Makes the address stand for a draft, as a new entry of the history or in place of this one.
pub fn show_draft(id: DraftId, as_new_entry: bool) {
    let Ok(history) = window().history() else { return };
    let state = JsValue::from(id.to_string());
    let url = page_url();
    _ = if as_new_entry {
        history.push_state_with_url(&state, "", Some(&url))
    } else {
        history.replace_state_with_url(&state, "", Some(&url))
    };
}
