//! Finds out whether Windows' timer tick would change the output.

use hexloop_core::{ChoicePoint, Chooser, Likely, Op, WINDOWS_TICK};
use hexloop_runtime::Entry;
use hexloop_trace::{Frequency, Schedule, SearchLimit};

use crate::{knowledge::Knowledge, outcomes::Printed};

/// How many milliseconds before the start the last tick came, for each start that is tried.
const PHASES: [u32; 3] = [0, 5, 10];

struct Phase(u32);

impl Chooser for Phase {
    fn choose(&mut self, _point: &ChoicePoint<'_>) -> u32 {
        self.0
    }
}

/// Whether the tick, with all else as usual, gives an output that is not a common one on Linux.
pub fn differs_on_windows(known: &mut Knowledge<'_>, frequencies: Option<&[Frequency]>) -> bool {
    let sets_timer = |entry: &Entry| matches!(entry, Entry::Applied { op: Op::StartTimer { .. }, .. });
    if known.program.settings.windows
        || known.program.runs_in_browser()
        || !known.first_journal.entries.iter().any(sets_timer)
    {
        return false;
    }
    let is_common = |outcome: usize| frequencies.map_or(outcome == 0, |all| all[outcome] == Frequency::Common);
    PHASES.into_iter().any(|phase| outcome_with_tick(known, phase).is_ok_and(|outcome| !outcome.is_some_and(is_common)))
}

fn outcome_with_tick(known: &mut Knowledge<'_>, phase: u32) -> Result<Option<usize>, SearchLimit> {
    let mut core = known.new_loop();
    core.apply(Op::TimerTick(WINDOWS_TICK), &mut Phase(phase));
    if let Some(ending) = known.predict(core.boxed_copy(), &mut Likely)? {
        return Ok(known.outcome_of(ending));
    }
    let (trace, _) = known.run_engine(core, &Schedule::default())?;
    if trace.caveats().cut_run_short() {
        return Err(SearchLimit::RunStopped);
    }
    Ok(known.outcomes.find(&Printed::of(&trace)))
}
