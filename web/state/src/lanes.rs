//! Which lanes the timeline has, and how they share its height. Every lane gets a band, however many there are.

use std::ops::RangeInclusive;

use hexloop_trace::{Lane, LaneKind};

use crate::{Run, State};

const MAIN_HEIGHT: f64 = 28.0;
const JOB_HEIGHT: f64 = 24.0;
const TIMER_HEIGHT: f64 = 11.0;
const MOST_STRETCH: f64 = 1.3;
/// A pool of more threads than this takes no more room: its lanes get thinner.
const THREADS_AT_FULL_HEIGHT: f64 = 6.0;
/// A program with this many async calls, and no pool, shows their lanes unasked.
const CALLS_SHOWN_UNASKED: RangeInclusive<usize> = 1..=7;

/// A lane's strip, in pixels from the top of the first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Band {
    pub top: f64,
    /// Without the gap below it.
    pub height: f64,
}

impl Band {
    /// One for each of the heights that the lanes want, together no higher than `room`.
    pub fn share(wanted: &[f64], room: f64) -> Vec<Self> {
        let scale = (room / wanted.iter().sum::<f64>()).min(MOST_STRETCH);
        let mut bands = Vec::new();
        let mut top = 0.0;
        for wanted in wanted {
            let pitch = wanted * scale;
            let gap = if pitch > 20.0 { 5.0 } else { (pitch / 6.0).min(2.0) };
            bands.push(Self { top, height: pitch - gap });
            top += pitch;
        }
        bands
    }
}

impl Run {
    /// The height that each lane wants. By call, the main thread is followed by the async calls.
    pub fn lane_heights(&self, by_call: bool) -> Vec<f64> {
        if by_call {
            return std::iter::once(MAIN_HEIGHT).chain(self.call_lanes.lanes.iter().map(|_| JOB_HEIGHT)).collect();
        }
        let threads = self.timeline.lanes.iter().filter(|lane| is_thread(lane)).count() as f64;
        let height = |lane: &Lane| match lane.kind {
            LaneKind::Main => MAIN_HEIGHT,
            LaneKind::Loop(_) => JOB_HEIGHT,
            LaneKind::Thread(_) => JOB_HEIGHT * (THREADS_AT_FULL_HEIGHT / threads).min(1.0),
            LaneKind::Requests(_) => JOB_HEIGHT,
            LaneKind::Timers(_) => TIMER_HEIGHT,
        };
        self.timeline.lanes.iter().map(height).collect()
    }
}

impl State {
    pub fn shows_call_lanes(&self) -> bool {
        let Some(run) = self.run.as_ref().filter(|run| !run.call_lanes.lanes.is_empty()) else { return false };
        self.lanes_by_call.unwrap_or_else(|| {
            CALLS_SHOWN_UNASKED.contains(&run.call_lanes.lanes.len())
                && !run.trace.has_threads()
                && !run.timeline.lanes.iter().any(is_thread)
        })
    }
}

fn is_thread(lane: &Lane) -> bool {
    matches!(lane.kind, LaneKind::Thread(_))
}
