//! Standard input, which the visitor types while the program waits.

use hexloop_trace::{Ending, Micros, Note, Trace, Typed};

use crate::State;

/// The visitor's pause before a line. It is no round number, so that it seldom races with the program's timers.
const PAUSE_MS: u32 = 1270;

impl State {
    /// What has been typed for a program that reads it. None if the program does not.
    pub fn typed_input(&self) -> Option<&[Typed]> {
        let typed = self.program.settings.typed_input.as_deref()?;
        (!typed.is_empty() || self.run.as_ref()?.trace.awaits_input_since().is_some()).then_some(typed)
    }

    /// Sends each line of `text`, or without it ends the input. A run that is left waiting goes on from its end.
    pub(crate) fn send_input(&mut self, text: Option<String>) {
        let mut waited: Micros = 0;
        if let Some(trace) = self.fresh_run().map(|run| run.trace.clone())
            && let Some(since) = trace.awaits_input_since()
        {
            if matches!(trace.ending, Ending::Waiting { .. }) {
                waited = trace.duration.saturating_sub(since);
            }
            self.player.wanted = Some(trace.step_at_time(since + waited).min(trace.last_step().saturating_sub(1)));
        }
        let mut pause_ms = u32::try_from(waited / 1000).unwrap_or(u32::MAX).saturating_add(PAUSE_MS);
        let program = self.change_program();
        program.schedule.clear();
        let typed = program.settings.typed_input.get_or_insert_default();
        match text {
            Some(text) => {
                for line in text.strip_suffix('\n').unwrap_or(&text).split('\n') {
                    typed.push(Typed { line: Some(line.to_owned()), pause_ms });
                    pause_ms = PAUSE_MS;
                }
            }
            None => typed.push(Typed { line: None, pause_ms }),
        }
        self.survey.restart();
        self.player.playing = true;
    }

    /// Whether the run found an empty file where the visitor could type. A shared link keeps the meaning that it had.
    pub(crate) fn wants_typed_input(&self, trace: &Trace) -> bool {
        !self.keeps_ports_simulated && trace.notes.contains(&Note::EmptyInput)
    }
}
