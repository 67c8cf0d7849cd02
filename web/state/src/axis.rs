//! The timeline's horizontal axis. Positions run from 0 to 1 over the whole trace.

use hexloop_trace::{Bar, Micros, Step, StepId, Trace};

/// The closest that the timeline zooms.
const NARROWEST_SPAN: f64 = 1e-9;

pub struct Axis {
    /// One for each step, never decreasing.
    positions: Vec<f64>,
    /// The time of each step.
    times: Vec<Micros>,
    /// The whole duration, where distance is in proportion to time.
    pub duration: Option<Micros>,
}

/// The part of the axis that is in view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub start: f64,
    pub span: f64,
}

impl Axis {
    pub fn to_scale(trace: &Trace) -> Self {
        let duration = trace.steps.last().map_or(0, |step| step.at).max(1);
        let positions = trace.steps.iter().map(|step| step.at as f64 / duration as f64).collect();
        Self { positions, times: times_of(trace), duration: Some(duration) }
    }

    /// A callback takes microseconds and a timer may take hours, so this axis gives every callback room to be read
    /// and shortens long waits.
    pub fn readable(trace: &Trace) -> Self {
        let width = |pair: &[Step]| {
            let in_callback = pair[0].task == pair[1].task && pair[1].task.is_some_and(|id| !trace.is_housekeeping(id));
            let millis = pair[1].at.saturating_sub(pair[0].at) as f64 / 1000.0;
            // A hidden hop has hardly any steps, and still needs room for its name.
            let is_hop = pair[1].task.is_some_and(|id| trace.task(id).hop.is_some());
            let own = if is_hop { 2.0 } else { 1.0 };
            (if in_callback { own } else { 0.15 }) + 2.5 * millis.ln_1p()
        };
        let mut total = 0.0;
        let mut positions = vec![0.0];
        for pair in trace.steps.windows(2) {
            total += width(pair);
            positions.push(total);
        }
        for position in &mut positions {
            *position /= total.max(f64::MIN_POSITIVE);
        }
        Self { positions, times: times_of(trace), duration: None }
    }

    pub fn step(&self, step: StepId) -> f64 {
        self.positions.get(step as usize).copied().unwrap_or(0.0)
    }

    /// Where a moment lies that may fall between two steps.
    pub fn time(&self, time: Micros) -> f64 {
        let step = self.times.partition_point(|&at| at < time).min(self.times.len().saturating_sub(1));
        self.before_step(step as StepId, time)
    }

    pub fn bar(&self, bar: &Bar) -> (f64, f64) {
        match self.duration {
            Some(duration) => (bar.from as f64 / duration as f64, bar.to as f64 / duration as f64),
            None => (self.before_step(bar.first_step, bar.from), self.before_step(bar.last_step, bar.to)),
        }
    }

    /// Where a time at or shortly before a step lies. Pool threads start and finish between steps.
    fn before_step(&self, step: StepId, time: Micros) -> f64 {
        let Some(previous) = step.checked_sub(1) else { return self.step(step) };
        let start = self.times[previous as usize];
        let end = self.times[step as usize];
        if !(start..end).contains(&time) {
            return self.step(step);
        }
        let share = (time - start) as f64 / (end - start) as f64;
        self.step(previous) + share * (self.step(step) - self.step(previous))
    }

    pub fn nearest_step(&self, position: f64) -> StepId {
        let after = self.positions.partition_point(|&at| at <= position);
        let before = after.saturating_sub(1);
        let later_is_nearer =
            self.positions.get(after).is_some_and(|at| at - position < position - self.positions[before]);
        (if later_is_nearer { after } else { before }) as StepId
    }
}

fn times_of(trace: &Trace) -> Vec<Micros> {
    trace.steps.iter().map(|step| step.at).collect()
}

impl Window {
    pub const WHOLE: Self = Self { start: 0.0, span: 1.0 };

    /// Where a position is in view: 0 at the left edge and 1 at the right.
    pub fn share(self, position: f64) -> f64 {
        (position - self.start) / self.span
    }

    pub fn position(self, share: f64) -> f64 {
        self.start + share * self.span
    }

    /// Magnifies by `factor`, keeping `anchor` where it is on the screen.
    pub fn zoomed(self, factor: f64, anchor: f64) -> Self {
        let span = (self.span / factor).clamp(NARROWEST_SPAN, 1.0);
        Self { start: anchor - self.share(anchor) * span, span }.panned(0.0)
    }

    /// Moves right by a share of its own width.
    pub fn panned(self, share: f64) -> Self {
        Self { start: self.position(share).clamp(0.0, 1.0 - self.span), ..self }
    }

    /// Moves, if it must, until `position` is in view.
    pub fn showing(self, position: f64) -> Self {
        let share = self.share(position);
        if (0.0..=1.0).contains(&share) { self } else { self.panned(share - 0.2) }
    }
}
