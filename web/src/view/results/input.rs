//! The lines that the visitor types for standard input.

use hexloop_trace::{Note, Typed};
use yew::prelude::*;

use crate::{
    Page, Ui,
    browser::field_value,
    state::{Action, Edit},
    view::controls::{actions, button, card, element, paragraph},
};

pub fn input(page: &Page) -> Option<Html> {
    let trace = page.trace()?;
    let typed = page.typed_input()?;
    let ui = page.ui();
    let awaited = trace.notes.iter().find(|note| matches!(note, Note::AwaitedInput { .. }));
    let is_open = typed.iter().all(|typed| typed.line.is_some());
    let shown =
        |typed: &Typed| format!("{}\n", typed.line.clone().unwrap_or_else(|| format!("({})", ui.say("stdin-ended"))));
    // Each part has a fixed place, so that the form keeps its focus and what was typed in it.
    let parts = html! {
        <>
            <h3>{ui.say("stdin-line")}</h3>
            if !typed.is_empty() {
                <pre tabindex="0">{typed.iter().map(shown).collect::<String>()}</pre>
            }
            if let Some(note) = awaited.filter(|_| is_open) {
                <div><InputForm key={page.openings} ui={ui.clone()} /></div>
                {element("div", "muted", paragraph(&ui.words().note(trace, note)))}
            }
            if !typed.is_empty() {
                {actions([button("button small", ui.say("stdin-clear"), ui.on(Action::Edit(Edit::ClearInput)))])}
            }
        </>
    };
    Some(card("tone-poll", [parts]))
}

#[derive(PartialEq, Properties)]
struct InputFormProps {
    ui: Ui,
}

#[component]
fn InputForm(InputFormProps { ui }: &InputFormProps) -> Html {
    let text = use_state(String::new);
    let send = {
        let (ui, text) = (ui.clone(), text.clone());
        Callback::from(move |line: String| {
            ui.send(Action::Edit(Edit::SendInput(Some(line))));
            text.set(String::new());
        })
    };
    let onkeydown = {
        let send = send.clone();
        move |event: KeyboardEvent| {
            if event.key() == "Enter" && !event.shift_key() && !event.is_composing() {
                event.prevent_default();
                send.emit(field_value(&event));
            }
        }
    };
    let line = (*text).clone();
    let end = {
        let (ui, send, line) = (ui.clone(), send.clone(), line.clone());
        Callback::from(move |_| {
            if !line.is_empty() {
                send.emit(line.clone());
            }
            ui.send(Action::Edit(Edit::SendInput(None)));
        })
    };
    let value = line.clone();
    let oninput = move |event: InputEvent| text.set(field_value(&event));
    html! {
        <div class="visit">
            <textarea rows="1" aria-label={ui.say("stdin-line")} spellcheck="false" {value} {oninput} {onkeydown} />
            {button("button small primary", ui.say("stdin-send"), send.reform(move |_| line.clone()))}
            {button("button small", ui.say("stdin-end"), end)}
        </div>
    }
}
