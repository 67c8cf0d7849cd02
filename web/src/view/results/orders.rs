//! The other orders that timing allows, and the versions that print something else.

use hexloop_trace::{FindingKind, Note, Outcome};
use yew::prelude::*;

use crate::{
    hooks::Same,
    state::{Action, Found, Question, Variant},
    view::{
        Page,
        bar::{module_name, version_name},
        controls::{actions, button, card, element, icon, icons, paragraph, prose, remark, toggle},
    },
};

/// How much of a line an outcome's button quotes.
const QUOTED_CHARACTERS: usize = 18;

/// It depends on so little that a move of the cursor need not draw it again.
#[component]
pub fn Orders(page: &Page) -> Html {
    let searched = page.survey.answer(Question::Explore).is_some();
    let key = (Same(page.program.clone()), Same(page.findings.clone()), searched, page.language);
    (*use_memo(key, |_| orders(page))).clone()
}

fn orders(page: &Page) -> Html {
    let words = page.words();
    let line = |content| element("p", "verdict", content);
    let exploration = match page.survey.answer(Question::Explore) {
        Some(Found::Exploration(exploration)) => exploration,
        Some(_) => return line(page.say("orders-failed").into()),
        None if page.can_survey() => return line(page.say("orders-searching").into()),
        None => return Html::default(),
    };
    let verdict = words.verdict(exploration);
    if exploration.outcomes.len() < 2 {
        let mark = exploration.complete.then(|| icon(icons::CHECK));
        return line(html! { <>{mark}<span>{prose(&verdict)}</span></> });
    }

    let ignored = page.trace().is_some_and(|trace| trace.notes.iter().any(|it| matches!(it, Note::ScheduleIgnored(_))));
    let schedule = if ignored { "" } else { &page.program.schedule };
    let choice = |(index, outcome): (usize, &Outcome)| {
        let label = format!("{} · {}", letter(index), summary(page, outcome, &exploration.outcomes[..index]));
        let choose = page.on(Action::ChooseOutcome(outcome.schedule.clone()));
        toggle("button small", label, outcome.schedule == schedule, choose)
    };
    let choices = element("div", "actions outcomes", exploration.outcomes.iter().enumerate().map(choice).collect());
    let chosen = exploration.outcomes.iter().skip(1).find(|outcome| outcome.schedule == schedule);
    let race = page.findings.iter().find(|finding| matches!(finding.kind, FindingKind::Race { .. }));
    let fix = page.trace().zip(race).map(|(trace, race)| {
        let advice = words.finding(trace, race);
        let (text, fix) = (paragraph(&advice.text), paragraph(&advice.fix));
        html! { <details><summary>{page.say("orders-fix")}</summary>{text}{fix}</details> }
    });
    let verdict = verdict.to_string();
    let (headline, rest) = verdict.split_at(verdict.find(". ").map_or(0, |stop| stop + 1));
    let verdict = html! { <p><strong>{headline}</strong>{rest}</p> };
    card(
        "tone-warning",
        [verdict, choices].into_iter().chain(chosen.map(|it| paragraph(&words.outcome(it)))).chain(fix),
    )
}

/// A, B … Z, then numbers.
fn letter(index: usize) -> String {
    ('A'..='Z').nth(index).map_or_else(|| (index + 1).to_string(), String::from)
}

/// Names an outcome by the first line in which it parts from the `earlier` one that it is most like.
fn summary(page: &Page, outcome: &Outcome, earlier: &[Outcome]) -> String {
    let shared =
        |other: &Outcome| outcome.output.iter().zip(&other.output).take_while(|(a, b)| a.text == b.text).count();
    let Some((shared, nearest)) = earlier.iter().map(|other| (shared(other), other)).max_by_key(|(shared, _)| *shared)
    else {
        return page.say("orders-likely");
    };
    let Some(write) = outcome.output.get(shared) else {
        return page.say_with("orders-ends", "code", outcome.exit_code);
    };
    let mut quoted = write.text.trim().chars().take_while(|&character| character != '\n');
    let mut text: String = quoted.by_ref().take(QUOTED_CHARACTERS).collect();
    text.extend(quoted.next().map(|_| '…'));
    let moved_up = nearest.output[shared..].iter().any(|later| later.text == write.text);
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
