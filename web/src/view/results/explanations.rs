//! The cards that explain a run: why two lines come in their order, the notes, the other orders and the findings.

use std::rc::Rc;

use hexloop_trace::{Finding, Program};
use yew::prelude::*;

use super::{endings, orders, platforms, why};
use crate::{
    Page, Ui,
    state::{Found, Question, Run, Variant},
    view::controls::element,
};

pub fn explanations(page: &Page) -> Option<Html> {
    let props = ExplanationsProps {
        ui: page.ui(),
        run: page.run.clone().filter(|_| page.trouble.is_none() && !page.output_hidden())?,
        program: page.program.clone(),
        search: page.survey.answer(Question::Explore).cloned(),
        can_search: page.can_survey(),
        differing: page.survey.differing.clone(),
        findings: page.findings.clone(),
        picked_rows: page.picked_pair().filter(|_| !page.asks_only_about_value()),
        pick_count: page.picks.len(),
        invites: page.guess.is_none() && !page.shows_first_program(),
    };
    Some(html! { <Explanations ..props /> })
}

#[derive(PartialEq, Properties)]
struct ExplanationsProps {
    ui: Ui,
    run: Rc<Run>,
    /// It may be newer than the run.
    program: Rc<Program>,
    /// What the search for other orders gave, once it has ended.
    search: Option<Found>,
    can_search: bool,
    /// The versions and module kinds that print something else.
    differing: Vec<Variant>,
    findings: Rc<[Finding]>,
    picked_rows: Option<(usize, usize)>,
    pick_count: usize,
    /// Whether to say that a line can be selected.
    invites: bool,
}

#[component]
fn Explanations(props: &ExplanationsProps) -> Html {
    let ExplanationsProps { ui, run, program, findings, .. } = props;
    let trace = &*run.trace;
    let exploration = match &props.search {
        Some(Found::Exploration(exploration)) => Some(&**exploration),
        _ => None,
    };
    let remark = |id| element("p", "verdict", ui.say(id).into());
    let orders = match exploration {
        Some(exploration) => orders::orders(ui, trace, exploration, &program.schedule, findings),
        None if props.search.is_some() => remark("orders-failed"),
        None if props.can_search => remark("orders-searching"),
        None => Html::default(),
    };
    html! {
        <div class="slot">
            {props.picked_rows.and_then(|rows| why::picked(ui, run, exploration, rows, props.pick_count == 1))}
            {endings::notes(ui, trace, program, exploration)}
            {orders}
            {exploration.and_then(|found| platforms::browser_warning(ui, Variant::of(trace), found))}
            {orders::variants(ui, Variant::of(trace), props.differing.clone())}
            {endings::findings(ui, trace, findings)}
            if props.pick_count == 0 && props.invites && run.rows.len() > 1 {
                {remark("reasons-invitation")}
            }
        </div>
    }
}
