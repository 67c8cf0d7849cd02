//! How two runs of one program differ.

use hexloop_trace::{Difference, ModuleKind, RuleTopic, Trace, VersionRule};

use crate::{Sentence, Words, catalogue::say};

/// How many characters before a difference are quoted.
const CONTEXT: usize = 24;

/// What can be said of two runs in which no difference was found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sameness {
    pub is_certain: bool,
    pub text: Sentence,
}

impl Words {
    pub fn sameness(&self, left: &Trace, right: &Trace) -> Sameness {
        let mut caveats = left.caveats();
        caveats.merge(right.caveats());
        let id = if caveats.cut_run_short() {
            "sameness-cut-short"
        } else if caveats.withhold_verdict() {
            "sameness-doubtful"
        } else if left.node.rules().borrows_newer_library != right.node.rules().borrows_newer_library {
            "sameness-order-only"
        } else {
            "sameness-certain"
        };
        Sameness { is_certain: !caveats.withhold_verdict(), text: say!(self, id) }
    }

    /// Where two runs first differ, such as "Node 24 prints “a” where Node 10 prints “b”."
    pub fn difference(&self, left: &Trace, right: &Trace, difference: &Difference) -> Sentence {
        let [a, b] = [left, right].map(|trace| match trace.module {
            _ if left.ran_in_browser() != right.ran_in_browser() && trace.ran_in_browser() => {
                say!(self, "side-browser")
            }
            _ if left.ran_in_browser() != right.ran_in_browser() => {
                say!(self, "side-version", node = trace.node.major())
            }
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
            VersionRule::PlatformGlobal => "rule-platform-global",
            VersionRule::ErrorEndsProcess => "rule-error-ends-process",
            VersionRule::RejectionEndsProcess => "rule-rejection-ends-process",
            VersionRule::ZeroDelay => "rule-zero-delay",
            VersionRule::NestingClamp => "rule-nesting-clamp",
            VersionRule::TimerHandles => "rule-timer-handles",
            VersionRule::GlobalScope => "rule-global-scope",
            VersionRule::MessagesAreTasks => "rule-messages-are-tasks",
            VersionRule::Timing => "rule-timing",
            VersionRule::Unknown => "rule-unknown",
            VersionRule::Row(row) => return say!(self, "rule-row", topic = topic_key(row.topic()), name = row.name()),
        };
        say!(self, id)
    }
}

fn topic_key(topic: RuleTopic) -> &'static str {
    match topic {
        RuleTopic::Loop => "loop",
        RuleTopic::Language => "language",
        RuleTopic::Process => "process",
        RuleTopic::Globals => "globals",
        RuleTopic::Events => "events",
        RuleTopic::Modules => "modules",
        RuleTopic::Formatting => "formatting",
        RuleTopic::Utilities => "utilities",
        RuleTopic::Files => "files",
        RuleTopic::Streams => "streams",
        RuleTopic::Network => "network",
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
