//! What the explorer found.

use hexloop_trace::{Cause, Effect, Exploration, Outcome, SearchLimit};

use crate::{Sentence, Words, catalogue::say};

/// How many of an outcome's causes are spelt out.
const CAUSES_NAMED: usize = 3;

impl Words {
    /// One of: this order is the only one; these are the orders; these were found, and there may be more.
    pub fn verdict(&self, exploration: &Exploration) -> Sentence {
        Sentence::join(self.race_headline(exploration).into_iter().chain([self.orders_found(exploration)]), " ")
    }

    /// The first sentence of the verdict, if there are several orders.
    pub fn race_headline(&self, exploration: &Exploration) -> Option<Sentence> {
        (exploration.outcomes.len() > 1).then(|| say!(self, "verdict-race"))
    }

    /// The rest of the verdict.
    pub fn orders_found(&self, exploration: &Exploration) -> Sentence {
        let count = exploration.outcomes.len();
        let slack = exploration.slack_ms;
        if exploration.complete {
            return match count {
                2.. => say!(self, "verdict-all", count = count, slack = slack),
                _ if exploration.left_waiting => say!(self, "verdict-until-waiting", slack = slack),
                _ => say!(self, "verdict-only", slack = slack),
            };
        }
        let limit = match exploration.limit {
            Some(SearchLimit::Work) | None => "work",
            Some(SearchLimit::Outcomes) => "outcomes",
            Some(SearchLimit::RunStopped) => "stopped",
            Some(SearchLimit::RealMillis) => "time",
            Some(SearchLimit::ClockReadings) => "readings",
            Some(SearchLimit::RandomValues) => "random",
            Some(SearchLimit::StackLimit) => "stack",
            Some(SearchLimit::NotSearched) => "unsearched",
        };
        say!(self, "verdict-found", count = count, runs = exploration.runs, limit = limit)
    }

    /// What any verdict takes for granted. It belongs under the verdict.
    pub fn search_scope(&self, exploration: &Exploration) -> Sentence {
        let mut sentences = vec![say!(self, "scope-linux")];
        if exploration.read_clock {
            sentences.push(say!(self, "scope-clock"));
        }
        if !exploration.readings.is_empty() {
            sentences.push(say!(self, "scope-printed-readings"));
        }
        Sentence::join(sentences, " ")
    }

    /// What makes an outcome other than the likely one happen, for a list in which it is called `name`.
    pub fn named_outcome(&self, name: &str, outcome: &Outcome) -> Sentence {
        say!(self, "outcome-named", name = name, causes = self.causes(&outcome.causes))
    }

    /// A clause with no capital or full stop, such as "the timer on line 3 was not due yet".
    pub fn cause(&self, cause: &Cause) -> Sentence {
        let (id, ms) = match cause.effect {
            Effect::TimerNotDue => ("cause-timer-not-due", 0),
            Effect::TimerAlreadyDue => ("cause-timer-already-due", 0),
            Effect::TimerSetLater { ms } => ("cause-timer-set-later", ms),
            Effect::ClockReadLater { ms } => ("cause-clock-read-later", ms),
            Effect::IoFinishedSooner => ("cause-io-sooner", 0),
            Effect::IoFinishedLater => ("cause-io-later", 0),
            Effect::SlowStart => ("cause-slow-start", 0),
            Effect::QuickStart => ("cause-quick-start", 0),
            Effect::IoNotFinishedYet => ("cause-io-not-finished", 0),
            Effect::IoAlreadyFinished => ("cause-io-already-finished", 0),
            Effect::LoopSooner => ("cause-loop-sooner", 0),
            Effect::LoopLater { ms } => ("cause-loop-later", ms),
            Effect::EngineTaskRan => ("cause-engine-task-ran", 0),
            Effect::EngineTaskMissing => ("cause-engine-task-missing", 0),
        };
        say!(self, id, api = &cause.api, place = self.place_of_cause(cause), ms = ms)
    }

    /// Such as "from `sleep` on line 5 (call 2 of 3)".
    fn place_of_cause(&self, cause: &Cause) -> Sentence {
        let mut place = match (cause.line, &cause.file) {
            (Some(line), Some(file)) => say!(self, "place-in-file", line = line, file = file),
            (line, _) => self.place_on_line(line),
        };
        if let Some(helper) = &cause.helper {
            place = say!(self, "cause-through-helper", helper = helper, place = place);
        }
        if let Some((number, count)) = cause.call {
            place = say!(self, "cause-which-call", place = place, number = number, count = count);
        }
        place
    }

    /// What makes an outcome happen, as a whole sentence.
    pub fn outcome(&self, outcome: &Outcome) -> Sentence {
        if outcome.causes.is_empty() {
            return say!(self, "outcome-likely");
        }
        say!(self, "outcome-caused", causes = self.causes(&outcome.causes))
    }

    pub(crate) fn causes(&self, causes: &[Cause]) -> Sentence {
        let mut clauses: Vec<_> = causes.iter().take(CAUSES_NAMED).map(|cause| self.cause(cause)).collect();
        if causes.len() > CAUSES_NAMED {
            clauses.push(say!(self, "cause-more", count = causes.len() - CAUSES_NAMED));
        }
        clauses.into_iter().reduce(|a, b| say!(self, "cause-and", first = a, second = b)).unwrap_or_default()
    }
}
