//! The code pane: the file tabs, the editor, the variables and the lesson.

mod editor;
mod history;
mod problems;
mod stores;
mod tabs;
pub mod variables;

use yew::prelude::*;

use super::{
    divider::{chosen_size, divider},
    lesson::lesson_card,
    own_notes::own_notes,
};
use crate::{Page, state::Pane};

pub fn code(page: &Page) -> Html {
    html! {
        <section class="pane code" hidden={page.hides(Pane::Code)} style={chosen_size(page, Pane::Code)}
            aria-label={page.say("code-region")}>
            {tabs::tabs(page)}
            {editor::editor(page)}
            {variables::variables(page)}
            {own_notes(page)}
            {lesson_card(page)}
            {divider(page, Pane::Code)}
        </section>
    }
}
