//! All of a queue or of the call stack, where its box has room for only a part.

use hexloop_trace::TaskId;
use yew::prelude::*;

use crate::{
    Ui,
    view::{
        chips::{Chip, ChipMaker},
        controls::remark,
        playhead::Playhead,
    },
};

const MOST_LISTED: usize = 200;

pub fn whole_queue(ui: &Ui, playhead: &Playhead, tasks: &[TaskId]) -> Html {
    let Some(maker) = ChipMaker::new(ui.words(), playhead, None) else { return Html::default() };
    list(ui, tasks.iter().map(|&task| Chip { travels: false, ..maker.task(task) }), tasks.len())
}

pub fn whole_stack(ui: &Ui, playhead: &Playhead) -> Html {
    let Some(maker) = ChipMaker::new(ui.words(), playhead, None) else { return Html::default() };
    let stack = maker.trace.state_at(playhead.cursor).stack;
    list(ui, maker.calls(&stack), stack.len())
}

fn list(ui: &Ui, chips: impl Iterator<Item = Chip>, total: usize) -> Html {
    let chips: Vec<_> = chips.take(MOST_LISTED).collect();
    let rest = total - chips.iter().map(|chip| chip.times).sum::<usize>();
    html! {
        <div class="whole-queue">
            <ol class="chips">{for chips.iter().map(|chip| chip.view(false))}</ol>
            if rest > 0 {
                {remark(ui.say_with("ring-more", "count", rest))}
            }
        </div>
    }
}
