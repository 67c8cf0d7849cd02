//! The visitor's preferences, and the settings of the run.

use hexloop_trace::{NamedLimit, Settings};
use hexloop_words::Language;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::{
    Ui,
    state::{Action, Theme},
    view::controls::{actions, button, element, picker},
};

const MOST_SLACK_MS: u64 = 1000;

#[derive(PartialEq, Properties)]
pub struct SettingsFormProps {
    pub ui: Ui,
    pub theme: Theme,
    pub settings: Settings,
}

#[component]
pub fn SettingsForm(SettingsFormProps { ui, theme, settings }: &SettingsFormProps) -> Html {
    let language_name = |language: Language| language.name().to_owned();
    let on_language = ui.dispatch.reform(Action::SetLanguage);
    let language = picker(ui.say("settings-language"), &Language::ALL, ui.language, language_name, on_language);
    let theme_name = |theme: Theme| ui.say_with("settings-theme-name", "theme", theme.name());
    let theme = picker(ui.say("settings-theme"), &Theme::ALL, *theme, theme_name, ui.dispatch.reform(Action::SetTheme));

    // A field may hold text that was never taken, so restoring the defaults makes every field anew.
    let restorations = use_state(|| 0_u32);
    let number = |value: u64, least: u64, most: u64, on_change: Callback<u64>| {
        html! { <NumberField key={*restorations} {value} {least} {most} {on_change} /> }
    };
    let counter = restorations.clone();
    let restore = ui.configure(settings, move |settings, _| {
        counter.set(*counter + 1);
        // What the dialog does not show belongs to the program, and stays.
        let Settings { node, module, browser, clicks, typed_input, packages, .. } = settings.clone();
        *settings = Settings { node, module, browser, clicks, typed_input, packages, ..Settings::default() };
    });

    let on_slack = ui.configure(settings, |settings, ms| settings.slack_ms = ms as u32);
    let slack = number(settings.slack_ms.into(), 0, MOST_SLACK_MS, on_slack);
    let on_seed = ui.configure(settings, |settings, seed| settings.seed = seed as u32);
    let seed = number(settings.seed.into(), 0, u32::MAX.into(), on_seed);
    let system_name = |windows| if windows { "Windows" } else { "Linux" }.to_owned();
    let on_system = ui.configure(settings, |settings, windows| settings.windows = windows);
    let timers = picker(ui.say("settings-timers"), &[false, true], settings.windows, system_name, on_system);
    let limit = |limit: NamedLimit| {
        let on_change = ui.configure(settings, move |settings, value| limit.set(&mut settings.limits, value));
        field(
            ui.say_with("settings-limit", "name", limit.name),
            ui.say_with("settings-most", "most", limit.ceiling),
            number(limit.get(&settings.limits), 1, limit.ceiling, on_change),
        )
    };
    html! {
        <div class="fields">
            {field(ui.say("settings-language"), String::new(), language)}
            {field(ui.say("settings-theme"), String::new(), theme)}
            {element("h3", "", ui.say("settings-run").into())}
            {field(ui.say("settings-slack"), ui.say("settings-slack-about"), slack)}
            {field(ui.say("settings-seed"), ui.say("settings-seed-about"), seed)}
            {field(ui.say("settings-timers"), ui.say("settings-timers-about"), timers)}
            {element("h3", "", ui.say("settings-limits").into())}
            {for NamedLimit::ALL.map(limit)}
            {actions([button("button", ui.say("settings-reset"), restore)])}
        </div>
    }
}

fn field(name: String, about: String, control: Html) -> Html {
    html! { <label class="field"><span>{name}<small>{about}</small></span>{control}</label> }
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
        if let Some(input) = node.cast::<HtmlInputElement>() {
            input.set_value(&value.to_string());
        }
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
