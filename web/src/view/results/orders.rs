//! The other orders that timing allows, and the versions that print something else.

use hexloop_trace::{Note, Outcome};
use yew::prelude::*;

use crate::{
    state::{Action, Found, Question, Variant},
    view::{
        Page,
        bar::{module_name, version_name},
        controls::{actions, button, card, element, icon, icons, paragraph, prose, remark, toggle},
    },
};

/// How much of a line an outcome's button quotes.
const QUOTED_CHARACTERS: usize = 18;

#[component]
pub fn Orders(page: &Page) -> Html {
    let words = page.words();
    let line = |content| element("p", "verdict", content);
    let exploration = match page.survey.answer(Question::Explore) {
        Some(Found::Exploration(exploration)) => exploration,
        Some(_) => return line(page.say("orders-failed").into()),
        None if page.can_survey() => return line(page.say("orders-searching").into()),
        None => return Html::default(),
    };
    let verdict = words.verdict(exploration);
    let [likely, _, ..] = exploration.outcomes.as_slice() else {
        let mark = exploration.complete.then(|| icon(icons::CHECK));
        return line(html! { <>{mark}<span>{prose(&verdict)}</span></> });
    };

    let ignored = page.trace().is_some_and(|trace| trace.notes.iter().any(|it| matches!(it, Note::ScheduleIgnored(_))));
    let schedule = if ignored { "" } else { &page.program.schedule };
    let choice = |(index, outcome): (usize, &Outcome)| {
        let label = format!("{} · {}", letter(index), summary(page, outcome, likely));
        toggle(
            "button small",
            label,
            outcome.schedule == schedule,
            page.on(Action::ChooseOutcome(outcome.schedule.clone())),
        )
    };
    let choices = element("div", "actions outcomes", exploration.outcomes.iter().enumerate().map(choice).collect());
    let chosen = exploration.outcomes.iter().skip(1).find(|outcome| outcome.schedule == schedule);
    card(
        "tone-warning",
        [paragraph(&verdict), choices].into_iter().chain(chosen.map(|it| paragraph(&words.outcome(it)))),
    )
}

/// A, B … Z, then numbers.
fn letter(index: usize) -> String {
    ('A'..='Z').nth(index).map_or_else(|| (index + 1).to_string(), String::from)
}

/// Names an outcome by the first line in which it parts from the likely one.
fn summary(page: &Page, outcome: &Outcome, likely: &Outcome) -> String {
    if outcome.schedule == likely.schedule {
        return page.say("orders-likely");
    }
    let shared = outcome.output.iter().zip(&likely.output).take_while(|(own, other)| own.text == other.text).count();
    let Some(write) = outcome.output.get(shared) else {
        return page.say_with("orders-ends", "code", outcome.exit_code);
    };
    let mut quoted = write.text.trim().chars().take_while(|&character| character != '\n');
    let mut text: String = quoted.by_ref().take(QUOTED_CHARACTERS).collect();
    text.extend(quoted.next().map(|_| '…'));
    let moved_up = likely.output[shared..].iter().any(|later| later.text == write.text);
    page.say_with(if moved_up { "orders-sooner" } else { "orders-prints" }, "text", text)
}

pub fn variants(page: &Page) -> Option<Html> {
    let present = Variant::of(page.trace()?);
    let mut differing = page.survey.differing.clone();
    differing.sort_unstable_by_key(|variant| (variant.module != present.module, variant.node));
    let offer = |&variant: &Variant| {
        let name = if variant.module == present.module {
            version_name(variant.node)
        } else {
            module_name(page, variant.module)
        };
        button("button small", name, page.on(Action::Compare(present, variant)))
    };
    let offers = [remark(page.say("orders-variants"))].into_iter().chain(differing.iter().map(offer));
    (!differing.is_empty()).then(|| card("variants", [actions(offers)]))
}
