//! What a waiting run is waiting for, and the requests that the visitor sends to its servers.

use hexloop_trace::{Ending, Visit};
use hexloop_words::Sentence;
use yew::prelude::*;

use super::requests::{LISTED, cut};
use crate::{
    Page, Ui,
    browser::field_value,
    state::{Action, Edit},
    view::controls::{actions, button, card, paragraph, picker},
};

const METHODS: [&str; 5] = ["GET", "POST", "PUT", "PATCH", "DELETE"];
const SUGGESTED_TYPES: [&str; 3] = ["application/json", "application/x-www-form-urlencoded", "text/plain"];

pub fn visits(page: &Page) -> Option<Html> {
    let trace = page.trace().filter(|_| page.trouble.is_none())?;
    let waiting = matches!(trace.ending, Ending::Waiting { .. }).then(|| page.words().ending(trace));
    let mut ports = page.visitable_ports();
    ports.truncate(LISTED);
    let replies = page.visits_with_replies().into_iter();
    let visits: Vec<_> = replies.map(|(visit, text)| (visit.clone(), text.to_owned())).collect();
    if waiting.is_none() && ports.is_empty() && visits.is_empty() {
        return None;
    }
    Some(html! { <Visits ui={page.ui()} {waiting} {ports} {visits} opening={page.openings} /> })
}

#[derive(PartialEq, Properties)]
struct VisitsProps {
    ui: Ui,
    /// What the run is left waiting for.
    waiting: Option<Sentence>,
    ports: Vec<u16>,
    /// Each with the text of its reply.
    visits: Vec<(Visit, String)>,
    opening: u32,
}

#[component]
fn Visits(VisitsProps { ui, waiting, ports, visits, opening }: &VisitsProps) -> Html {
    let replies: Html = visits.iter().rev().take(LISTED).map(|(visit, text)| reply(ui, visit, text)).collect();
    let forget = button("button small", ui.say("visit-clear"), ui.on(Action::Edit(Edit::ClearVisits)));
    // Each part has a fixed place, so that the form keeps what was typed in it. Its key ends that with the program.
    let parts = html! {
        <>
            if let Some(waiting) = waiting {
                {paragraph(waiting)}
            }
            if !ports.is_empty() {
                <div><VisitForm key={*opening} ui={ui.clone()} ports={ports.clone()} /></div>
            }
            {replies}
            if !visits.is_empty() {
                {actions([forget])}
            }
        </>
    };
    card("tone-poll", [parts])
}

fn reply(ui: &Ui, visit: &Visit, text: &str) -> Html {
    html! {
        <div>
            <code>{format!("{} :{}{}", visit.method, visit.port, visit.path)}</code>
            <pre tabindex="0">{if text.is_empty() { ui.say("visit-no-reply") } else { cut(text) }}</pre>
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct VisitFormProps {
    ui: Ui,
    /// There is at least one.
    ports: Vec<u16>,
}

#[component]
fn VisitForm(VisitFormProps { ui, ports }: &VisitFormProps) -> Html {
    let method = use_state(|| METHODS[0]);
    let chosen_port = use_state(|| 0);
    let path = use_state(String::new);
    let body = use_state(String::new);
    let content_type = use_state(String::new);

    let port = if ports.contains(&chosen_port) { *chosen_port } else { ports[0] };
    let has_body = *method != "GET";
    let send = {
        let path = path.trim();
        let path = format!("/{}", path.strip_prefix('/').unwrap_or(path).replace(' ', "%20"));
        let unless_get = |text: &str| if has_body { text.to_owned() } else { String::new() };
        let visit = Visit { port, method: (*method).to_owned(), path, body: unless_get(&body) };
        Action::Edit(Edit::SendVisit { visit, content_type: unless_get(content_type.trim()) })
    };
    let onsubmit = ui.dispatch.reform(move |event: SubmitEvent| {
        event.prevent_default();
        send.clone()
    });
    html! {
        <form class="visit" {onsubmit}>
            {picker(ui.say("visit-method"), &METHODS, *method, String::from, setter(&method))}
            if ports.len() > 1 {
                {picker(ui.say("visit-port"), ports, port, |port| format!(":{port}"), setter(&chosen_port))}
            }
            <input aria-label={ui.say("visit-path")} placeholder="/" value={(*path).clone()} oninput={typed(&path)} />
            if has_body {
                <input aria-label="Content-Type" placeholder="Content-Type" list="suggested_types"
                    value={(*content_type).clone()} oninput={typed(&content_type)} />
                <datalist id="suggested_types">
                    {for SUGGESTED_TYPES.map(|value| html! { <option {value} /> })}
                </datalist>
                <input aria-label={ui.say("visit-body")} placeholder={ui.say("visit-body")}
                    value={(*body).clone()} oninput={typed(&body)} />
            }
            <button class="button small primary">{ui.say("visit-send")}</button>
        </form>
    }
}

fn setter<T: 'static>(state: &UseStateHandle<T>) -> Callback<T> {
    let state = state.clone();
    Callback::from(move |value| state.set(value))
}

fn typed(text: &UseStateHandle<String>) -> Callback<InputEvent> {
    setter(text).reform(|event: InputEvent| field_value(&event))
}
