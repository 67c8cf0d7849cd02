//! What a first visit is told beside the first program's output.

use hexloop_trace::link::Link;
use yew::prelude::*;

use crate::{
    Page,
    view::controls::{actions, card, paragraph},
};

/// The lesson whose program has a race.
const RACE_LESSON: &str = "timeout-or-immediate";

pub fn welcome(page: &Page) -> Option<Html> {
    if !page.shows_first_program() || page.guess.is_some() || !page.picks.is_empty() {
        return None;
    }
    let href = format!("#{}", Link::lesson(RACE_LESSON).to_fragment().ok()?);
    let race = html! { <a class="button small" {href}>{page.say("welcome-race")}</a> };
    let say = |id| paragraph(&page.words().sentence(id, &[]));
    Some(card("welcome", [say("welcome-surprise"), say("welcome-how"), actions([race])]))
}
