//! What the explorer found.

use hexloop_trace::{Cause, CaveatKind, Effect, Exploration, Frequency, Outcome, SearchLimit};

use crate::{Sentence, Words, catalogue::say};

/// How many of an outcome's causes are spelt out.
const CAUSES_NAMED: usize = 3;

/// A complete search of several threads knows no slack, and no reading of the clock has a say in it.
fn covers_threads(exploration: &Exploration) -> bool {
    exploration.complete && exploration.caveats.has(&CaveatKind::Threads)
}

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
        Sentence::join([self.coverage(exploration)].into_iter().chain(self.frequencies(exploration)), " ")
    }

    /// "common" or "rare". None if that is not known.
    pub fn frequency(&self, outcome: &Outcome) -> Option<String> {
        Some(say!(self, "frequency", common = outcome.frequency? == Frequency::Common).to_string())
    }

    /// How many of several orders are common. None if that is not known.
    fn frequencies(&self, exploration: &Exploration) -> Option<Sentence> {
        let outcomes = &exploration.outcomes;
        outcomes.get(1)?.frequency?;
        let rare = outcomes.iter().filter(|outcome| outcome.frequency == Some(Frequency::Rare)).count();
        let common = outcomes.len() - rare;
        Some(match rare {
            0 => say!(self, "frequencies-all-common", count = common),
            _ => say!(self, "frequencies-some-rare", common = common, rare = rare),
        })
    }

    fn coverage(&self, exploration: &Exploration) -> Sentence {
        let count = exploration.outcomes.len();
        let slack = exploration.slack_ms;
        if covers_threads(exploration) {
            return say!(self, "verdict-any-thread-timing", count = count);
        }
        if exploration.complete {
            return match count {
                2.. => say!(self, "verdict-all", count = count, slack = slack),
                _ if exploration.left_waiting => say!(self, "verdict-until-waiting", slack = slack),
                _ if exploration.certain => say!(self, "verdict-always"),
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
            Some(SearchLimit::Threads) => "threads",
            Some(SearchLimit::NotSearched) => "unsearched",
        };
        say!(self, "verdict-found", count = count, runs = exploration.runs, limit = limit)
    }

    /// What any verdict takes for granted. It belongs under the verdict, and is empty for one that is certain.
    pub fn search_scope(&self, exploration: &Exploration) -> Sentence {
        let mut sentences = Vec::new();
        if exploration.windows {
            sentences.push(say!(self, "scope-windows"));
        } else if !exploration.certain {
            sentences.push(say!(self, "scope-linux"));
        }
        if self.frequencies(exploration).is_some() {
            sentences.push(say!(self, "scope-frequencies"));
        }
        if exploration.covers_random_values() {
            sentences.push(say!(self, "scope-random-delays"));
        }
        if exploration.read_clock && !covers_threads(exploration) {
            sentences.push(say!(self, "scope-clock"));
        }
        if !exploration.readings.is_empty() {
            let random = exploration.caveats.has(&CaveatKind::RandomValues);
            sentences.push(say!(self, "scope-printed-readings", random = random));
        }
        Sentence::join(sentences, " ")
    }

    /// The warning that Windows' timer tick changes the output, if it does.
    pub fn windows_warning(&self, exploration: &Exploration) -> Option<Sentence> {
        exploration.differs_on_windows.then(|| say!(self, "windows-differs"))
    }

    /// The warning that a browser would print something else, if it would.
    pub fn browser_warning(&self, exploration: &Exploration) -> Option<Sentence> {
        exploration.differs_in_browser.then(|| say!(self, "verdict-differs-in-browser"))
    }

    /// What makes an outcome other than the default one happen, for a list in which it is called `name`.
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
            Effect::DataArrivedLater => ("cause-data-later", 0),
            Effect::TickSooner { ms } => ("cause-tick-sooner", ms),
            Effect::FrameMoved { sooner: true } => ("cause-frame-sooner", 0),
            Effect::FrameMoved { sooner: false } => ("cause-frame-later", 0),
            Effect::IdleMoved { sooner: true } => ("cause-idle-sooner", 0),
            Effect::IdleMoved { sooner: false } => ("cause-idle-later", 0),
            Effect::LoadingMoved { sooner: true } => ("cause-loading-sooner", 0),
            Effect::LoadingMoved { sooner: false } => ("cause-loading-later", 0),
            Effect::ThreadLate { thread, micros } => {
                let place = cause.line.map(|_| self.place_of_cause(cause));
                return self.thread_held_up(thread, micros.into(), &cause.api, place, false);
            }
            Effect::ThreadSooner { thread } => return self.thread_hurried(thread, &cause.api),
            Effect::RandomValue { percent } if cause.api == "Math.random" => {
                let place = self.place_of_cause(cause);
                return say!(self, "cause-random-fraction", place = place, digits = &format!("{percent:02}"));
            }
            Effect::RandomValue { .. } => ("cause-random-value", 0),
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
            return say!(self, "outcome-default");
        }
        say!(self, "outcome-caused", causes = self.causes(&outcome.causes))
    }

    pub(crate) fn causes(&self, causes: &[Cause]) -> Sentence {
        let mut clauses: Vec<_> = causes.iter().take(CAUSES_NAMED).map(|cause| self.cause(cause)).collect();
        if causes.len() > CAUSES_NAMED {
            clauses.push(say!(self, "cause-more", count = causes.len() - CAUSES_NAMED));
        }
        let last = clauses.pop().unwrap_or_default();
        match clauses.into_iter().reduce(|a, b| say!(self, "cause-comma", first = a, second = b)) {
            Some(others) => say!(self, "cause-and", first = others, second = last),
            None => last,
        }
    }
}
