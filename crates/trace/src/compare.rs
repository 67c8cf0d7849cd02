//! Two runs of one program, on two versions or as two kinds of module: where they first differ, and by which rule.

use crate::{
    Detail, Ending, Event, ExitCause, Firmness, MicrotaskKind, ModuleKind, Output, Queue, ReasonKind, Rules, Stage,
    Stream, Trace, Why, without_readings,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The first write that differs, in each run. None where that run has printed all it has.
    pub left: Option<usize>,
    pub right: Option<usize>,
    pub rule: VersionRule,
    /// Where the two writes only changed places: each run's reasons for its own order.
    pub whys: Option<[Why; 2]>,
}

/// What makes two runs differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// One version lacks an API, or Hexloop does not model it there.
    Availability,
    /// The same statement prints other text.
    Wording,
    /// Node's own code takes another number of hops or trips.
    Internals,

    // CommonJS against ES module
    ModuleInMicrotask,
    /// `require`, `__filename` and the like exist only in CommonJS.
    ModuleScope,
    /// `import`, `export` and top-level `await` exist only in an ES module.
    ModuleSyntax,
    /// An ES module is strict, has no top-level `this`, and is loaded by other code.
    ModuleSemantics,

    /// Both are orders of one race.
    Timing,
}

impl Trace {
    /// None where the runs print the same and end alike. Clock readings and the details of a crash do not count.
    pub fn compare(&self, right: &Trace) -> Option<Difference> {
        let lines = without_readings(&[&self.output, &right.output], self.read_clock || right.read_clock);
        let is_same = |(a, b): &(&Output, &Output)| a.stream == b.stream && essence(a) == essence(b);
        let shared = lines[0].iter().zip(&*lines[1]).take_while(is_same).count();
        let [a, b] = [self, right].map(|trace| (shared < trace.output.len()).then_some(shared));
        // A limit cuts each run off at a point of its own.
        let cut_off = [self, right].iter().all(|trace| matches!(trace.ending, Ending::LimitReached { .. }));
        let ends_alike = self.ending.exit_code() == right.ending.exit_code();
        if (a.is_none() && b.is_none() && ends_alike) || (cut_off && a.and(b).is_none()) {
            return None;
        }
        let why = |trace: &Trace, own: &[Output], other: &[Output]| {
            let wanted = other.get(shared)?;
            trace.why(shared, shared + own[shared..].iter().position(|write| is_same(&(write, wanted)))?)
        };
        let whys = why(self, &lines[0], &lines[1]).zip(why(right, &lines[1], &lines[0])).map(<[Why; 2]>::from);
        let runs = Runs { traces: [self, right], at: shared, whys: whys.as_ref() };
        let rule = if self.module == right.module { runs.version_rule() } else { runs.module_rule() };
        Some(Difference { left: a, right: b, rule, whys })
    }
}

/// A write without what a crash report says of Node itself: its frames, its source line and its version.
fn essence(write: &Output) -> String {
    let is_crash = write.stream == Stream::Stderr && write.text.lines().any(|line| line.starts_with("Node.js v"));
    let head = write.text.split_once("^\n").filter(|_| is_crash).map_or(write.text.as_str(), |(_, rest)| rest);
    let lines = head.lines().filter(|line| !line.trim_start().starts_with("at ") || !line.starts_with("    "));
    lines.filter(|line| !is_crash || !(line.is_empty() || line.starts_with("Node.js v"))).collect::<Vec<_>>().join("\n")
}

struct Runs<'a> {
    traces: [&'a Trace; 2],
    /// The index of the first write that differs.
    at: usize,
    whys: Option<&'a [Why; 2]>,
}

impl Runs<'_> {
    fn either(&self, test: impl Fn(&Trace) -> bool) -> bool {
        self.traces.into_iter().any(test)
    }

    fn cites(&self, test: impl Fn(&ReasonKind) -> bool) -> bool {
        self.whys.into_iter().flatten().flat_map(|why| &why.reasons).any(|reason| test(&reason.kind))
    }

    fn writes(&self) -> [Option<&Output>; 2] {
        self.traces.map(|trace| trace.output.get(self.at))
    }

    fn is_race(&self) -> bool {
        let depends_on_timing = |why: &Why| why.firmness == Firmness::Timing;
        !self.either(|trace| trace.truncated) && self.whys.is_some_and(|whys| whys.iter().all(depends_on_timing))
    }

    fn module_rule(&self) -> VersionRule {
        let lacks_name = |trace: &Trace| {
            let message = crash(trace).filter(|_| trace.module == ModuleKind::Module).unwrap_or_default();
            let names = ["require", "module", "exports", "__filename", "__dirname"];
            names.iter().any(|name| message.contains(&format!("{name} is not defined")))
        };
        let fails_to_parse = |trace: &Trace| matches!(trace.ending, Ending::SyntaxError(_));
        if self.either(|trace| fails_to_parse(trace) && trace.module == ModuleKind::CommonJs) {
            VersionRule::ModuleSyntax
        } else if self.cites(|kind| matches!(kind, ReasonKind::ModuleInMicrotask { .. })) {
            VersionRule::ModuleInMicrotask
        } else if self.either(lacks_name) {
            VersionRule::ModuleScope
        } else if self.either(runs_entry_in_poll) && self.whys.is_some() {
            VersionRule::ModulesLoadThroughPool
        } else if self.is_race() {
            VersionRule::Timing
        } else if self.either(|trace| has_task(trace, Queue::Tick) && has_task(trace, Queue::Microtask)) {
            VersionRule::ModuleInMicrotask
        } else {
            VersionRule::ModuleSemantics
        }
    }

    /// The first rule that differs between the two versions and that the runs show at work.
    fn version_rule(&self) -> VersionRule {
        use VersionRule as Rule;
        let [left, right] = self.traces.map(|trace| trace.node.rules());
        let differs = |rule: fn(&Rules) -> bool| rule(&left) != rule(&right);
        let calls = |names: &[&str]| {
            self.either(|trace| trace.tasks.iter().any(|task| names.iter().any(|name| task.api.contains(name))))
        };
        let throws = |rejected| {
            let is_it = |event: &Event| matches!(event, Event::Uncaught { rejection, .. } if *rejection == rejected);
            self.either(|trace| trace.steps.iter().any(|step| is_it(&step.event)))
        };
        let prints = |text| self.writes().into_iter().flatten().any(|write| write.text.contains(text));
        let awaits = |trace: &Trace| trace.tasks.iter().any(|it| it.detail == Detail::Microtask(MicrotaskKind::Await));
        let batched = self.cites(|kind| matches!(kind, ReasonKind::BatchBeforeDrain { .. }));
        let same_statement = matches!(self.writes(), [Some(a), Some(b)] if a.site == b.site) && self.whys.is_none();
        let reworded = same_statement && matches!(self.writes(), [Some(a), Some(b)] if letters(a) != letters(b));
        let one_stops = self.writes().iter().any(|write| write.is_none_or(|write| write.queue == Queue::Process));
        let [a, b] = self.traces.map(|trace| crash(trace).is_some() || matches!(trace.ending, Ending::Refused { .. }));
        let candidates = [
            (Rule::DrainsAfterEachCallback, differs(|it| it.drains_after_each_callback) && batched),
            (Rule::UnhandledRejectionThrows, differs(|it| it.unhandled_rejection_throws) && throws(true) && a != b),
            (Rule::WarnsOfOddDelays, differs(|it| it.warns_of_odd_delays) && prints("Timeout") && prints("Warning")),
            (Rule::Availability, a != b),
            (Rule::DefaultKeepAlive, differs(|it| it.default_keep_alive) && prints("keep-alive")),
            (Rule::Wording, reworded),
            (Rule::AwaitWrapsPromise, differs(|it| it.await_wraps_promise) && self.either(awaits) && !self.is_race()),
            (Rule::IntervalSurvivesThrow, differs(|it| it.interval_survives_throw) && throws(false)),
            (Rule::DrainsAfterEachCallback, differs(|it| it.drains_after_each_callback) && self.either(skips_drain)),
            (
                Rule::ModulesLoadThroughPool,
                differs(|it| it.modules_load_through_pool) && self.either(loads_in_poll) && !same_statement,
            ),
            (Rule::WholeFileInOneTrip, differs(|it| it.whole_file_in_one_trip) && calls(&["readFile", "writeFile"])),
            (Rule::DefaultKeepAlive, differs(|it| it.default_keep_alive) && calls(&["http"])),
            (
                Rule::PendingAfterPoll,
                differs(|it| it.pending_after_poll) && self.either(|it| has_task(it, Queue::Pending)),
            ),
            (Rule::TimersPhaseRepeats, differs(|it| it.timers_phase_repeats) && self.either(repeats_timers)),
            (Rule::TimersEndIteration, differs(|it| it.timers_end_iteration) && one_stops && calls(&["set"])),
            (Rule::Wording, same_statement),
            (Rule::Timing, self.is_race() && !calls(&["net.", "http"])),
        ];
        candidates.into_iter().find(|&(_, applies)| applies).map_or(Rule::Internals, |(rule, _)| rule)
    }
}

/// A write's letters, sorted: the same for two writes that list the same words in another order, or other counts.
fn letters(write: &Output) -> Vec<char> {
    let mut letters: Vec<_> = write.text.chars().filter(|character| character.is_alphabetic()).collect();
    letters.sort_unstable();
    letters
}

fn crash(trace: &Trace) -> Option<&str> {
    match &trace.ending {
        Ending::Exited { cause: ExitCause::Crashed { message, .. }, .. } => Some(message),
        Ending::SyntaxError(fault) => Some(&fault.message),
        _ => None,
    }
}

fn has_task(trace: &Trace, queue: Queue) -> bool {
    trace.tasks_with_ids().any(|(id, task)| task.queue == queue && !trace.is_housekeeping(id))
}

fn runs_entry_in_poll(trace: &Trace) -> bool {
    trace.steps.iter().find(|step| step.event == Event::Statement).is_some_and(|step| step.stage != Stage::Main)
}

fn loads_in_poll(trace: &Trace) -> bool {
    runs_entry_in_poll(trace) || trace.tasks.iter().any(|task| task.job().is_some() && task.api.contains("import"))
}

/// Whether a timer or immediate starts between the queueing of a tick or microtask and its run.
fn skips_drain(trace: &Trace) -> bool {
    let mut waiting = 0_usize;
    trace.steps.iter().any(|step| {
        let drained = |task| trace.task(task).queue.is_drained() && !trace.is_housekeeping(task);
        match step.event {
            Event::Queued(task) if drained(task) => waiting += 1,
            Event::Started(task) if drained(task) => waiting = waiting.saturating_sub(1),
            Event::Started(task) => {
                return waiting > 0 && matches!(trace.task(task).queue, Queue::Timers | Queue::Check);
            }
            _ => {}
        }
        false
    })
}

/// Whether a timer runs in the timers phase that set it.
fn repeats_timers(trace: &Trace) -> bool {
    trace.tasks.iter().filter(|task| task.queue == Queue::Timers).any(|timer| {
        let moment = |step| (trace.step(step).iteration, trace.step(step).stage);
        timer.started.is_some_and(|started| moment(started) == moment(timer.queued))
    })
}
