//! Tells what the calls of a run do to each other.

mod contrast;
mod interruptions;
mod scene;
mod telling;

use hexloop_trace::{Beat, Deed, Event, Fault, Note, SourceLine, Trace, Wait, Waiter};

pub use scene::Scene;
use scene::Stand;
use telling::Telling;

/// With a headline and the command that replays it, a story fits in six lines.
const MOST_BEATS: usize = 4;

/// A mistake in a run that may well pass.
pub struct Hazard {
    pub fault: Fault,
    pub place: Option<SourceLine>,
    pub story: Vec<Beat>,
}

/// Whether any of the program's code runs while one of its calls is at an `await`. If none does, there is no gap to get
/// into, and no need to run the program again to look for one.
pub fn has_overlapping_work(trace: &Trace) -> bool {
    let is_await = |wait: &&Wait| matches!(wait.waiter, Waiter::Await(_));
    let mut awaits = trace.waits.iter().filter(is_await);
    awaits.any(|wait| {
        let gap = &trace.steps[wait.from as usize..wait.until.unwrap_or(wait.from) as usize];
        gap.iter().any(|step| step.event == Event::Statement)
    })
}

impl Scene {
    /// The story of a failing run, by how it differs from one that passes.
    pub fn story_against(&self, passing: &Self) -> Vec<Beat> {
        let mut telling = Telling::new(self);
        let stuck_anyway = passing.stuck_calls();
        let mut stuck = self.stuck_calls();
        stuck.retain(|own| stuck_anyway.iter().all(|other| other.site != own.site));
        if !stuck.is_empty() {
            self.tell_parting(passing, &mut telling);
            self.tell_stuck(&stuck, &mut telling);
        } else if let Some(interruption) = self.new_interruption(passing) {
            telling.add_interruption(&interruption);
        } else {
            self.tell_parting(passing, &mut telling);
            self.tell_symptom(passing, &mut telling);
        }
        telling.finish()
    }

    /// The story of a failing run where none passes.
    pub fn story_alone(&self) -> Vec<Beat> {
        self.hazards().into_iter().next().map(|hazard| hazard.story).unwrap_or_default()
    }

    /// One for each line.
    pub fn hazards(&self) -> Vec<Hazard> {
        let mut hazards: Vec<Hazard> = Vec::new();
        for (interruption, fault) in self.interruptions() {
            let place = Some(self.trace.source_line(interruption.sites.0));
            if let Some(fault) = fault.filter(|_| hazards.iter().all(|told| told.place != place)) {
                let mut telling = Telling::new(self);
                telling.add_interruption(&interruption);
                hazards.push(Hazard { fault, place, story: telling.finish() });
            }
        }
        hazards.extend(self.unfinished_calls());
        hazards
    }

    /// The run's notes leave out what is meant to be left waiting, such as the loser of a `Promise.race`.
    fn unfinished_calls(&self) -> Option<Hazard> {
        let mut stuck = self.stuck_calls();
        stuck.retain(|stand| self.trace.notes.contains(&Note::NeverResumed { site: stand.site }));
        let place = Some(self.trace.source_line(stuck.first()?.site));
        let mut telling = Telling::new(self);
        self.tell_stuck(&stuck, &mut telling);
        Some(Hazard { fault: Fault::NeverResumed, place, story: telling.finish() })
    }

    fn tell_stuck(&self, stuck: &[Stand], telling: &mut Telling<'_>) {
        for &stand in stuck.iter().take(MOST_BEATS - telling.len()) {
            telling.add(stand, Deed::WaitsForEver, &self.trace.site(stand.site).label, "");
        }
    }
}
