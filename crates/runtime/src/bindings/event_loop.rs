//! The loop core, for `js/node/loop.js` and the timers.

use std::rc::Rc;

use hexloop_core::{CallbackId, MILLI, Nanos, Op, Place, Reply};
use hexloop_trace::{Detail, HoldKind, Job, MicrotaskKind, Queue, Role, SiteId};
use rquickjs::{Function, Object, Value, convert::List, function::This};

use super::{named::Named, natives};
use crate::{
    Use,
    agent::{Agent, Callback},
    engine::{Text, identity},
};

pub fn install<'js>(exports: &Object<'js>, agent: &Rc<Agent>) -> rquickjs::Result<()> {
    // The binding loads first, so this is still the engine's own `toString`, which shows the hooks.
    exports.set("sourceOf", Function::prototype(exports.ctx().clone()).get::<_, Value<'js>>("toString")?)?;
    natives!(exports, agent, {
        "tick" => move |this: This<Object<'js>>, Named(role), api: String, function: Value<'js>| {
            let function = function_site(&agent, &this, function);
            let detail = Detail::None;
            agent.enqueue_tick(Callback { queue: Queue::Tick, role, api: &api, function, detail, kind: None })
        },
        "microtask" => move |job: Function<'js>| {
            agent.check_running()?;
            job.defer(())
        },
        "nameMicrotask" => move || agent.name_microtask(MicrotaskKind::Explicit, None),
        "timer" => move |this: This<Object<'js>>, info: Object<'js>| {
            let (Named(role), function) = (info.get("role")?, function_site(&agent, &this, info.get("callback")?));
            start_timer(&agent, Timer { role, api: info.get("api")?, delay_ms: info.get("delay")?, function }, Some(info))
        },
        "newTimer" => move |this: This<Object<'js>>, Named(role), api, function, delay_ms| {
            let function = function_site(&agent, &this, function);
            start_timer(&agent, Timer { role, api, delay_ms, function }, None)
        },
        "markBeat" => move || _ = agent.apply(Op::MarkBeat, "setInterval"),
        "clearRunningTimer" => move |delay_ms| _ = agent.apply(Op::ClearRunningTimer(delay_ms), ""),
        "timerDue" => move |id| agent.timer_due(id).map(|due| (due / MILLI) as f64),
        "immediate" => move |this: This<Object<'js>>, Named(role), api: String, function: Value<'js>| {
            let function = function_site(&agent, &this, function);
            let kind = Some(HoldKind::Immediate);
            let callback = Callback { queue: Queue::Check, role, api: &api, function, detail: Detail::None, kind };
            agent.enqueue(callback, |id| Op::Enqueue { id, place: Place::Check })
        },
        "job" => move |this: This<Object<'js>>, info: Object<'js>, micros: f64, slow_io| {
            let trip = info.get::<_, Option<List<(u32, u32)>>>("trip")?.map(|trip| trip.0);
            let detail = |operation| Detail::Job(Job { operation, trip, taken: None, finished: None });
            enqueue(&agent, &this, &info, Place::Pool { duration: nanos(micros), slow_io }, detail)
        },
        "pending" => move |this: This<Object<'js>>, info| enqueue(&agent, &this, &info, Place::Pending, event),
        "poll" => move |this: This<Object<'js>>, info, micros| {
            enqueue(&agent, &this, &info, Place::Poll { delay: nanos(micros) }, event)
        },
        "pollSocket" => move |this: This<Object<'js>>, info, descriptor| {
            enqueue(&agent, &this, &info, Place::Socket(descriptor), event)
        },
        "pollAgain" => move |this: This<Object<'js>>, info| enqueue(&agent, &this, &info, Place::SameEvent, event),
        "watch" => move |descriptor| _ = agent.apply(Op::Watch(descriptor), ""),
        "message" => move |this: This<Object<'js>>, info, port| enqueue(&agent, &this, &info, Place::Port(port), event),
        "openPort" => move |port| _ = agent.apply(Op::OpenPort(port), ""),
        "closePort" => move |port| _ = agent.apply(Op::ClosePort(port), ""),
        "skipDrain" => move || _ = agent.apply(Op::SkipDrain, ""),
        "closing" => move |this: This<Object<'js>>, info| enqueue(&agent, &this, &info, Place::Close, event),
        "response" => move |this: This<Object<'js>>, info, request: Text, micros, answered: bool| {
            let delay = nanos(micros);
            let place = if answered { Place::Poll { delay } } else { Place::Unanswered { silence: delay } };
            let arrives = answered.then(|| agent.trace_time_after(delay));
            enqueue(&agent, &this, &info, place, |_| Detail::Response { request: request.0, arrives })
        },
        "cancel" => move |id| agent.cancel(id),
        "setRef" => move |id, refed| agent.set_ref(id, refed),
        "hold" => move |Named(kind), label: Text| agent.hold(kind, label.0),
        "release" => move |id| agent.release(id),
        "beginIdle" => move |Named(kind)| agent.begin_idle(kind),
        "endIdle" => move |id| agent.end_idle(id),
        "setPoolSize" => move |threads| _ = agent.apply(Op::SetPoolSize(threads), ""),
        "finishedJobs" => move || match agent.apply(Op::FinishedJobs, "") {
            Reply::Jobs(jobs) => jobs,
            // The run has stopped.
            _ => Vec::new(),
        },
        "takeEarlyWork" => move || agent.early_work.take(),
        "mayBeOvertaken" => move || _ = agent.apply(Op::MayBeOvertaken, ""),
        "noteRead" => move |name: Text| agent.note_use(Use::Read, &name.0),
        "noteAdded" => move |name: Text| agent.note_use(Use::Add, &name.0),
        "noteWritten" => move |name: Text| agent.note_use(Use::Write, &name.0),
        "keepPrivate" => move || agent.keep_private(),
        "expectSettling" => move |promise: Value<'js>| agent.expect_settling(identity(&promise)),
        "noteSettling" => move |promise: Value<'js>, is_private| agent.note_settling(identity(&promise), is_private),
        "spend" => move |micros| agent.spend(nanos(micros)),
        "block" => move |api, micros| agent.block(api, nanos(micros)),
        "firstUse" => move |api: String, micros| agent.first_use(&api, Op::FirstUse(nanos(micros))),
        "now" => move || agent.read_clock(1) as f64 / MILLI as f64,
        "loopTimes" => move || agent.loop_times().map(|times| times.map(|time| time as f64 / MILLI as f64).to_vec()),
        "peek" => move || agent.now() as f64 / MILLI as f64,
        "nowMillis" => move || (agent.read_clock(MILLI) / MILLI) as f64,
    });
    Ok(())
}

fn nanos(micros: f64) -> Nanos {
    (micros * 1000.0) as Nanos
}

fn event(name: String) -> Detail {
    Detail::Event { name }
}

/// The site of one of the program's own functions. Only the trace needs it.
fn function_site<'js>(agent: &Agent, binding: &Object<'js>, function: Value<'js>) -> Option<SiteId> {
    if !agent.world.is_recording() || !function.is_function() || function.is_proxy() {
        return None;
    }
    let source: Text = binding.get::<_, Function<'js>>("sourceOf").ok()?.call((This(function),)).ok()?;
    hexloop_instrument::function_site(&source.0).filter(|&site| agent.world.sources().has(site))
}

struct Timer {
    role: Role,
    api: String,
    delay_ms: u32,
    function: Option<SiteId>,
}

/// `details` is the rest of a `TimerInfo`. Without it, the timer is a new one that is ref'd.
fn start_timer(agent: &Agent, timer: Timer, details: Option<Object<'_>>) -> rquickjs::Result<CallbackId> {
    let Timer { role, api, delay_ms, function } = timer;
    let (refed, from_beat, replaces, follows) = match details {
        Some(it) => (it.get("refed")?, it.get("fromLastFiring")?, it.get("replaces")?, it.get("follows")?),
        None => (true, false, None, None),
    };
    let callback = Callback {
        queue: Queue::Timers,
        role,
        api: &api,
        function,
        detail: Detail::Timer { delay_ms, due: 0 },
        kind: Some(if role == Role::Interval { HoldKind::Interval } else { HoldKind::Timer }),
    };
    if let Some(old) = replaces {
        agent.forget(old);
    }
    if let Some(running) = follows {
        agent.hand_over_hold(running);
    }
    if role == Role::Callback && agent.is_in_io_wait() {
        agent.apply(Op::StandsForIo, "");
    }
    let id = agent.enqueue(callback, |id| Op::StartTimer { id, delay_ms, from_beat, replaces })?;
    if !refed {
        agent.set_ref(id, false);
    }
    agent.count_timer()?;
    Ok(id)
}

/// Queues the callback that a `TaskInfo` describes. `detail` is given the info's name.
fn enqueue<'js>(
    agent: &Agent,
    binding: &Object<'js>,
    info: &Object<'js>,
    place: Place,
    detail: impl FnOnce(String) -> Detail,
) -> rquickjs::Result<CallbackId> {
    let (queue, kind) = match place {
        Place::Pending => (Queue::Pending, None),
        Place::Close => (Queue::Close, None),
        Place::Page(_) => (Queue::Task, None),
        Place::Pool { .. } => (Queue::Poll, Some(HoldKind::Job)),
        Place::Check => (Queue::Check, Some(HoldKind::Immediate)),
        Place::Poll { .. } | Place::Socket(_) | Place::SameEvent | Place::Unanswered { .. } | Place::Port(_) => {
            (Queue::Poll, None)
        }
    };
    let api: String = info.get("api")?;
    let name: Option<String> = info.get("name")?;
    let function = function_site(agent, binding, info.get("callback")?);
    let callback =
        Callback { queue, role: Role::Callback, api: &api, function, detail: detail(name.unwrap_or_default()), kind };
    agent.enqueue(callback, |id| Op::Enqueue { id, place })
}
