//! Looks at values in a run with several threads. An inspector knows one thread, by that thread's own ids.

use std::rc::Rc;

use hexloop_trace::{AccessLog, Inspection, MAIN_THREAD, StepId, ThreadId, Trace, Watch};

use super::{Inspector, inspector::Goal, snapshot::Snapshot};
use crate::{
    agent::Agent,
    driver::{self, Plan},
    engine, threads,
};

/// For each step, call and promise of one thread, its id in the whole trace.
pub struct Ids {
    thread: ThreadId,
    steps: Vec<u32>,
    calls: Vec<u32>,
    promises: Vec<u32>,
}

impl Ids {
    /// For the thread of `step`. None if the run has only one.
    pub fn of(trace: &Trace, step: Option<StepId>) -> Option<Self> {
        let thread = step.map_or(MAIN_THREAD, |step| trace.thread_of_step(step));
        let own = |steps: &mut dyn Iterator<Item = StepId>| {
            steps.zip(0..).filter(|&(step, _)| trace.thread_of_step(step) == thread).map(|(_, id)| id).collect()
        };
        trace.has_threads().then(|| Self {
            thread,
            steps: own(&mut (0..trace.steps.len() as StepId)),
            calls: own(&mut trace.calls.iter().map(|call| call.began)),
            promises: own(&mut trace.promises.iter().map(|promise| promise.made)),
        })
    }

    /// Makes the run once to learn the thread's own trace, and then runs that thread again.
    pub(super) fn run_again<'a>(&self, goal: Goal, plan: &dyn Fn() -> Plan<'a>) -> Option<Rc<Inspector>> {
        let own_step = |step| self.steps.partition_point(|&own| own < step) as StepId;
        let inspector_for = |own: &Trace| {
            let goal = match goal {
                Goal::Values { step, with_results } => {
                    Goal::Values { step: own_step(step).min(own.last_step()), with_results }
                }
                Goal::Accesses(watch) => Goal::Accesses(watch.map(|it| Watch { step: own_step(it.step), ..it })),
            };
            Rc::new(Inspector::new(own, goal))
        };
        let call_depth = plan().program.settings.limits.call_depth;
        let trace_of = |main: &Agent| main.world.finish(main.finish()).trace;
        engine::with_stack(call_depth, || {
            if self.thread != MAIN_THREAD {
                return driver::execute(plan(), None, |main, _| {
                    threads::inspect(main, trace_of(main), self.thread, inspector_for)
                });
            }
            let inspector = inspector_for(&driver::execute(plan(), None, |main, _| trace_of(main)));
            driver::execute(plan(), Some(&inspector), |_, _| {});
            Some(inspector)
        })
    }

    pub(super) fn restore_snapshot(&self, snapshot: &mut Snapshot, step: StepId) {
        let promise = |id: u32| self.promises.get(id as usize).copied();
        snapshot.results = snapshot.results.drain().filter_map(|(id, text)| Some((promise(id)?, text))).collect();
        let Inspection { step: own_step, stack, paused, variables, objects, .. } = &mut snapshot.inspection;
        *own_step = step;
        for frame in stack.iter_mut().chain(paused) {
            frame.call = self.call(frame.call);
        }
        for variable in variables.iter_mut() {
            variable.owner = self.call(variable.owner);
        }
        let members = objects.iter_mut().flat_map(|object| &mut object.members).map(|member| &mut member.value);
        for value in variables.iter_mut().filter_map(|variable| variable.value.as_mut()).chain(members) {
            value.promise = value.promise.and_then(promise);
        }
    }

    pub(super) fn restore_log(&self, log: &mut AccessLog) {
        for access in &mut log.accesses {
            access.step = self.steps.get(access.step as usize).or(self.steps.last()).copied().unwrap_or(0);
            access.call = self.call(access.call);
        }
    }

    fn call(&self, own: Option<u32>) -> Option<u32> {
        self.calls.get(own? as usize).copied()
    }
}
