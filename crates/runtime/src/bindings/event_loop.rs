//! The loop core, for `js/node/loop.js` and the timers.

use std::rc::Rc;

use hexloop_core::{CallbackId, MILLI, Nanos, Op, Place, Reply};
use hexloop_trace::{Detail, HoldKind, Job, MicrotaskKind, Queue, Role, SiteId};
use rquickjs::{Function, Object, Value, convert::List, function::This};

use super::{named::Named, natives};
use crate::{
    engine::Text,
    session::{Callback, Session},
};

pub fn install<'js>(exports: &Object<'js>, session: &Rc<Session>) -> rquickjs::Result<()> {
    // The binding loads first, so this is still the engine's own `toString`, which shows the hooks.
    exports.set("sourceOf", Function::prototype(exports.ctx().clone()).get::<_, Value<'js>>("toString")?)?;
    natives!(exports, session, {
        "tick" => move |this: This<Object<'js>>, Named(role), api: String, function: Value<'js>| {
            let function = function_site(&session, &this, function);
            let detail = Detail::None;
            session.enqueue_tick(Callback { queue: Queue::Tick, role, api: &api, function, detail, kind: None })
        },
        "microtask" => move |job: Function<'js>| {
            session.check_running()?;
            job.defer(())
        },
        "nameMicrotask" => move || session.name_microtask(MicrotaskKind::Explicit, None),
        "timer" => move |this: This<Object<'js>>, timer| start_timer(&session, &this, &timer),
        "markBeat" => move || _ = session.apply(Op::MarkBeat, "setInterval"),
        "clearRunningTimer" => move |delay_ms| _ = session.apply(Op::ClearRunningTimer(delay_ms), ""),
        "timerDue" => move |id| session.timer_due(id).map(|due| (due / MILLI) as f64),
        "immediate" => move |this: This<Object<'js>>, Named(role), api: String, function: Value<'js>| {
            let function = function_site(&session, &this, function);
            let kind = Some(HoldKind::Immediate);
            let callback = Callback { queue: Queue::Check, role, api: &api, function, detail: Detail::None, kind };
            session.enqueue(callback, |id| Op::Enqueue { id, place: Place::Check })
        },
        "job" => move |this: This<Object<'js>>, info: Object<'js>, micros: f64, slow_io| {
            let trip = info.get::<_, Option<List<(u32, u32)>>>("trip")?.map(|trip| trip.0);
            let detail = |operation| Detail::Job(Job { operation, trip, taken: None, finished: None });
            enqueue(&session, &this, &info, Place::Pool { duration: nanos(micros), slow_io }, detail)
        },
        "pending" => move |this: This<Object<'js>>, info| enqueue(&session, &this, &info, Place::Pending, event),
        "poll" => move |this: This<Object<'js>>, info, micros| {
            enqueue(&session, &this, &info, Place::Poll { delay: nanos(micros) }, event)
        },
        "pollSocket" => move |this: This<Object<'js>>, info, descriptor| {
            enqueue(&session, &this, &info, Place::Socket(descriptor), event)
        },
        "pollAgain" => move |this: This<Object<'js>>, info| enqueue(&session, &this, &info, Place::SameEvent, event),
        "watch" => move |descriptor| _ = session.apply(Op::Watch(descriptor), ""),
        "message" => move |this: This<Object<'js>>, info, port| enqueue(&session, &this, &info, Place::Port(port), event),
        "openPort" => move |port| _ = session.apply(Op::OpenPort(port), ""),
        "closePort" => move |port| _ = session.apply(Op::ClosePort(port), ""),
        "skipDrain" => move || _ = session.apply(Op::SkipDrain, ""),
        "closing" => move |this: This<Object<'js>>, info| enqueue(&session, &this, &info, Place::Close, event),
        "response" => move |this: This<Object<'js>>, info, request: Text, micros, answered: bool| {
            let delay = nanos(micros);
            let place = if answered { Place::Poll { delay } } else { Place::Unanswered { silence: delay } };
            let arrives = answered.then(|| session.trace_time_after(delay));
            enqueue(&session, &this, &info, place, |_| Detail::Response { request: request.0, arrives })
        },
        "cancel" => move |id| session.cancel(id),
        "setRef" => move |id, refed| session.set_ref(id, refed),
        "hold" => move |Named(kind), label: Text| session.hold(kind, label.0),
        "release" => move |id| session.release(id),
        "beginIdle" => move |Named(kind)| session.begin_idle(kind),
        "endIdle" => move |id| session.end_idle(id),
        "setPoolSize" => move |threads| _ = session.apply(Op::SetPoolSize(threads), ""),
        "finishedJobs" => move || match session.apply(Op::FinishedJobs, "") {
            Reply::Jobs(jobs) => jobs,
            // The run has stopped.
            Reply::Nothing | Reply::Time(_) => Vec::new(),
        },
        "spend" => move |micros| session.spend(nanos(micros)),
        "block" => move |api, micros| session.block(api, nanos(micros)),
        "firstUse" => move |api: String, micros| session.first_use(&api, Op::FirstUse(nanos(micros))),
        "now" => move || session.read_clock(1) as f64 / MILLI as f64,
        "peek" => move || session.now() as f64 / MILLI as f64,
        "nowMillis" => move || (session.read_clock(MILLI) / MILLI) as f64,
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
fn function_site<'js>(session: &Session, binding: &Object<'js>, function: Value<'js>) -> Option<SiteId> {
    if !session.is_recording() || !function.is_function() || function.is_proxy() {
        return None;
    }
    let source: Text = binding.get::<_, Function<'js>>("sourceOf").ok()?.call((This(function),)).ok()?;
    hexloop_instrument::function_site(&source.0).filter(|&site| session.has_site(site))
}

/// Starts the timer that a `TimerInfo` describes.
fn start_timer<'js>(session: &Session, binding: &Object<'js>, timer: &Object<'js>) -> rquickjs::Result<CallbackId> {
    let Named(role) = timer.get("role")?;
    let api: String = timer.get("api")?;
    let delay_ms = timer.get("delay")?;
    let from_beat = timer.get("fromLastFiring")?;
    let replaces = timer.get("replaces")?;
    let callback = Callback {
        queue: Queue::Timers,
        role,
        api: &api,
        function: function_site(session, binding, timer.get("callback")?),
        detail: Detail::Timer { delay_ms, due: 0 },
        kind: Some(if role == Role::Interval { HoldKind::Interval } else { HoldKind::Timer }),
    };
    if let Some(old) = replaces {
        session.forget(old);
    }
    if let Some(running) = timer.get("follows")? {
        session.hand_over_hold(running);
    }
    let id = session.enqueue(callback, |id| Op::StartTimer { id, delay_ms, from_beat, replaces })?;
    if !timer.get::<_, bool>("refed")? {
        session.set_ref(id, false);
    }
    session.count_timer()?;
    Ok(id)
}

/// Queues the callback that a `TaskInfo` describes. `detail` is given the info's name.
fn enqueue<'js>(
    session: &Session,
    binding: &Object<'js>,
    info: &Object<'js>,
    place: Place,
    detail: impl FnOnce(String) -> Detail,
) -> rquickjs::Result<CallbackId> {
    let (queue, kind) = match place {
        Place::Pending => (Queue::Pending, None),
        Place::Close => (Queue::Close, None),
        Place::Pool { .. } => (Queue::Poll, Some(HoldKind::Job)),
        Place::Check => (Queue::Check, Some(HoldKind::Immediate)),
        Place::Poll { .. } | Place::Socket(_) | Place::SameEvent | Place::Unanswered { .. } | Place::Port(_) => {
            (Queue::Poll, None)
        }
    };
    let api: String = info.get("api")?;
    let name: Option<String> = info.get("name")?;
    let function = function_site(session, binding, info.get("callback")?);
    let callback =
        Callback { queue, role: Role::Callback, api: &api, function, detail: detail(name.unwrap_or_default()), kind };
    session.enqueue(callback, |id| Op::Enqueue { id, place })
}
