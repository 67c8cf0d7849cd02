//! The bar at the top.

use hexloop_trace::{ModuleKind, NodeVersion, Settings};
use yew::prelude::*;

use super::{
    Page,
    controls::{button, icon, icon_button, icons, picker, toggle},
    sharing,
};
use crate::{
    browser::address,
    state::{Action, Dialog, Edit, GuessAction},
};

pub fn bar(page: &Page) -> Html {
    let brand = html! { <h1 class="brand">{icon(icons::LOGO)}{"Hexloop"}</h1> };
    if page.embed {
        let href = page.link(&address::page_url(), false).unwrap_or_else(|_| address::page_url());
        return html! {
            <header class="bar">
                {brand}
                <span class="muted">{version_name(page.program.settings.node)}</span>
                <div class="tools end">
                    <a class="button small" {href} target="_blank" rel="noopener">{page.say("top-open-full")}</a>
                </div>
            </header>
        };
    }

    let settings = &page.program.settings;
    let modules = [ModuleKind::Detect, ModuleKind::CommonJs, ModuleKind::Module];
    let module_name = |kind| match (kind, page.trace().filter(|_| settings.module == kind)) {
        (ModuleKind::Detect, Some(trace)) => page.say_with("module-detected", "kind", module_name(page, trace.module)),
        _ => module_name(page, kind),
    };
    let guess = page.on(Action::Guess(GuessAction::Toggle));
    html! {
        <header class="bar">
            {brand}
            <div class="tools">
                {button("button", page.say("top-lessons"), page.opens(Dialog::Lessons))}
                {picker(page.say("top-version"), &NodeVersion::ALL, settings.node, version_name,
                    configure(page, |settings, node| settings.node = node))}
                {picker(page.say("top-module"), &modules, settings.module, module_name,
                    configure(page, |settings, module| settings.module = module))}
                {button("button", page.say("top-compare"), page.does(compare))}
                {toggle("button", page.say("top-guess"), page.guess.is_some(), guess)}
            </div>
            <div class="tools end">
                {icon_button("button square", icons::SETTINGS, page.say("top-settings"), page.opens(Dialog::Settings))}
                {icon_button("button square", icons::HELP, page.say("top-help"), page.opens(Dialog::Help))}
                <div class="joined">
                    {button("button primary", page.say("top-share"), page.does(sharing::copy_link))}
                    {icon_button("button primary", icons::DOWN, page.say("top-sharing"), page.opens(Dialog::Sharing))}
                </div>
            </div>
        </header>
    }
}

/// A callback that changes one setting.
pub fn configure<T: 'static>(page: &Page, change: impl Fn(&mut Settings, T) + 'static) -> Callback<T> {
    let program = page.program.clone();
    page.dispatch.reform(move |value| {
        let mut settings = program.settings.clone();
        change(&mut settings, value);
        Action::Edit(Edit::Configure(settings))
    })
}

/// Starts from a variant that prints something else, if one is known.
fn compare(page: &Page) {
    page.send(match *page.variants() {
        [present, nearest, ..] => Action::Compare(present, *page.survey.differing.first().unwrap_or(&nearest)),
        _ => Action::Show(Some(Dialog::Compare)),
    });
}

pub fn version_name(node: NodeVersion) -> String {
    format!("Node {node}")
}

pub fn module_name(page: &Page, kind: ModuleKind) -> String {
    page.say(match kind {
        ModuleKind::Detect => "module-detect",
        ModuleKind::CommonJs => "module-commonjs",
        ModuleKind::Module => "module-es",
    })
}
