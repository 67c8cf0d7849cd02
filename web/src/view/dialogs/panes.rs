//! What is on the screen: the panes, and Node's internal callbacks.

use hexloop_trace::Callbacks;
use yew::prelude::*;

use crate::{
    Page,
    state::{Action, Arrange, Pane},
    view::controls::{actions, button, checkbox, element, remark},
};

pub fn choices(page: &Page) -> Html {
    let ui = page.ui();
    let choice = |label, checked, action| checkbox(label, checked, ui.on(action));
    let pane = |pane: Pane| {
        let name = ui.say_with("panes-name", "pane", pane.key());
        choice(name, !page.panes.is_hidden(pane), Action::Arrange(Arrange::Toggle(pane)))
    };
    let shows_all = page.callbacks == Callbacks::All;
    let other = if shows_all { Callbacks::Own } else { Callbacks::All };
    html! {
        <>
            {element("div", "choices", Pane::ALL.into_iter().map(pane).collect())}
            {remark(ui.say("panes-about"))}
            {actions([button("button", ui.say("panes-reset"), ui.on(Action::Arrange(Arrange::Reset)))])}
            {choice(ui.say("panes-internal"), shows_all, Action::ShowCallbacks(other))}
            {remark(ui.say("panes-internal-about"))}
        </>
    }
}
