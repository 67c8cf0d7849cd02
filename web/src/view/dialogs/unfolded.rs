//! All of a queue or of the call stack, where its box has room for only a part.

use hexloop_trace::TaskId;
use yew::prelude::*;

use crate::{
    Page,
    view::{
        chips::Chip,
        controls::{element, remark},
    },
};

/// How many items of a queue are listed.
const QUEUE_LISTED: usize = 200;

pub fn whole_queue(page: &Page, tasks: &[TaskId]) -> Html {
    let Some((trace, step)) = page.trace().zip(page.step()) else { return Html::default() };
    let chip = |&task: &TaskId| Chip { travels: false, ..Chip::of_task(page, trace, task, step.at) }.view(false);
    let rest = tasks.len().saturating_sub(QUEUE_LISTED);
    html! {
        <div class="whole-queue">
            <ol class="chips">{for tasks.iter().take(QUEUE_LISTED).map(chip)}</ol>
            {(rest > 0).then(|| remark(page.say_with("ring-more", "count", rest)))}
        </div>
    }
}

/// The innermost call first. A run of calls of one function is one item.
pub fn whole_stack(page: &Page) -> Html {
    let Some(trace) = page.trace() else { return Html::default() };
    let stack = trace.state_at(page.cursor()).stack;
    let mut chips = Vec::new();
    for calls in stack.chunk_by(|a, b| a.function == b.function) {
        let title = trace.site(calls[0].function).label.clone();
        let detail = page.words().short_place(trace, calls[0].at.unwrap_or(calls[0].function));
        chips.push(Chip { title, detail, times: calls.len(), ..Chip::default() }.view(false));
    }
    element("div", "whole-queue", element("ol", "chips", chips.into_iter().collect()))
}
