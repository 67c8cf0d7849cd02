//! Two runs of one program, on two versions or as two kinds of module: where they first differ.
//!
//! Two traces seldom show why. `hexloop_explore::explain_difference` finds that by experiment.

use serde::{Deserialize, Serialize};

use crate::{
    Ending, ExitCause, ModuleKind, Note, Output, ReasonKind, RuleId, Stage, Stream, Trace, Why, without_readings,
};

const COMMONJS_NAMES: [&str; 5] = ["require", "module", "exports", "__filename", "__dirname"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The first write that differs, in each run. None where that run has printed all it has.
    pub left: Option<usize>,
    pub right: Option<usize>,
    /// What the traces themselves show to be the cause, which is often [`VersionRule::Unknown`].
    pub rule: VersionRule,
    /// Where the two writes only changed places: each run's reasons for its own order.
    pub whys: Option<[Why; 2]>,
}

/// What makes two runs differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum VersionRule {
    // Rows of the rule table
    DrainsAfterEachCallback,
    AwaitWrapsPromise,
    TimersEndIteration,
    TimersPhaseRepeats,
    PendingAfterPoll,
    IntervalSurvivesThrow,
    UnhandledRejectionThrows,
    WarnsOfOddDelays,
    ModulesLoadThroughPool,
    WholeFileInOneTrip,
    DefaultKeepAlive,
    /// One version lacks a feature of the language or a global.
    Availability,
    /// The same statement prints other text.
    Wording,
    /// Node's own code differs in several ways, and no one of them is enough.
    Internals,

    // CommonJS against ES module
    ModuleInMicrotask,
    /// `require`, `__filename` and the like exist only in CommonJS.
    ModuleScope,
    /// `import`, `export` and top-level `await` exist only in an ES module.
    ModuleSyntax,
    /// An ES module is strict, and has no top-level `this`.
    ModuleSemantics,

    /// Both are orders of one race.
    Timing,
    /// A row of the rule table that has no variant of its own.
    Row(RuleId),
    Unknown,

    // Node against a browser
    /// One of them lacks a global that the program uses.
    PlatformGlobal,
    /// An uncaught error ends Node's process, and not a page.
    ErrorEndsProcess,
    /// So does an unhandled rejection.
    RejectionEndsProcess,
    /// Node raises a delay of 0 to 1 ms.
    ZeroDelay,
    /// A browser raises the short delays of deeply nested timers to 4 ms.
    NestingClamp,
    /// Node's timers are objects, and a browser's are numbers.
    TimerHandles,
    /// A classic script's top level is the global scope, and `this` is the window there and in a timer.
    GlobalScope,
    /// Node delivers a port's messages together, in poll. In a browser each is a task among the timers.
    MessagesAreTasks,
}

/// The rows that have a sentence of their own.
const NAMED_ROWS: [(&str, VersionRule); 12] = [
    ("drains_after_each_callback", VersionRule::DrainsAfterEachCallback),
    ("await_wraps_promise", VersionRule::AwaitWrapsPromise),
    ("timers_end_iteration", VersionRule::TimersEndIteration),
    ("timers_phase_repeats", VersionRule::TimersPhaseRepeats),
    ("pending_after_poll", VersionRule::PendingAfterPoll),
    ("interval_survives_throw", VersionRule::IntervalSurvivesThrow),
    ("unhandled_rejection_throws", VersionRule::UnhandledRejectionThrows),
    ("warns_of_odd_delays", VersionRule::WarnsOfOddDelays),
    ("modules_load_through_pool", VersionRule::ModulesLoadThroughPool),
    ("whole_file_in_one_trip", VersionRule::WholeFileInOneTrip),
    ("default_keep_alive", VersionRule::DefaultKeepAlive),
    ("v8_number", VersionRule::Availability),
];

impl VersionRule {
    pub fn of_row(row: RuleId) -> Self {
        NAMED_ROWS.iter().find(|(name, _)| *name == row.name()).map_or(Self::Row(row), |&(_, rule)| rule)
    }

    /// The row of the rule table that it blames, if it blames one.
    pub fn row(self) -> Option<RuleId> {
        RuleId::all().find(|&row| Self::of_row(row) == self)
    }
}

impl Trace {
    /// None where the runs print the same and end alike, as far as both got: see their [caveats](Self::caveats) before
    /// calling them the same. Clock readings and the details of a crash do not count.
    pub fn compare(&self, right: &Trace) -> Option<Difference> {
        let shared = self.first_difference(right)?;
        let lines = without_readings(&[&self.output, &right.output], self.read_clock || right.read_clock);
        let why = |trace: &Trace, own: &[Output], other: &[Output]| {
            let wanted = other.get(shared)?;
            trace.why(shared, shared + own[shared..].iter().position(|write| is_same(write, wanted))?)
        };
        let whys = why(self, &lines[0], &lines[1]).zip(why(right, &lines[1], &lines[0])).map(<[Why; 2]>::from);
        let rule = evident_rule([self, right], shared, whys.as_ref());
        let [left, right] = [self, right].map(|trace| (shared < trace.output.len()).then_some(shared));
        Some(Difference { left, right, rule, whys })
    }

    /// The index of the first write that differs, which is past the last if only the exit codes do.
    pub fn first_difference(&self, other: &Trace) -> Option<usize> {
        let lines = without_readings(&[&self.output, &other.output], self.read_clock || other.read_clock);
        let shared = lines[0].iter().zip(&*lines[1]).take_while(|(a, b)| is_same(a, b)).count();
        let has_ended = |trace: &Trace| trace.output.len() == shared;
        // What a run would have done after Hexloop stopped it is unknown.
        let is_cut_here = [self, other].into_iter().any(|trace| has_ended(trace) && trace.caveats().cut_run_short());
        let ends_alike = has_ended(self) && has_ended(other) && self.ending.exit_code() == other.ending.exit_code();
        (!is_cut_here && !ends_alike).then_some(shared)
    }
}

fn is_same(a: &Output, b: &Output) -> bool {
    a.stream == b.stream && essence(a) == essence(b)
}

/// A write without what a crash report says of Node itself: its frames, its source line and its version.
fn essence(write: &Output) -> String {
    let is_crash = write.stream == Stream::Stderr && write.text.lines().any(|line| line.starts_with("Node.js v"));
    let head = write.text.split_once("^\n").filter(|_| is_crash).map_or(write.text.as_str(), |(_, rest)| rest);
    let lines = head.lines().filter(|line| !line.trim_start().starts_with("at ") || !line.starts_with("    "));
    lines.filter(|line| !is_crash || !(line.is_empty() || line.starts_with("Node.js v"))).collect::<Vec<_>>().join("\n")
}

/// A cause that needs no experiment: the differing write is the error that says so, or one run's own reasons cite it.
fn evident_rule(traces: [&Trace; 2], at: usize, whys: Option<&[Why; 2]>) -> VersionRule {
    let [left, right] = traces;
    let cites = |test: fn(&ReasonKind) -> bool| {
        let is_cited = |why: &Why| why.reasons.iter().any(|reason| test(&reason.kind));
        whys.is_some_and(|[left, right]| is_cited(left) != is_cited(right))
    };
    let crashes_here = |test: &dyn Fn(&Trace, &str, bool) -> bool| {
        traces.into_iter().any(|trace| match &trace.ending {
            Ending::Exited { cause: ExitCause::Crashed { message, rejection, .. }, .. } => {
                trace.output.len() == at + 1 && test(trace, message, *rejection)
            }
            _ => false,
        })
    };
    let is_same_statement = matches!((left.output.get(at), right.output.get(at)), (Some(a), Some(b)) if a.site.is_some() && a.site == b.site);

    if left.ran_in_browser() != right.ran_in_browser() {
        let lacks_global = |trace: &Trace| {
            let names_it =
                |name| trace.output.get(at).is_some_and(|it| it.text.contains(&format!("{name} is not defined")));
            trace.notes.iter().any(|note| {
                matches!(note, Note::BrowserGlobal { name, .. } | Note::NodeGlobal { name, .. } if names_it(name))
            })
        };
        if traces.into_iter().any(lacks_global) {
            return VersionRule::PlatformGlobal;
        } else if crashes_here(&|_, _, rejection| rejection) {
            return VersionRule::RejectionEndsProcess;
        }
        let is_uncaught = |trace: &Trace| trace.output.get(at).is_some_and(|it| it.text.starts_with("Uncaught "));
        if crashes_here(&|_, _, _| true) && traces.into_iter().any(is_uncaught) {
            return VersionRule::ErrorEndsProcess;
        }
    } else if left.module != right.module {
        let [script, module] = if left.module == ModuleKind::Module { [right, left] } else { [left, right] };
        let fails_to_parse = |trace: &Trace| matches!(trace.ending, Ending::SyntaxError(_));
        let lacks_name = |trace: &Trace, message: &str, _| {
            let names_it = |name: &&str| message.starts_with(&format!("ReferenceError: {name} is not defined"));
            trace.module == ModuleKind::Module && COMMONJS_NAMES.iter().any(names_it)
        };
        if fails_to_parse(script) && !fails_to_parse(module) {
            return VersionRule::ModuleSyntax;
        } else if crashes_here(&lacks_name) {
            return VersionRule::ModuleScope;
        } else if left.node == right.node && cites(|kind| matches!(kind, ReasonKind::ModuleInMicrotask { .. })) {
            return VersionRule::ModuleInMicrotask;
        }
    } else {
        let [old, new] = traces.map(|trace| trace.node.rules());
        let waits = cites(|kind| matches!(kind, ReasonKind::BatchBeforeDrain { .. }));
        let wraps = cites(|kind| matches!(kind, ReasonKind::AwaitWraps { .. }));
        if waits && !wraps {
            return VersionRule::DrainsAfterEachCallback;
        } else if wraps && !waits && traces.iter().all(|trace| trace.output[at].stage == Stage::Main) {
            return VersionRule::AwaitWrapsPromise;
        } else if old.unhandled_rejection_throws != new.unhandled_rejection_throws
            && crashes_here(&|trace, _, rejection| rejection && trace.node.rules().unhandled_rejection_throws)
            && traces
                .iter()
                .any(|it| it.output.get(at).is_some_and(|it| it.text.contains("UnhandledPromiseRejectionWarning")))
        {
            return VersionRule::UnhandledRejectionThrows;
        }
    }
    if is_same_statement && whys.is_none() { VersionRule::Wording } else { VersionRule::Unknown }
}
