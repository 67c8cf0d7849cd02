//! libuv's thread pool (`src/threadpool.c`).
//!
//! A job has a typical duration, and may take from half of it to twice it, or longer at the price of slack. Its real
//! duration is settled only when the main thread looks: in poll, or before a synchronous call.

use std::collections::VecDeque;

use crate::{Alternative, CallbackId, ChoiceKind, Chooser, MILLI, Nanos, Notice, choice::ask};

const DEFAULT_SIZE: u32 = 4;
/// A job shorter than this can be over before the call that submitted it returns.
const SHORT_JOB: Nanos = MILLI;
/// For how long a [slow job](ChoiceKind::SlowJob) is held up.
const SLOW_JOB_DELAY: Nanos = 2 * MILLI;
/// The answer that no job finishes. A greater answer picks the running job at `answer - FIRST_JOB`.
const NO_JOB: u32 = 1;
const FIRST_JOB: u32 = 2;

#[derive(Clone, Copy, Debug, Hash)]
struct Job {
    id: CallbackId,
    duration: Nanos,
    slow_io: bool,
    submitted: Nanos,
}

/// A place in the pool's queue.
#[derive(Clone, Copy, Debug, Hash)]
enum Waiting {
    Job(Job),
    /// The one place that all waiting slow I/O shares.
    SlowIo,
}

#[derive(Clone, Copy, Debug, Hash)]
struct Running {
    job: Job,
    thread: u32,
    earliest: Nanos,
    likely: Nanos,
    /// Finishing after this time takes slack.
    latest: Nanos,
    /// Whether it has been put off before. Putting it off again is the same departure.
    delayed: bool,
}

impl Running {
    /// The slack that it takes for this job to be still running at `time`.
    fn slack_until(&self, time: Nanos) -> u32 {
        let beyond = u32::try_from(time.saturating_sub(self.latest).div_ceil(MILLI)).unwrap_or(u32::MAX);
        if self.likely <= time && !self.delayed { beyond.max(1) } else { beyond }
    }

    /// Keeps the job running until after `time`.
    fn put_off(&mut self, time: Nanos, now: Nanos, chooser: &mut dyn Chooser) {
        if self.likely <= time {
            chooser.observe(now, Notice::JobPutOff { id: self.job.id });
            self.latest += u64::from(self.slack_until(time)) * MILLI;
            self.delayed = true;
            self.likely = time + 1;
        }
        self.earliest = self.earliest.max(time);
    }
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Pool {
    size: u32,
    /// First in, first out.
    queue: VecDeque<Waiting>,
    slow_queue: VecDeque<Job>,
    /// In the order in which they were taken.
    running: Vec<Running>,
    /// Finished and not yet called back, in the order in which they finished.
    pub finished: VecDeque<CallbackId>,
}

impl Pool {
    pub fn new() -> Self {
        Self {
            size: DEFAULT_SIZE,
            queue: VecDeque::new(),
            slow_queue: VecDeque::new(),
            running: Vec::new(),
            finished: VecDeque::new(),
        }
    }

    pub fn size(&self) -> u32 {
        self.size
    }

    pub fn resize(&mut self, threads: u32) {
        if !self.is_busy() {
            self.size = threads.max(1);
        }
    }

    pub fn is_busy(&self) -> bool {
        !self.running.is_empty() || !self.finished.is_empty()
    }

    pub fn is_running(&self, id: CallbackId) -> bool {
        self.running.iter().any(|running| running.job.id == id)
    }

    /// How many jobs are still to be called back.
    pub fn jobs(&self) -> usize {
        let waiting = self.queue.iter().filter(|place| matches!(place, Waiting::Job(_))).count();
        waiting + self.slow_queue.len() + self.running.len() + self.finished.len()
    }

    pub fn next_finish(&self) -> Option<Nanos> {
        self.running.iter().map(|running| running.likely).min()
    }

    pub fn submit(&mut self, id: CallbackId, duration: Nanos, slow_io: bool, now: Nanos, chooser: &mut dyn Chooser) {
        let job = Job { id, duration, slow_io, submitted: now };
        if slow_io {
            if self.slow_queue.is_empty() {
                self.queue.push_back(Waiting::SlowIo);
            }
            self.slow_queue.push_back(job);
        } else {
            self.queue.push_back(Waiting::Job(job));
        }
        self.fill_threads(now, now, chooser);
    }

    /// Settles which job is the next to finish by `deadline`, and gives the time at which it does. With no deadline,
    /// one does if any is running.
    pub fn finish_next(&mut self, now: Nanos, deadline: Option<Nanos>, chooser: &mut dyn Chooser) -> Option<Nanos> {
        let limit = deadline.unwrap_or(Nanos::MAX);
        self.ask_if_slow(now, limit, chooser);
        if self.running.iter().all(|running| running.earliest > limit) {
            return None;
        }
        let first = (0..self.running.len()).min_by_key(|&index| self.running[index].likely);
        let likely = first.filter(|&index| self.running[index].likely <= limit);
        let picked = match ask(chooser, ChoiceKind::Completion, &|_| self.alternatives(likely, now, deadline)) {
            0 => likely,
            NO_JOB => None,
            answer => Some((answer - FIRST_JOB) as usize),
        };
        let Some(index) = picked else {
            for running in &mut self.running {
                running.put_off(limit, now, chooser);
            }
            return None;
        };
        let time = self.finish_time(index, likely, now, limit);
        let done = self.running.remove(index);
        for running in &mut self.running {
            running.put_off(time.saturating_sub(1), now, chooser);
        }
        self.finished.push_back(done.job.id);
        chooser.observe(now.max(time), Notice::JobFinished { id: done.job.id, since: time });
        self.fill_threads(time, now.max(time), chooser);
        Some(time)
    }

    /// Each job that goes out of turn takes slack. Without this choice, a long chain of trips could not pass one job.
    fn ask_if_slow(&mut self, now: Nanos, limit: Nanos, chooser: &mut dyn Chooser) {
        let has_rivals = self.running.len() > 1;
        let Some(next) = self.running.iter_mut().min_by_key(|running| running.likely) else { return };
        if !has_rivals || next.likely > limit || next.job.duration >= SHORT_JOB {
            return;
        }
        let until = next.likely.max(now).saturating_add(SLOW_JOB_DELAY);
        let slack_ms = next.slack_until(until);
        let slow = Alternative { answer: 1, slack_ms, subject: Some(next.job.id), sooner: false };
        if ask(chooser, ChoiceKind::SlowJob, &|_| vec![slow]) == 1 {
            next.put_off(until, now, chooser);
        }
    }

    /// A job that goes out of turn finishes as soon as it must to do so, or else as soon as it can.
    fn finish_time(&self, index: usize, likely: Option<usize>, now: Nanos, limit: Nanos) -> Nanos {
        let running = &self.running[index];
        let wanted = likely.map_or(now, |first| self.running[first].likely);
        wanted.max(running.earliest).min(limit)
    }

    fn alternatives(&self, likely: Option<usize>, now: Nanos, deadline: Option<Nanos>) -> Vec<Alternative> {
        let limit = deadline.unwrap_or(Nanos::MAX);
        let slack_until = |time| self.running.iter().map(|running| running.slack_until(time)).max().unwrap_or(0);
        let none = likely.zip(deadline).map(|(first, deadline)| Alternative {
            answer: NO_JOB,
            slack_ms: slack_until(deadline),
            subject: Some(self.running[first].job.id),
            sooner: false,
        });
        let others = self.running.iter().enumerate();
        let others = others.filter(|&(index, running)| Some(index) != likely && running.earliest <= limit);
        let others = others.map(|(index, running)| Alternative {
            answer: FIRST_JOB + index as u32,
            slack_ms: slack_until(self.finish_time(index, likely, now, limit).saturating_sub(1)).max(1),
            subject: Some(running.job.id),
            sooner: true,
        });
        none.into_iter().chain(others).collect()
    }

    /// Gives waiting jobs to the threads that are free at `time`.
    fn fill_threads(&mut self, time: Nanos, now: Nanos, chooser: &mut dyn Chooser) {
        while self.running.len() < self.size as usize
            && let Some(job) = self.take_waiting()
        {
            let is_free = |thread: &u32| self.running.iter().all(|running| running.thread != *thread);
            let thread = (0..self.size).find(is_free).expect("fewer jobs are running than there are threads");
            let since = time.max(job.submitted);
            let after = |nanos: Nanos| since.saturating_add(nanos);
            let earliest = if job.duration < SHORT_JOB { since } else { after(job.duration / 2) };
            let likely = after(job.duration);
            let latest = after(job.duration.saturating_mul(2));
            self.running.push(Running { job, thread, earliest, likely, latest, delayed: false });
            chooser.observe(now, Notice::JobTaken { id: job.id, thread, since });
        }
    }

    /// At most half of the threads, rounded up, do slow I/O at once.
    fn take_waiting(&mut self) -> Option<Job> {
        let slow_running = self.running.iter().filter(|running| running.job.slow_io).count();
        let slow_allowed = slow_running < self.size.div_ceil(2) as usize;
        if !slow_allowed && matches!(self.queue.front(), Some(Waiting::SlowIo)) {
            self.queue.rotate_left(1);
        }
        match *self.queue.front()? {
            Waiting::Job(job) => {
                self.queue.pop_front();
                Some(job)
            }
            Waiting::SlowIo if slow_allowed => {
                self.queue.pop_front();
                if self.slow_queue.len() > 1 {
                    self.queue.push_back(Waiting::SlowIo);
                }
                self.slow_queue.pop_front()
            }
            Waiting::SlowIo => None,
        }
    }
}
