//! How two runs of one program differ.

use hexloop_trace::{Difference, ModuleKind, Trace, VersionRule};

use crate::{Sentence, Words, catalogue::say};

/// How many characters before a difference are quoted.
const CONTEXT: usize = 24;

impl Words {
    /// Where two runs first differ, such as "Node 24 prints “a” where Node 10 prints “b”."
    pub fn difference(&self, left: &Trace, right: &Trace, difference: &Difference) -> Sentence {
        let [a, b] = [left, right].map(|trace| match trace.module {
            _ if left.module == right.module => say!(self, "side-version", node = trace.node.major()),
            ModuleKind::Module => say!(self, "side-module"),
            _ => say!(self, "side-commonjs"),
        });
        let sentence = match (difference.left, difference.right) {
            (Some(x), Some(y)) => {
                let [x, y] = from_difference(&left.output[x].text, &right.output[y].text);
                say!(self, "difference-writes", a = a, b = b, x = self.quote(&x), y = self.quote(&y))
            }
            (Some(x), None) => say!(self, "difference-extra", a = a, b = b, x = self.write(left, x)),
            (None, Some(y)) => say!(self, "difference-extra", a = b, b = a, x = self.write(right, y)),
            (None, None) => {
                say!(self, "difference-exit", a = a, b = b, x = left.ending.exit_code(), y = right.ending.exit_code())
            }
        };
        sentence.capitalised()
    }

    pub fn version_rule(&self, rule: VersionRule) -> Sentence {
        let id = match rule {
            VersionRule::DrainsAfterEachCallback => "rule-drains",
            VersionRule::AwaitWrapsPromise => "rule-await",
            VersionRule::TimersEndIteration => "rule-timers-end-iteration",
            VersionRule::TimersPhaseRepeats => "rule-timers-repeat",
            VersionRule::PendingAfterPoll => "rule-pending-after-poll",
            VersionRule::IntervalSurvivesThrow => "rule-interval-throw",
            VersionRule::UnhandledRejectionThrows => "rule-rejection",
            VersionRule::WarnsOfOddDelays => "rule-odd-delays",
            VersionRule::ModulesLoadThroughPool => "rule-modules-through-pool",
            VersionRule::WholeFileInOneTrip => "rule-one-trip",
            VersionRule::DefaultKeepAlive => "rule-keep-alive",
            VersionRule::Availability => "rule-availability",
            VersionRule::Wording => "rule-wording",
            VersionRule::Internals => "rule-internals",
            VersionRule::ModuleInMicrotask => "rule-module-in-microtask",
            VersionRule::ModuleScope => "rule-module-scope",
            VersionRule::ModuleSyntax => "rule-module-syntax",
            VersionRule::ModuleSemantics => "rule-module-semantics",
            VersionRule::Timing => "rule-timing",
        };
        say!(self, id)
    }
}

/// Both texts on one line, from shortly before the place where they first differ.
fn from_difference(a: &str, b: &str) -> [String; 2] {
    let [a, b] = [a, b].map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "));
    match a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count().saturating_sub(CONTEXT) {
        0 => [a, b],
        skipped => [a, b].map(|text| std::iter::once('…').chain(text.chars().skip(skipped)).collect()),
    }
}
