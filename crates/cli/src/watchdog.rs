//! Runs the work on a thread with a large stack, and ends the process if the engine stops heeding its own limits.

use std::{
    sync::mpsc::{self, RecvTimeoutError, Sender},
    thread,
    time::Duration,
};

use crate::Failure;

pub const STACK_BYTES: usize = 128 << 20;
/// How long a run may outlast its limit on real time.
const GRACE: Duration = Duration::from_secs(5);

pub struct Watchdog(Sender<Duration>);

impl Watchdog {
    /// Time spent outside this call, on a slow pipe or the network, is not limited.
    pub fn watch<T>(&self, real_millis: u64, work: impl FnOnce() -> T) -> T {
        let _ = self.0.send(Duration::from_millis(real_millis).saturating_mul(2).saturating_add(GRACE));
        let result = work();
        let _ = self.0.send(Duration::MAX);
        result
    }
}

pub fn supervise(work: impl FnOnce(Watchdog) -> Result<i32, Failure> + Send + 'static) -> Result<i32, Failure> {
    let (sender, allowances) = mpsc::channel();
    let thread = (thread::Builder::new().stack_size(STACK_BYTES))
        .spawn(move || work(Watchdog(sender)))
        .map_err(|error| Failure(format!("cannot start the engine's thread: {error}")))?;
    let mut allowance = Duration::MAX;
    loop {
        match allowances.recv_timeout(allowance) {
            Ok(next) => allowance = next,
            Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) => {
                return Err(Failure("the run went on past the limit real-millis, and its output is lost".into()));
            }
        }
    }
    thread.join().unwrap_or_else(|_| Err(Failure("the panic above is a bug in Hexloop, not in the program".into())))
}
