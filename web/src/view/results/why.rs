//! "Why this order?" for two lines of output.

use hexloop_trace::{Exploration, Reason, Swap, Trace};
use yew::prelude::*;

use crate::{
    Ui,
    state::{Action, Move, Run},
    view::controls::{actions, button, card, element, icon_button, icons, jump, paragraph, prose, remark},
};

/// The answer for the two rows that the visitor has picked, or for one and its neighbour.
pub fn picked(
    ui: &Ui,
    run: &Run,
    exploration: Option<&Exploration>,
    rows: (usize, usize),
    is_single: bool,
) -> Option<Html> {
    let writes = [rows.0, rows.1].map(|row| run.rows[row].writes.start);
    let close = icon_button("quiet", icons::CLOSE, ui.say("reasons-close"), ui.on(Action::ClearPicks));
    let answer = answer(ui, &run.trace, exploration, writes, close)?;
    let hint = is_single.then(|| remark(ui.say("reasons-pick-another")));
    Some(card("why", [answer].into_iter().chain(hint)))
}

/// A heading, the chain of rules with each linked to its step, and whether timing can swap the two writes.
pub fn answer(
    ui: &Ui,
    trace: &Trace,
    exploration: Option<&Exploration>,
    [first, second]: [usize; 2],
    beside_heading: Html,
) -> Option<Html> {
    let words = ui.words();
    let why = trace.why(first, second)?;
    let link = |reason: &Reason| {
        let text = prose(&words.reason(trace, reason));
        element("li", "", reason.step.map_or(text.clone(), |step| jump(text, ui.on(Action::Move(Move::To(step))))))
    };
    let swap = why.swap(trace, exploration);
    let show = match (swap, exploration) {
        (Swap::Possible { outcome }, Some(exploration)) => {
            let choose = Action::ChooseOutcome(exploration.outcomes[outcome].schedule.clone());
            Some(actions([button("button small", ui.say("reasons-show-run"), ui.on(choose))]))
        }
        _ => None,
    };
    Some(html! {
        <>
            <div class="card-head"><h3>{prose(&words.why_title(trace, &why))}</h3>{beside_heading}</div>
            {element("ol", "chain", why.deciding_first().into_iter().map(link).collect())}
            {paragraph(&words.swap(swap, exploration))}
            {show}
        </>
    })
}
