//! The bar at the top.

use hexloop_trace::{ModuleKind, NodeVersion, Settings};
use yew::prelude::*;

use super::controls::{button, icon, icon_button, icons, picker, toggle};
use crate::{
    Page, Ui,
    browser::{address, closest},
    commands::Command,
    state::{Action, Dialog, GuessAction},
};

pub fn bar(page: &Page) -> Html {
    let settings = page.program.settings.clone();
    let version = (!page.program.runs_in_browser()).then_some(settings.node);
    if page.embed {
        let full_page = page.link(&address::page_url(), false).unwrap_or_else(|_| address::page_url());
        return embedded_bar(&page.ui(), version, full_page);
    }
    let ran_as = page.trace().map(|trace| trace.module);
    let needs_browser = page.program.has_html_entry();
    html! { <Bar ui={page.ui()} {settings} {ran_as} {version} {needs_browser} guessing={page.guess.is_some()} presenting={page.presenting} /> }
}

fn brand() -> Html {
    html! { <h1 class="brand">{icon(icons::LOGO)}{"Hexloop"}</h1> }
}

fn embedded_bar(ui: &Ui, version: Option<NodeVersion>, href: String) -> Html {
    html! {
        <header class="bar">
            {brand()}
            <span class="muted">{version_name(ui, version)}</span>
            <div class="tools end">
                <a class="button small" {href} target="_blank" rel="noopener">{ui.say("top-open-full")}</a>
            </div>
        </header>
    }
}

#[derive(PartialEq, Properties)]
struct BarProps {
    ui: Ui,
    settings: Settings,
    /// The kind of module that the last run took the entry file for.
    ran_as: Option<ModuleKind>,
    /// None for a browser.
    version: Option<NodeVersion>,
    needs_browser: bool,
    guessing: bool,
    presenting: bool,
}

#[component]
fn Bar(BarProps { ui, settings, ran_as, version, needs_browser, guessing, presenting }: &BarProps) -> Html {
    let modules = [ModuleKind::Detect, ModuleKind::CommonJs, ModuleKind::Module];
    let module_option = |kind| match *ran_as {
        Some(detected) if kind == ModuleKind::Detect && settings.module == kind => {
            ui.say_with("module-detected", "kind", module_name(ui, detected))
        }
        _ => module_name(ui, kind),
    };
    // On a phone the tools are in a menu, which closes once one of its buttons has been pressed.
    let is_open = use_state_eq(|| false);
    let opener = is_open.clone();
    let closer = is_open.setter();
    let close = move |event: MouseEvent| {
        if closest(&event, "button").is_some() {
            closer.set(false);
        }
    };
    let present = ui.say(if *presenting { "top-stop-presenting" } else { "top-present" });
    html! {
        <header class={classes!("bar", is_open.then_some("open"))}>
            {brand()}
            <p class="purpose">{ui.say("top-purpose")}</p>
            {picker(ui.say("top-version"), &versions(*needs_browser), *version, |it| version_name(ui, it),
                ui.configure(settings, Settings::run_on))}
            <button type="button" class="button square menu" aria-label={ui.say("top-menu")}
                aria-expanded={is_open.to_string()} onclick={move |_| opener.set(!*opener)}>{icon(icons::GRIP)}</button>
            <div class="tools" onclick={close}>
                {picker(ui.say("top-module"), &modules, settings.module, module_option,
                    ui.configure(settings, |settings, module| settings.module = module))}
                {button("button", ui.say("top-lessons"), ui.opens(Dialog::Lessons))}
                {button("button", ui.say("top-puzzles"), ui.opens(Dialog::Puzzles))}
                {button("button", ui.say("top-compare"), ui.performs(Command::Compare))}
                {toggle("button", ui.say("top-guess"), *guessing, ui.on(Action::Guess(GuessAction::Toggle)))}
                {button("button presents", present, ui.on(Action::Present(!presenting)))}
                {icon_button("button square", icons::PANES, ui.say("top-view"), ui.opens(Dialog::Panes))}
                {icon_button("button square", icons::SETTINGS, ui.say("top-settings"), ui.opens(Dialog::Settings))}
                {icon_button("button square", icons::HELP, ui.say("top-help"), ui.opens(Dialog::Help))}
            </div>
            <div class="tools end">
                <div class="joined">
                    {button("button primary", ui.say("top-share"), ui.performs(Command::CopyLink))}
                    {icon_button("button primary", icons::DOWN, ui.say("top-sharing"), ui.opens(Dialog::Sharing))}
                </div>
            </div>
        </header>
    }
}

/// What a program can run on. None is a browser.
pub fn versions(needs_browser: bool) -> Vec<Option<NodeVersion>> {
    NodeVersion::ALL.into_iter().filter(|_| !needs_browser).map(Some).chain([None]).collect()
}

pub fn version_name(ui: &Ui, version: Option<NodeVersion>) -> String {
    version.map_or_else(|| ui.say("top-browser"), |node| format!("Node {node}"))
}

pub fn module_name(ui: &Ui, kind: ModuleKind) -> String {
    ui.say(match kind {
        ModuleKind::Detect => "module-detect",
        ModuleKind::CommonJs => "module-commonjs",
        ModuleKind::Module => "module-es",
    })
}
