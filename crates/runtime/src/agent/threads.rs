//! What the other threads of a run need to know of this one.

use hexloop_core::CallbackId;
use hexloop_trace::TaskId;

use super::Agent;

/// Loops that can neither end nor do anything, as a site's label has them once its spaces are gone.
const EMPTY_ENDLESS_LOOPS: [&str; 6] =
    ["while(true){}", "while(true)", "while(1){}", "while(1)", "for(;;){}", "for(;;)"];

impl Agent {
    pub fn task_of(&self, id: CallbackId) -> Option<TaskId> {
        self.callbacks.borrow().task(id)
    }

    /// The running statement is such a loop, or its body, whose site comes next.
    pub fn is_in_empty_endless_loop(&self) -> bool {
        let sources = self.world.sources();
        let Some((id, running)) = self.statement().and_then(|id| Some((id, sources.get(id)?))) else { return false };
        [id, id.saturating_sub(1)].into_iter().filter_map(|id| sources.get(id)).any(|site| {
            let code = || site.label.chars().filter(|&character| character != ' ');
            let holds_running = site.file == running.file && running.span.start < site.span.end;
            holds_running && EMPTY_ENDLESS_LOOPS.iter().any(|known| known.chars().eq(code()))
        })
    }
}
