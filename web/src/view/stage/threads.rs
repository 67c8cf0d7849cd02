//! A small ring for each thread. The one in focus is that of the cursor's step, and the large ring shows it.

use hexloop_trace::{Layout, Stage};
use yew::prelude::*;

use super::{Scene, track::cornered};
use crate::{
    state::{Action, Activity, Move, ThreadGlance, thread_glances},
    view::stage_tone,
};

/// The corners of a small ring, clockwise from the top left.
const CORNERS: [(u8, u8); 6] = [(10, 4), (22, 4), (28, 14), (22, 24), (10, 24), (4, 14)];
const OUTLINE: &str = "M10 4H22L28 14 22 24H10L4 14Z";
/// Where the marker is outside the loop.
const CENTRE: (u8, u8) = (16, 14);
/// With more threads than this, the rings have no names beside them.
const MOST_NAMED: usize = 6;

impl Scene<'_> {
    pub(super) fn threads(&self) -> Option<Html> {
        let trace = self.playhead.trace().filter(|trace| trace.has_threads())?;
        let ui = self.ui;
        let ring = |glance: ThreadGlance| {
            let name = ui.words().thread(trace.thread_name(glance.thread));
            let state = ui.say_with("thread-state", "state", key_of(glance.activity));
            let tone = stage_tone(trace, glance.stage.unwrap_or(Stage::Main));
            let marker = glance.stage.map(|stage| place_of(&trace.layout, stage));
            let onclick = glance.step.map(|step| ui.on(Action::Move(Move::To(step))));
            let label = format!("{name}: {state}");
            html! {
                <button type="button" class={classes!(tone, key_of(glance.activity))} aria-label={label.clone()} title={label}
                    aria-pressed={glance.is_in_focus.to_string()} disabled={onclick.is_none()} {onclick}>
                    <svg viewBox="0 0 32 28" aria-hidden="true">
                        <path d={OUTLINE} />
                        {marker.map(|(x, y)| html! { <circle cx={x.to_string()} cy={y.to_string()} r="4" /> })}
                    </svg>
                    <b>{name}</b>
                    <small>{state}</small>
                </button>
            }
        };
        let crowded = (trace.threads.all.len() > MOST_NAMED).then_some("crowded");
        Some(html! {
            <div class={classes!("loops", crowded)} role="group" aria-label={ui.say("threads-label")}>
                {for thread_glances(trace, self.playhead.cursor).into_iter().map(ring)}
            </div>
        })
    }
}

fn place_of(layout: &Layout, stage: Stage) -> (u8, u8) {
    cornered(layout).find(|(_, phase)| stage == Stage::Loop(phase.phase)).map_or(CENTRE, |(corner, _)| CORNERS[corner])
}

fn key_of(activity: Activity) -> &'static str {
    match activity {
        Activity::Absent => "absent",
        Activity::Starting => "starting",
        Activity::Running => "running",
        Activity::Waiting => "waiting",
        Activity::Unrecorded => "unrecorded",
        Activity::Ended => "ended",
    }
}
