//! One engine of one thread, and what it leaves behind.

use std::{cell::Cell, rc::Rc};

use hexloop_core::{Likely, Loop, Nanos, Op, START, Scheduler};
use hexloop_trace::{
    Detail, Ending, Event, Limit, MAIN_THREAD, Micros, Schedule, Step, TaskId, Thread, ThreadId, Trace,
};
use rquickjs::{Ctx, Object};

use super::{Link, Threads, link::Written, thread_loop::ThreadLoop, turns::Grant};
use crate::{
    agent::Agent,
    driver::{self, Driver, Plan},
    engine::{Engine, Kept},
    inspection::Inspector,
    promises::PromiseWatch,
    world::{World, trace_time},
};

/// A worker or a child process records this share of the steps that the main thread may.
const SHARE_OF_STEPS: u64 = 6;
/// Many engines share the limit on memory, so each collects its cycles early.
const FIRST_COLLECTION: usize = 4 << 20;

pub struct Runner {
    pub link: Rc<Link>,
    pub agent: Rc<Agent>,
    promises: Rc<PromiseWatch>,
    /// What `js/boot.js` exports, once it has run.
    library: Cell<Option<Kept>>,
    /// How much of its work has been added to the run's.
    counted_work: Cell<u64>,
    /// None for the main thread, whose engine is the driver's.
    engine: Option<Engine>,
}

/// One thread's recording, in its own numbering.
pub struct Part {
    pub trace: Trace,
    /// One for each write.
    pub writes: Vec<Written>,
    pub deliveries: Vec<(TaskId, ThreadId, Micros)>,
}

impl Part {
    pub fn new(link: &Link, trace: Trace) -> Self {
        Self { trace, writes: link.writes.take(), deliveries: link.deliveries.take() }
    }
}

impl Runner {
    pub fn of_main(agent: &Rc<Agent>, promises: &Rc<PromiseWatch>, library: &Object<'_>) -> Self {
        Self {
            link: Link::of(agent),
            agent: agent.clone(),
            promises: promises.clone(),
            library: Some(agent.engine.keep(library)).into(),
            counted_work: Cell::new(0),
            engine: None,
        }
    }

    /// With `most_steps` or `inspector`, it only goes through the thread's log again.
    pub fn new(
        threads: &Rc<Threads>,
        id: ThreadId,
        most_steps: Option<u64>,
        inspector: Option<&Rc<Inspector>>,
    ) -> Result<Self, Ending> {
        let main = &threads.main().world;
        let mut program = main.program.clone();
        let settings = &mut program.settings;
        settings.seed = fastrand::Rng::with_seed(u64::from(settings.seed) << 32 | u64::from(id)).u32(..);
        settings.limits.trace_steps = most_steps.unwrap_or(settings.limits.trace_steps.div_ceil(SHARE_OF_STEPS));
        let engine = Engine::new(main.memory.clone(), settings.limits.call_depth).map_err(|_| {
            Ending::LimitReached { limit: Limit::MemoryMegabytes, value: settings.limits.memory_megabytes, site: None }
        })?;
        engine.runtime.set_gc_threshold(FIRST_COLLECTION);

        let link = Link::new(threads, id, most_steps.is_some() || inspector.is_some());
        let mut core = Loop::new(&main.rules);
        core.apply(Op::Spend(threads.with(id, |thread| thread.began) - START), &mut Likely);
        core.apply(Op::ThreadsReached(0), &mut Likely);
        let plan = Plan {
            program: &program,
            rules: main.rules,
            event_loop: Box::new(ThreadLoop { core, link: link.clone() }),
            schedule: &Schedule::default(),
            host: main.host,
            keeps_journal: false,
            file_log: None,
        };
        let world = Rc::new(World::new(&plan, engine.handle(), main.memory.clone()));
        world.loads.replace(main.loads.borrow().for_another_thread());
        let agent = Rc::new(Agent::new(world, engine.handle(), plan.event_loop));
        agent.link.get_or_init(|| link.clone());
        let promises = driver::watch(&engine, &agent, inspector);
        Ok(Self { link, agent, promises, library: Cell::new(None), counted_work: Cell::new(0), engine: Some(engine) })
    }

    /// Runs the thread until its poll has to wait, and then gives the time of its own next work. None if it has ended.
    pub fn advance(&self, grant: Option<Grant>, outer: &Agent) -> Option<Option<Nanos>> {
        self.agent.engine.take_over_stack(&outer.engine);
        self.agent.engine.with_ctx(|ctx| {
            self.run(&ctx, grant).inspect_err(|error| driver::end_by_error(&ctx, &self.agent, error)).ok()
        })
    }

    fn run(&self, ctx: &Ctx<'_>, grant: Option<Grant>) -> rquickjs::Result<Option<Nanos>> {
        let (link, agent) = (&self.link, &self.agent);
        let (driver, mut until) = match self.library.get().zip(grant) {
            Some((library, grant)) => {
                let driver = Driver::of(ctx, agent, &self.promises, agent.engine.kept(ctx, library).get()?)?;
                link.after_poll(agent, &link.remember(grant))?;
                let until = driver.run_loop()?;
                (driver, until)
            }
            None => {
                let driver = Driver::boot(ctx, agent, &self.promises)?;
                self.library.set(Some(agent.engine.keep(&driver.library)));
                let until = driver.run_process()?;
                (driver, until)
            }
        };
        loop {
            link.before_poll(agent)?;
            let Some(grant) = link.recall() else { return Ok(until) };
            link.after_poll(agent, &grant)?;
            until = driver.run_loop()?;
        }
    }

    /// Its work since this was last asked, in statements.
    pub fn take_work(&self) -> u64 {
        let work = self.agent.world.budget.borrow().work();
        work - self.counted_work.replace(work)
    }

    pub fn finish(self) -> Part {
        let agent = &self.agent;
        agent.engine.with_ctx(|ctx| {
            self.link.give_up(agent);
            agent.hold_inspector(false);
            agent.let_inspector_look();
            agent.record_leftover_microtasks(&ctx);
            ctx.catch();
        });
        Part::new(&self.link, agent.world.finish(agent.finish()).trace)
    }

    /// Goes through a thread's log once the run is over.
    pub fn replay(
        threads: &Rc<Threads>,
        id: ThreadId,
        most_steps: Option<u64>,
        inspector: Option<&Rc<Inspector>>,
    ) -> Option<Part> {
        let runner = Self::new(threads, id, most_steps, inspector).ok()?;
        runner.advance(None, &threads.main());
        Some(runner.finish())
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        if self.engine.is_some() {
            self.promises.release();
        }
    }
}

impl Threads {
    /// Every thread with its recording, which is None if it never began.
    pub(super) fn parts(self: &Rc<Self>, main: Part) -> Vec<(Thread, Option<Part>)> {
        let last_recorded = main.trace.steps.last().filter(|_| main.trace.truncated).map(|step| step.at);
        let run_ends = self.with(MAIN_THREAD, |main| main.ends);
        let mut main = Some(main);
        let part_of = |id| {
            let (part, ends) = self.with(id, |thread| (thread.part.take(), thread.ends.map(trace_time)));
            let is_too_long = part.as_ref().is_some_and(|part| part.trace.truncated);
            let cut = ends.into_iter().chain(last_recorded).min();
            let part = main.take().or(part.map(|part| self.cut_at(id, part, cut)));
            let goes_on = |part: &Part| last_recorded.is_some_and(|last| part.trace.duration > last);
            let thread = self.with(id, |thread| Thread {
                name: thread.name,
                parent: thread.parent,
                site: thread.site,
                requested: trace_time(thread.requested),
                ended: ends.filter(|_| thread.ends != run_ends),
                exit_code: thread.exit_code,
                truncated: is_too_long || part.as_ref().is_some_and(goes_on),
            });
            (thread, part)
        };
        let mut parts: Vec<_> = (0..self.count() as ThreadId).map(part_of).collect();
        for (id, part) in (0..).zip(&mut parts).filter_map(|(id, (_, part))| Some((id, part.as_mut()?))) {
            if let Some(ends) = self.with(id, |thread| thread.ends.map(trace_time)) {
                part.writes.retain(|write| write.at <= ends);
                part.trace.output.truncate(part.writes.len());
            }
        }
        parts
    }

    /// A thread may have run on beyond the time at which it was stopped. It is then recorded again, up to that time.
    fn cut_at(self: &Rc<Self>, id: ThreadId, part: Part, time: Option<Micros>) -> Part {
        let trace = &part.trace;
        let kept = trace.steps.partition_point(|step| time.is_none_or(|time| step.at <= time));
        if trace.steps[kept..].iter().all(|step| step.event == Event::Finished) {
            return part;
        }
        // The steps that queue microtasks are put in afterwards, and do not count towards the limit.
        let counts = |step: &&Step| !matches!(step.event, Event::Queued(task) if matches!(trace.task(task).detail, Detail::Microtask(_)));
        let most_steps = trace.steps[..kept].iter().filter(counts).count() as u64;
        let Some(mut shorter) = Runner::replay(self, id, Some(most_steps), None) else { return part };
        shorter.trace.duration = trace.duration;
        shorter.trace.output = part.trace.output;
        Part { writes: part.writes, ..shorter }
    }
}
