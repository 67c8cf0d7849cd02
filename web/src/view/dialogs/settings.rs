//! The visitor's preferences, and the settings of the run.

use hexloop_trace::{NamedLimit, Settings};
use hexloop_words::Language;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::{
    state::{Action, Theme},
    view::{
        Page,
        bar::configure,
        controls::{actions, button, element, picker},
    },
};

const MOST_SLACK_MS: u64 = 1000;

pub fn settings(page: &Page) -> Html {
    let settings = &page.program.settings;
    let language = picker(
        page.say("settings-language"),
        &Language::ALL,
        page.language,
        |language| language.name().to_owned(),
        page.dispatch.reform(Action::SetLanguage),
    );
    let theme_name = |theme: Theme| page.say_with("settings-theme-name", "theme", theme.name());
    let theme =
        picker(page.say("settings-theme"), &Theme::ALL, page.theme, theme_name, page.dispatch.reform(Action::SetTheme));
    let slack = number(settings.slack_ms.into(), 0, MOST_SLACK_MS, configure(page, |it, ms| it.slack_ms = ms as u32));
    let seed = number(settings.seed.into(), 0, u32::MAX.into(), configure(page, |it, seed| it.seed = seed as u32));
    let limit = |limit: NamedLimit| {
        let on_change = configure(page, move |settings, value| limit.set(&mut settings.limits, value));
        let input = number(limit.get(&settings.limits), 1, limit.ceiling, on_change);
        field(
            page.say_with("settings-limit", "name", limit.name),
            page.say_with("settings-most", "most", limit.ceiling),
            input,
        )
    };
    let reset = configure(page, |it, _| *it = Settings { node: it.node, module: it.module, ..Settings::default() });
    html! {
        <div class="fields">
            {field(page.say("settings-language"), String::new(), language)}
            {field(page.say("settings-theme"), String::new(), theme)}
            {element("h3", "", page.say("settings-run").into())}
            {field(page.say("settings-slack"), page.say("settings-slack-about"), slack)}
            {field(page.say("settings-seed"), page.say("settings-seed-about"), seed)}
            {element("h3", "", page.say("settings-limits").into())}
            {for NamedLimit::ALL.map(limit)}
            {actions([button("button", page.say("settings-reset"), reset)])}
        </div>
    }
}

fn field(name: String, about: String, control: Html) -> Html {
    html! { <label class="field"><span>{name}<small>{about}</small></span>{control}</label> }
}

fn number(value: u64, least: u64, most: u64, on_change: Callback<u64>) -> Html {
    html! { <NumberField {value} {least} {most} {on_change} /> }
}

#[derive(PartialEq, Properties)]
struct NumberProps {
    value: u64,
    least: u64,
    most: u64,
    on_change: Callback<u64>,
}

/// A value that is out of range is not taken, and the browser says why.
#[component]
fn NumberField(NumberProps { value, least, most, on_change }: &NumberProps) -> Html {
    // Yew would write a `value` attribute back at every redraw of the page, over what is being typed.
    let node = use_node_ref();
    use_effect_with((node.clone(), *value), |(node, value)| {
        node.cast::<HtmlInputElement>().iter().for_each(|input| input.set_value(&value.to_string()));
    });
    let on_change = on_change.clone();
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        if input.report_validity() {
            on_change.emit(input.value_as_number() as u64);
        }
    };
    html! { <input ref={node} type="number" required=true min={least.to_string()} max={most.to_string()} {onchange} /> }
}
