//! The hexagonal track, with a dot for each phase and the marker that travels round it.

use hexloop_trace::{Layout, PhaseLayout, Stage, Step};
use yew::prelude::*;

use super::geometry::{Arrangement, CORNERS, Geometry, Point, is_on_left};
use crate::view::tone;

/// Where the marker waits before the loop starts and after it ends: on the way to the first corner.
const GATE: f64 = CORNERS as f64 - 0.5;
/// The marker's distance starts over after this many laps, which keeps it exact as a style.
const MOST_LAPS: u32 = 1000;

/// Each phase with the corner that it stands at.
pub fn cornered(layout: &Layout) -> impl Iterator<Item = (usize, &PhaseLayout)> {
    layout.phases.iter().enumerate().map(|(index, phase)| (index * CORNERS / layout.phases.len(), phase))
}

/// With `flight_ms`, the marker is seen to travel from where it was.
pub fn track(geometry: &Geometry, layout: &Layout, step: Option<&Step>, flight_ms: Option<u32>) -> Html {
    let active = cornered(layout).find(|(_, phase)| step.is_some_and(|step| step.stage == Stage::Loop(phase.phase)));
    let outline = format!("{}Z", path((0..CORNERS).map(|corner| geometry.corner(corner))));
    let arrow = |corner: usize| {
        let (from, to) = (geometry.corner(corner), geometry.corner(corner + 1));
        shape("arrow", path([from, ((from.0 + to.0) / 2.0, (from.1 + to.1) / 2.0)].into_iter()))
    };
    let trail = active.map(|(corner, _)| [corner + CORNERS - 1, corner].map(|end| geometry.corner(end)));
    let place = active.map_or(GATE, |(corner, _)| corner as f64);
    let laps = f64::from(step.map_or(0, |step| step.iteration % MOST_LAPS)) + geometry.share_of_lap(place);
    let style = format!(
        "offset-path:path('{outline}');offset-distance:{}%;transition-duration:{}ms",
        (laps * 10_000.0).round() / 100.0,
        flight_ms.unwrap_or(0)
    );
    let active_tone = tone(active.map(|(_, phase)| phase.key.as_str()));
    html! {
        <>
            <svg class={classes!("rails", active_tone.clone())} aria-hidden="true">
                <marker id="arrow" viewBox="0 0 8 8" markerWidth="2.8" markerHeight="2.8" refX="4" refY="4" orient="auto">
                    <path d="M0 0l8 4-8 4z" />
                </marker>
                {shape("rail", outline)}
                {shape("trail", path(trail.into_iter().flatten()))}
                {for (0..CORNERS).map(arrow)}
                {for cornered(layout).map(|(corner, phase)| station(geometry, corner, phase, place == corner as f64))}
            </svg>
            <div class={classes!("marker", active_tone, active.is_none().then_some("parked"))} {style}></div>
        </>
    }
}

/// A phase's dot, and its name where the phase has no box at its corner to say it.
fn station(geometry: &Geometry, corner: usize, phase: &PhaseLayout, is_active: bool) -> Html {
    let (x, y) = geometry.corner(corner);
    let name = match geometry.arrangement {
        Arrangement::Around => None,
        Arrangement::Beside => Some(&phase.name),
        Arrangement::Rows => Some(&phase.key),
    };
    let (anchor, right, down) = match corner {
        0 | 1 => ("middle", 0.0, -12.0),
        3 | 4 => ("middle", 0.0, 20.0),
        _ if is_on_left(corner) => ("start", 11.0, 4.0),
        _ => ("end", -11.0, 4.0),
    };
    let is_used = geometry.has_queue(corner);
    html! {
        <g class={classes!("station", tone(Some(&phase.key)), (is_used || is_active).then_some("lit"))}>
            <circle cx={x.to_string()} cy={y.to_string()} r={if is_used { "7" } else { "5" }} />
            <text x={(x + right).to_string()} y={(y + down).to_string()} text-anchor={anchor}>{name.cloned().unwrap_or_default()}</text>
        </g>
    }
}

fn shape(class: &'static str, d: String) -> Html {
    html! { <path {class} {d} /> }
}

fn path(points: impl Iterator<Item = Point>) -> String {
    points.enumerate().map(|(index, (x, y))| format!("{}{x} {y}", if index == 0 { 'M' } else { 'L' })).collect()
}
