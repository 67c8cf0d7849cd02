//! Brings the card that a link is about into view. On a phone it is below the first screen.

use yew::prelude::*;

use crate::{
    Page,
    browser::{find, viewport_height},
};

#[hook]
pub fn use_linked_card(page: &Page) {
    let selector = match page.awaits_story() {
        true => page.shown_witness().map(|_| ".card:has(> .story)"),
        false => page.reached_reason.then_some(".card.why"),
    };
    // An embed must not scroll the article around it.
    use_effect_with((page.openings, selector.filter(|_| !page.embed)), |(_, selector)| {
        if let Some(card) = selector.and_then(find)
            && card.get_bounding_client_rect().top() > viewport_height() * 0.7
        {
            card.scroll_into_view();
        }
    });
}
