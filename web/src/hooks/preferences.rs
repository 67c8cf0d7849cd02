//! Gives the document its language, theme and title.

use yew::prelude::*;

use crate::{Page, browser::document};

#[hook]
pub fn use_preferences(page: &Page) {
    use_root_attribute("lang", page.language.code());
    use_root_attribute("data-theme", page.theme.name());

    let title = page.lesson.map(|lesson| format!("{} · Hexloop", lesson.title(page.language)));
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
