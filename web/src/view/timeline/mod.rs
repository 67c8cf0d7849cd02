//! The timeline, which is also the scrubber.

mod calls;
mod drawing;
mod messages;

use drawing::Painter;
use gloo_events::{EventListener, EventListenerOptions};
use hexloop_trace::{AccessLog, TaskId};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use super::{
    controls::{icon, icon_button, icons, toggle},
    divider::{chosen_size, divider},
    playhead::Playhead,
};
use crate::{
    Page, Ui,
    commands::Command,
    hooks::{Same, use_size},
    state::{Action, Axis, Move, Pane, Window},
};

const ZOOM_STEP: f64 = 2.0;
/// How far the wheel turns to zoom by a factor of e.
const WHEEL_PIXELS: f64 = 250.0;

pub fn timeline(page: &Page) -> Html {
    let by_call = page.shows_call_lanes();
    let natural = page.run.as_ref().map_or(0.0, |run| drawing::natural_height(run, by_call)).ceil();
    let has_threads = page.run.as_ref().is_some_and(|run| run.trace.has_threads());
    let style = format!("--natural:{natural}px;{}", chosen_size(page, Pane::Timeline).unwrap_or_default());
    html! {
        <div class={classes!("lanes", has_threads.then_some("threaded"))} hidden={page.hides(Pane::Timeline)} {style}>
            {divider(page, Pane::Timeline)}
            <Timeline ui={page.ui()} playhead={Playhead::of(page)} pointed_task={page.pointed.task}
                is_hidden={page.output_hidden()} {by_call} shared={page.values.shared.clone().map(Same)} />
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct TimelineProps {
    ui: Ui,
    playhead: Playhead,
    pointed_task: Option<TaskId>,
    /// The bars would give away an order that is being guessed.
    is_hidden: bool,
    /// Whether each async call has a lane, in place of the threads, timers and requests.
    by_call: bool,
    /// What the calls read and write, once that is known.
    shared: Option<Same<AccessLog>>,
}

#[component]
fn Timeline(TimelineProps { ui, playhead, pointed_task, is_hidden, by_call, shared }: &TimelineProps) -> Html {
    let track = use_node_ref();
    let size @ (width, height) = use_size(&track).unwrap_or_default();
    let to_scale = use_state_eq(|| false);
    let window = use_state_eq(|| Window::WHOLE);
    let axis = use_memo((playhead.run.clone(), *to_scale), |(run, to_scale)| {
        run.as_ref().map(|run| if *to_scale { Axis::to_scale(&run.trace) } else { Axis::readable(&run.trace) })
    });
    let position = (*axis).as_ref().map_or(0.0, |axis| axis.step(playhead.cursor));

    // Effects run in order, so other code shows whole even when it also moves the cursor.
    let follower = window.clone();
    use_effect_with(playhead.cursor, move |_| follower.set(follower.showing(position)));
    let setter = window.setter();
    use_effect_with((playhead.run.as_ref().map(|run| run.code_number), *to_scale), move |_| setter.set(Window::WHOLE));

    // Yew's own listeners are passive, and a wheel that moves the timeline must not also move the page.
    let wheeled = window.clone();
    use_effect_with((track.clone(), *window), move |(track, _)| {
        let listener = track.cast::<Element>().map(|track| {
            let options = EventListenerOptions::enable_prevent_default();
            EventListener::new_with_options(&track.clone(), "wheel", options, move |event| {
                let event: &WheelEvent = event.unchecked_ref();
                let after = after_wheel(*wheeled, &track, event);
                if after != *wheeled || event.ctrl_key() {
                    event.prevent_default();
                }
                wheeled.set(after);
            })
        });
        move || drop(listener)
    });

    let contents = (playhead.run.clone(), *is_hidden, *by_call, shared.clone());
    let drawing = use_memo((contents, *to_scale, *window, size, ui.language), |_| {
        let (run, axis) = playhead.run.as_ref().zip((*axis).as_ref()).filter(|_| !is_hidden)?;
        let shared = shared.as_ref().map(|Same(log)| &**log);
        Some(Painter { words: ui.words(), run, axis, window: *window, width, height, shared }.draw(*by_call))
    });
    let drawing = (*drawing).as_ref();

    let dispatch = ui.dispatch.clone();
    let node = track.clone();
    let seek_axis = axis.clone();
    let view = *window;
    let seek = Callback::from(move |event: PointerEvent| {
        let Some((track, axis)) = node.cast::<Element>().zip((*seek_axis).as_ref()) else { return };
        if event.type_() == "pointerdown" && event.button() == 0 {
            _ = track.set_pointer_capture(event.pointer_id());
        }
        if track.has_pointer_capture(event.pointer_id()) {
            dispatch.emit(Action::Move(Move::To(axis.nearest_step(view.position(share_of(&track, &event))))));
        }
    });
    let zoomed = window.clone();
    let zoom = Callback::from(move |factor| zoomed.set(zoomed.showing(position).zoomed(factor, position)));
    let key_zoom = zoom.clone();
    let onkeydown = move |event: KeyboardEvent| match event.key().as_str() {
        _ if event.ctrl_key() || event.meta_key() => {}
        "+" | "=" => key_zoom.emit(ZOOM_STEP),
        "-" => key_zoom.emit(1.0 / ZOOM_STEP),
        "0" => key_zoom.emit(0.0),
        _ => {}
    };

    let last = playhead.last_step();
    let x = window.share(position);
    let x = (0.0..=1.0).contains(&x).then(|| drawing::pixel(x, width).to_string());
    let time = playhead.step().map(|step| ui.words().duration(step.at));
    let scaler = to_scale.clone();
    let has_calls = playhead.run.as_ref().is_some_and(|run| !run.call_lanes.lanes.is_empty());
    let lanes = |id, calls| toggle("quiet", ui.say(id), calls == *by_call, ui.on(Action::ShowCallLanes(calls)));
    html! {
        <div class={classes!("timeline", playhead.stale_class())}>
            <svg class="lane-names" aria-hidden="true">{drawing.map(|drawing| drawing.names.clone())}</svg>
            <div class="track" ref={track} role="slider" tabindex="0" aria-label={ui.say("timeline-title")}
                aria-valuemin="1" aria-valuemax={(last + 1).to_string()} aria-valuenow={(playhead.cursor + 1).to_string()}
                aria-valuetext={time.map(|time| format!("{} / {}, {time}", playhead.cursor + 1, last + 1))}
                onpointerdown={seek.clone()} onpointermove={seek} {onkeydown}>
                <Still picture={drawing.map(|drawing| drawing.picture.clone()).unwrap_or_default()} />
                <svg class="overlay" aria-hidden="true">
                    <g>{drawing.map(|drawing| drawing.outlines(*pointed_task))}</g>
                    if let Some(x) = x {
                        <line class="playhead" x1={x.clone()} x2={x.clone()} y1="2" y2={height.saturating_sub(6).to_string()} />
                        <circle class="playhead" cx={x} cy={height.saturating_sub(7).to_string()} r="5" />
                    }
                </svg>
            </div>
            <div class="zoom">
                if has_calls {
                    <div class="switch">{lanes("timeline-by-call", true)}{lanes("timeline-by-thread", false)}</div>
                }
                {icon_button("quiet", icons::PLUS, ui.say("timeline-zoom-in"), zoom.reform(|_| ZOOM_STEP))}
                {icon_button("quiet", icons::MINUS, ui.say("timeline-zoom-out"), zoom.reform(|_| 1.0 / ZOOM_STEP))}
                <button type="button" class="quiet" aria-pressed={to_scale.to_string()}
                    aria-label={ui.say("timeline-to-scale")} title={ui.say("timeline-to-scale")}
                    onclick={move |_| scaler.set(!*scaler)}>{icon(icons::CLOCK)}</button>
                {icon_button("quiet", icons::DOWNLOAD, ui.say("timeline-export"), ui.performs(Command::ExportTrace))}
            </div>
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct StillProps {
    picture: drawing::Picture,
}

/// The bars, which a move of the cursor leaves alone.
#[component]
fn Still(StillProps { picture }: &StillProps) -> Html {
    html! { <svg aria-hidden="true">{(*picture.0).clone()}</svg> }
}

/// How far across the track the pointer is, from 0 to 1.
fn share_of(track: &Element, event: &MouseEvent) -> f64 {
    let rect = track.get_bounding_client_rect();
    drawing::share(f64::from(event.client_x()) - rect.left(), rect.width())
}

/// The wheel zooms about the pointer. Sideways, or with Shift, it pans.
fn after_wheel(window: Window, track: &Element, event: &WheelEvent) -> Window {
    let x = event.delta_x();
    let y = event.delta_y();
    if event.shift_key() || x.abs() > y.abs() {
        window.panned((x + y) / f64::from(track.client_width().max(1)))
    } else {
        window.zoomed((-y / WHEEL_PIXELS).exp(), window.position(share_of(track, event)))
    }
}
