//! The language and the theme: the browser's own, unless the visitor has chosen.

use hexloop_words::Language;
use yew::prelude::*;

use crate::{
    browser::{document, storage, window},
    state::Theme,
    view::Page,
};

const LANGUAGE_KEY: &str = "hexloop.language.v1";
const THEME_KEY: &str = "hexloop.theme.v1";

pub fn stored_preferences() -> (Language, Theme) {
    let read = |key| storage()?.get_item(key).ok()?;
    let spoken = window().navigator().languages().iter().filter_map(|tag| tag.as_string()).collect::<Vec<_>>();
    let language = read(LANGUAGE_KEY).into_iter().chain(spoken).find_map(|tag| Language::from_tag(&tag));
    let theme = read(THEME_KEY).and_then(|name| Theme::ALL.into_iter().find(|theme| theme.name() == name));
    (language.unwrap_or_default(), theme.unwrap_or_default())
}

#[hook]
pub fn use_preferences(page: &Page) {
    use_preference("lang", LANGUAGE_KEY, page.language.code());
    use_preference("data-theme", THEME_KEY, page.theme.name());

    let title = page.lesson.map(|lesson| format!("{} · Hexloop", lesson.title(page.language)));
    use_effect_with(title.unwrap_or_else(|| page.say("page-title")), |title| document().set_title(title));
}

/// Keeps an attribute of the root element at `value`, and stores the value each time that it is changed.
#[hook]
fn use_preference(attribute: &'static str, key: &'static str, value: &'static str) {
    let started = use_mut_ref(|| false);
    use_effect_with(value, move |value| {
        if let Some(root) = document().document_element() {
            _ = root.set_attribute(attribute, value);
        }
        if let Some(storage) = storage().filter(|_| started.replace(true)) {
            _ = storage.set_item(key, value);
        }
    });
}
