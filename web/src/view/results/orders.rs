//! The other orders that timing allows, and the versions that print something else.

use hexloop_trace::{Exploration, Finding, FindingKind, Frequency, Note, Trace};
use yew::prelude::*;

use crate::{
    Ui,
    state::{Action, Variant},
    view::{
        bar::{module_name, version_name},
        controls::{actions, button, card, element, icon, icons, paragraph, prose, remark, toggle},
    },
};

/// How many orders are listed before the rest are folded.
const UNFOLDED: usize = 4;

/// `schedule` is that of the order which the visitor has chosen.
pub fn orders(ui: &Ui, trace: &Trace, exploration: &Exploration, schedule: &str, findings: &[Finding]) -> Html {
    let words = ui.words();
    let found = prose(&words.orders_found(exploration));
    let scope = words.search_scope(exploration);
    let scope = (!scope.to_string().is_empty()).then(|| html! { <small class="muted">{prose(&scope)}</small> });
    let windows = words.windows_warning(exploration).map(|warning| {
        html! { <>{prose(&warning)}{" "}{ui.say("orders-windows-hint")}</> }
    });
    let Some(headline) = words.race_headline(exploration) else {
        let mark = exploration.complete.then(|| icon(icons::CHECK));
        let more = windows.into_iter().chain(scope).map(|line| html! { <><br />{line}</> });
        return element("p", "verdict", html! { <>{mark}<span>{found}{for more}</span></> });
    };

    let ignored = trace.notes.iter().any(|note| matches!(note, Note::ScheduleIgnored(_)));
    let outcomes = &exploration.outcomes;
    let chosen = outcomes.iter().position(|it| it.schedule == if ignored { "" } else { schedule });
    let mut choices = words.outcome_labels(exploration, trace).into_iter().enumerate().map(|(index, label)| {
        let choose = ui.on(Action::ChooseOutcome(outcomes[index].schedule.clone()));
        let is_rare = outcomes[index].frequency == Some(Frequency::Rare);
        let label = if is_rare { ui.say_with("orders-rare", "label", label) } else { label };
        toggle("button small", format!("{} · {label}", letter(index)), chosen == Some(index), choose)
    });
    let first = element("div", "actions outcomes", choices.by_ref().take(UNFOLDED).collect());
    let folded = (outcomes.len() > UNFOLDED).then(|| {
        html! {
            <details open={chosen >= Some(UNFOLDED)}>
                <summary>{ui.say_with("orders-more", "count", outcomes.len() - UNFOLDED)}</summary>
                {element("div", "actions outcomes", choices.collect())}
            </details>
        }
    });
    // While the default order is showing, the nearest other one tells what the race is about.
    let explained = chosen.unwrap_or(0).max(1);
    let cause = prose(&words.named_outcome(&letter(explained), &outcomes[explained]));
    let cause = html! { <p>{cause}{" "}<span class="muted">{ui.say("orders-underlined")}</span></p> };
    let race = findings.iter().find(|finding| matches!(finding.kind, FindingKind::Race { .. }));
    let fix = race.map(|race| {
        html! { <details><summary>{ui.say("orders-fix")}</summary>{paragraph(&words.finding(trace, race).fix)}</details> }
    });
    let verdict = html! { <p><strong>{prose(&headline)}</strong>{" "}{found}</p> };
    let notes = fix.into_iter().chain(windows.map(|warning| element("p", "", warning))).chain(scope);
    card("tone-warning", [verdict, first].into_iter().chain(folded).chain([cause]).chain(notes))
}

/// A, B … Z, then numbers.
fn letter(index: usize) -> String {
    ('A'..='Z').nth(index).map_or_else(|| (index + 1).to_string(), String::from)
}

pub fn variants(ui: &Ui, present: Variant, mut differing: Vec<Variant>) -> Option<Html> {
    differing.sort_unstable_by_key(|variant| (variant.module != present.module, variant.node));
    let offer = |&variant: &Variant| {
        let name = if variant.module == present.module {
            version_name(ui, variant.version())
        } else {
            module_name(ui, variant.module)
        };
        button("button small", name, ui.on(Action::Compare(present, variant)))
    };
    let offers = [remark(ui.say("orders-variants"))].into_iter().chain(differing.iter().map(offer));
    (!differing.is_empty()).then(|| card("variants", [actions(offers)]))
}
