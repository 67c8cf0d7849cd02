//! Does what the core says: runs callbacks, drains and the process's last events on the engine.

use std::rc::Rc;

use hexloop_core::{Action, Drain, DrainStep, Nanos, Op, Scheduler};
use hexloop_diagnose::Evidence;
use hexloop_trace::{Ending, Limit, Program, Role, Rules, Schedule, Trace};
use rquickjs::{Ctx, Error, Function, Object, function::IntoArgs};

use crate::{
    Host, Journal,
    agent::Agent,
    bindings::context,
    engine::{self, Engine, Job, MemoryMeter},
    file_uses::FileLog,
    hooks,
    inspection::Inspector,
    library,
    promises::PromiseWatch,
    threads,
    world::World,
};

/// All that a run starts from.
pub struct Plan<'a> {
    pub program: &'a Program,
    pub rules: Rules,
    pub event_loop: Box<dyn Scheduler>,
    pub schedule: &'a Schedule,
    pub host: Host,
    pub keeps_journal: bool,
    pub file_log: Option<Rc<FileLog>>,
}

pub struct Run {
    pub trace: Trace,
    pub journal: Journal,
    /// Whether the schedule was made for this run.
    pub fitted: bool,
}

pub fn run(plan: Plan<'_>) -> Run {
    let program = plan.program;
    engine::with_stack(program.settings.limits.call_depth, || {
        execute(plan, None, |agent, evidence| {
            let mut run = agent.world.finish(agent.finish());
            let diagnosis = hexloop_diagnose::diagnose(program, &run.trace, &evidence);
            run.trace.notes.extend(diagnosis.notes);
            run.trace.clues = diagnosis.clues;
            run.trace = threads::merge(agent, run.trace);
            run.journal.one_way = threads::one_way(agent, &run.trace, &run.journal);
            run
        })
    })
}

/// Runs the program until `inspector` has seen what it wants.
pub fn run_inspected(plan: Plan<'_>, inspector: &Rc<Inspector>) {
    engine::with_stack(plan.program.settings.limits.call_depth, || execute(plan, Some(inspector), |_, _| {}));
}

/// `conclude` is called once the run has ended, while its engine still lives.
pub fn execute<T>(
    plan: Plan<'_>,
    inspector: Option<&Rc<Inspector>>,
    conclude: impl FnOnce(&Agent, Evidence) -> T,
) -> T {
    let program = plan.program;
    let meter = Rc::new(MemoryMeter::new(program.settings.limits.memory_megabytes));
    let engine = Engine::new(meter.clone(), program.settings.limits.call_depth)
        .expect("the meter's reserve is enough for an empty engine");
    let world = Rc::new(World::new(&plan, engine.handle(), meter));
    let agent = Rc::new(Agent::new(world, engine.handle(), plan.event_loop));
    let promises = watch(&engine, &agent, inspector);
    let evidence = engine.context.with(|ctx| {
        let started = Driver::boot(&ctx, &agent, &promises).and_then(|driver| {
            let until = driver.run_process()?;
            threads::park_main(&agent, &promises, &driver.library, until)
        });
        if let Err(error) = started {
            end_by_error(&ctx, &agent, &error);
        }
        threads::run_to_the_end(&agent);
        agent.hold_inspector(false);
        agent.let_inspector_look();
        let evidence = promises.evidence(&ctx, &agent);
        agent.record_leftover_microtasks(&ctx);
        ctx.catch();
        evidence
    });
    promises.release();
    let conclusion = conclude(&agent, evidence);
    threads::dissolve(&agent);
    conclusion
}

/// Lets the agent, and the inspector if there is one, follow what a fresh engine does.
pub fn watch(engine: &Engine, agent: &Rc<Agent>, inspector: Option<&Rc<Inspector>>) -> Rc<PromiseWatch> {
    if let Some(inspector) = inspector {
        agent.world.sources.borrow_mut().insight = Some(agent.inspector.get_or_init(|| inspector.clone()).insight());
    }
    let interrupted = agent.clone();
    engine.runtime.set_interrupt_handler(Some(Box::new(move || interrupted.should_interrupt())));
    PromiseWatch::attach(&engine.runtime, agent)
}

/// Takes the error with which every thread's work comes back. Unless a stop has caused it, Hexloop has failed.
pub fn end_by_error(ctx: &Ctx<'_>, agent: &Agent, error: &Error) {
    let thrown = ctx.catch();
    if agent.check_limits().is_ok() {
        let message = thrown.into_exception().map_or(error.to_string(), |thrown| thrown.to_string());
        agent.stop(Ending::Failed { message });
    }
}

pub struct Driver<'a, 'js> {
    ctx: Ctx<'js>,
    agent: &'a Agent,
    promises: &'a PromiseWatch,
    /// What `js/boot.js` exports.
    pub library: Object<'js>,
    run_callback: Function<'js>,
}

/// How a piece of JavaScript came back, if it did not end the run.
#[derive(PartialEq, Eq)]
enum Completion {
    Returned,
    /// An `uncaughtException` listener dealt with it.
    Threw,
}

impl<'a, 'js> Driver<'a, 'js> {
    pub fn boot(ctx: &Ctx<'js>, agent: &'a Rc<Agent>, promises: &'a PromiseWatch) -> rquickjs::Result<Self> {
        let source_bytes: usize = agent.world.program.files.iter().map(|file| file.text.len()).sum();
        if source_bytes as u64 > agent.world.program.settings.limits.source_bytes {
            return Err(agent.stop_at_limit(Limit::SourceBytes));
        }
        let library = library::boot(ctx, agent)?;
        if let Some(inspector) = agent.inspector.get() {
            inspector.set_library(agent.engine.keep(&library));
        }
        hooks::install(ctx, agent, &library.get("hooks")?)?;
        promises.send_rejections_to(ctx, library.get("trackRejection")?);
        Self::of(ctx, agent, promises, library)
    }

    /// For a thread that has booted.
    pub fn of(
        ctx: &Ctx<'js>,
        agent: &'a Agent,
        promises: &'a PromiseWatch,
        library: Object<'js>,
    ) -> rquickjs::Result<Self> {
        Ok(Self { ctx: ctx.clone(), agent, promises, run_callback: library.get("runCallback")?, library })
    }

    pub fn run_process(&self) -> rquickjs::Result<Option<Nanos>> {
        self.run_unqueued(Role::Script, "main script", "runMain")?;
        self.run_loop()
    }

    /// Every run ends by a stop, which comes back as an error. It returns only if poll has to wait for other threads,
    /// and then gives the time of the loop's own next work.
    pub fn run_loop(&self) -> rquickjs::Result<Option<Nanos>> {
        loop {
            match self.agent.next_action()? {
                Action::Run(id) => _ = self.run_queued(id)?,
                Action::Drain => self.drain()?,
                Action::BeforeExit => _ = self.run_unqueued(Role::BeforeExit, "beforeExit", "emitBeforeExit")?,
                Action::Exit => {
                    self.run_unqueued(Role::Exit, "exit", "emitExit")?;
                    self.run_microtasks()?;
                    if self.agent.rejections_wait.take() {
                        self.run_unqueued(Role::RejectionReport, "unhandledRejection", "reportRejections")?;
                    }
                    return self.call("finish", ()).map(|()| None);
                }
                Action::Idle => {
                    self.agent.begin_unqueued(Role::Visitor, "visitor");
                    let woken = self.library.get::<_, Function<'_>>("wakeIdle")?.call::<_, bool>(())?;
                    self.agent.end_task();
                    if !woken {
                        return Err(self.agent.stop_waiting());
                    }
                }
                Action::AwaitThreads { until } => return Ok(until),
                Action::AwaitHost { timeout } => return Err(self.agent.stop_for_host(timeout)),
            }
        }
    }

    fn drain(&self) -> rquickjs::Result<()> {
        let mut drain = Drain::default();
        while let Some(step) = self.agent.next_in_drain(&mut drain) {
            let completion = match step {
                DrainStep::Tick(id) => self.run_queued(id)?,
                DrainStep::Microtasks => self.run_microtasks().map(|()| Completion::Returned)?,
                DrainStep::Rejections => {
                    self.agent.rejections_wait.set(false);
                    self.run_unqueued(Role::RejectionReport, "unhandledRejection", "reportRejections")?
                }
            };
            if completion == Completion::Threw {
                break;
            }
        }
        Ok(())
    }

    fn run_microtasks(&self) -> rquickjs::Result<()> {
        while let Some(job) = self.agent.engine.next_job() {
            if job == Job::Marker {
                self.agent.pass_marker()?;
                continue;
            }
            self.promises.begin_callback();
            self.agent.begin_microtask()?;
            context::tell_of_microtask(&self.ctx, self.agent);
            self.recover(self.agent.run_claimed_job(&self.ctx, || self.promises.rejected(&self.ctx)))?;
            self.agent.end_task();
        }
        Ok(())
    }

    fn run_queued(&self, id: u32) -> rquickjs::Result<Completion> {
        self.promises.begin_callback();
        self.agent.begin_queued(id)?;
        self.complete(self.run_callback.call((id,)))
    }

    fn run_unqueued(&self, role: Role, api: &'static str, function: &str) -> rquickjs::Result<Completion> {
        self.agent.begin_unqueued(role, api);
        self.complete(self.call(function, ()))
    }

    fn complete(&self, result: rquickjs::Result<()>) -> rquickjs::Result<Completion> {
        let completion = self.recover(result)?;
        self.agent.end_task();
        if completion == Completion::Threw {
            self.agent.apply(Op::Threw, "");
        }
        Ok(completion)
    }

    /// Hands an exception to the process, which ends the run unless a listener deals with it.
    fn recover(&self, result: rquickjs::Result<()>) -> rquickjs::Result<Completion> {
        match result {
            Ok(()) => self.agent.check_limits().map(|()| Completion::Returned),
            Err(Error::Exception) => {
                let thrown = self.ctx.catch();
                self.agent.check_limits()?;
                self.agent.unwind();
                self.call("uncaught", (thrown, false)).map(|()| Completion::Threw)
            }
            Err(error) => Err(error),
        }
    }

    fn call(&self, function: &str, args: impl IntoArgs<'js>) -> rquickjs::Result<()> {
        self.library.get::<_, Function<'js>>(function)?.call(args)
    }
}
