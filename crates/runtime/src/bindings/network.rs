//! What lies outside the simulation, and the plumbing of HTTP.

use std::{cell::RefCell, collections::HashMap, net::Ipv6Addr, rc::Rc};

use hexloop_trace::{Answer, Limit, Request, VisitReply};
use rquickjs::{Ctx, IntoJs, Object, Value, convert::List};
use serde_json::json;

use super::natives;
use crate::{
    engine::{Bytes, Text},
    session::Session,
};

const MOST_HEADERS: usize = 2000;

pub fn install<'js>(exports: &Object<'js>, session: &Rc<Session>) -> rquickjs::Result<()> {
    exports.set("siteUrl", session.program.settings.site_url.as_deref())?;
    exports.set("realLoopback", session.program.settings.real_loopback)?;
    exports.set("visits", exports.ctx().json_parse(json!(session.program.visits).to_string())?)?;
    exports.set("isIpv6", rquickjs::function::Func::from(|text: Text| text.0.parse::<Ipv6Addr>().is_ok()))?;
    exports.set("parseHead", rquickjs::function::Func::from(parse_head))?;
    let made = RefCell::new(HashMap::new());
    natives!(exports, session, {
        "request" => move |ctx: Ctx<'js>, method: Text, url: Text, headers: Vec<List<(Text, Text)>>, body: Bytes| {
            let headers = headers.into_iter().map(|List((name, value))| (name.0, value.0)).collect();
            let request = Request { method: method.0, url: url.0, headers, body: body.0, repeat: 0 };
            let repeat = *made.borrow_mut().entry(request.clone()).and_modify(|count| *count += 1).or_insert(0);
            look_up(&ctx, &session, Request { repeat, ..request })
        },
        "stopAtResponseLimit" => move || Err::<(), _>(session.stop_at_limit(Limit::ResponseBytes)),
        "noteReply" => move |visit, text: Text| session.note_reply(VisitReply { visit, text: text.0 }),
        "wholeSeconds" => move || (session.trace_time_after(0) / 1_000_000) as f64,
    });
    Ok(())
}

/// Registers a request, and gives what the host has recorded about it.
fn look_up<'js>(ctx: &Ctx<'js>, session: &Session, request: Request) -> rquickjs::Result<Object<'js>> {
    let exchange = session.program.exchanges.iter().find(|exchange| exchange.request == request);
    let answer = exchange.map_or(&Answer::InFlight, |exchange| &exchange.answer);
    session.note_request(request, *answer != Answer::InFlight);
    let known = Object::new(ctx.clone())?;
    known.set("latency", exchange.map_or(0, |exchange| exchange.latency) as f64)?;
    match answer {
        Answer::InFlight => {}
        Answer::Failed { cause, detail } => {
            known.set("failure", ctx.json_parse(json!({ "cause": cause, "detail": detail }).to_string())?)?;
        }
        Answer::Response { status, status_text, headers, body } => {
            let head = json!({ "status": status, "statusText": status_text, "headers": headers });
            let response: Object<'js> = ctx.json_parse(head.to_string())?.get()?;
            response.set("body", Bytes(body.clone()))?;
            known.set("response", response)?;
        }
    }
    Ok(known)
}

/// Gives the head, the name of its fault, or undefined if more bytes are needed.
fn parse_head(ctx: Ctx<'_>, bytes: Bytes, is_request: bool) -> rquickjs::Result<Value<'_>> {
    let lines = bytes.0.iter().filter(|&&byte| byte == b'\n').take(MOST_HEADERS).count();
    let mut fields = vec![httparse::EMPTY_HEADER; lines];
    let (status, mut head) = if is_request {
        let mut request = httparse::Request::new(&mut fields);
        (request.parse(&bytes.0), json!({ "minor": request.version, "method": request.method, "url": request.path }))
    } else {
        let mut response = httparse::Response::new(&mut fields);
        (
            response.parse(&bytes.0),
            json!({ "minor": response.version, "status": response.code, "reason": response.reason }),
        )
    };
    match status {
        Ok(httparse::Status::Complete(length)) => head["length"] = length.into(),
        Ok(httparse::Status::Partial) => return Ok(Value::new_undefined(ctx)),
        Err(httparse::Error::Version | httparse::Error::Token) => return "version".into_js(&ctx),
        Err(httparse::Error::Status) => return "status".into_js(&ctx),
        Err(httparse::Error::TooManyHeaders) => return "overflow".into_js(&ctx),
        Err(_) => return "header".into_js(&ctx),
    }
    let latin1 = |bytes: &[u8]| bytes.iter().copied().map(char::from).collect::<String>();
    let used = fields.iter().take_while(|field| !field.name.is_empty());
    head["fields"] = used.flat_map(|field| [field.name.to_owned(), latin1(field.value)]).collect();
    ctx.json_parse(head.to_string())
}
