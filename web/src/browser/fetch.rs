//! One real request, made with the browser's `fetch`.

use hexloop_trace::{Answer, FailureCause, Micros, Request};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    AbortController, Headers, PerformanceEntry, ReadableStreamDefaultReader, ReadableStreamReadResult, ReferrerPolicy,
    RequestCache, RequestCredentials, RequestInit, RequestMode, Response,
};

use super::{now, window};

/// Dropping it aborts the request.
pub struct Fetch(AbortController);

impl Fetch {
    /// Sends without credentials or referrer. Unless it `may_leave_origin`, not even a redirect takes it elsewhere.
    /// `done` gets the answer and how long it took.
    pub fn start(
        request: Request,
        may_leave_origin: bool,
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
        init.set_mode(if may_leave_origin { RequestMode::Cors } else { RequestMode::SameOrigin });
        spawn_local(async move {
            let sent = now();
            let answer = match send(&request, &init).await {
                Ok(response) => receive(&response, limit).await.unwrap_or_else(|why| failed(FailureCause::Reset, &why)),
                Err(why) => failed(FailureCause::Blocked, &why),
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
    for (name, value) in &request.headers {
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
    Ok(Answer::Response { status: response.status(), status_text: response.status_text(), headers, body })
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
