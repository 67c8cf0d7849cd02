//! Real requests that the program makes, and requests that the visitor makes to its servers.

use hexloop_trace::{Answer, Ending, HoldKind, Request, Response, Visit, VisitReply};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::{
    browser::address,
    state::{Action, Edit, Traffic},
    view::{
        Page,
        controls::{actions, button, card, element, paragraph, picker, prose, remark},
    },
};

const LISTED: usize = 20;
const SHOWN_CHARACTERS: usize = 2000;
const METHODS: [&str; 5] = ["GET", "POST", "PUT", "PATCH", "DELETE"];

pub fn outgoing(page: &Page) -> Option<Html> {
    let trace = page.trace().filter(|trace| !trace.requests.is_empty() && page.trouble.is_none())?;
    let (_, mut held) = page.unsent_requests(&address::site_url().unwrap_or_default());
    // Send agrees only to what the visitor has been shown.
    held.truncate(LISTED);
    let others = trace.requests.iter().rev().filter(|request| !held.contains(request)).take(LISTED - held.len());
    let mut listed: Vec<_> = others.collect();
    listed.reverse();
    let list: Html = held.iter().chain(listed).map(|request| request_line(page, request)).collect();
    let list = html! { <ul class="requests" tabindex="0">{list}</ul> };
    let heading = element("h3", "", page.say_with("requests-title", "count", trace.requests.len()).into());
    Some(if held.is_empty() {
        let again = button("button small", page.say("requests-again"), page.on(Action::Traffic(Traffic::Refresh)));
        card("", [heading, list, actions([again])])
    } else {
        let send =
            button("button small primary", page.say("requests-send"), page.on(Action::Traffic(Traffic::Approve(held))));
        card("tone-poll", [heading, list, remark(page.say("requests-held")), actions([send])])
    })
}

fn request_line(page: &Page, request: &Request) -> Html {
    let words = page.words();
    let exchange = page.program.exchanges.iter().find(|exchange| exchange.request == *request);
    let status = match exchange.map(|exchange| (&exchange.answer, exchange.latency)) {
        None => element("span", "muted", page.say("requests-unsent").into()),
        Some((Answer::InFlight, _)) => element("span", "asleep tone-poll", page.say("requests-in-flight").into()),
        Some((
            Answer::Response { status, body, .. }
            | Answer::Encoded(Response { status, body, .. })
            | Answer::Redirected { response: Response { status, body, .. }, .. },
            latency,
        )) => {
            let args =
                [("status", (*status).into()), ("bytes", body.len().into()), ("time", words.duration(latency).into())];
            element("span", "muted", words.text("requests-answered", &args).into())
        }
        Some((Answer::Failed { cause, detail }, _)) => {
            html! { <>{prose(&words.failure(*cause))}<span class="muted">{format!(" ({})", cut(detail))}</span></> }
        }
    };
    html! { <li><code>{cut(&format!("{} {}", request.method, request.url))}</code>{status}</li> }
}

fn cut(text: &str) -> String {
    let mut characters = text.chars();
    let start: String = characters.by_ref().take(SHOWN_CHARACTERS).collect();
    if characters.next().is_some() { start + "…" } else { start }
}

/// For a run that is left waiting in poll, or that the visitor has already sent requests to.
pub fn incoming(page: &Page) -> Option<Html> {
    let trace = page.trace().filter(|_| page.trouble.is_none())?;
    let open = match &trace.ending {
        Ending::Waiting { open } => Some(open),
        _ if page.program.visits.is_empty() => return None,
        _ => None,
    };
    let servers = open.into_iter().flatten().filter(|handle| handle.kind == HoldKind::Server);
    let ports: Vec<u16> = servers.filter_map(|server| server.label.parse().ok()).take(LISTED).collect();
    let reply = |(index, visit): (usize, &Visit)| {
        let texts = trace.replies.iter().filter(|reply| reply.visit as usize == index);
        let text: String = texts.map(|VisitReply { text, .. }| text.as_str()).collect();
        html! {
            <div>
                <code>{format!("{} :{}{}", visit.method, visit.port, visit.path)}</code>
                <pre tabindex="0">{if text.is_empty() { page.say("visit-no-reply") } else { cut(&text) }}</pre>
            </div>
        }
    };
    let mut parts: Vec<_> = open.map(|_| paragraph(&page.words().ending(trace))).into_iter().collect();
    parts.extend((!ports.is_empty()).then(|| html! { <VisitForm page={page.clone()} {ports} /> }));
    parts.extend(page.program.visits.iter().enumerate().rev().take(LISTED).map(reply));
    if !page.program.visits.is_empty() {
        parts.push(actions([button(
            "button small",
            page.say("visit-clear"),
            page.on(Action::Edit(Edit::ClearVisits)),
        )]));
    }
    Some(card("tone-poll", parts))
}

#[derive(PartialEq, Properties)]
struct VisitFormProps {
    page: Page,
    ports: Vec<u16>,
}

#[component]
fn VisitForm(VisitFormProps { page, ports }: &VisitFormProps) -> Html {
    let (method, chosen_port) = (use_state(|| METHODS[0]), use_state(|| 0));
    let port = if ports.contains(&chosen_port) { *chosen_port } else { ports[0] };
    let (path, body) = (use_node_ref(), use_node_ref());
    let (fields, verb) = ([path.clone(), body.clone()], *method);
    let onsubmit = page.dispatch.reform(move |event: SubmitEvent| {
        event.prevent_default();
        let [path, body] =
            fields.each_ref().map(|it| it.cast().map(|it: HtmlInputElement| it.value()).unwrap_or_default());
        let path = path.trim();
        let path = format!("/{}", path.strip_prefix('/').unwrap_or(path).replace(' ', "%20"));
        Action::Edit(Edit::SendVisit(Visit { port, method: verb.to_owned(), path, body }))
    });
    html! {
        <form class="visit" {onsubmit}>
            {picker(page.say("visit-method"), &METHODS, verb, String::from, Callback::from(move |it| method.set(it)))}
            if ports.len() > 1 {
                {picker(page.say("visit-port"), ports, port, |port| format!(":{port}"),
                    Callback::from(move |it| chosen_port.set(it)))}
            }
            <input ref={path} aria-label={page.say("visit-path")} placeholder="/" />
            if verb != METHODS[0] {
                <input ref={body} aria-label={page.say("visit-body")} placeholder={page.say("visit-body")} />
            }
            <button class="button small primary">{page.say("visit-send")}</button>
        </form>
    }
}
