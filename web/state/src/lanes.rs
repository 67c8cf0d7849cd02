//! How the timeline's lanes share its height. Every lane gets a band, however many there are.

use hexloop_trace::{Lane, LaneKind};

const MAIN_HEIGHT: f64 = 30.0;
const JOB_HEIGHT: f64 = 24.0;
const TIMER_HEIGHT: f64 = 11.0;
const MOST_STRETCH: f64 = 1.3;
/// A pool of more threads than this takes no more room: its lanes get thinner.
const THREADS_AT_FULL_HEIGHT: f64 = 6.0;

/// A lane's strip, in pixels from the top of the first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Band {
    pub top: f64,
    /// Without the gap below it.
    pub height: f64,
}

impl Band {
    /// The room that the lanes take when none is squeezed.
    pub fn natural_height(lanes: &[Lane]) -> f64 {
        wanted_heights(lanes).sum()
    }

    /// One for each lane, together no higher than `room`.
    pub fn of_lanes(lanes: &[Lane], room: f64) -> Vec<Self> {
        let scale = (room / Self::natural_height(lanes)).min(MOST_STRETCH);
        let mut bands = Vec::new();
        let mut top = 0.0;
        for wanted in wanted_heights(lanes) {
            let pitch = wanted * scale;
            let gap = if pitch > 20.0 { 5.0 } else { (pitch / 4.0).min(1.0) };
            bands.push(Self { top, height: pitch - gap });
            top += pitch;
        }
        bands
    }
}

fn wanted_heights(lanes: &[Lane]) -> impl Iterator<Item = f64> {
    let threads = lanes.iter().filter(|lane| matches!(lane.kind, LaneKind::Thread(_))).count() as f64;
    lanes.iter().map(move |lane| match lane.kind {
        LaneKind::Main => MAIN_HEIGHT,
        LaneKind::Thread(_) => JOB_HEIGHT * (THREADS_AT_FULL_HEIGHT / threads).min(1.0),
        LaneKind::Requests(_) => JOB_HEIGHT,
        LaneKind::Timers(_) => TIMER_HEIGHT,
    })
}
