//! Whether a timeout stands for I/O.

use super::Agent;

impl Agent {
    /// Whether any call on the stack is in a marked function, or at a marked line.
    pub fn is_in_io_wait(&self) -> bool {
        let marks = &self.world.io_marks;
        if marks.is_empty() {
            return false;
        }
        let sources = self.world.sources();
        let stack = self.stack.borrow();
        let sites = stack.calls().iter().flat_map(|call| [call.function, call.site]);
        sites.filter_map(|site| sources.get(site)).any(|site| marks.covers(sources.file_name(site), site))
    }
}
