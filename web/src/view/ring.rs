//! The loop: its phases, the stack, the queues that are drained between callbacks,
//! the pool and what keeps the process alive.

use std::rc::Rc;

use hexloop_trace::{
    Call, DrainedLayout, Ending, Event, LaneKind, Layout, PhaseLayout, Queue, Stage, State as Moment, TaskId, Trace,
};
use yew::prelude::*;

use super::{
    Page,
    chips::{Chip, Chips, MOST_CHIPS},
    controls::{button, element},
    tone,
};
use crate::{browser::travel::Travel, state::Dialog};

/// The ring has this many places for a phase, clockwise from the top left. Fewer phases are spread over them.
const CORNERS: usize = 6;
/// The arrows between the phases, in percent of the ring.
const WIRES: [[f32; 4]; CORNERS] = [
    [47.0, 13.0, 53.0, 13.0],
    [88.0, 26.0, 93.0, 35.0],
    [93.0, 65.0, 88.0, 74.0],
    [53.0, 87.0, 47.0, 87.0],
    [12.0, 74.0, 7.0, 65.0],
    [7.0, 35.0, 12.0, 26.0],
];
const THREADS_SHOWN: usize = 8;
const BACKLOG_SHOWN: usize = 1;

/// The loop at the cursor. Before the first run there is no trace, and every box is empty.
struct Scene<'a> {
    page: &'a Page,
    now: Option<(&'a Trace, &'a Moment)>,
}

#[component]
pub fn Loop(page: &Page) -> Html {
    let key = (page.run.clone(), page.cursor());
    let moment = use_memo(key.clone(), |(run, cursor)| run.as_ref().map(|run| run.trace.state_at(*cursor)));
    let holds = use_memo((key.clone(), page.language), |_| {
        let (trace, moment) = page.trace().zip((*moment).as_ref())?;
        Some(page.words().alive(trace, moment))
    });
    let first_layout = use_memo((), |()| Layout::node());
    let layout = page.trace().map_or(&*first_layout, |trace| &trace.layout);
    let shares = use_memo(page.run.clone(), |run| hub_shares(&run.as_ref()?.trace));
    let lanes = page.run.iter().flat_map(|run| &run.timeline.lanes);
    let uses_pool = lanes.map(|lane| lane.kind).any(|kind| matches!(kind, LaneKind::Thread(_)));
    let (pane, travel) = (use_node_ref(), use_mut_ref(Travel::default));
    let (node, duration) = (pane.clone(), page.player.flight_ms());
    use_effect_with(key, move |_| {
        if let Some(pane) = node.cast() {
            travel.borrow_mut().follow(&pane, duration);
        }
    });

    let scene = Scene { page, now: page.trace().zip((*moment).as_ref()) };
    let clock = scene.now.map(|(_, moment)| {
        let stage = match moment.stage {
            Stage::Loop(_) => page.say_with("ring-iteration", "number", moment.iteration),
            stage => page.words().stage(stage),
        };
        let time = page.words().duration(moment.at);
        html! { <><span>{stage}</span><span title={page.say("ring-clock")}>{time}</span></> }
    });
    let phase = |(index, phase)| scene.phase(phase, index * CORNERS / layout.phases.len());
    html! {
        <section class="pane loop" ref={pane} aria-label={page.say("ring-title")}>
            <div class="pane-head"><h2>{page.say("ring-title")}</h2>{clock}</div>
            <div class={classes!("loop-body", page.stale())}>
                <div class="ring">
                    {wires()}
                    {for layout.phases.iter().enumerate().map(phase)}
                    <div class={classes!("hub", *shares)}>
                        {scene.stack()}
                        {for layout.drained.iter().map(|drained| scene.drained(drained))}
                    </div>
                </div>
                <div class={classes!("backstage", uses_pool.then_some("uses-pool"))}>
                    if layout.has_pool {
                        {scene.pool()}
                    }
                    <div class="box">
                        {head(page.say("ring-holds"), Html::default())}
                        <p class="holds">{(*holds).clone().unwrap_or_default()}</p>
                    </div>
                </div>
            </div>
        </section>
    }
}

/// The class that gives most of the hub to whichever of its queues the run leans on.
fn hub_shares(trace: &Trace) -> Option<&'static str> {
    let [first, second] = &trace.layout.drained[..] else { return None };
    let count =
        |queue| trace.tasks_with_ids().filter(|(id, task)| task.queue == queue && !trace.is_housekeeping(*id)).count();
    match (count(first.queue), count(second.queue)) {
        (..=1, 3..) => Some("small-first"),
        (3.., ..=1) => Some("small-second"),
        _ => None,
    }
}

fn wires() -> Html {
    let wire = |ends: &[f32; 4]| {
        let [x1, y1, x2, y2] = ends.map(|share| format!("{share}%"));
        html! { <line {x1} {y1} {x2} {y2} marker-end="url(#arrow)" /> }
    };
    html! {
        <svg class="wires" aria-hidden="true">
            <marker id="arrow" markerWidth="7" markerHeight="7" refX="6.5" refY="3.5" orient="auto">
                <path d="M0 0l7 3.5L0 7z" />
            </marker>
            {for WIRES.iter().map(wire)}
        </svg>
    }
}

fn head(title: String, status: Html) -> Html {
    html! { <div class="box-head"><h3>{title}</h3>{status}</div> }
}

impl Scene<'_> {
    fn queue(&self, queue: Option<Queue>) -> &[TaskId] {
        self.now.zip(queue).map_or(&[], |((_, moment), queue)| moment.queue(queue))
    }

    /// The running task, if it came from this queue.
    fn running(&self, queue: Option<Queue>) -> Option<TaskId> {
        let (trace, moment) = self.now?;
        moment.running.filter(|&task| Some(trace.task(task).queue) == queue)
    }

    fn count(&self, id: &str, count: usize) -> Html {
        if count == 0 { Html::default() } else { element("span", "", self.page.say_with(id, "count", count).into()) }
    }

    /// `first` comes before the tasks that wait.
    fn list(&self, title: &str, first: Option<Chip>, tasks: Rc<[TaskId]>, key: &str) -> Html {
        let page = self.page;
        let total = tasks.len() + usize::from(first.is_some());
        let waiting = self.now.map(|(trace, moment)| Chip::of_queue(page, trace, &tasks, moment.at));
        let chips: Vec<_> = first.into_iter().chain(waiting.unwrap_or_default()).collect();
        let on_unfold = Some(page.opens(Dialog::Queue(title.to_owned(), tasks)));
        html! { <Chips page={page.clone()} {chips} {total} hint={page.words().box_hint(key)} {on_unfold} /> }
    }

    fn phase(&self, phase: &PhaseLayout, corner: usize) -> Html {
        let page = self.page;
        let queue = phase.queue;
        let active = self.now.is_some_and(|(_, moment)| moment.stage == Stage::Loop(phase.phase));
        let mut tasks = self.queue(queue).to_vec();
        if let Some((trace, moment)) = self.now {
            tasks.extend(moment.in_flight.iter().filter(|&&request| Some(trace.task(request).queue) == queue));
        }
        let running = self.now.zip(self.running(queue)).map(|((trace, moment), task)| {
            let mut chip = Chip { travels: false, ..Chip::of_task(page, trace, task, moment.at) };
            chip.classes.push("running");
            chip
        });
        let status = match self.sleep().filter(|_| active) {
            Some(sleep) => element("span", "asleep", sleep.into()),
            None if active && (tasks.is_empty() || running.is_some()) => {
                element("span", "", page.say("ring-now").into())
            }
            None => self.count("ring-waiting", tasks.len()),
        };
        html! {
            <div class={classes!("phase", "box", format!("corner-{corner}"), tone(Some(&phase.key)))}
                aria-current={active.then_some("step")}>
                {head(phase.name.clone(), status)}
                {self.list(&phase.name, running, tasks.into(), &phase.key)}
            </div>
        }
    }

    /// What the active phase says while the loop sleeps in it.
    fn sleep(&self) -> Option<String> {
        let page = self.page;
        match (&page.step()?.event, &page.trace()?.ending) {
            (Event::Slept { micros, .. }, _) => {
                Some(page.say_with("ring-sleeps", "time", page.words().duration(*micros)))
            }
            (Event::Finished, Ending::Waiting { .. } | Ending::AwaitingHost { .. }) => Some(page.say("ring-asleep")),
            _ => None,
        }
    }

    fn drained(&self, drained: &DrainedLayout) -> Html {
        let queue = drained.queue;
        let title = self.page.words().box_title(&drained.key);
        let tasks = self.queue(Some(queue));
        let busy = self.running(Some(queue)).map(|_| "busy");
        let count = if tasks.len() > 1 { element("span", "", tasks.len().into()) } else { Html::default() };
        let list = self.list(&title, None, tasks.into(), &drained.key);
        element("div", classes!("box", tone(Some(&drained.key)), busy), html! { <>{head(title, count)}{list}</> })
    }

    fn stack(&self) -> Html {
        let page = self.page;
        let (chips, total) = self.now.map(|(trace, moment)| self.frames(trace, moment)).unwrap_or_default();
        html! {
            <div class={classes!("box", "stack", page.tone(), (total > 0).then_some("busy"))}>
                {head(page.say("ring-stack"), Html::default())}
                <Chips page={page.clone()} {chips} {total} hint={page.say("hint-stack")}
                    on_unfold={page.opens(Dialog::Stack)} />
            </div>
        }
    }

    /// The innermost call first. The outermost is the running task's own chip, which has come from its queue.
    fn frames(&self, trace: &Trace, moment: &Moment) -> (Vec<Chip>, usize) {
        let page = self.page;
        let task = moment.running.map(|task| Chip::of_task(page, trace, task, moment.at));
        let frame = |calls: &[Call]| {
            let site = calls[0].at.unwrap_or(calls[0].function);
            let (title, place) = (trace.site(calls[0].function).label.clone(), page.words().short_place(trace, site));
            Chip { title, detail: place.clone(), place, times: calls.len(), site: Some(site), ..Chip::default() }
        };
        let recursions = moment.stack.chunk_by(|a, b| a.function == b.function);
        let mut chips: Vec<_> = recursions.take(MOST_CHIPS + 1).map(frame).collect();
        match (chips.last_mut(), task) {
            (Some(outermost), Some(task)) => {
                outermost.task = task.task;
                outermost.travels = true;
                outermost.classes.extend((page.pointed.task == task.task).then_some("linked"));
            }
            (None, task) => chips.extend(task),
            _ => {}
        }
        let total = moment.stack.len().max(chips.len());
        (chips, total)
    }

    fn pool(&self) -> Html {
        let page = self.page;
        let (threads, backlog) = self.now.map_or((&[None; 4][..], &[][..]), |(_, it)| (&it.threads, &it.pool_queue));
        let chip = |task: TaskId| {
            let (trace, moment) = self.now?;
            let chip = Chip::of_task(page, trace, task, moment.at);
            Some(Chip { title: trace.task(task).job()?.operation.clone(), detail: chip.place.clone(), ..chip })
        };
        let thread = |job: &Option<TaskId>| match job.and_then(chip) {
            Some(chip) => chip.view(false),
            None => element("li", "free clip", page.say("pool-idle").into()),
        };
        let busy = [("busy", threads.iter().flatten().count().into()), ("size", threads.len().into())];
        let (shown, others) = threads.split_at(threads.len().min(THREADS_SHOWN));
        let running = threads.iter().flatten().copied().collect();
        let unfold_threads = page.opens(Dialog::Queue(page.say("pool-title"), running));
        let folded = backlog.len().saturating_sub(BACKLOG_SHOWN);
        let unfold = page.opens(Dialog::Queue(page.say("pool-title"), backlog.into()));
        html! {
            <div class="box pool">
                {head(page.say("pool-title"), element("span", "", page.words().text("pool-busy", &busy).into()))}
                <ol class="threads">
                    {for shown.iter().map(thread)}
                    if !others.is_empty() {
                        <li>{button("quiet", page.say_with("ring-more", "count", others.len()), unfold_threads)}</li>
                    }
                </ol>
                <ol class="backlog dense">
                    <li>{page.say_with("pool-backlog", "count", backlog.len())}</li>
                    {for backlog.iter().take(BACKLOG_SHOWN).filter_map(|&task| Some(chip(task)?.view(true)))}
                    if folded > 0 {
                        <li>{button("quiet", page.say_with("ring-more", "count", folded), unfold)}</li>
                    }
                </ol>
            </div>
        }
    }
}
