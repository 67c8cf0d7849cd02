//! The card of a program's own `//?` notes.

use yew::prelude::*;

use super::{
    controls::{actions, card, element, remark},
    lesson::note_buttons,
    playhead::Playhead,
};
use crate::Page;

pub fn own_notes(page: &Page) -> Option<Html> {
    let (own, place) = page.own_notes()?;
    let (ui, tone) = (page.ui(), Playhead::of(page).tone());
    let title = own.title.as_ref().map(|title| element("h2", "", title.into()));
    // A note may give the output away.
    if page.output_hidden() || place.count == 0 {
        return Some(card("lesson own", [title?]));
    }
    let note = |&index: &usize| element("p", classes!("lesson-note", tone.clone()), (&own.notes[index].text).into());
    let notes = html! { <div class="live" aria-live="polite">{for place.showing.iter().map(note)}</div> };
    let count = remark(ui.words().text("course-notes", &[("read", place.read.into()), ("count", place.count.into())]));
    let footer = actions([count].into_iter().chain(note_buttons(&ui, &place)));
    Some(card("lesson own", [title.unwrap_or_default(), notes, footer]))
}
