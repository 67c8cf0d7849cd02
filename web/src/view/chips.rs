//! A queue's items. They shrink to one line when room is short, and what still does not fit is folded.

use hexloop_trace::{Call, Event, SiteId, Step, StepId, TaskId, Trace};
use hexloop_words::Words;
use yew::prelude::*;

use super::{
    brief, chain_behind, chain_class,
    controls::{button, element},
    playhead::Playhead,
    queue_tone,
};
use crate::{
    Ui,
    hooks::use_size,
    state::{Dialog, Run},
};

/// With the gap below each, in pixels. `web/styles/stage.css` has the same heights.
const TALL_ROW: u32 = 38;
const DENSE_ROW: u32 = 23;
/// No box has room for more.
pub const MOST_CHIPS: usize = 16;
/// In a queue longer than this, neighbours from one line of code share a chip.
const LISTED_SINGLY: usize = 5;

#[derive(Clone, Default, PartialEq)]
pub struct Chip {
    pub title: String,
    pub detail: String,
    /// What stands for `detail` on one line.
    pub place: String,
    /// How many items it stands for.
    pub times: usize,
    pub classes: Classes,
    pub task: Option<TaskId>,
    pub site: Option<SiteId>,
    /// Whether it is the one chip of its task that moves about.
    pub travels: bool,
    /// Whether the step at the cursor queued it.
    pub fresh: bool,
}

/// Makes the chips of one step.
pub struct ChipMaker<'a> {
    words: Words,
    run: &'a Run,
    pub trace: &'a Trace,
    cursor: StepId,
    step: &'a Step,
    pointed_task: Option<TaskId>,
}

impl<'a> ChipMaker<'a> {
    /// None before the first run.
    pub fn new(words: Words, playhead: &'a Playhead, pointed_task: Option<TaskId>) -> Option<Self> {
        let run = playhead.run.as_deref()?;
        Some(Self { words, run, trace: &run.trace, cursor: playhead.cursor, step: playhead.step()?, pointed_task })
    }

    pub fn task(&self, id: TaskId) -> Chip {
        let trace = self.trace;
        let task = trace.task(id);
        let caption = self.words.task(trace, id, self.step.at);
        let hidden = task.callback.is_none().then_some("hidden-job");
        Chip {
            title: caption.title,
            detail: caption.detail,
            place: task.site().map(|site| self.words.short_place(trace, site)).unwrap_or_default(),
            times: 1,
            classes: classes!(
                queue_tone(trace, task.queue),
                chain_class(self.run, task.chain),
                hidden,
                self.linked_class(&[id])
            ),
            task: Some(id),
            site: None,
            travels: true,
            fresh: self.step.event == Event::Queued(id),
        }
    }

    /// The front of a queue, with repeats summarised.
    pub fn queue(&self, tasks: &[TaskId]) -> Vec<Chip> {
        let source = |id: &TaskId| (self.trace.task(*id).callback, self.trace.task(*id).origin);
        let groups = tasks.chunk_by(|a, b| tasks.len() > LISTED_SINGLY && source(a) == source(b));
        let chip = |group: &[TaskId]| {
            let mut chip = Chip { times: group.len(), ..self.task(group[0]) };
            chip.classes.extend(self.linked_class(group));
            chip
        };
        groups.take(MOST_CHIPS).map(chip).collect()
    }

    /// The calls of the stack at the cursor. In a deep one, a run of calls of one function shares a chip.
    pub fn calls(&self, stack: &[Call]) -> impl Iterator<Item = Chip> {
        let trace = self.trace;
        let mut frames = trace.frames_at(self.cursor);
        stack.chunk_by(|a, b| stack.len() > LISTED_SINGLY && a.function == b.function).map(move |calls| {
            let site = calls[0].at.unwrap_or(calls[0].function);
            let frame = frames.nth(calls.len() - 1);
            let title = match frame.filter(|_| calls.len() == 1) {
                Some(frame) => self.words.frame_label(trace, frame),
                None => trace.site(calls[0].function).label.clone(),
            };
            let chain = frame.and_then(|frame| chain_behind(trace, trace.frame(frame).call?));
            let chain = chain.or_else(|| trace.task(self.step.task?).chain);
            let place = self.words.short_place(trace, site);
            let classes = classes!(chain_class(self.run, chain));
            Chip {
                title,
                detail: place.clone(),
                place,
                times: calls.len(),
                classes,
                site: Some(site),
                ..Chip::default()
            }
        })
    }

    /// The class that lights a chip up while the pointer is on any of its tasks.
    pub fn linked_class(&self, tasks: &[TaskId]) -> Option<&'static str> {
        self.pointed_task.is_some_and(|task| tasks.contains(&task)).then_some("linked")
    }
}

impl Chip {
    pub fn view(&self, dense: bool) -> Html {
        self.view_at(dense, None)
    }

    /// `place` is its place in a queue, from 1.
    fn view_at(&self, dense: bool, place: Option<usize>) -> Html {
        let task = self.task.map(|id| id.to_string());
        let site = self.site.map(|id| id.to_string());
        let note = if dense { &self.place } else { &self.detail };
        let note = if self.times > 1 { format!("×{} {note}", self.times) } else { note.clone() };
        html! {
            <li class={classes!("chip", self.classes.clone())} title={format!("{}\n{}", self.title, self.detail)}
                data-travels={task.clone().filter(|_| self.travels)} data-task={task} data-site={site}
                data-fresh={self.fresh.then_some("")} style={place.map(|place| format!("--place:{place}"))}>
                <code class="clip">{brief(&self.title)}</code>
                <small class="clip">{note}</small>
            </li>
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct ChipsProps {
    pub ui: Ui,
    /// The first few.
    pub chips: Vec<Chip>,
    /// How many items there are in all.
    pub total: usize,
    /// The dialog that shows them all.
    pub whole: Dialog,
}

#[component]
pub fn Chips(ChipsProps { ui, chips, total, whole }: &ChipsProps) -> Html {
    let node = use_node_ref();
    let height = use_size(&node).map_or(TALL_ROW * 2, |(_, height)| height + 3);
    let dense = chips.len() as u32 * TALL_ROW > height;
    let room = ((height / DENSE_ROW) as usize).clamp(1, MOST_CHIPS);
    let shown = &chips[..chips.len().min(room)];
    let folded = total - shown.iter().map(|chip| chip.times).sum::<usize>();
    let more = (folded > 0).then(|| {
        let label = ui.say_with("ring-more", "count", folded);
        element("li", "more", button("", label, ui.opens(whole.clone())))
    });
    html! {
        <ol ref={node} class={classes!("chips", dense.then_some("dense"))}>
            {for shown.iter().zip(1..).map(|(chip, place)| chip.view_at(dense, Some(place)))}
            {more}
        </ol>
    }
}
