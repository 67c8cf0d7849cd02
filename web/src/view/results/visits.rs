//! What a waiting run is waiting for, and the requests that the visitor sends to its servers.

use hexloop_trace::{Ending, Visit};
use yew::prelude::*;

use super::requests::{LISTED, cut};
use crate::{
    Page,
    browser::field_value,
    state::{Action, Edit},
    view::controls::{actions, button, card, paragraph, picker},
};

const METHODS: [&str; 5] = ["GET", "POST", "PUT", "PATCH", "DELETE"];
const SUGGESTED_TYPES: [&str; 3] = ["application/json", "application/x-www-form-urlencoded", "text/plain"];

pub fn incoming(page: &Page) -> Option<Html> {
    let trace = page.trace().filter(|_| page.trouble.is_none())?;
    let is_waiting = matches!(trace.ending, Ending::Waiting { .. });
    let mut ports = page.visitable_ports();
    ports.truncate(LISTED);
    let visits = page.visits_with_replies();
    if !is_waiting && ports.is_empty() && visits.is_empty() {
        return None;
    }
    let replies: Html = visits.iter().rev().take(LISTED).map(|(visit, text)| reply(page, visit, text)).collect();
    let forget = button("button small", page.say("visit-clear"), page.on(Action::Edit(Edit::ClearVisits)));
    // Each part has a fixed place, so that the form keeps what was typed in it. Its key ends that with the program.
    let parts = html! {
        <>
            if is_waiting {
                {paragraph(&page.words().ending(trace))}
            }
            if !ports.is_empty() {
                <div><VisitForm key={page.openings} page={page.clone()} {ports} /></div>
            }
            {replies}
            if !visits.is_empty() {
                {actions([forget])}
            }
        </>
    };
    Some(card("tone-poll", [parts]))
}

fn reply(page: &Page, visit: &Visit, text: &str) -> Html {
    html! {
        <div>
            <code>{format!("{} :{}{}", visit.method, visit.port, visit.path)}</code>
            <pre tabindex="0">{if text.is_empty() { page.say("visit-no-reply") } else { cut(text) }}</pre>
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct VisitFormProps {
    page: Page,
    /// There is at least one.
    ports: Vec<u16>,
}

#[component]
fn VisitForm(VisitFormProps { page, ports }: &VisitFormProps) -> Html {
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
    let onsubmit = page.dispatch.reform(move |event: SubmitEvent| {
        event.prevent_default();
        send.clone()
    });
    html! {
        <form class="visit" {onsubmit}>
            {picker(page.say("visit-method"), &METHODS, *method, String::from, setter(&method))}
            if ports.len() > 1 {
                {picker(page.say("visit-port"), ports, port, |port| format!(":{port}"), setter(&chosen_port))}
            }
            <input aria-label={page.say("visit-path")} placeholder="/" value={(*path).clone()} oninput={typed(&path)} />
            if has_body {
                <input aria-label="Content-Type" placeholder="Content-Type" list="suggested_types"
                    value={(*content_type).clone()} oninput={typed(&content_type)} />
                <datalist id="suggested_types">
                    {for SUGGESTED_TYPES.map(|value| html! { <option {value} /> })}
                </datalist>
                <input aria-label={page.say("visit-body")} placeholder={page.say("visit-body")}
                    value={(*body).clone()} oninput={typed(&body)} />
            }
            <button class="button small primary">{page.say("visit-send")}</button>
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
