//! "Why 3?": a selected line prints a value that changed while its callback was waiting.

use hexloop_trace::LateRead;
use yew::prelude::*;

use crate::{
    Page,
    state::{Action, Move},
    view::controls::{actions, button, card, element, paragraph, prose},
};

const LISTED: usize = 2;

pub fn late_reads(page: &Page) -> Option<Html> {
    let trace = page.trace()?;
    let (ui, words) = (page.ui(), page.words());
    let view = |late: &LateRead| {
        let title = element("h3", "", prose(&words.late_read_title(late)));
        let show =
            button("button small", ui.say("values-show-change"), ui.on(Action::Move(Move::To(late.write.step + 1))));
        card("late", [title, paragraph(&words.late_read(trace, late)), actions([show])])
    };
    Some(page.late_reads().iter().take(LISTED).map(view).collect())
}
