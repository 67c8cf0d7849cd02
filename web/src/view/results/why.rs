//! "Why this order?" for two lines of output.

use hexloop_trace::{Reason, Swap, Trace};
use yew::prelude::*;

use crate::{
    state::{Action, Move},
    view::{
        Page,
        controls::{actions, button, card, element, icon_button, icons, jump, paragraph, prose, remark},
    },
};

/// The answer for the rows that the visitor has picked.
pub fn picked(page: &Page) -> Option<Html> {
    let (run, (first, second)) = page.run.as_ref().zip(page.picked_pair())?;
    let close = icon_button("quiet", icons::CLOSE, page.say("reasons-close"), page.on(Action::ClearPicks));
    let answer = answer(page, &run.trace, run.rows[first].writes.start, run.rows[second].writes.start, close)?;
    let hint = (page.picks.len() == 1).then(|| remark(page.say("reasons-pick-another")));
    Some(card("why", [answer].into_iter().chain(hint)))
}

pub fn invitation(page: &Page) -> Option<Html> {
    let can_ask = page.picks.is_empty() && page.guess.is_none() && page.run.as_ref()?.rows.len() > 1;
    can_ask.then(|| element("p", "verdict", page.say("reasons-invitation").into()))
}

/// A heading, the chain of rules with each linked to its step, and whether timing can swap the two writes.
pub fn answer(page: &Page, trace: &Trace, first: usize, second: usize, beside_heading: Html) -> Option<Html> {
    let (words, why) = (page.words(), trace.why(first, second)?);
    let exploration = page.survey.exploration().map(|exploration| &**exploration);
    let link = |reason: &Reason| {
        let text = prose(&words.reason(trace, reason));
        element("li", "", reason.step.map_or(text.clone(), |step| jump(text, page.on(Action::Move(Move::To(step))))))
    };
    let swap = why.swap(trace, exploration);
    let show = match (swap, exploration) {
        (Swap::Possible { outcome }, Some(exploration)) => {
            let choose = Action::ChooseOutcome(exploration.outcomes[outcome].schedule.clone());
            Some(actions([button("button small", page.say("reasons-show-run"), page.on(choose))]))
        }
        _ => None,
    };
    Some(html! {
        <>
            <div class="card-head"><h3>{prose(&words.why_title(trace, &why))}</h3>{beside_heading}</div>
            {element("ol", "chain", why.reasons.iter().map(link).collect())}
            {paragraph(&words.swap(swap, exploration))}
            {show}
        </>
    })
}
