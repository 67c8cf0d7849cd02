//! What a thread prints, and the notes that point at its running statement.

use hexloop_core::{MILLI, Nanos, Op};
use hexloop_trace::{Event, Limit, Output, Stream};

use super::Agent;

const WRITE_COST: Nanos = 20_000;
/// The first write is mostly the loading of Node's streams. On some builds, such as conda-forge's, it takes 9 to 15 ms.
const FIRST_WRITE: Op = Op::FirstUseOrSlower { typical: 3 * MILLI, slow_factors: &[3, 5] };

impl Agent {
    pub fn write(&self, stream: Stream, text: String) -> rquickjs::Result<()> {
        self.check_limits()?;
        let world = &self.world;
        if world.report.borrow().output_bytes() + text.len() as u64 > world.program.settings.limits.output_bytes {
            return Err(self.stop_at_limit(Limit::OutputBytes));
        }
        self.note_activity();
        self.first_use("console.log", FIRST_WRITE);
        world.choices.borrow_mut().count_write();
        self.spend(WRITE_COST);
        let relayed_site = self.link.get().and_then(|link| link.note_write(self));
        let index = world.report.borrow().writes();
        let (step, task) = self.record(|recorder, moment| recorder.print(moment, index)).unzip();
        world.report.borrow_mut().add_write(Output {
            stream,
            text,
            site: relayed_site.or_else(|| self.site()),
            stage: self.core.stage.get(),
            queue: self.running_queue(),
            step,
            task: task.flatten(),
        });
        Ok(())
    }

    pub fn note_uncaught(&self, message: String, rejection: bool, handled: bool) {
        self.record_step(Event::Uncaught { message, rejection, handled });
    }
}
