//! Real clicks that the visitor adds to a run in a browser, and what the view of the document shows.

use hexloop_trace::{Paint, Queue, Role, StepId, Trace};

use crate::State;

/// The document at the cursor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Screen<'a> {
    /// None until a frame has rendered.
    pub paint: Option<&'a Paint>,
    /// Whether the animation has not begun, so that the document is shown as the run leaves it, like the output.
    pub is_final: bool,
    /// Whether the document has changed since it was drawn.
    pub is_stale: bool,
}

impl<'a> Screen<'a> {
    /// None for a run that never puts anything into a document's body.
    pub fn at(trace: &'a Trace, cursor: StepId) -> Option<Self> {
        let paints = &trace.page.as_ref()?.paints;
        if !paints.iter().any(|paint| paint.nodes.len() > 1) {
            return None;
        }
        let step = if cursor == 0 { trace.last_step() } else { cursor };
        let is_stale = trace.tasks.iter().any(|task| task.queue == Queue::Render && task.waits_at(step));
        Some(Self { paint: trace.paint_at(step), is_final: cursor == 0, is_stale })
    }
}

impl State {
    pub(crate) fn add_click(&mut self, selector: String) {
        let program = self.change_program();
        program.settings.clicks.push(selector);
        program.schedule.clear();
        self.survey.restart();
        self.awaits_click = true;
    }

    /// Has the player start where the click that was just added arrives.
    pub(crate) fn seek_awaited_click(&mut self, trace: &Trace) {
        if std::mem::take(&mut self.awaits_click)
            && let Some(step) = trace.tasks.iter().rfind(|task| task.role == Role::Click).and_then(|task| task.started)
        {
            self.player.wanted = Some(step);
            self.player.playing = true;
        }
    }
}
