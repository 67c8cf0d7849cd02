//! The timeline, which is also the scrubber.

mod drawing;

use drawing::{Drawing, HEIGHT};
use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use super::{
    Page,
    controls::{icon, icon_button, icons},
};
use crate::{
    browser::transfer,
    hooks::use_size,
    state::{Action, Axis, Move, Window},
};

const ZOOM_STEP: f64 = 2.0;
/// How far the wheel turns to zoom by a factor of e.
const WHEEL_PIXELS: f64 = 250.0;

#[component]
pub fn Timeline(page: &Page) -> Html {
    let track = use_node_ref();
    let width = use_size(&track).map_or(0, |(width, _)| width);
    let (to_scale, window) = (use_state_eq(|| false), use_state_eq(|| Window::WHOLE));
    let axis = use_memo((page.run.clone(), *to_scale), |(run, to_scale)| {
        run.as_ref().map(|run| if *to_scale { Axis::to_scale(&run.trace) } else { Axis::readable(&run.trace) })
    });
    let playhead = (*axis).as_ref().map_or(0.0, |axis| axis.step(page.cursor()));

    // Effects run in order, so other code shows whole even when it also moves the cursor.
    let follower = window.clone();
    use_effect_with(page.cursor(), move |_| follower.set(follower.showing(playhead)));
    let setter = window.setter();
    use_effect_with((page.run.as_ref().map(|run| run.code_number), *to_scale), move |_| setter.set(Window::WHOLE));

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

    let hidden = page.output_hidden();
    let drawing = use_memo((page.run.clone(), *to_scale, *window, width, page.language, hidden), |_| {
        let (run, axis) = page.run.as_ref().zip((*axis).as_ref()).filter(|_| !hidden)?;
        Some(Drawing::new(page.words(), run, axis, *window, width))
    });
    let drawing = (*drawing).as_ref();

    let (dispatch, node, seek_axis, view) = (page.dispatch.clone(), track.clone(), axis.clone(), *window);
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
    let zoom = Callback::from(move |factor| zoomed.set(zoomed.showing(playhead).zoomed(factor, playhead)));
    let key_zoom = zoom.clone();
    let onkeydown = move |event: KeyboardEvent| match event.key().as_str() {
        _ if event.ctrl_key() || event.meta_key() => {}
        "+" | "=" => key_zoom.emit(ZOOM_STEP),
        "-" => key_zoom.emit(1.0 / ZOOM_STEP),
        "0" => key_zoom.emit(0.0),
        _ => {}
    };

    let (last, x) = (page.trace().map_or(0, |trace| trace.last_step()), window.share(playhead));
    let x = (0.0..=1.0).contains(&x).then(|| drawing::pixel(x, width).to_string());
    let time = page.step().map(|step| page.words().duration(step.at));
    let scaler = to_scale.clone();
    html! {
        <div class={classes!("timeline", page.stale())}>
            <svg class="lane-names" aria-hidden="true">{drawing.map(|drawing| drawing.names.clone())}</svg>
            <div class="track" ref={track} role="slider" tabindex="0" aria-label={page.say("timeline-title")}
                aria-valuemin="1" aria-valuemax={(last + 1).to_string()} aria-valuenow={(page.cursor() + 1).to_string()}
                aria-valuetext={time.map(|time| format!("{} / {}, {time}", page.cursor() + 1, last + 1))}
                onpointerdown={seek.clone()} onpointermove={seek} {onkeydown}>
                <Still picture={drawing.map(|drawing| drawing.picture.clone()).unwrap_or_default()} />
                <svg class="overlay" aria-hidden="true">
                    <g>{drawing.map(|drawing| drawing.outlines(page.pointed.task))}</g>
                    if let Some(x) = x {
                        <line class="playhead" x1={x.clone()} x2={x.clone()} y1="2" y2={(HEIGHT - 6).to_string()} />
                        <circle class="playhead" cx={x} cy={(HEIGHT - 7).to_string()} r="5" />
                    }
                </svg>
            </div>
            <div class="zoom">
                {icon_button("quiet", icons::PLUS, page.say("timeline-zoom-in"), zoom.reform(|_| ZOOM_STEP))}
                {icon_button("quiet", icons::MINUS, page.say("timeline-zoom-out"), zoom.reform(|_| 1.0 / ZOOM_STEP))}
                <button type="button" class="quiet" aria-pressed={to_scale.to_string()}
                    aria-label={page.say("timeline-to-scale")} title={page.say("timeline-to-scale")}
                    onclick={move |_| scaler.set(!*scaler)}>{icon(icons::CLOCK)}</button>
                {icon_button("quiet", icons::DOWNLOAD, page.say("timeline-export"), page.does(export))}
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
    let (x, y) = (event.delta_x(), event.delta_y());
    if event.shift_key() || x.abs() > y.abs() {
        window.panned((x + y) / f64::from(track.client_width().max(1)))
    } else {
        window.zoomed((-y / WHEEL_PIXELS).exp(), window.position(share_of(track, event)))
    }
}

pub fn export(page: &Page) {
    if let Some(trace) = page.trace() {
        _ = transfer::download("hexloop-trace.json", &page.words().chrome_trace(trace));
    }
}
