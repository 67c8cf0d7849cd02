//! Spreads the runs of `hexloop check` over every core, shows its progress, and heeds Ctrl-C.

use std::{
    io::{self, IsTerminal},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicU32, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use hexloop_check::{Checker, Collector, Tally, Trial};
use hexloop_trace::Stream;
use signal_hook::{consts::SIGINT, flag};

use crate::{Failure, terminal::write, watchdog::STACK_BYTES};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);
const UNPOISONED: &str = "a panic of any thread ends the command";

/// Whether Ctrl-C has been pressed. A second press ends the process at once.
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn listen() -> Result<Self, Failure> {
        let pressed = Arc::new(AtomicBool::new(false));
        flag::register_conditional_default(SIGINT, pressed.clone())
            .and_then(|_| flag::register(SIGINT, pressed.clone()))
            .map_err(|error| Failure(format!("cannot listen for Ctrl-C: {error}")))?;
        Ok(Self(pressed))
    }

    pub fn has_come(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Adds runs to the tally until it wants no more, has `most_runs`, or is out of time.
pub fn search(checker: &Checker, tally: Tally, time: Duration, most_runs: u32, interrupt: &Interrupt) -> Tally {
    let began = Instant::now();
    let next_batch = AtomicU32::new(0);
    let tally = Mutex::new(tally);
    let may_go_on = |index| index < most_runs && began.elapsed() < time && !interrupt.has_come();
    let work = || {
        let mut shared = SharedTally { tally: &tally, may_go_on: &may_go_on };
        while checker.run_batch(next_batch.fetch_add(1, Ordering::Relaxed), &mut shared) {}
    };
    thread::scope(|scope| {
        // Nothing is sent. The channel closes when the last thread has dropped its sender.
        let (at_work, all_done) = mpsc::channel::<()>();
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            let at_work = at_work.clone();
            let spawned = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                work();
                drop(at_work);
            });
            if spawned.is_err() {
                // The system has no room for more threads, so this one takes their share.
                work();
            }
        }
        drop(at_work);
        let mut progress = Progress::default();
        while all_done.recv_timeout(PROGRESS_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            let runs = tally.lock().expect(UNPOISONED).runs();
            let (spent, whole) = (began.elapsed().as_secs_f64(), time.as_secs_f64());
            progress.show(&format!("{runs} runs in {spent:.1} of {whole} s. Ctrl-C stops."));
        }
        progress.show("");
    });
    tally.into_inner().expect(UNPOISONED)
}

struct SharedTally<'a> {
    tally: &'a Mutex<Tally>,
    may_go_on: &'a dyn Fn(u32) -> bool,
}

impl Collector for SharedTally<'_> {
    fn wants(&mut self, index: u32) -> bool {
        (self.may_go_on)(index) && self.tally.lock().expect(UNPOISONED).wants(index)
    }

    fn add(&mut self, trial: Trial) {
        self.tally.lock().expect(UNPOISONED).add(trial);
    }
}

/// One line of a terminal, which each text writes over.
#[derive(Default)]
struct Progress {
    width: usize,
}

impl Progress {
    fn show(&mut self, text: &str) {
        self.width = self.width.max(text.len());
        if self.width > 0 && io::stderr().is_terminal() {
            // The terminal echoes Ctrl-C as two characters.
            let _ = write(Stream::Stderr, &format!("\r{:width$}\r{text}", "", width = self.width + 2));
        }
    }
}
