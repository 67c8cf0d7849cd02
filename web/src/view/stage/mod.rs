//! The stage: the sentence about the step, the ring, what works behind it, and the promises.

mod backstage;
mod geometry;
mod promise_card;
mod promises;
mod ring;
mod sentence;
mod threads;
mod track;

use std::rc::Rc;

use hexloop_trace::{Callbacks, State as Moment, TaskId};
use yew::prelude::*;

use super::{chips::ChipMaker, playhead::Playhead};
use crate::{
    Page, Ui,
    browser::travel::Travel,
    hooks::use_size,
    state::{Pane, Usage},
};

/// The ring's size until it has been measured.
const USUAL_SIZE: (u32, u32) = (620, 380);

pub fn stage(page: &Page) -> Html {
    html! {
        <section class="pane loop" hidden={page.hides(Pane::Loop)} aria-label={page.say("ring-title")}>
            {sentence::sentence(page)}
            <Loop ui={page.ui()} playhead={Playhead::of(page)} pointed_task={page.pointed.task}
                callbacks={page.callbacks} flight_ms={page.player.flight_ms()} />
            {promises::promises(page)}
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct LoopProps {
    ui: Ui,
    playhead: Playhead,
    pointed_task: Option<TaskId>,
    callbacks: Callbacks,
    /// How long a chip or the marker takes to travel to its place, if it is seen to.
    flight_ms: Option<u32>,
}

/// The loop at the cursor. Before the first run there is no trace, and every list is empty.
struct Scene<'a> {
    ui: &'a Ui,
    playhead: &'a Playhead,
    callbacks: Callbacks,
    usage: Rc<Usage>,
    now: Option<(&'a ChipMaker<'a>, &'a Moment)>,
}

#[component]
fn Loop(LoopProps { ui, playhead, pointed_task, callbacks, flight_ms }: &LoopProps) -> Html {
    let key = (playhead.run.clone(), playhead.cursor);
    let moment = use_memo(key.clone(), |(run, cursor)| run.as_ref().map(|run| run.trace.state_at(*cursor)));
    let holds = use_memo((key.clone(), ui.language), |_| {
        let (trace, moment) = playhead.trace().zip((*moment).as_ref())?;
        Some(ui.words().alive(trace, moment))
    });
    let usage = use_memo((playhead.run.clone(), *callbacks), |(run, callbacks)| {
        run.as_ref().map(|run| Usage::of(&run.trace, *callbacks)).unwrap_or_default()
    });
    let ring = use_node_ref();
    let (width, height) = use_size(&ring).filter(|&(width, height)| width > 0 && height > 0).unwrap_or(USUAL_SIZE);
    let travel = use_mut_ref(Travel::default);
    let node = ring.clone();
    let flight_ms = *flight_ms;
    use_effect_with(key, move |_| {
        if let Some(ring) = node.cast() {
            travel.borrow_mut().follow(&ring, flight_ms);
        }
    });

    let maker = ChipMaker::new(ui.words(), playhead, *pointed_task);
    let scene = Scene { ui, playhead, callbacks: *callbacks, usage, now: maker.as_ref().zip((*moment).as_ref()) };
    html! {
        <div class={classes!("loop-body", playhead.stale_class())}>
            {scene.threads()}
            <div class="ring" ref={ring} style={format!("--lists:{}", scene.lists_in_use())}>
                {scene.ring((width.into(), height.into()), flight_ms)}
            </div>
            {scene.backstage((*holds).clone().unwrap_or_default())}
        </div>
    }
}
