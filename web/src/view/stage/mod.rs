//! The stage: the sentence about the step, the ring, what works behind it, and the promises.

mod backstage;
mod geometry;
mod ring;
mod track;

use std::rc::Rc;

use hexloop_trace::{Callbacks, Event, State as Moment, TaskId};
use yew::prelude::*;

use super::{chips::ChipMaker, controls::prose, playhead::Playhead, queue_tone};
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
            {sentence(page)}
            <Loop ui={page.ui()} playhead={Playhead::of(page)} pointed_task={page.pointed.task}
                callbacks={page.callbacks} flight_ms={page.player.flight_ms()} />
        </section>
    }
}

fn sentence(page: &Page) -> Html {
    // Fast playback would bury a screen reader in announcements.
    let is_announced = !page.player.playing || page.player.speed <= 1.0;
    html! { <StepSentence ui={page.ui()} playhead={Playhead::of(page)} {is_announced} /> }
}

#[derive(PartialEq, Properties)]
struct SentenceProps {
    ui: Ui,
    playhead: Playhead,
    is_announced: bool,
}

#[component]
fn StepSentence(SentenceProps { ui, playhead, is_announced }: &SentenceProps) -> Html {
    let tone = match playhead.trace().zip(playhead.step().map(|step| &step.event)) {
        Some((trace, &Event::Queued(task))) => queue_tone(trace, trace.task(task).queue),
        _ => playhead.tone(),
    };
    let sentence = match playhead.trace() {
        Some(trace) => prose(&ui.words().step(trace, playhead.cursor)),
        None if !playhead.is_stale => ui.say("transport-loading").into(),
        None => Html::default(),
    };
    html! {
        <p class={classes!("sentence", tone, playhead.stale_class())} tabindex="0" aria-atomic="true"
            aria-live={if *is_announced { "polite" } else { "off" }}>{sentence}</p>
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
            <div class="ring" ref={ring} style={format!("--lists:{}", scene.lists_in_use())}>
                {scene.ring((width.into(), height.into()), flight_ms)}
            </div>
            {scene.backstage((*holds).clone().unwrap_or_default())}
        </div>
    }
}
