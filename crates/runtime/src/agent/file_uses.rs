//! Writes down what the library says was done with files.

use hexloop_trace::FileEffect;

use super::Agent;
use crate::FileUse;

impl Agent {
    /// A call of `fs` begins. Its number, unless Node makes it for itself.
    pub fn begin_file_operation(&self) -> Option<u32> {
        let mut operations = self.world.file_log.as_ref()?.operations.borrow_mut();
        operations.push(self.record(|_, moment| moment.frame.zip(moment.site))??);
        Some(operations.len() as u32 - 1)
    }

    pub fn note_file_use(&self, operation: u32, path: String, effect: FileEffect, value: String) {
        let Some(log) = &self.world.file_log else { return };
        let Some((Some(task), at)) = self.record(|recorder, moment| (recorder.running_task(), moment.at)) else {
            return;
        };
        let (frame, site) = log.operations.borrow()[operation as usize];
        log.uses.borrow_mut().push((FileUse { path, effect, value, operation, frame, site, step: 0 }, task, at));
    }
}
