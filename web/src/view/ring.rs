//! The loop: its phases, the stack, the queues that are drained between callbacks,
//! the pool and what keeps the process alive.

use std::rc::Rc;

use hexloop_trace::{
    DrainedLayout, Ending, Event, LaneKind, Layout, PhaseLayout, Queue, Stage, State as Moment, TaskId, Trace,
};
use yew::prelude::*;

use super::{
    chips::{Chip, ChipMaker, Chips, MOST_CHIPS},
    controls::{button, element},
    playhead::Playhead,
    tone,
};
use crate::{Page, Ui, browser::travel::Travel, state::Dialog};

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

pub fn ring(page: &Page) -> Html {
    html! {
        <Loop ui={page.ui()} playhead={Playhead::of(page)} pointed_task={page.pointed.task}
            flight_ms={page.player.flight_ms()} />
    }
}

#[derive(PartialEq, Properties)]
struct LoopProps {
    ui: Ui,
    playhead: Playhead,
    pointed_task: Option<TaskId>,
    /// How long a chip takes to travel to its place, if it is seen to.
    flight_ms: Option<u32>,
}

/// The loop at the cursor. Before the first run there is no trace, and every box is empty.
struct Scene<'a> {
    ui: &'a Ui,
    playhead: &'a Playhead,
    now: Option<(&'a ChipMaker<'a>, &'a Moment)>,
}

#[component]
fn Loop(LoopProps { ui, playhead, pointed_task, flight_ms }: &LoopProps) -> Html {
    let key = (playhead.run.clone(), playhead.cursor);
    let moment = use_memo(key.clone(), |(run, cursor)| run.as_ref().map(|run| run.trace.state_at(*cursor)));
    let holds = use_memo((key.clone(), ui.language), |_| {
        let (trace, moment) = playhead.trace().zip((*moment).as_ref())?;
        Some(ui.words().alive(trace, moment))
    });
    let first_layout = use_memo((), |()| Layout::node());
    let layout = playhead.trace().map_or(&*first_layout, |trace| &trace.layout);
    let shares = use_memo(playhead.run.clone(), |run| hub_shares(&run.as_ref()?.trace));
    let lanes = playhead.run.iter().flat_map(|run| &run.timeline.lanes);
    let uses_pool = lanes.map(|lane| lane.kind).any(|kind| matches!(kind, LaneKind::Thread(_)));
    let pane = use_node_ref();
    let travel = use_mut_ref(Travel::default);
    let node = pane.clone();
    let flight_ms = *flight_ms;
    use_effect_with(key, move |_| {
        if let Some(pane) = node.cast() {
            travel.borrow_mut().follow(&pane, flight_ms);
        }
    });

    let maker = ChipMaker::new(ui.words(), playhead, *pointed_task);
    let scene = Scene { ui, playhead, now: maker.as_ref().zip((*moment).as_ref()) };
    let clock = scene.now.map(|(_, moment)| {
        let stage = match moment.stage {
            Stage::Loop(_) => ui.say_with("ring-iteration", "number", moment.iteration),
            stage => ui.words().stage(stage),
        };
        let time = ui.words().duration(moment.at);
        html! { <><span>{stage}</span><span title={ui.say("ring-clock")}>{time}</span></> }
    });
    let phase = |(index, phase)| scene.phase(phase, index * CORNERS / layout.phases.len());
    html! {
        <section class="pane loop" ref={pane} aria-label={ui.say("ring-title")}>
            <div class="pane-head"><h2>{ui.say("ring-title")}</h2>{clock}</div>
            <div class={classes!("loop-body", playhead.stale_class())}>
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
                        {head(ui.say("ring-holds"), Html::default())}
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
        let (maker, moment) = self.now?;
        moment.running.filter(|&task| Some(maker.trace.task(task).queue) == queue)
    }

    fn count(&self, id: &str, count: usize) -> Html {
        if count == 0 { Html::default() } else { element("span", "", self.ui.say_with(id, "count", count).into()) }
    }

    /// `first` comes before the tasks that wait.
    fn list(&self, title: &str, first: Option<Chip>, tasks: Rc<[TaskId]>, key: &str) -> Html {
        let ui = self.ui;
        let total = tasks.len() + usize::from(first.is_some());
        let waiting = self.now.map(|(maker, _)| maker.queue(&tasks));
        let chips: Vec<_> = first.into_iter().chain(waiting.unwrap_or_default()).collect();
        let whole = Dialog::Queue(title.to_owned(), tasks);
        html! { <Chips ui={ui.clone()} {chips} {total} hint={ui.words().box_hint(key)} {whole} /> }
    }

    fn phase(&self, phase: &PhaseLayout, corner: usize) -> Html {
        let ui = self.ui;
        let queue = phase.queue;
        let active = self.now.is_some_and(|(_, moment)| moment.stage == Stage::Loop(phase.phase));
        let mut tasks = self.queue(queue).to_vec();
        if let Some((maker, moment)) = self.now {
            tasks.extend(moment.in_flight.iter().filter(|&&request| Some(maker.trace.task(request).queue) == queue));
        }
        let running = self.now.zip(self.running(queue)).map(|((maker, _), task)| {
            let mut chip = Chip { travels: false, ..maker.task(task) };
            chip.classes.push("running");
            chip
        });
        let status = match self.sleep().filter(|_| active) {
            Some(sleep) => element("span", "asleep", sleep.into()),
            None if active && (tasks.is_empty() || running.is_some()) => element("span", "", ui.say("ring-now").into()),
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
        let ui = self.ui;
        match (&self.playhead.step()?.event, &self.playhead.trace()?.ending) {
            (Event::Slept { micros, .. }, _) => Some(ui.say_with("ring-sleeps", "time", ui.words().duration(*micros))),
            (Event::Finished, Ending::Waiting { .. } | Ending::AwaitingHost { .. }) => Some(ui.say("ring-asleep")),
            _ => None,
        }
    }

    fn drained(&self, drained: &DrainedLayout) -> Html {
        let queue = drained.queue;
        let title = self.ui.words().box_title(&drained.key);
        let tasks = self.queue(Some(queue));
        let busy = self.running(Some(queue)).map(|_| "busy");
        let count = if tasks.len() > 1 { element("span", "", tasks.len().into()) } else { Html::default() };
        let list = self.list(&title, None, tasks.into(), &drained.key);
        element("div", classes!("box", tone(Some(&drained.key)), busy), html! { <>{head(title, count)}{list}</> })
    }

    fn stack(&self) -> Html {
        let ui = self.ui;
        let (chips, total) = self.now.map(|(maker, moment)| Self::frames(maker, moment)).unwrap_or_default();
        html! {
            <div class={classes!("box", "stack", self.playhead.tone(), (total > 0).then_some("busy"))}>
                {head(ui.say("ring-stack"), Html::default())}
                <Chips ui={ui.clone()} {chips} {total} hint={ui.say("hint-stack")}
                    whole={Dialog::Stack} />
            </div>
        }
    }

    /// The innermost call first. The outermost is the running task's own chip, which has come from its queue.
    fn frames(maker: &ChipMaker, moment: &Moment) -> (Vec<Chip>, usize) {
        let mut chips: Vec<_> = maker.calls(&moment.stack).take(MOST_CHIPS + 1).collect();
        match (chips.last_mut(), moment.running) {
            (Some(outermost), Some(task)) => {
                outermost.task = Some(task);
                outermost.travels = true;
                outermost.classes.extend(maker.linked_class(&[task]));
            }
            (None, Some(task)) => chips.push(maker.task(task)),
            (_, None) => {}
        }
        let total = moment.stack.len().max(chips.len());
        (chips, total)
    }

    fn pool(&self) -> Html {
        let ui = self.ui;
        let (threads, backlog) = self.now.map_or((&[None; 4][..], &[][..]), |(_, it)| (&it.threads, &it.pool_queue));
        let chip = |task: TaskId| {
            let (maker, _) = self.now?;
            let chip = maker.task(task);
            Some(Chip { title: maker.trace.task(task).job()?.operation.clone(), detail: chip.place.clone(), ..chip })
        };
        let thread = |job: &Option<TaskId>| match job.and_then(chip) {
            Some(chip) => chip.view(false),
            None => element("li", "free clip", ui.say("pool-idle").into()),
        };
        let busy = [("busy", threads.iter().flatten().count().into()), ("size", threads.len().into())];
        let (shown, others) = threads.split_at(threads.len().min(THREADS_SHOWN));
        let running = threads.iter().flatten().copied().collect();
        let unfold_threads = ui.opens(Dialog::Queue(ui.say("pool-title"), running));
        let folded = backlog.len().saturating_sub(BACKLOG_SHOWN);
        let unfold = ui.opens(Dialog::Queue(ui.say("pool-title"), backlog.into()));
        html! {
            <div class="box pool">
                {head(ui.say("pool-title"), element("span", "", ui.words().text("pool-busy", &busy).into()))}
                <ol class="threads">
                    {for shown.iter().map(thread)}
                    if !others.is_empty() {
                        <li>{button("quiet", ui.say_with("ring-more", "count", others.len()), unfold_threads)}</li>
                    }
                </ol>
                <ol class="backlog dense">
                    <li>{ui.say_with("pool-backlog", "count", backlog.len())}</li>
                    {for backlog.iter().take(BACKLOG_SHOWN).filter_map(|&task| Some(chip(task)?.view(true)))}
                    if folded > 0 {
                        <li>{button("quiet", ui.say_with("ring-more", "count", folded), unfold)}</li>
                    }
                </ol>
            </div>
        }
    }
}
