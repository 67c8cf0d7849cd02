//! One step of one run, with short ways to ask about it.

use std::{fs, ops::RangeInclusive, process::Command};

use hexloop_explore::explore;
use hexloop_runtime::Host;
use hexloop_tests::run_recorded;
use hexloop_trace::{
    Event, ModuleKind, NodeVersion, Phase, Program, Queue, Settings, Stage, State, StepId, Stream, Task, Trace,
};

pub struct Moment<'a> {
    program: &'a Program,
    pub trace: &'a Trace,
    pub state: State,
}

impl<'a> Moment<'a> {
    pub fn new(program: &'a Program, trace: &'a Trace, step: StepId) -> Self {
        Self { program, trace, state: trace.state_at(step) }
    }

    /// The moment of the same run at which a line that starts with `text` is printed.
    pub fn printing(&self, text: &str) -> Self {
        let write = self.trace.output.iter().find(|write| write.text.starts_with(text)).unwrap();
        Self::new(self.program, self.trace, write.step.unwrap())
    }

    pub fn event(&self) -> &Event {
        &self.trace.step(self.state.step).event
    }

    pub fn is_in(&self, phase: Phase) -> bool {
        self.state.stage == Stage::Loop(phase)
    }

    pub fn is_before_the_loop(&self) -> bool {
        self.state.stage == Stage::Main
    }

    pub fn task(&self) -> &Task {
        self.trace.task(self.state.running.unwrap())
    }

    pub fn runs_from(&self, queue: Queue) -> bool {
        self.task().queue == queue
    }

    /// The task that this step queues.
    pub fn queued(&self) -> &Task {
        let &Event::Queued(task) = self.event() else { panic!("the step queues nothing") };
        self.trace.task(task)
    }

    /// Node's own housekeeping is not counted.
    pub fn waiting(&self, queue: Queue) -> usize {
        self.state.queue(queue).iter().filter(|&&task| !self.trace.is_housekeeping(task)).count()
    }

    /// Whether a timer waits whose time has come.
    pub fn has_due_timer(&self) -> bool {
        self.state.queue(Queue::Timers).iter().any(|&timer| self.trace.task(timer).due() <= Some(self.state.at))
    }

    pub fn busy_threads(&self) -> usize {
        self.state.threads.iter().flatten().count()
    }

    /// The lines of what keeps the process alive.
    pub fn holds(&self) -> Vec<Option<u32>> {
        self.state.holds.iter().map(|hold| self.trace.line(hold.site)).collect()
    }

    pub fn clock_within(&self, ms: RangeInclusive<u64>) -> bool {
        ms.contains(&(self.state.at / 1000))
    }

    /// How late the running timer is, in microseconds.
    pub fn lateness(&self) -> u64 {
        self.trace.lateness(self.state.running.unwrap()).unwrap()
    }

    pub fn printed(&self) -> Vec<&str> {
        self.output()[..self.state.printed].to_vec()
    }

    /// That of the whole run.
    pub fn output(&self) -> Vec<&str> {
        self.trace.output.iter().map(|write| write.text.trim_end()).collect()
    }

    pub fn prints_first(&self, first: &str, second: &str) -> bool {
        self.printing(first).state.step < self.printing(second).state.step
    }

    /// Whether a task of a queue has started by now.
    pub fn has_served(&self, queue: Queue) -> bool {
        self.trace.tasks.iter().any(|task| task.queue == queue && task.started.is_some_and(|at| at <= self.state.step))
    }

    /// Whether no callback starts after this step.
    pub fn is_last_callback(&self) -> bool {
        self.trace.tasks.iter().all(|task| task.callback.is_none() || task.started <= Some(self.state.step))
    }

    pub fn orders(&self) -> usize {
        explore(&Program { schedule: String::new(), ..self.program.clone() }, Host::default()).outcomes.len()
    }

    pub fn under(&self, node: NodeVersion, module: ModuleKind) -> Trace {
        let settings = Settings { node, module, ..Settings::default() };
        run_recorded(&Program { settings, schedule: String::new(), ..self.program.clone() })
    }

    pub fn stdout_on(&self, node: NodeVersion) -> String {
        self.under(node, self.trace.module).text(Stream::Stdout)
    }

    /// The program after the edit that a note asks for.
    pub fn edited(&self, from: &str, to: &str) -> Program {
        let text = &self.program.files[0].text;
        assert!(text.contains(from), "the program has no {from}");
        Program::from_source(text.replacen(from, to, 1))
    }

    /// What the Node on PATH prints after such an edit. None if it crashes.
    pub fn node_prints_after(&self, from: &str, to: &str) -> Option<String> {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("main.js");
        fs::write(&file, &self.edited(from, to).files[0].text).unwrap();
        let output = Command::new("node").arg(&file).output().unwrap();
        output.status.success().then(|| String::from_utf8(output.stdout).unwrap())
    }
}
