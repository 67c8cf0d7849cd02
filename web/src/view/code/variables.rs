//! The Variables region: the values that one call can see at the cursor.

use std::rc::Rc;

use hexloop_trace::{Inspection, Value, Variable, Watch};
use yew::prelude::*;

use super::{history::history, stores::stores};
use crate::{
    Page, Ui,
    hooks::Same,
    state::{Action, Pane, Run, Scope, ValueAction, ValuePath, ValueRow, Watched},
    view::{
        call_name, call_text, chain_class,
        controls::{element, icon, icons, jump, picker, remark},
        divider::{chosen_size, divider},
    },
};

/// A deeper stack offers only its innermost calls.
const MOST_SCOPES: usize = 60;
const MOST_ROWS: usize = 300;

pub fn variables(page: &Page) -> Html {
    let watching = page.values.watched.is_some().then_some("watching");
    let stale = page.trouble.is_some().then_some("stale");
    let props = ListProps {
        ui: page.ui(),
        shown: page.run.clone().zip(page.inspection().cloned().map(Same)),
        has_begun: page.has_begun(),
        scope: page.values.scope(),
        unfolded: page.values.unfolded.clone(),
        watched: page.values.watched.clone(),
    };
    html! {
        <section class={classes!("variables", watching, stale)} hidden={page.hides(Pane::Variables)}
            style={chosen_size(page, Pane::Variables)} aria-label={page.say("values-title")}
            aria-busy={page.awaits_values().to_string()}>
            {divider(page, Pane::Variables)}
            <List ..props />
            {history(page)}
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct ListProps {
    ui: Ui,
    shown: Option<(Rc<Run>, Same<Inspection>)>,
    /// Whether the program has reached its first statement.
    has_begun: bool,
    scope: Scope,
    unfolded: Vec<ValuePath>,
    watched: Option<Watched>,
}

#[component]
fn List(props: &ListProps) -> Html {
    let ListProps { ui, scope, .. } = props;
    let (scopes, body) = match &props.shown {
        Some((run, Same(inspection))) => (scopes(ui, run, inspection, *scope), rows(props, run, inspection)),
        None if props.has_begun => (None, Html::default()),
        None => (None, remark(ui.say("values-not-begun"))),
    };
    let stores = props.shown.as_ref().and_then(|(run, Same(inspection))| stores(ui, &run.trace, &inspection.stores));
    html! {
        <>
            <div class="region-head"><h2>{ui.say("values-title")}</h2>{scopes}</div>
            <div class="values">{stores}{body}</div>
        </>
    }
}

/// None where there is nothing to choose from.
fn scopes(ui: &Ui, run: &Run, inspection: &Inspection, chosen: Scope) -> Option<Html> {
    let mut all = Scope::all(inspection, &run.trace);
    all.retain(|scope| !matches!(scope, Scope::Running(depth) if *depth >= MOST_SCOPES));
    if !all.contains(&chosen) {
        all.insert(0, chosen);
    }
    let name = |scope: Scope| {
        let call = call_text(ui, &run.trace, scope.call(inspection));
        if matches!(scope, Scope::Paused(_)) { ui.say_with("values-paused", "call", call) } else { call }
    };
    let choose = ui.dispatch.reform(|scope| Action::Values(ValueAction::Choose(scope)));
    (all.len() > 1).then(|| picker(ui.say("values-scope"), &all, chosen, name, choose))
}

fn rows(props: &ListProps, run: &Run, inspection: &Inspection) -> Html {
    let ui = &props.ui;
    let rows = props.scope.rows(inspection, &props.unfolded);
    if rows.is_empty() {
        return remark(ui.say(if inspection.is_known { "values-none" } else { "values-unknown" }));
    }
    let more = |depth: usize, count: usize| {
        html! { <li class="left-out" style={format!("--depth:{depth}")}>{ui.say_with("ring-more", "count", count)}</li> }
    };
    let view = |row: &ValueRow| match row {
        &ValueRow::LeftOut { depth, count } => more(depth, count as usize),
        ValueRow::Value { path, variable, value, changed, is_unfolded } => {
            Row { props, run, inspection, path, variable, value: *value }.view(*changed, *is_unfolded)
        }
    };
    let rest = (rows.len() > MOST_ROWS).then(|| more(0, rows.len() - MOST_ROWS));
    element("ul", "", rows.iter().take(MOST_ROWS).map(view).chain(rest).collect())
}

struct Row<'a> {
    props: &'a ListProps,
    run: &'a Run,
    inspection: &'a Inspection,
    path: &'a ValuePath,
    variable: &'a Variable,
    value: Option<&'a Value>,
}

impl Row<'_> {
    fn view(&self, changed: bool, is_unfolded: bool) -> Html {
        let Self { props, path, variable, .. } = *self;
        let ui = &props.ui;
        let is_variable = path.keys.is_empty();
        let is_watched = props
            .watched
            .as_ref()
            .is_some_and(|Watched { watch, .. }| watch.variable == path.variable && watch.path == path.keys);
        let watch = Watch { variable: path.variable, path: path.keys.clone(), step: self.inspection.step };
        let watched = (!is_watched).then(|| Watched { name: path.spelt(&variable.name), watch });
        let was = variable.was.as_ref().filter(|_| is_variable && changed);
        let content = html! {
            <>
                <code class="name clip">{path.keys.last().unwrap_or(&variable.name)}</code>
                {" "}
                {self.value(changed, was)}
            </>
        };
        let flags = [(is_watched, "watched"), (is_variable && variable.is_definition, "definition")];
        let class: Classes = flags.into_iter().filter_map(|(is_on, class)| is_on.then_some(class)).collect();
        html! {
            <li {class} style={format!("--depth:{}", path.keys.len())}
                data-promise={self.value.and_then(|value| value.promise).map(|promise| promise.to_string())}>
                if self.value.is_some_and(|value| value.object.is_some()) {
                    <button type="button" class="quiet fold" aria-expanded={is_unfolded.to_string()}
                        aria-label={ui.say("values-unfold")}
                        onclick={ui.on(Action::Values(ValueAction::ToggleFold(path.clone())))}>{icon(icons::STEP)}</button>
                }
                {jump(content, ui.on(Action::Values(ValueAction::Watch(watched))))}
                {is_variable.then(|| call_name(ui, self.run, variable.owner))}
            </li>
        }
    }

    fn value(&self, changed: bool, was: Option<&String>) -> Html {
        let ui = &self.props.ui;
        let Some(value) = self.value else { return element("span", "unset clip", ui.say("values-unset").into()) };
        let card = value.promise.or(value.settles).map(|promise| {
            let class = classes!("promise-name", chain_class(self.run, Some(self.run.trace.promise(promise).chain)));
            let name = ui.words().promise_name(promise);
            let label = if value.settles.is_some() { ui.say_with("values-settles", "promise", name) } else { name };
            element("b", class, label.into())
        });
        let whole = if self.path.keys.is_empty() { &self.variable.text } else { &value.preview };
        let note = match was.filter(|was| **was != value.preview) {
            Some(was) => element("small", "clip", ui.say_with("values-was", "value", was).into()),
            None => element("span", "unseen", ui.say("values-changed").into()),
        };
        html! {
            <>
                {card}
                <code class={classes!("value", "clip", changed.then_some("changed"))} title={whole.clone()}>{&value.preview}</code>
                if changed {
                    {" "}{note}
                }
            </>
        }
    }
}
