//! A queue's items. They shrink to one line when room is short, and what still does not fit is folded.

use hexloop_trace::{Event, Micros, SiteId, TaskId, Trace};
use yew::prelude::*;

use super::{
    Page, brief,
    controls::{button, element},
    queue_tone,
};
use crate::hooks::use_size;

/// With the gap below each, in pixels. `web/styles/ring.css` has the same heights.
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

impl Chip {
    pub fn of_task(page: &Page, trace: &Trace, id: TaskId, now: Micros) -> Self {
        let (words, task) = (page.words(), trace.task(id));
        let caption = words.task(trace, id, now);
        let linked = (page.pointed.task == Some(id)).then_some("linked");
        Self {
            title: caption.title,
            detail: caption.detail,
            place: task.site().map(|site| words.short_place(trace, site)).unwrap_or_default(),
            times: 1,
            classes: classes!(queue_tone(trace, task.queue), task.callback.is_none().then_some("hidden-job"), linked),
            task: Some(id),
            site: None,
            travels: true,
            fresh: page.step().is_some_and(|step| step.event == Event::Queued(id)),
        }
    }

    /// The front of a queue, with repeats summarised.
    pub fn of_queue(page: &Page, trace: &Trace, tasks: &[TaskId], now: Micros) -> Vec<Self> {
        let source = |id: &TaskId| (trace.task(*id).callback, trace.task(*id).origin);
        let groups = tasks.chunk_by(|a, b| tasks.len() > LISTED_SINGLY && source(a) == source(b));
        let chip = |group: &[TaskId]| {
            let mut chip = Self { times: group.len(), ..Self::of_task(page, trace, group[0], now) };
            if page.pointed.task.is_some_and(|task| group.contains(&task)) {
                chip.classes.push("linked");
            }
            chip
        };
        groups.take(MOST_CHIPS).map(chip).collect()
    }

    pub fn view(&self, dense: bool) -> Html {
        let (task, site) = (self.task.map(|id| id.to_string()), self.site.map(|id| id.to_string()));
        let note = if dense { &self.place } else { &self.detail };
        let note = if self.times > 1 { format!("×{} {note}", self.times) } else { note.clone() };
        html! {
            <li class={classes!("chip", self.classes.clone())} title={format!("{}\n{}", self.title, self.detail)}
                data-travels={task.clone().filter(|_| self.travels)} data-task={task} data-site={site}
                data-fresh={self.fresh.then_some("")}>
                <code class="clip">{brief(&self.title)}</code>
                <small class="clip">{note}</small>
            </li>
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct ChipsProps {
    pub page: Page,
    /// The first few.
    pub chips: Vec<Chip>,
    /// How many items there are in all.
    pub total: usize,
    /// Shown when there are none.
    pub hint: String,
    #[prop_or_default]
    pub on_unfold: Option<Callback<MouseEvent>>,
}

#[component]
pub fn Chips(ChipsProps { page, chips, total, hint, on_unfold }: &ChipsProps) -> Html {
    let node = use_node_ref();
    let height = use_size(&node).map_or(TALL_ROW * 2, |(_, height)| height + 3);
    let dense = chips.len() as u32 * TALL_ROW > height;
    let room = ((height / DENSE_ROW) as usize).clamp(1, MOST_CHIPS);
    let shown = &chips[..chips.len().min(room)];
    let folded = total - shown.iter().map(|chip| chip.times).sum::<usize>();
    let more = (folded > 0).then(|| {
        let label = page.say_with("ring-more", "count", folded);
        element("li", "more", on_unfold.clone().map_or(Html::from(&label), |unfold| button("", label, unfold)))
    });
    html! {
        <ol ref={node} class={classes!("chips", dense.then_some("dense"))}>
            {for shown.iter().map(|chip| chip.view(dense))}
            {more}
            if chips.is_empty() {
                <li class="hint">{hint}</li>
            }
        </ol>
    }
}
