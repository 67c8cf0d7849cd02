//! The cursor, and how it moves.

use hexloop_trace::{Ending, Event, StepId, Stride, Trace};

use crate::{FileKey, Run, State, breakpoints::Stops};

pub const SPEEDS: [f64; 6] = [0.5, 1.0, 2.0, 4.0, 16.0, 64.0];
/// How long a stop is shown at normal speed.
const STOP_MS: f64 = 1100.0;
/// The most that a sleep or a blocking call adds to that.
const LONGEST_WAIT_MS: f64 = 2000.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    pub cursor: StepId,
    /// Where the cursor goes when the next run arrives. None leaves it where it is.
    pub(crate) wanted: Option<StepId>,
    pub playing: bool,
    /// Whether the cursor got here by a single stop forward, so that the change is worth animating.
    pub stepped: bool,
    pub stride: Stride,
    pub speed: f64,
    /// A file and a line in it.
    pub breakpoints: Vec<(FileKey, u32)>,
}

impl Default for Player {
    fn default() -> Self {
        Self {
            cursor: 0,
            wanted: None,
            playing: false,
            stepped: false,
            stride: Stride::default(),
            speed: 1.0,
            breakpoints: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Move {
    First,
    Back,
    Step,
    Last,
    To(StepId),
    NextBreakpoint,
    PlayOrPause,
    /// Playback's own step.
    Advance,
    SetStride(Stride),
    SetSpeed(f64),
    /// The lines of the file that is showing.
    SetBreakpoints(Vec<u32>),
}

impl Player {
    /// How long playback stays at the cursor. A poll that sleeps, or a call that blocks, is seen to take time.
    pub fn dwell_ms(&self, trace: &Trace) -> f64 {
        let waited = match trace.steps.get(self.cursor as usize).map(|step| &step.event) {
            Some(Event::Slept { micros, .. } | Event::Blocked { micros, .. }) => *micros as f64 / 1000.0,
            _ => 0.0,
        };
        (STOP_MS + waited.min(LONGEST_WAIT_MS)) / self.speed
    }

    /// How long a callback takes to travel, if it should be seen to.
    pub fn flight_ms(&self) -> Option<u32> {
        (self.stepped && self.speed <= 4.0).then_some((STOP_MS / 2.0 / self.speed) as u32)
    }
}

impl State {
    pub(crate) fn make_move(&mut self, movement: Move) {
        match movement {
            Move::SetStride(stride) => self.player.stride = stride,
            Move::SetSpeed(speed) => self.player.speed = speed,
            Move::SetBreakpoints(lines) => {
                let shown = self.shown_file_key();
                self.player.breakpoints.retain(|&(file, _)| file != shown);
                self.player.breakpoints.extend(lines.into_iter().map(|line| (shown, line)));
            }
            Move::PlayOrPause => self.play_or_pause(),
            _ => self.move_cursor(&movement),
        }
    }

    /// Play at the end of a run starts it over.
    fn play_or_pause(&mut self) {
        self.player.playing = !self.player.playing;
        let Some(run) = self.run.as_ref().filter(|_| self.player.playing) else { return };
        if self.cursor() >= run.trace.last_step() && !may_grow(&run.trace) {
            self.player.cursor = 0;
            self.player.stepped = false;
        } else {
            self.move_cursor(&Move::Advance);
        }
    }

    fn move_cursor(&mut self, movement: &Move) {
        let Some(run) = self.run.clone() else { return };
        let last = run.trace.last_step();
        let target = match *movement {
            Move::Back => run.trace.previous_stop_among(self.cursor(), self.player.stride, self.callbacks),
            Move::Step | Move::Advance => run.trace.next_stop_among(self.cursor(), self.player.stride, self.callbacks),
            Move::Last | Move::NextBreakpoint => last,
            Move::To(step) => step.min(last),
            _ => 0,
        };
        let breakpoint = match movement {
            Move::Advance | Move::NextBreakpoint => self.next_breakpoint(&run).filter(|&step| step <= target),
            _ => None,
        };
        let more_to_come = target < last || may_grow(&run.trace);
        self.player.playing &= *movement == Move::Advance && breakpoint.is_none() && more_to_come;
        self.player.stepped = matches!(movement, Move::Step | Move::Advance);
        self.player.cursor = breakpoint.unwrap_or(target);
        if self.fresh_run().is_some() {
            self.player.wanted = None;
        }
        self.follow_cursor();
    }

    fn next_breakpoint(&self, run: &Run) -> Option<StepId> {
        // Lines mean nothing in a run of other text.
        if self.player.breakpoints.is_empty() || run.code_number != self.code_number {
            return None;
        }
        let mut stops = Stops::default();
        for (key, file) in self.file_keys.iter().zip(&self.program.files) {
            for &(_, line) in self.player.breakpoints.iter().filter(|(owner, _)| owner == key) {
                stops.add(&run.trace, &file.name, &file.text, line);
            }
        }
        stops.next_after(&run.trace, self.cursor())
    }

    /// Pauses, and opens the next run at its first step.
    pub(crate) fn rewind(&mut self) {
        self.player.playing = false;
        self.player.wanted = Some(0);
    }

    /// Shows the file that is running.
    pub(crate) fn follow_cursor(&mut self) {
        if let Some(index) = self.running_file() {
            self.shown_file = index;
        }
    }

    fn running_file(&self) -> Option<usize> {
        let trace = &self.run.as_ref()?.trace;
        let file = match trace.lit_site(self.cursor()) {
            Some(site) => trace.site(site).file,
            // The first step has no place yet, and stepping back to it shows the entry file again.
            None if self.cursor() == 0 => 0,
            None => return None,
        };
        self.file_index(trace.files.get(file as usize)?)
    }
}

/// Whether a real request has yet to be answered, after which the run goes on.
pub(crate) fn may_grow(trace: &Trace) -> bool {
    matches!(trace.ending, Ending::AwaitingHost { .. })
}
