//! What a search knows of its program, and the verdict on each run.

use hexloop_runtime::Host;
use hexloop_trace::{Ending, FindingKind, Limit, Program, Trace};

use crate::{
    plan::{Key, Move, Plan, Strategy, mix},
    sampling::{Sampler, Scales},
    singles::singles,
    steering::Course,
    tally::Tally,
    trial::{Trial, Verdict},
};

/// A run that does this many times the likely run's work is stopped, and looked at as a possible hang.
const WORK_FACTOR: u64 = 50;
const LEAST_STATEMENTS: u64 = 1_000_000;
const LEAST_CALLBACKS: u64 = 20_000;

/// Each batch of runs follows from the seed and its number alone, so any number of threads can share one checker.
pub struct Checker {
    pub(crate) program: Program,
    /// The same with limits that cut an endless run short sooner.
    pub(crate) hurried: Program,
    pub(crate) host: Host,
    pub(crate) scales: Scales,
    pub(crate) seed: Key,
    pub(crate) singles: Vec<Move>,
    pub(crate) likely: Course,
    /// The verdict on a run that a limit stops.
    endless: Verdict,
}

impl Checker {
    /// Makes the likely run, whose index is 0, and starts a tally with it.
    pub fn start(program: &Program, host: Host, seed: u32) -> (Self, Tally) {
        let program = Program { schedule: String::new(), ..program.clone() };
        let host = Host { record: false, ..host };
        let mut likely = Trial::run(&program, host, Box::new(Plan::default()));
        let mut endless = Verdict::RanAway;
        if matches!(likely.trace.ending, Ending::LimitReached { .. }) {
            endless = verdict_at_limit(&hexloop_runtime::run(&program, Host { record: true, ..host }));
            likely.verdict = endless.clone();
        }
        let mut hurried = program.clone();
        let limits = &mut hurried.settings.limits;
        let work = likely.journal.work.saturating_mul(WORK_FACTOR);
        limits.statements = limits.statements.min(work.max(LEAST_STATEMENTS));
        limits.callbacks = limits.callbacks.min((likely.course.callbacks * WORK_FACTOR * 4).max(LEAST_CALLBACKS));
        let scales = Scales::of(&likely);
        let singles = singles(&likely.course.points, &scales, seed.into());
        let course = likely.course.clone();
        (
            Self { program, hurried, host, seed: seed.into(), scales, singles, likely: course, endless },
            Tally::of(likely),
        )
    }

    /// Like [`Self::run`], but it makes sure before it calls a run endless.
    pub(crate) fn attempt(&self, strategy: Box<dyn Strategy>) -> Trial {
        let trial = self.run(strategy);
        if trial.verdict == Verdict::RanAway { self.confirm_runaway(trial) } else { trial }
    }

    pub(crate) fn run(&self, strategy: Box<dyn Strategy>) -> Trial {
        let mut trial = Trial::run(&self.hurried, self.host, strategy);
        if trial.outlasted_its_delays() {
            let never_exits = trial.verdict_if_it_never_exits();
            trial.verdict = match self.endless {
                Verdict::RanAway if never_exits == Verdict::Hung => Verdict::RanAway,
                Verdict::Undecided => Verdict::Undecided,
                _ => never_exits,
            };
        }
        trial
    }

    /// Runs it again under the program's own limits, as a replay does.
    fn confirm_runaway(&self, hurried: Trial) -> Trial {
        let (own, lowered) = (&self.program.settings.limits, &self.hurried.settings.limits);
        if lowered.statements == own.statements || lowered.callbacks == own.callbacks {
            // The likely run itself comes too near to the limits for reaching one to mean anything.
            return Trial { verdict: Verdict::Undecided, ..hurried };
        }
        let whole = Trial::run(&self.program, self.host, Box::new(hurried.course.plan.clone()));
        let ran_out_of_time = matches!(whole.trace.ending, Ending::LimitReached { limit: Limit::RealMillis, .. });
        if whole.outlasted_its_delays() || ran_out_of_time { hurried } else { whole }
    }

    pub(crate) fn sampler(&self, index: u32) -> Sampler {
        Sampler::new(&self.scales, mix(mix(self.seed, 0), index.into()))
    }
}

/// Reaching a limit shows only that a run is long. Its findings say whether the source shows that it never ends.
fn verdict_at_limit(recorded: &Trace) -> Verdict {
    let mut verdict = Verdict::Undecided;
    for finding in recorded.findings(None) {
        match finding.kind {
            FindingKind::NeverReturns { .. } | FindingKind::Starvation { endless: true, .. } => return Verdict::Hung,
            FindingKind::KeptAlive { .. } => verdict = Verdict::Hung,
            _ => {}
        }
    }
    // A server's own intervals are a part of its job.
    let is_server = !recorded.network.listening_ports.is_empty();
    let only_repeats = matches!(recorded.ending, Ending::LimitReached { limit: Limit::TimersAfterAnHour, .. });
    if is_server && (only_repeats || verdict == Verdict::Hung) { Verdict::Listening } else { verdict }
}
