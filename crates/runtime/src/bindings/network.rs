//! What lies outside the simulation, and the plumbing of HTTP.

use std::{cell::RefCell, collections::HashMap, net::Ipv6Addr, rc::Rc};

use hexloop_trace::{Answer, Limit, Note, Program, Request, Sending, VisitReply};
use rquickjs::{Ctx, IntoJs, Object, Value, convert::List, function::Func};
use serde_json::json;

use super::natives;
use crate::{
    agent::Agent,
    engine::{Bytes, Text},
};

const MOST_HEADERS: usize = 2000;

pub fn install<'js>(exports: &Object<'js>, agent: &Rc<Agent>) -> rquickjs::Result<()> {
    let program = &agent.world.program;
    exports.set("siteUrl", program.settings.site_url.as_deref())?;
    exports.set("realLoopback", program.settings.real_loopback)?;
    exports.set("realPorts", Vec::from_iter(program.settings.real_ports.iter().copied()))?;
    exports.set("visits", visits(exports.ctx(), program)?)?;
    exports.set("visitsStartEarly", program.settings.visits_start_early)?;
    exports.set("isIpv6", Func::from(|text: Text| text.0.parse::<Ipv6Addr>().is_ok()))?;
    exports.set("parseHead", Func::from(parse_head))?;
    let times_made = RefCell::new(HashMap::<Request, u32>::new());
    natives!(exports, agent, {
        "request" => move |ctx: Ctx<'js>, described: Object<'js>| {
            let (mut request, sending) = read_request(&described)?;
            let mut times_made = times_made.borrow_mut();
            let count = times_made.entry(request.clone()).or_default();
            request.repeat = *count;
            *count += 1;
            look_up(&ctx, &agent, request, sending)
        },
        "stopAtResponseLimit" => move || Err::<(), _>(agent.stop_at_limit(Limit::ResponseBytes)),
        "noteListening" => move |port: u16| agent.world.note_network_use(|network| {
            network.own_ports.insert(port);
            network.listening_ports.insert(port);
        }),
        "noteClosed" => move |port: u16| agent.world.note_network_use(|network| _ = network.listening_ports.remove(&port)),
        "noteCalled" => move |port: u16| agent.world.note_network_use(|network| _ = network.called_ports.insert(port)),
        "noteLargeTransfer" => move || agent.world.note(Note::LargeTransfer),
        "noteVisit" => move |visit: u32| {
            let now = agent.trace_time_after(0);
            agent.world.note_network_use(|network| _ = network.visit_times.insert(visit, now));
        },
        "noteReply" => move |visit, text: Text| agent.world.note_reply(VisitReply { visit, text: text.0 }),
        "wholeSeconds" => move || agent.read_whole_seconds() as f64,
    });
    Ok(())
}

fn visits<'js>(ctx: &Ctx<'js>, program: &Program) -> rquickjs::Result<Vec<Object<'js>>> {
    let mut visits = Vec::new();
    for (index, visit) in (0..).zip(&program.visits) {
        let described = Object::new(ctx.clone())?;
        described.set("port", visit.port)?;
        described.set("method", visit.method.as_str())?;
        described.set("path", visit.path.as_str())?;
        described.set("body", visit.body.as_str())?;
        described.set("contentType", program.settings.visit_content_types.get(&index).map(String::as_str))?;
        visits.push(described);
    }
    Ok(visits)
}

fn read_request(described: &Object<'_>) -> rquickjs::Result<(Request, Sending)> {
    let headers = |key: &str| -> rquickjs::Result<Vec<(String, String)>> {
        let pairs: Vec<List<(Text, Text)>> = described.get(key)?;
        Ok(pairs.into_iter().map(|List((name, value))| (name.0, value.0)).collect())
    };
    let request = Request {
        method: described.get::<_, Text>("method")?.0,
        url: described.get::<_, Text>("url")?.0,
        headers: headers("keyHeaders")?,
        body: described.get::<_, Bytes>("body")?.0,
        repeat: 0,
    };
    let sending = Sending { headers: headers("wireHeaders")?, follows_redirects: described.get("followsRedirects")? };
    Ok((request, sending))
}

/// Registers a request, and gives what the host has recorded about it.
fn look_up<'js>(ctx: &Ctx<'js>, agent: &Agent, request: Request, sending: Sending) -> rquickjs::Result<Object<'js>> {
    let exchange = agent.world.program.exchanges.iter().find(|exchange| exchange.request == request);
    let answer = exchange.map_or(&Answer::InFlight, |exchange| &exchange.answer);
    agent.world.note_request(request, sending, *answer != Answer::InFlight);
    let known = Object::new(ctx.clone())?;
    known.set("latency", exchange.map_or(0, |exchange| exchange.latency) as f64)?;
    match answer {
        Answer::InFlight => {}
        Answer::Failed { cause, detail } => {
            known.set("failure", ctx.json_parse(json!({ "cause": cause, "detail": detail }).to_string())?)?;
        }
        Answer::Response { status, status_text, headers, body } => {
            known.set("response", describe_response(ctx, *status, status_text, headers, body)?)?;
        }
        Answer::Encoded(response) | Answer::Redirected { response, .. } => {
            let described =
                describe_response(ctx, response.status, &response.status_text, &response.headers, &response.body)?;
            match answer {
                Answer::Redirected { url, .. } => described.set("redirectedTo", url.as_str())?,
                _ => described.set("encoded", true)?,
            }
            known.set("response", described)?;
        }
    }
    Ok(known)
}

fn describe_response<'js>(
    ctx: &Ctx<'js>,
    status: u16,
    status_text: &str,
    headers: &[(String, String)],
    body: &[u8],
) -> rquickjs::Result<Object<'js>> {
    let described = Object::new(ctx.clone())?;
    described.set("status", status)?;
    described.set("statusText", status_text)?;
    described.set("headers", Vec::from_iter(headers.iter().map(|(name, value)| List((&**name, &**value)))))?;
    described.set("body", Bytes(body.to_vec()))?;
    Ok(described)
}

/// Gives the head, the name of its fault, or undefined if more bytes are needed.
fn parse_head(ctx: Ctx<'_>, bytes: Bytes, is_request: bool) -> rquickjs::Result<Value<'_>> {
    let lines = bytes.0.iter().filter(|&&byte| byte == b'\n').take(MOST_HEADERS).count();
    let mut fields = vec![httparse::EMPTY_HEADER; lines];
    let head = Object::new(ctx.clone())?;
    let status = if is_request {
        let mut request = httparse::Request::new(&mut fields);
        let status = request.parse(&bytes.0);
        head.set("minor", request.version)?;
        head.set("method", request.method)?;
        head.set("url", request.path)?;
        status
    } else {
        let mut response = httparse::Response::new(&mut fields);
        let status = response.parse(&bytes.0);
        head.set("minor", response.version)?;
        head.set("status", response.code)?;
        head.set("reason", response.reason)?;
        status
    };
    match status {
        Ok(httparse::Status::Complete(length)) => head.set("length", length)?,
        Ok(httparse::Status::Partial) => return Ok(Value::new_undefined(ctx)),
        Err(httparse::Error::Version | httparse::Error::Token) => return "version".into_js(&ctx),
        Err(httparse::Error::Status) => return "status".into_js(&ctx),
        Err(httparse::Error::TooManyHeaders) => return "overflow".into_js(&ctx),
        Err(_) => return "header".into_js(&ctx),
    }
    let latin1 = |bytes: &[u8]| bytes.iter().copied().map(char::from).collect::<String>();
    let used = fields.iter().take_while(|field| !field.name.is_empty());
    head.set("fields", Vec::from_iter(used.flat_map(|field| [field.name.to_owned(), latin1(field.value)])))?;
    Ok(head.into_value())
}
