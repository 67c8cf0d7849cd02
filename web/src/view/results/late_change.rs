//! "Why 3?": a selected line prints a value that changed while its callback was waiting.

use hexloop_trace::Access;
use yew::prelude::*;

use crate::{
    Page,
    state::{Action, LateChange, Move},
    view::controls::{card, element, jump, paragraph, prose},
};

pub fn late_change(page: &Page) -> Option<Html> {
    let run = page.fresh_run().filter(|_| !page.output_hidden())?;
    let (trace, &[row]) = (&*run.trace, &page.picks[..]) else { return None };
    let printed = run.rows.get(row)?.writes.start;
    let LateChange { read, earlier, write } = LateChange::behind(trace, page.values.shared.as_ref()?, printed)?;
    let (ui, words) = (page.ui(), page.words());
    let say = |id, access: &Access| {
        let place = words.short_line(trace, access.file, access.span.line);
        words.sentence(id, &[("name", (&read.name).into()), ("value", (&access.value).into()), ("place", place.into())])
    };
    let queued = trace.task(trace.output[printed].task?).queued;
    let link = |id, access, step| element("li", "", jump(prose(&say(id, access)), ui.on(Action::Move(Move::To(step)))));
    let story = [
        link("late-queued", earlier, queued),
        link("late-changed", write, write.step),
        link("late-read", read, read.step),
    ];
    let title = element("h3", "", prose(&say("late-title", read)));
    Some(card("late", [title, element("ol", "chain", Html::from_iter(story)), paragraph(&say("late-moral", read))]))
}
