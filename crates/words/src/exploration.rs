//! What the explorer found.

use hexloop_trace::{Cause, Contrast, Effect, Exploration, Outcome, Output, SearchLimit, Trace};

use crate::{Sentence, Words, catalogue::say, steps::shorten};

/// How many of an outcome's causes are spelt out.
const CAUSES_NAMED: usize = 3;
/// How many lines an outcome's label quotes, and how much of each.
const LINES_QUOTED: usize = 5;
const CHARACTERS_QUOTED: usize = 18;

impl Words {
    /// One of: this order is the only one; these are the orders; these were found before a limit.
    pub fn verdict(&self, exploration: &Exploration) -> Sentence {
        let (count, slack) = (exploration.outcomes.len(), exploration.slack_ms);
        match (exploration.complete, count) {
            (true, ..=1) => say!(self, "verdict-only", slack = slack),
            (true, _) => say!(self, "verdict-all", count = count, slack = slack),
            (false, _) => {
                let limit = match exploration.limit {
                    Some(SearchLimit::Outcomes) => "outcomes",
                    Some(SearchLimit::RunStopped) => "stopped",
                    Some(SearchLimit::Work) | None => "work",
                };
                say!(self, "verdict-found", count = count, runs = exploration.runs, limit = limit)
            }
        }
    }

    /// A few words for each outcome, which say how it differs from the likely one. `trace` is any run of the program.
    pub fn outcome_labels(&self, exploration: &Exploration, trace: &Trace) -> Vec<String> {
        let line = |write: &Output| shorten(&write.text, CHARACTERS_QUOTED);
        let label = |(outcome, contrast): (&Outcome, Contrast)| match contrast {
            Contrast::Advances(writes) => {
                let [moved, other] = [writes.start, writes.start + 1].map(|write| line(&outcome.output[write]));
                say!(self, "label-before", moved = moved, other = other).to_string()
            }
            Contrast::Delays(writes) => {
                let [moved, other] = [writes.end - 1, writes.end - 2].map(|write| line(&outcome.output[write]));
                say!(self, "label-after", moved = moved, other = other).to_string()
            }
            Contrast::Reorders(writes) => {
                let more = (writes.len() > LINES_QUOTED).then(|| "…".to_owned());
                outcome.output[writes].iter().take(LINES_QUOTED).map(line).chain(more).collect::<Vec<_>>().join(" → ")
            }
            Contrast::Adds(write) => {
                say!(self, "label-adds", text = self.quote(&outcome.output[write].text)).to_string()
            }
            Contrast::Omits(write) => {
                say!(self, "label-omits", text = self.quote(&exploration.outcomes[0].output[write].text)).to_string()
            }
            Contrast::ExitCode => say!(self, "label-exit-code", code = outcome.exit_code).to_string(),
        };
        let others = exploration.outcomes.iter().skip(1).zip(exploration.contrasts(trace)).map(label);
        std::iter::once(say!(self, "label-likely").to_string()).chain(others).collect()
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
        };
        say!(self, id, api = &cause.api, place = self.place_on_line(cause.line), ms = ms)
    }

    /// What makes an outcome happen, as a whole sentence.
    pub fn outcome(&self, outcome: &Outcome) -> Sentence {
        if outcome.causes.is_empty() {
            return say!(self, "outcome-likely");
        }
        say!(self, "outcome-caused", causes = self.causes(&outcome.causes))
    }

    pub(crate) fn causes(&self, causes: &[Cause]) -> Sentence {
        let mut clauses: Vec<_> = causes.iter().map(|cause| self.cause(cause)).collect();
        clauses.dedup();
        if clauses.len() > CAUSES_NAMED {
            let count = clauses.drain(CAUSES_NAMED..).count();
            clauses.push(say!(self, "cause-more", count = count));
        }
        clauses.into_iter().reduce(|a, b| say!(self, "cause-and", first = a, second = b)).unwrap_or_default()
    }
}
