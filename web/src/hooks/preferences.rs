//! Gives the document its language, theme and title.

use yew::prelude::*;

use crate::{Page, browser::document};

#[hook]
pub fn use_preferences(page: &Page) {
    use_root_attribute("lang", page.language.code());
    use_root_attribute("data-theme", page.theme.name());

    let own_title = page.own_notes().and_then(|(own, _)| own.title.as_deref());
    let title = page.lesson.map(|lesson| lesson.title(page.language)).or(own_title);
    let title = title.map(|title| format!("{title} · Hexloop"));
    use_effect_with(title.unwrap_or_else(|| page.say("page-title")), |title| document().set_title(title));
}

#[hook]
fn use_root_attribute(name: &'static str, value: &'static str) {
    use_effect_with(value, move |value| {
        if let Some(root) = document().document_element() {
            _ = root.set_attribute(name, value);
        }
    });
}
