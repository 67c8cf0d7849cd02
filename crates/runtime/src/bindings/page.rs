//! A browser's loop and screen, for `js/browser/`.

use std::rc::Rc;

use hexloop_core::{CallbackId, MILLI, Nanos, Op, PagePlace, Place, START};
use hexloop_trace::{Detail, HoldKind, Limit, MicrotaskKind, Note, PageError, Paint, PaintedNode, Queue, Role};
use rquickjs::{Function, Object, Promise, convert::List, promise::PromiseState};

use super::{named::Named, natives};
use crate::{
    agent::{Agent, Callback},
    engine::Text,
};

/// From then on, each frame that is asked for counts as a timer set after an hour, so an endless animation ends soon.
const LONG_ANIMATION: Nanos = START + 10_000 * MILLI;
/// How many nodes the paints of one run may hold together.
const MOST_PAINTED_NODES: usize = 40_000;

type NodeFields = List<(u32, Text, Text, Text)>;

/// Each native that queues takes a `PageTaskInfo`.
pub fn install<'js>(exports: &Object<'js>, agent: &Rc<Agent>) -> rquickjs::Result<()> {
    exports.set("clicks", agent.world.program.settings.clicks.clone())?;
    exports.set("isMarkup", agent.world.program.is_markup())?;
    exports.set("start", START as f64 / MILLI as f64)?;
    let is_pending = |promise: Promise<'js>| promise.state() == PromiseState::Pending;
    exports.set("isPending", Function::new(exports.ctx().clone(), is_pending)?)?;
    natives!(exports, agent, {
        "timer" => move |info: Object<'js>, delay_ms: u32, from_beat: bool| -> rquickjs::Result<CallbackId> {
            let Named::<Role>(role) = info.get("role")?;
            if role == Role::Callback && agent.is_in_io_wait() {
                agent.apply(Op::StandsForIo, "");
            }
            let kind = Some(if role == Role::Interval { HoldKind::Interval } else { HoldKind::Timer });
            let start = |id| Op::StartTimer { id, delay_ms, from_beat, replaces: None };
            let id = enqueue(&agent, &info, Queue::Task, Some(Detail::Timer { delay_ms, due: 0 }), kind, &start)?;
            agent.count_timer().map(|()| id)
        },
        "task" => move |info: Object<'js>, Named(priority), delay_ms: u32| {
            let detail = (delay_ms > 0).then_some(Detail::Timer { delay_ms, due: 0 });
            let place = Place::Page(PagePlace::Task { priority, delay_ms });
            enqueue(&agent, &info, Queue::Task, detail, None, &|id| Op::Enqueue { id, place })
        },
        "response" => move |info: Object<'js>, request: Text, micros: f64, answered: bool| {
            let delay = (micros * 1000.0) as Nanos;
            let place = if answered { Place::Poll { delay } } else { Place::Unanswered { silence: delay } };
            let detail = Detail::Response { request: request.0, arrives: answered.then(|| agent.trace_time_after(delay)) };
            enqueue(&agent, &info, Queue::Task, Some(detail), Some(HoldKind::Request), &|id| Op::Enqueue { id, place })
        },
        "frame" => move |info: Object<'js>| {
            if agent.now() > LONG_ANIMATION {
                let counted = agent.world.budget.borrow_mut().count_timer(Nanos::MAX);
                counted.map_err(|limit: Limit| agent.stop_at_limit(limit))?;
            }
            enqueue_at(&agent, &info, PagePlace::Frame)
        },
        "sameTask" => move |info: Object<'js>| enqueue_at(&agent, &info, PagePlace::SameTask),
        "render" => move |info: Object<'js>| enqueue_at(&agent, &info, PagePlace::Render),
        "idle" => move |info: Object<'js>| enqueue_at(&agent, &info, PagePlace::Idle),
        "click" => move |info: Object<'js>| enqueue_at(&agent, &info, PagePlace::Click),
        "loading" => move |info: Object<'js>| enqueue_at(&agent, &info, PagePlace::Loading),
        "printed" => move || _ = agent.apply(Op::Printed, ""),
        "unwind" => move || agent.unwind(),
        "nameObserverMicrotask" => move || {
            agent.name_microtask(MicrotaskKind::Explicit, None);
            agent.world.recorder.borrow_mut().caption_running("MutationObserver");
        },
        "isRecording" => move || agent.world.is_recording(),
        "paint" => move |nodes: Vec<NodeFields>, truncated: bool| paint(&agent, nodes, truncated),
        "noteError" => move |message: Text, line: Option<u32>| {
            agent.world.report.borrow_mut().page.first_error.get_or_insert(PageError { message: message.0, line });
        },
        "noteNodeGlobal" => move |name: Text| agent.world.note(Note::NodeGlobal { name: name.0, site: agent.site() }),
        "noteNothingToClick" => move |selector: Text| agent.world.note(Note::NothingToClick { selector: selector.0 }),
    });
    Ok(())
}

fn enqueue_at(agent: &Agent, info: &Object<'_>, place: PagePlace) -> rquickjs::Result<CallbackId> {
    let queue = match place {
        PagePlace::Frame => Queue::Frame,
        PagePlace::Render => Queue::Render,
        PagePlace::Idle => Queue::Idle,
        _ => Queue::Task,
    };
    enqueue(agent, info, queue, None, None, &|id| Op::Enqueue { id, place: Place::Page(place) })
}

/// Without a `detail`, a task that is named after an event has that one.
fn enqueue(
    agent: &Agent,
    info: &Object<'_>,
    queue: Queue,
    detail: Option<Detail>,
    kind: Option<HoldKind>,
    op: &dyn Fn(CallbackId) -> Op,
) -> rquickjs::Result<CallbackId> {
    let role = info.get::<_, Option<Named<Role>>>("role")?.map_or(Role::Callback, |role| role.0);
    let api: Text = info.get("api")?;
    let event = info.get::<_, Option<Text>>("name")?.map(|name| Detail::Event { name: name.0 });
    let function = info.get::<_, Option<Text>>("source")?.and_then(|it| hexloop_instrument::function_site(&it.0));
    let function = function.filter(|&site| agent.world.sources().has(site));
    let detail = detail.or(event).unwrap_or(Detail::None);
    agent.enqueue(Callback { queue, role, api: &api.0, function, detail, kind }, op)
}

fn paint(agent: &Agent, nodes: Vec<NodeFields>, truncated: bool) {
    let Some(task) = agent.world.recorder.borrow().running_task() else { return };
    let paints = &mut agent.world.report.borrow_mut().page.paints;
    let room = MOST_PAINTED_NODES.saturating_sub(paints.iter().map(|paint| paint.nodes.len()).sum());
    let node = |List((depth, label, text, selector)): NodeFields| PaintedNode {
        depth,
        label: label.0,
        text: text.0,
        selector: selector.0,
    };
    let truncated = truncated || nodes.len() > room;
    paints.push(Paint { task, nodes: nodes.into_iter().take(room).map(node).collect(), truncated });
}
