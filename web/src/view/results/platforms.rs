//! The ways from Node to a browser and back.

use hexloop_trace::{Exploration, Settings};
use yew::prelude::*;

use crate::{
    Page, Ui,
    state::{Action, Trouble, Variant},
    view::controls::{actions, button, card, element, prose},
};

pub fn switch(ui: &Ui, settings: &Settings, to_browser: bool) -> Html {
    let label = ui.say(if to_browser { "switch-to-browser" } else { "switch-to-node" });
    let onclick = ui.configure(settings, move |settings, _| settings.browser = to_browser);
    actions([button("button small primary", label, onclick)])
}

/// For HTML that was pasted where Node expects a script.
pub fn markup_offer(page: &Page) -> Option<Html> {
    let is_markup = matches!(page.trouble, Some(Trouble::Syntax(_))) && page.program.begins_with_tag();
    let ui = page.ui();
    let text = element("p", "", ui.say("switch-markup").into());
    is_markup.then(|| card("tone-warning", [text, switch(&ui, &page.program.settings, true)]))
}

pub fn browser_warning(ui: &Ui, present: Variant, exploration: &Exploration) -> Option<Html> {
    let warning = element("p", "", prose(&ui.words().browser_warning(exploration)?));
    let compare = button("button small", ui.say("switch-compare"), ui.on(Action::Compare(present, present.on(None))));
    Some(card("variants", [actions([warning, compare])]))
}
