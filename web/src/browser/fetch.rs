//! One real request, made with the browser's `fetch`.

use hexloop_trace::{Answer, FailureCause, Micros, Request};
use js_sys::{Array, Reflect, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    AbortController, Headers, PerformanceEntry, ReadableStreamDefaultReader, ReadableStreamReadResult, ReferrerPolicy,
    RequestCache, RequestCredentials, RequestInit, RequestMode, Response,
};

use super::{now, window};
use crate::state::{goes_unasked, is_withheld_header, why_blocked};

/// Dropping it aborts the request.
pub struct Fetch(AbortController);

impl Fetch {
    /// Sends without credentials or referrer. A request that the visitor was not asked about stays on the origin of
    /// `site_url`, even through a redirect. `done` gets the answer and how long it took.
    pub fn start(
        request: Request,
        follows_redirects: bool,
        site_url: &str,
        limit: u64,
        done: impl FnOnce(Answer, Micros) + 'static,
    ) -> Self {
        let controller = AbortController::new().expect("an AbortController takes no arguments");
        let signal = controller.signal();
        let init = RequestInit::new();
        init.set_signal(Some(&signal));
        init.set_credentials(RequestCredentials::Omit);
        init.set_referrer_policy(ReferrerPolicy::NoReferrer);
        init.set_cache(RequestCache::NoStore);
        init.set_mode(if goes_unasked(&request, site_url) { RequestMode::SameOrigin } else { RequestMode::Cors });
        let redirect = if follows_redirects { "follow" } else { "manual" };
        Reflect::set(&init, &"redirect".into(), &redirect.into()).expect("the options are a plain object");
        let cause_if_blocked = why_blocked(&request, site_url);
        spawn_local(async move {
            let sent = now();
            let answer = match send(&request, &init).await {
                Ok(response) => receive(&response, limit).await.unwrap_or_else(|why| failed(FailureCause::Reset, &why)),
                Err(why) => failed(cause_if_blocked, &why),
            };
            if !signal.aborted() {
                done(answer, network_time(&request.url, sent).unwrap_or_else(|| now() - sent));
            }
        });
        Self(controller)
    }
}

impl Drop for Fetch {
    fn drop(&mut self) {
        self.0.abort();
    }
}

async fn send(request: &Request, init: &RequestInit) -> Result<Response, JsValue> {
    let headers = Headers::new()?;
    for (name, value) in request.headers.iter().filter(|(name, _)| !is_withheld_header(name)) {
        headers.append(name, value)?;
    }
    init.set_method(&request.method);
    init.set_headers(&headers);
    if !request.body.is_empty() {
        init.set_body(&Uint8Array::from(request.body.as_slice()));
    }
    Ok(JsFuture::from(window().fetch_with_str_and_init(&request.url, init)).await?.unchecked_into())
}

async fn receive(response: &Response, limit: u64) -> Result<Answer, JsValue> {
    // A redirect that was not followed comes with nothing, not even a status.
    if response.status() == 0 {
        return Ok(Answer::Failed { cause: FailureCause::HiddenRedirect, detail: String::new() });
    }
    let mut body = Vec::new();
    if let Some(stream) = response.body() {
        let reader: ReadableStreamDefaultReader = stream.get_reader().unchecked_into();
        loop {
            let chunk: ReadableStreamReadResult = JsFuture::from(reader.read()).await?.unchecked_into();
            if chunk.get_done() == Some(true) {
                break;
            }
            body.extend(Uint8Array::new(&chunk.get_value()).to_vec());
            if body.len() as u64 > limit {
                let detail = format!("the body is over the limit of {limit} bytes");
                return Ok(Answer::Failed { cause: FailureCause::TooLarge, detail });
            }
        }
    }
    let headers = Array::from(&response.headers())
        .iter()
        .map(JsCast::unchecked_into::<Array>)
        .filter_map(|pair| Some((pair.get(0).as_string()?, pair.get(1).as_string()?)))
        .collect();
    let whole =
        hexloop_trace::Response { status: response.status(), status_text: response.status_text(), headers, body };
    Ok(if response.redirected() { Answer::Redirected { url: response.url(), response: whole } } else { whole.into() })
}

/// The browser's own timing of a request, which leaves out any time that its answer waited for a busy page. None
/// for a request that has not ended.
fn network_time(url: &str, sent: Micros) -> Option<Micros> {
    let entries = window().performance()?.get_entries_by_name(url);
    let entry = entries.iter().map(JsCast::unchecked_into::<PerformanceEntry>).next_back()?;
    (entry.start_time() * 1000.0 >= sent as f64).then(|| (entry.duration() * 1000.0) as Micros)
}

fn failed(cause: FailureCause, error: &JsValue) -> Answer {
    Answer::Failed { cause, detail: error.unchecked_ref::<js_sys::Error>().message().into() }
}
