//! Real requests that the program makes.

use std::rc::Rc;

use hexloop_trace::{Answer, Exchange, FailureCause, Program, Request, Trace};
use yew::prelude::*;

use crate::{
    Page, Ui,
    browser::address,
    state::{Action, Run, Traffic, is_withheld_header, loopback_port},
    view::controls::{actions, button, card, element, prose, remark},
};

pub(super) const LISTED: usize = 20;
const SHOWN_CHARACTERS: usize = 2000;

pub fn requests(page: &Page) -> Option<Html> {
    let run = page.run.clone().filter(|_| page.trouble.is_none())?;
    let (_, mut held) = page.unsent_requests(&address::site_url().unwrap_or_default());
    // Send agrees only to what the visitor has been shown.
    held.truncate(LISTED);
    Some(html! { <Requests ui={page.ui()} {run} program={page.program.clone()} {held} /> })
}

#[derive(PartialEq, Properties)]
struct RequestsProps {
    ui: Ui,
    run: Rc<Run>,
    /// Its records may be newer than the run.
    program: Rc<Program>,
    /// The requests that wait for Send.
    held: Vec<Request>,
}

#[component]
fn Requests(RequestsProps { ui, run, program, held }: &RequestsProps) -> Html {
    html! {
        <div class="slot">
            {simulated_ports(ui, &run.trace)}
            {outgoing(ui, &run.trace, &program.exchanges, held.clone())}
        </div>
    }
}

fn outgoing(ui: &Ui, trace: &Trace, exchanges: &[Exchange], held: Vec<Request>) -> Option<Html> {
    if trace.requests.is_empty() {
        return None;
    }
    let others = trace.requests.iter().rev().filter(|request| !held.contains(request)).take(LISTED - held.len());
    let mut listed: Vec<_> = others.collect();
    listed.reverse();
    let list: Html = held.iter().chain(listed).map(|request| request_line(ui, exchanges, request)).collect();
    let list = html! { <ul class="requests" tabindex="0">{list}</ul> };
    let heading = element("h3", "", ui.say_with("requests-title", "count", trace.requests.len()).into());
    // Both states have the same parts in the same places, so that the button keeps the focus when it is pressed.
    Some(if held.is_empty() {
        let again = button("button small", ui.say("requests-again"), ui.on(Action::Traffic(Traffic::Refresh)));
        card("", [heading, list, Html::default(), actions([again])])
    } else {
        let send =
            button("button small primary", ui.say("requests-send"), ui.on(Action::Traffic(Traffic::Approve(held))));
        card("tone-poll", [heading, list, remark(ui.say("requests-held")), actions([send])])
    })
}

/// For a link whose program calls loopback ports that it does not listen on.
fn simulated_ports(ui: &Ui, trace: &Trace) -> Option<Html> {
    let ports: Vec<_> = trace.network.foreign_ports().take(LISTED).map(|port| port.to_string()).collect();
    if ports.is_empty() {
        return None;
    }
    let text =
        ui.words().text("requests-simulated", &[("count", ports.len().into()), ("ports", ports.join(", ").into())]);
    let make_real = ui.on(Action::Traffic(Traffic::UseLocalServers));
    Some(card("", [remark(text), actions([button("button small", ui.say("requests-use-local"), make_real)])]))
}

fn request_line(ui: &Ui, exchanges: &[Exchange], request: &Request) -> Html {
    let status = match exchanges.iter().find(|exchange| exchange.request == *request) {
        Some(exchange) => status_of(ui, exchange),
        None => element("span", "muted", ui.say("requests-unsent").into()),
    };
    let names = request.headers.iter().map(|(name, _)| name.as_str());
    let withheld: Vec<_> = names.filter(|name| is_withheld_header(name)).collect();
    html! {
        <li>
            <code>{cut(&format!("{} {}", request.method, request.url))}</code>
            {status}
            if !withheld.is_empty() {
                {remark(ui.say_with("requests-withheld", "headers", cut(&withheld.join(", "))))}
            }
        </li>
    }
}

fn status_of(ui: &Ui, Exchange { request, latency, answer }: &Exchange) -> Html {
    let words = ui.words();
    if let Some((status, body)) = answer.status_and_body() {
        let args = [("status", status.into()), ("bytes", body.len().into()), ("time", words.duration(*latency).into())];
        return element("span", "muted", words.text("requests-answered", &args).into());
    }
    let Answer::Failed { cause, detail } = answer else {
        return element("span", "asleep tone-poll", ui.say("requests-in-flight").into());
    };
    let explanation = match loopback_port(&request.url) {
        Some(port) if *cause == FailureCause::Blocked => {
            words.sentence("requests-local-blocked", &[("port", port.to_string().into())])
        }
        _ => words.failure(*cause),
    };
    html! {
        <>
            {prose(&explanation)}
            if !detail.is_empty() {
                <span class="muted">{format!(" ({})", cut(detail))}</span>
            }
        </>
    }
}

pub(super) fn cut(text: &str) -> String {
    let mut characters = text.chars();
    let start: String = characters.by_ref().take(SHOWN_CHARACTERS).collect();
    if characters.next().is_some() { start + "…" } else { start }
}
