//! The ring: the phases with their queues, the call stack, and the queues that are drained between callbacks.

use hexloop_trace::{DrainedLayout, Ending, Event, Layout, PhaseLayout, Queue, Stage, State as Moment, TaskId};
use yew::prelude::*;

use super::{
    Scene,
    geometry::{Arrangement, CORNERS, Geometry, Point, is_on_left},
    track::{cornered, track},
};
use crate::{
    state::{Dialog, is_listed},
    view::{
        chips::{Chip, ChipMaker, Chips, MOST_CHIPS},
        controls::element,
        tone,
    },
};

pub(super) fn head(title: String, status: Html) -> Html {
    html! { <div class="box-head"><h3>{title}</h3>{status}</div> }
}

/// The style that gives a list its share of the hub.
fn share(rows: usize) -> String {
    format!("--rows:{rows}")
}

impl Scene<'_> {
    pub(super) fn ring(&self, size: Point, flight_ms: Option<u32>) -> Html {
        let before_first_run = Layout::node();
        let layout = self.playhead.trace().map_or(&before_first_run, |trace| &trace.layout);
        let mut rows = [0; CORNERS];
        for (corner, phase) in cornered(layout) {
            rows[corner] = self.usage.rows(phase.queue);
        }
        let geometry = Geometry::new(size, rows);
        let phases: Html = cornered(layout).map(|(corner, phase)| self.phase(&geometry, corner, phase)).collect();
        let (class, at_corners, in_hub) = match geometry.arrangement {
            Arrangement::Around => ("around", Some(phases), None),
            Arrangement::Beside => ("beside", None, Some(phases)),
            Arrangement::Rows => ("rows", None, Some(phases)),
        };
        html! {
            <div {class}>
                {track(&geometry, layout, self.playhead.step(), flight_ms)}
                {at_corners}
                <div class="hub" style={geometry.hub.style()}>
                    {self.stack()}
                    {for layout.drained.iter().map(|drained| self.drained(drained))}
                    {in_hub}
                </div>
            </div>
        }
    }

    /// The stack, and each queue that the run uses.
    pub(super) fn lists_in_use(&self) -> usize {
        let queues = self.playhead.trace().into_iter().flat_map(|trace| trace.layout.queues());
        1 + queues.filter(|&queue| self.usage.rows(Some(queue)) > 0).count()
    }

    /// The tasks to draw in a queue, and how many of Node's own are left out.
    fn waiting(&self, queue: Option<Queue>) -> (Vec<TaskId>, usize) {
        let Some(((maker, moment), queue)) = self.now.zip(queue) else { return (Vec::new(), 0) };
        let shown_in = |request| maker.trace.layout.waiting_room.unwrap_or(maker.trace.task(request).queue);
        let requests = moment.in_flight.iter().filter(|&&request| shown_in(request) == queue);
        let mut tasks: Vec<_> = moment.queue(queue).iter().chain(requests).copied().collect();
        let all = tasks.len();
        tasks.retain(|&task| is_listed(maker.trace, task, self.callbacks));
        let left_out = all - tasks.len();
        (tasks, left_out)
    }

    /// The running task, if it came from this queue.
    fn running(&self, queue: Option<Queue>) -> Option<TaskId> {
        let (maker, moment) = self.now?;
        moment.running.filter(|&task| Some(maker.trace.task(task).queue) == queue)
    }

    fn left_out_note(&self, count: usize) -> Option<Html> {
        (count > 0).then(|| element("span", "clip", self.ui.say_with("ring-internal", "count", count).into()))
    }

    /// `first` comes before the tasks that wait.
    fn list(&self, title: &str, first: Option<Chip>, tasks: Vec<TaskId>) -> Html {
        let total = tasks.len() + usize::from(first.is_some());
        let waiting = self.now.map(|(maker, _)| maker.queue(&tasks));
        let chips: Vec<_> = first.into_iter().chain(waiting.unwrap_or_default()).collect();
        let whole = Dialog::Queue(title.to_owned(), tasks.into());
        html! { <Chips ui={self.ui.clone()} {chips} {total} {whole} /> }
    }

    fn phase(&self, geometry: &Geometry, corner: usize, phase: &PhaseLayout) -> Html {
        let is_active = self.now.is_some_and(|(_, moment)| moment.stage == Stage::Loop(phase.phase));
        let rows = self.usage.rows(phase.queue);
        let (tasks, left_out) = self.waiting(phase.queue);
        let running = self.now.zip(self.running(phase.queue)).map(|((maker, _), task)| {
            let mut chip = Chip { travels: false, ..maker.task(task) };
            chip.classes.push("running");
            chip
        });
        let sleep = self.sleep().filter(|_| is_active).map(|sleep| element("span", "asleep", sleep.into()));
        let status = sleep.or_else(|| self.left_out_note(left_out));
        let mut class = classes!("phase", "box", tone(Some(&phase.key)), (rows == 0).then_some("unused"));
        let style = if geometry.arrangement == Arrangement::Around {
            class.push(format!("corner-{corner}"));
            class.push(if is_on_left(corner) { "left" } else { "right" });
            let (place, slope) = geometry.phase(corner);
            format!("{}--slope:{}", place.style(), (slope * 100.0).ceil() / 100.0)
        } else {
            class.extend((rows == 0).then_some("unseen"));
            share(rows)
        };
        html! {
            <div {class} {style} title={self.ui.words().box_hint(&phase.key)} aria-current={is_active.then_some("step")}>
                {head(phase.name.clone(), status.unwrap_or_default())}
                if rows > 0 {
                    {self.list(&phase.name, running, tasks)}
                }
            </div>
        }
    }

    /// What the active phase says while the loop sleeps in it.
    fn sleep(&self) -> Option<String> {
        let ui = self.ui;
        match (&self.playhead.step()?.event, &self.playhead.trace()?.ending) {
            (Event::Slept { micros, .. }, _) => Some(ui.say_with("ring-sleeps", "time", ui.words().duration(*micros))),
            (Event::Finished, _) if !self.playhead.trace()?.is_end_of_run(self.playhead.cursor) => None,
            (Event::Finished, Ending::Waiting { .. } | Ending::AwaitingHost { .. }) => Some(ui.say("ring-asleep")),
            _ => None,
        }
    }

    fn drained(&self, drained: &DrainedLayout) -> Html {
        let queue = Some(drained.queue);
        let words = self.ui.words();
        let title = words.box_title(&drained.key);
        let rows = self.usage.rows(queue);
        let (tasks, left_out) = self.waiting(queue);
        let empty = tasks.is_empty().then(|| element("span", "", self.ui.say("ring-empty").into()));
        let status = self.left_out_note(left_out).or(empty);
        html! {
            <div class={classes!("box", tone(Some(&drained.key)), (rows == 0).then_some("unused"))} style={share(rows)}
                title={words.box_hint(&drained.key)}>
                {head(title.clone(), status.unwrap_or_default())}
                if rows > 0 {
                    {self.list(&title, None, tasks)}
                }
            </div>
        }
    }

    fn stack(&self) -> Html {
        let ui = self.ui;
        let (chips, total) = self.now.map(|(maker, moment)| frames(maker, moment)).unwrap_or_default();
        let status = (total == 0).then(|| element("span", "", ui.say("ring-empty").into()));
        html! {
            <div class={classes!("box", "stack", self.playhead.tone())} style={share(self.usage.stack_rows.max(1))}>
                {head(ui.say("ring-stack"), status.unwrap_or_default())}
                <Chips ui={ui.clone()} {chips} {total} whole={Dialog::Stack} />
            </div>
        }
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
