//! Plays the trace on the browser's own frames.

use std::{cell::Cell, rc::Rc};

use gloo_render::{AnimationFrame, request_animation_frame};
use yew::prelude::*;

use crate::{
    Page,
    browser::now,
    state::{Action, Move},
};

type PendingFrame = Rc<Cell<Option<AnimationFrame>>>;

#[hook]
pub fn use_playback(page: &Page) {
    let playable = page.run.as_ref().filter(|run| page.player.playing && page.cursor() < run.trace.last_step());
    let dwell = playable.map(|run| page.player.dwell_ms(&run.trace));
    let player = page.clone();
    use_effect_with((page.cursor(), dwell), move |&(_, dwell)| {
        let frame = PendingFrame::default();
        if let Some(dwell) = dwell {
            advance_at(now() + (dwell * 1000.0) as u64, player, frame.clone());
        }
        move || frame.set(None)
    });
}

/// Advances on the frame nearest to `due`.
fn advance_at(due: u64, page: Page, pending: PendingFrame) {
    const HALF_A_FRAME: u64 = 8000;
    let slot = pending.clone();
    slot.set(Some(request_animation_frame(move |_| {
        if now() + HALF_A_FRAME >= due {
            page.send(Action::Move(Move::Advance));
        } else {
            advance_at(due, page, pending);
        }
    })));
}
