//! One run under a strategy, and whether it passed.

use std::{cell::RefCell, mem, rc::Rc};

use hexloop_core::Loop;
use hexloop_runtime::{Host, Journal, run_on};
use hexloop_trace::{CaveatKind, Ending, ExitCause, Limit, Note, Program, Stream, Trace};

use crate::{
    plan::{Key, Strategy, mix},
    steering::{Course, Helm, Steered},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    /// It never exits, and has a server that listens. That is a hang only if some other run exits.
    Listening,
    /// Hexloop refused or stopped it.
    Undecided,
    Hung,
    /// A limit stopped it after far more work than the likely run does.
    RanAway,
    /// Two failures are the same if they have the same code and crash at the same place, or in the same test.
    Failed {
        code: i32,
        place: Option<(String, u32)>,
    },
}

impl Verdict {
    pub fn is_pass(&self) -> bool {
        matches!(self, Self::Passed | Self::Listening)
    }
}

/// One run of a search.
pub struct Trial {
    /// Its place in the search, in which the likely run is 0.
    pub(crate) index: u32,
    pub(crate) verdict: Verdict,
    pub(crate) course: Course,
    pub(crate) trace: Trace,
    pub(crate) journal: Journal,
}

impl Trial {
    pub(crate) fn run(program: &Program, host: Host, strategy: Box<dyn Strategy>) -> Self {
        let code = program.files.first().map_or("", |entry| &entry.text);
        let helm = Rc::new(RefCell::new(Helm::new(strategy, code)));
        let steered = Steered { event_loop: Loop::of(program, &program.rules()), helm: helm.clone() };
        let (trace, journal) = run_on(Box::new(steered), program, &Default::default(), host);
        let course = mem::take(&mut helm.borrow_mut().course);
        Self { index: 0, verdict: verdict(&trace), course, trace, journal }
    }

    /// Whether a limit stopped it long after its last delay was over, so that no delay explains the work.
    pub(crate) fn outlasted_its_delays(&self) -> bool {
        let Ending::LimitReached { limit, .. } = self.trace.ending else { return false };
        let is_work =
            matches!(limit, Limit::Statements | Limit::Callbacks | Limit::OutputBytes | Limit::TimersAfterAnHour);
        is_work && self.trace.duration > 2 * self.course.delayed_micros
    }

    pub(crate) fn verdict_if_it_never_exits(&self) -> Verdict {
        never_exits(&self.trace)
    }

    pub(crate) fn output_digest(&self) -> Key {
        let stdout = self.trace.output.iter().filter(|write| write.stream == Stream::Stdout);
        stdout.flat_map(|write| write.text.bytes()).fold(0, |digest, byte| mix(digest, byte.into()))
    }
}

fn verdict(trace: &Trace) -> Verdict {
    if trace.caveats().iter().any(|caveat| matches!(caveat.kind, CaveatKind::StackLimit { .. })) {
        return if trace.ending.exit_code() == 0 { Verdict::Passed } else { Verdict::Undecided };
    }
    if let Some(error) = trace.page_error() {
        return Verdict::Failed { code: 0, place: error.line.map(|line| (String::new(), line)) };
    }
    match &trace.ending {
        Ending::Exited { code: 0, .. } => Verdict::Passed,
        Ending::Exited { code, cause: ExitCause::Crashed { place, .. } } => {
            Verdict::Failed { code: *code, place: place.clone() }
        }
        Ending::Exited { code, .. } => {
            let test = trace.notes.iter().find_map(|note| match note {
                Note::FailedTest { name, .. } => Some((name.clone(), 0)),
                _ => None,
            });
            Verdict::Failed { code: *code, place: test }
        }
        Ending::SyntaxError(_) => Verdict::Failed { code: 1, place: None },
        Ending::Waiting { .. } if trace.awaits_input_since().is_some() => Verdict::Undecided,
        Ending::Waiting { .. } => never_exits(trace),
        _ => Verdict::Undecided,
    }
}

fn never_exits(trace: &Trace) -> Verdict {
    if trace.network.listening_ports.is_empty() { Verdict::Hung } else { Verdict::Listening }
}
