//! The cursor, and how it moves.

use hexloop_trace::{Breakpoint, Ending, Event, StepId, Stride, Trace};

use crate::State;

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
    /// A file's name and a line in it.
    pub breakpoints: Vec<(String, u32)>,
}

impl Default for Player {
    fn default() -> Self {
        let (playing, stepped, stride) = Default::default();
        Self { cursor: 0, wanted: None, playing, stepped, stride, speed: 1.0, breakpoints: Vec::new() }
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

    fn next_breakpoint(&self, trace: &Trace) -> Option<StepId> {
        let in_trace = |(name, line): &(String, u32)| {
            Some(Breakpoint { file: trace.files.iter().position(|file| file == name)? as u32, line: *line })
        };
        let breakpoints: Vec<_> = self.breakpoints.iter().filter_map(in_trace).collect();
        if breakpoints.is_empty() { None } else { trace.next_breakpoint(self.cursor, &breakpoints) }
    }

    fn go(&mut self, trace: &Trace, movement: &Move) {
        let last = trace.last_step();
        let target = match *movement {
            Move::Back => trace.previous_stop(self.cursor, self.stride),
            Move::Step | Move::Advance => trace.next_stop(self.cursor, self.stride),
            Move::Last | Move::NextBreakpoint => last,
            Move::To(step) => step.min(last),
            _ => 0,
        };
        self.stepped = matches!(movement, Move::Step | Move::Advance);
        let heeds_breakpoints = matches!(movement, Move::Advance | Move::NextBreakpoint);
        let stop = heeds_breakpoints.then(|| self.next_breakpoint(trace)).flatten().filter(|&step| step <= target);
        let more_to_come = target < last || matches!(trace.ending, Ending::AwaitingHost { .. });
        self.playing &= *movement == Move::Advance && stop.is_none() && more_to_come;
        self.cursor = stop.unwrap_or(target);
    }
}

impl State {
    pub(crate) fn make_move(&mut self, movement: Move) {
        let (player, run) = (&mut self.player, self.run.clone());
        match movement {
            Move::SetStride(stride) => player.stride = stride,
            Move::SetSpeed(speed) => player.speed = speed,
            Move::SetBreakpoints(lines) => {
                let name = &self.program.files[self.shown_file].name;
                let exists = |file: &String| self.program.files.iter().any(|known| known.name == *file);
                player.breakpoints.retain(|(file, _)| file != name && exists(file));
                player.breakpoints.extend(lines.into_iter().map(|line| (name.clone(), line)));
            }
            Move::PlayOrPause => {
                player.playing = !player.playing;
                if let Some(run) = run.filter(|_| player.playing) {
                    let finished = player.cursor >= run.trace.last_step();
                    if finished && !matches!(run.trace.ending, Ending::AwaitingHost { .. }) {
                        (player.cursor, player.stepped) = (0, false);
                    } else {
                        self.make_move(Move::Advance);
                    }
                }
            }
            _ => {
                let Some(run) = run else { return };
                player.go(&run.trace, &movement);
                if self.fresh_run().is_some() {
                    self.player.wanted = None;
                }
                self.follow_cursor();
            }
        }
    }

    /// Pauses, and opens the next run at its first step.
    pub(crate) fn rewind(&mut self) {
        (self.player.playing, self.player.wanted) = (false, Some(0));
    }

    /// Shows the file that is running.
    pub(crate) fn follow_cursor(&mut self) {
        let running = self.run.as_ref().and_then(|run| {
            let site =
                run.trace.steps.get(self.cursor() as usize).map(|step| step.site.map(|id| run.trace.site(id)))?;
            // The first step has no place yet, and stepping back to it shows the entry file again.
            let file = site.map(|site| site.file).or((self.cursor() == 0).then_some(0))?;
            self.file_index(run.trace.files.get(file as usize)?)
        });
        self.shown_file = running.unwrap_or(self.shown_file);
    }
}
