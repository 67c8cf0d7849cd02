//! The code pane: the file tabs, the editor and the lesson.

mod editor;
mod problems;
mod tabs;

use yew::prelude::*;

use super::lesson::lesson_card;
use crate::Page;

pub fn code(page: &Page) -> Html {
    html! {
        <section class="pane code" aria-label={page.say("code-region")}>
            {tabs::tabs(page)}
            {editor::editor(page)}
            {lesson_card(page)}
        </section>
    }
}
