//! The runtime's host. A run does no I/O, so this fetches what it asks for and runs it again.

use std::{
    sync::LazyLock,
    time::{Duration, Instant},
};

use hexloop_runtime::Host;
use hexloop_trace::{Ending, Exploration, Program, StateSummary, StepId, Stream, Trace, Witness};

use crate::{Failure, args::Input, folder::Folder, network::Network, watchdog::Watchdog};

pub struct Predictor {
    pub program: Program,
    folder: Folder,
    /// None without `--allow-net`.
    network: Option<Network>,
    watchdog: Watchdog,
}

impl Predictor {
    pub fn new(input: &Input, watchdog: Watchdog) -> Result<Self, Failure> {
        let (folder, program) = Folder::open(input)?;
        let network = if input.allow_net { Some(Network::new()?) } else { None };
        Ok(Self { program, folder, network, watchdog })
    }

    pub fn run(&mut self, record: bool) -> Result<Trace, Failure> {
        loop {
            let trace = self.run_once(record);
            if self.folder.provide(&mut self.program)? {
                continue;
            }
            if let (Ending::AwaitingHost { requests, timeout }, Some(network)) = (&trace.ending, &mut self.network)
                && network.exchange(&mut self.program, &trace, requests, *timeout)
            {
                continue;
            }
            return Ok(trace);
        }
    }

    /// Call it after [`Self::run`], which finds the default run's files and answers. It sends no request.
    pub fn explore(&mut self) -> Result<Exploration, Failure> {
        loop {
            let exploration = self.watched(|program| hexloop_explore::explore(program, host(false)));
            // Another order may need more of the project than the likely one.
            if !self.folder.provide(&mut self.program)? {
                return Ok(exploration);
            }
        }
    }

    /// `trace` is what [`Self::run`] recorded.
    pub fn state(&self, trace: &Trace, step: StepId) -> Option<StateSummary> {
        self.watched(|program| hexloop_runtime::state(program, trace, step, host(true)))
    }

    /// The program with its files in it, as a link holds it, and whether it then prints what it did in `trace`.
    pub fn self_contained(&self, trace: &Trace) -> Result<(Program, bool), Failure> {
        let program = self.folder.embed(&self.program)?;
        let alone = self.watched(|_| hexloop_runtime::run(&program, host(false)));
        let is_faithful = [Stream::Stdout, Stream::Stderr].iter().all(|&it| alone.text(it) == trace.text(it));
        Ok((program, is_faithful))
    }

    /// `trace` is what [`Self::run`] recorded.
    pub fn hazards(&self, trace: &Trace) -> Vec<Witness> {
        self.watched(|program| hexloop_check::hazards(program, trace, host(false)))
    }

    /// Provides what the last runs were refused. True if there was anything, so that they must be made again.
    pub fn provide(&mut self) -> Result<bool, Failure> {
        self.folder.provide(&mut self.program)
    }

    pub fn has_read_input(&self) -> bool {
        self.folder.has_read_input()
    }

    /// For work that takes `time`, and then at most a few runs more.
    pub fn watched_for<T>(&self, time: Duration, work: impl FnOnce() -> T) -> T {
        let runs = self.program.settings.limits.real_millis.saturating_mul(4);
        self.watchdog.watch(runs.saturating_add(time.as_millis() as u64), work)
    }

    fn run_once(&self, record: bool) -> Trace {
        self.watched(|program| hexloop_runtime::run(program, host(record)))
    }

    fn watched<T>(&self, work: impl FnOnce(&Program) -> T) -> T {
        self.watchdog.watch(self.program.settings.limits.real_millis, || work(&self.program))
    }
}

pub fn host(record: bool) -> Host {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    Host { record, real_clock: Some(|| START.elapsed().as_secs_f64() * 1000.0) }
}
