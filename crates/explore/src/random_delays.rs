//! Shows that no random value gives an output that is not listed, for a program whose values only delay its timers.
//!
//! Such a program depends on its random values only through the order of its callbacks. So the [survey](crate::survey)
//! goes through every order, with the delays left open, and each must print something that is already listed.

use hexloop_core::Outline;
use hexloop_diagnose::random_delays;
use hexloop_trace::{CaveatKind, Schedule, SearchLimit};

use crate::{
    knowledge::Knowledge,
    outcomes::Printed,
    survey::{Progress, Survey},
};

pub fn lists_every_output(start: Outline, known: &mut Knowledge<'_>) -> bool {
    let has_other_doubts = known.caveats.without(&CaveatKind::RandomValues).withhold_verdict()
        || known.read_clock
        || !known.outcomes.readings.is_empty();
    if has_other_doubts {
        return false;
    }
    let Some(delays) = random_delays(known.program, &known.outcomes.distinct[0].trace) else { return false };
    known.budget.begin_random_values();
    let survey = Survey::new(start.with_random_delays(delays), known.budget.remaining());
    reaches_only_what_is_listed(survey, known).unwrap_or(false)
}

fn reaches_only_what_is_listed(mut survey: Survey, known: &mut Knowledge<'_>) -> Result<bool, SearchLimit> {
    loop {
        match survey.advance(&known.behaviour, &mut known.budget) {
            Progress::Finished => return Ok(true),
            Progress::Reached(ending) if known.outcome_of(ending).is_some() => {}
            Progress::Reached(_) | Progress::GaveUp => return Ok(false),
            Progress::Stuck => {
                let (trace, journal) = known.run_engine(survey.scripted_loop(), &Schedule::default())?;
                if known.would_qualify_verdict(&trace) {
                    return Ok(false);
                }
                known.learn(&journal, Printed::of(&trace))?;
            }
        }
    }
}
