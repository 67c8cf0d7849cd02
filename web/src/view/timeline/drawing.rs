//! The timeline's lanes, bars and ruler as SVG. Bars too close to tell apart are left out, so the size of the
//! drawing depends on its width, not on the length of the trace.

use std::{cell::Cell, rc::Rc};

use hexloop_trace::{AccessLog, Bar, Lane, LaneKind, TaskId};
use hexloop_words::Words;
use yew::prelude::*;

use crate::{
    state::{Axis, Band, Run, Window},
    view::{chain_class, queue_tone, stage_tone},
};

const RULER: f64 = 18.0;
const NAME_HEIGHT: f64 = 11.0;
/// Under the lanes, for the playhead's knob.
const FOOT: f64 = 10.0;
/// Room for the playhead's knob at each end.
const MARGIN: f64 = 6.0;
/// The least distance between the starts of two bars.
pub(super) const GRAIN: i32 = 4;
/// Roughly, for deciding how much of a label fits.
pub(super) const LETTER_WIDTH: i32 = 6;

/// Equal only to itself.
#[derive(Clone, Default)]
pub struct Picture(pub Rc<Html>);

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

pub struct Drawing {
    pub names: Html,
    pub picture: Picture,
    boxes: Vec<(TaskId, Rect)>,
}

#[derive(Clone, Copy)]
pub(super) struct Rect {
    pub x: i32,
    pub y: f64,
    pub width: i32,
    pub height: f64,
}

pub struct Painter<'a> {
    pub words: Words,
    pub run: &'a Run,
    pub axis: &'a Axis,
    pub window: Window,
    pub width: u32,
    pub height: u32,
    pub shared: Option<&'a AccessLog>,
}

/// The height at which no lane is squeezed.
pub fn natural_height(run: &Run, by_call: bool) -> f64 {
    RULER + run.lane_heights(by_call).iter().sum::<f64>() + FOOT
}

/// Far-off positions stop just outside the track.
pub fn pixel(share: f64, width: u32) -> i32 {
    (MARGIN + share * (f64::from(width) - 2.0 * MARGIN)).clamp(-10.0, f64::from(width) + 10.0).round() as i32
}

pub fn share(pixel: f64, width: f64) -> f64 {
    ((pixel - MARGIN) / (width - 2.0 * MARGIN)).clamp(0.0, 1.0)
}

impl Drawing {
    /// Frames every bar of a task.
    pub fn outlines(&self, task: Option<TaskId>) -> Html {
        self.boxes.iter().filter(|(own, _)| Some(*own) == task).map(|(_, rect)| rect.view("outline")).collect()
    }
}

impl Painter<'_> {
    /// The threads of the pool share one name.
    fn lane_name(&self, kind: LaneKind) -> String {
        match kind {
            LaneKind::Thread(_) => self.words.text("timeline-pool", &[]),
            _ => self.words.lane_in(&self.run.trace, kind),
        }
    }

    pub fn draw(&self, by_call: bool) -> Drawing {
        let run = self.run;
        let mut names = Vec::new();
        let mut shapes = self.ruler();
        let mut boxes = Vec::new();
        let room = (f64::from(self.height) - RULER - FOOT).max(1.0);
        let mut bands = Band::share(&run.lane_heights(by_call), room).into_iter();
        let baseline = |band: Band| RULER + band.top + band.height / 2.0 + 4.0;

        let mut loops = Vec::new();
        let mut last_name = None;
        let mut named_at = f64::MIN;
        let lanes = run.timeline.lanes.iter().take(if by_call { 1 } else { usize::MAX });
        for (lane, band) in lanes.zip(&mut bands) {
            let name = self.lane_name(lane.kind);
            // Where many workers squeeze their lanes, only some have room for a name.
            let has_room = !matches!(lane.kind, LaneKind::Loop(_)) || baseline(band) + 1.0 >= named_at + NAME_HEIGHT;
            if matches!(lane.kind, LaneKind::Main | LaneKind::Loop(_)) {
                loops.push(RULER + band.top + band.height / 2.0);
            }
            if has_room && last_name.as_ref() != Some(&name) {
                last_name = Some(name.clone());
                named_at = baseline(band).max(named_at + NAME_HEIGHT);
                names.push(text(0, named_at.round() as i32, name));
            }
            for (bar, rect) in self.place(lane, RULER + band.top, band.height) {
                shapes.push(self.bar(lane.kind, bar, rect));
                boxes.extend(bar.task.map(|task| (task, rect)));
            }
        }
        shapes.extend(self.messages(&loops));
        for (lane, band) in run.call_lanes.lanes.iter().zip(bands) {
            if baseline(band) >= named_at + NAME_HEIGHT {
                named_at = baseline(band);
                names.push(self.call_name(lane, named_at.round() as i32));
            }
            shapes.extend(self.call_stretches(lane, RULER + band.top, band.height));
        }
        Drawing { names: Html::from_iter(names), picture: Picture(Rc::new(Html::from_iter(shapes))), boxes }
    }

    pub(super) fn x(&self, position: f64) -> i32 {
        pixel(self.window.share(position), self.width)
    }

    fn place<'lane>(&self, lane: &'lane Lane, y: f64, height: f64) -> Vec<(&'lane Bar, Rect)> {
        let mut placed = Vec::new();
        let mut free_from = 0;
        for bar in &lane.bars {
            let (from, to) = self.axis.bar(bar);
            let (left, right) = (self.x(from), self.x(to));
            if left > self.width as i32 {
                break;
            }
            let is_noise = matches!(lane.kind, LaneKind::Main | LaneKind::Loop(_))
                && bar.task.is_some_and(|task| self.run.trace.is_housekeeping(task));
            if !is_noise && (left >= free_from || right >= free_from + GRAIN) {
                let x = left.max(free_from);
                let width = (right - x - 1).max(GRAIN - 1);
                placed.push((bar, Rect { x, y, width, height }));
                free_from = x + width + 1;
            }
        }
        placed
    }

    fn bar(&self, lane: LaneKind, bar: &Bar, rect: Rect) -> Html {
        let (trace, words) = (&self.run.trace, self.words);
        let label = words.bar(trace, lane, bar);
        let tone = match bar.task {
            Some(task) => queue_tone(trace, trace.task(task).queue),
            None => stage_tone(trace, trace.step(bar.last_step).stage),
        };
        let waits = bar.task.is_none() || matches!(lane, LaneKind::Timers(_) | LaneKind::Requests(_));
        let tip = format!("{label}\n{} + {}", words.duration(bar.from), words.duration(bar.to - bar.from));
        let middle = (rect.y + rect.height / 2.0).round() as i32;
        let room = ((rect.width - 8) / LETTER_WIDTH).max(0) as usize;
        let inside = match lane {
            LaneKind::Timers(_) => line("", rect.x, middle, rect.x + rect.width, middle),
            _ if room < 3 || rect.height < 11.0 => Html::default(),
            _ => text(rect.x + 5, middle + 4, fit(self.caption(lane, bar).unwrap_or(&label), room)),
        };
        let chain = chain_class(self.run, bar.task.filter(|_| !waits).and_then(|task| trace.task(task).chain));
        html! {
            <g class={classes!("span", tone, chain, waits.then_some("wait"))} data-task={bar.task.map(|id| id.to_string())}>
                <title>{tip}</title>
                {rect.view("")}
                {inside}
            </g>
        }
    }

    /// A shorter name for a bar of the main thread: what a one-line callback prints, or the trip that it collects.
    fn caption(&self, lane: LaneKind, bar: &Bar) -> Option<&str> {
        let trace = &self.run.trace;
        let task = trace.task(bar.task.filter(|_| lane == LaneKind::Main)?);
        if let Some(job) = task.job().filter(|job| job.trip.is_some_and(|(trip, trips)| trip < trips)) {
            return Some(&job.operation);
        }
        let earlier = trace.output.partition_point(|write| write.step.is_some_and(|step| step < bar.first_step));
        let write = trace.output.get(earlier).filter(|write| write.task == bar.task)?;
        trace.site(task.callback?).label.starts_with("console.").then(|| write.text.trim())
    }

    /// A line at each iteration that has room for its label. To scale, the lines are at round times instead.
    fn ruler(&self) -> Vec<Html> {
        let mut shapes = Vec::new();
        let mut free_from = 0;
        let mut mark = |position: f64, label: &dyn Fn() -> String| {
            let x = self.x(position);
            if (free_from..self.width as i32).contains(&x) {
                let label = label();
                free_from = x + label.chars().count() as i32 * LETTER_WIDTH + 10;
                shapes.push(line("tick", x, 2, x, self.height as i32 - 8));
                shapes.extend((free_from - 10 <= self.width as i32).then(|| text(x + 4, 12, label)));
            }
        };
        if let Some(duration) = self.axis.duration.map(|duration| duration as f64) {
            let least = (self.window.span * duration * 110.0 / f64::from(self.width.max(1))).max(1.0);
            let decade = 10_f64.powf(least.log10().floor());
            let pitch =
                [1.0, 2.0, 5.0].map(|it| it * decade).into_iter().find(|&it| it >= least).unwrap_or(10.0 * decade);
            let first = (self.window.start * duration / pitch).ceil();
            for time in (0..self.width / 100 + 2).map(|index| (first + f64::from(index)) * pitch) {
                mark(time / duration, &|| self.words.duration(time as u64));
            }
            return shapes;
        }
        mark(0.0, &|| self.words.text("timeline-start", &[]));
        let is_first = Cell::new(true);
        for iteration in &self.run.timeline.marks {
            mark(self.axis.step(iteration.step), &|| {
                let args = [("number", iteration.iteration.into()), ("time", self.words.duration(iteration.at).into())];
                self.words.text(if is_first.replace(false) { "timeline-iteration" } else { "timeline-later" }, &args)
            });
        }
        shapes
    }
}

impl Rect {
    pub fn view(self, class: &'static str) -> Html {
        let [x, width] = [self.x, self.width].map(|pixels| pixels.to_string());
        let [y, height] = [self.y, self.height].map(|pixels| format!("{pixels:.2}"));
        html! { <rect {class} {x} {y} {width} {height} rx={if self.width > 8 { "3" } else { "1" }} /> }
    }
}

pub(super) fn fit(label: &str, room: usize) -> String {
    if label.chars().nth(room).is_none() {
        label.to_owned()
    } else {
        label.chars().take(room - 1).chain(['…']).collect()
    }
}

pub(super) fn text(x: i32, y: i32, text: String) -> Html {
    html! { <text x={x.to_string()} y={y.to_string()}>{text}</text> }
}

pub(super) fn line(class: &'static str, x1: i32, y1: i32, x2: i32, y2: i32) -> Html {
    let [x1, y1, x2, y2] = [x1, y1, x2, y2].map(|pixels| pixels.to_string());
    html! { <line {class} {x1} {y1} {x2} {y2} /> }
}
