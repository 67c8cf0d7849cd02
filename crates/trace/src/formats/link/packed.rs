//! The compressed fragment: base64url of a CRC-32 and of deflated JSON.
//!
//! The stored form has types and defaults of its own, so that no change to [`Program`] changes what a link means.

use std::collections::BTreeMap;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use miniz_oxide::{deflate::compress_to_vec, inflate, inflate::TINFLStatus};
use serde::{Deserialize, Serialize};

use super::{LinkError, MAX_INFLATED_BYTES, MODULE_NAMES, module_named};
use crate::{
    Answer, Exchange, Limits, NamedLimit, Program, Request, Response, Settings, SourceFile, StepId, Typed, Visit,
    checksum::CRC32,
};

/// The bodies of all the exchanges that one link carries.
const MAX_EXCHANGE_BYTES: usize = 16 << 10;
const MAX_SLACK_MS: u32 = 1000;

#[derive(Serialize, Deserialize)]
struct Stored {
    /// Names and texts, the entry first.
    files: Vec<(String, String)>,
    node: u32,
    module: String,
    seed: u32,
    slack: u32,
    /// Only in version 2.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    windows: bool,
    /// Only in version 2. `node` is then 0, which a reader that knows no browsers takes for a newer release's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    browser: Option<StoredBrowser>,
    /// Those that differ from the defaults.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    limits: BTreeMap<String, u64>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    schedule: String,
    #[serde(default)]
    step: StepId,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    exchanges: Vec<StoredExchange>,
    /// Those whose body is still compressed. They are apart, so that a reader that cannot decode them leaves them out.
    #[serde(default, skip_serializing_if = "Vec::is_empty", rename = "encodedExchanges")]
    encoded_exchanges: Vec<StoredExchange>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    visits: Vec<StoredVisit>,
    /// Each line with the pause before it, and null for the end. Only in version 2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    input: Option<Vec<(Option<String>, u32)>>,
    /// Names and versions.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    packages: Vec<(String, String)>,
}

#[derive(Serialize, Deserialize)]
struct StoredBrowser {
    /// The version to go back to.
    node: u32,
    clicks: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct StoredExchange {
    method: String,
    url: String,
    request_headers: Vec<(String, String)>,
    /// Base64url, like `body`.
    request_body: String,
    repeat: u32,
    latency_micros: u32,
    status: u16,
    status_text: String,
    headers: Vec<(String, String)>,
    body: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    redirected_to: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct StoredVisit {
    port: u16,
    method: String,
    path: String,
    body: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    content_type: Option<String>,
}

/// Version 2 has the same form. It keeps a reader of version 1 from ignoring a field that changes the run.
pub fn version(program: &Program) -> &'static str {
    if program.settings.windows || program.runs_in_browser() || program.settings.typed_input.is_some() {
        "v2"
    } else {
        "v1"
    }
}

pub fn pack(program: &Program, step: StepId) -> Result<String, LinkError> {
    let mut json = serde_json::to_vec(&Stored::new(program, step)).expect("the stored form is plain data");
    while json.len() <= MAX_INFLATED_BYTES {
        let deflated = compress_to_vec(&json, 9);
        let payload = URL_SAFE_NO_PAD.encode([&CRC32.checksum(&deflated).to_le_bytes()[..], &deflated].concat());
        if payload.ends_with(|last: char| last.is_ascii_alphanumeric()) {
            return Ok(payload);
        }
        // Autolinks leave out a final `_` or `-` as punctuation. A space after the JSON gives another ending.
        json.push(b' ');
    }
    Err(LinkError::TooLarge)
}

pub fn unpack(payload: &str) -> Result<(Program, StepId), LinkError> {
    let deflated = checked_bytes(payload).or_else(|_| checked_bytes(&with_lost_underscores(payload)))?;
    let json = inflate::decompress_to_vec_with_limit(&deflated, MAX_INFLATED_BYTES).map_err(|error| {
        if error.status == TINFLStatus::HasMoreOutput { LinkError::TooLarge } else { LinkError::Damaged }
    })?;
    let stored: Stored = serde_json::from_slice(&json).map_err(|_| LinkError::Damaged)?;
    let step = stored.step;
    Ok((stored.into_program()?, step))
}

/// The bytes after the checksum, if they match it.
fn checked_bytes(payload: &str) -> Result<Vec<u8>, LinkError> {
    let bytes = from_base64(payload)?;
    let (sum, deflated) = bytes.split_first_chunk().ok_or(LinkError::Damaged)?;
    if u32::from_le_bytes(*sum) != CRC32.checksum(deflated) {
        return Err(LinkError::Damaged);
    }
    Ok(deflated.to_vec())
}

/// The first release wrote payloads that end in `_`, which GitHub's autolinks drop. Base64 can end in that character
/// only in a whole group of four, so the length says how many are missing. The checksum then confirms the guess.
fn with_lost_underscores(payload: &str) -> String {
    let missing = payload.len().next_multiple_of(4) - payload.len();
    format!("{payload}{}", "_".repeat(missing))
}

fn from_base64(text: &str) -> Result<Vec<u8>, LinkError> {
    URL_SAFE_NO_PAD.decode(text).map_err(|_| LinkError::Damaged)
}

impl Stored {
    fn new(program: &Program, step: StepId) -> Self {
        let settings = &program.settings;
        let (_, module) = MODULE_NAMES.into_iter().find(|name| name.0 == settings.module).expect("each kind is named");
        let mut room = MAX_EXCHANGE_BYTES;
        let (encoded, decoded): (Vec<_>, Vec<_>) =
            program.exchanges.iter().partition(|exchange| matches!(exchange.answer, Answer::Encoded(_)));
        Self {
            files: program.files.iter().map(|file| (file.name.clone(), file.text.clone())).collect(),
            node: if program.runs_in_browser() { 0 } else { settings.node.major() },
            browser: (program.runs_in_browser())
                .then(|| StoredBrowser { node: settings.node.major(), clicks: settings.clicks.clone() }),
            module: module.to_owned(),
            seed: settings.seed,
            slack: settings.slack_ms,
            windows: settings.windows,
            input: (settings.typed_input.as_ref())
                .map(|input| input.iter().map(|typed| (typed.line.clone(), typed.pause_ms)).collect()),
            packages: settings.packages.clone(),
            limits: (NamedLimit::ALL.into_iter())
                .filter(|limit| limit.get(&settings.limits) != limit.get(&Limits::default()))
                .map(|limit| (limit.name.to_owned(), limit.get(&settings.limits)))
                .collect(),
            schedule: program.schedule.clone(),
            step,
            exchanges: decoded.into_iter().filter_map(|each| StoredExchange::fitting(each, &mut room)).collect(),
            encoded_exchanges: encoded
                .into_iter()
                .filter_map(|each| StoredExchange::fitting(each, &mut room))
                .collect(),
            visits: (program.visits.iter().cloned().zip(0..))
                .map(|(Visit { port, method, path, body }, index)| {
                    let content_type = settings.visit_content_types.get(&index).cloned();
                    StoredVisit { port, method, path, body, content_type }
                })
                .collect(),
        }
    }

    fn into_program(self) -> Result<Program, LinkError> {
        if self.files.is_empty() {
            return Err(LinkError::Damaged);
        }
        let mut limits = Limits::default();
        for (name, value) in &self.limits {
            if let Some(limit) = NamedLimit::find(name) {
                limit.set(&mut limits, limit.ceiling.min(*value));
            }
        }
        let node = self.browser.as_ref().map_or(self.node, |browser| browser.node);
        let decoded = self.exchanges.into_iter().map(|stored| stored.into_exchange(Answer::from));
        let encoded = self.encoded_exchanges.into_iter().map(|stored| stored.into_exchange(Answer::Encoded));
        Ok(Program {
            files: self.files.into_iter().map(|(name, text)| SourceFile { name, text }).collect(),
            settings: Settings {
                node: node.try_into().map_err(|_| LinkError::Newer)?,
                browser: self.browser.is_some(),
                clicks: self.browser.map(|browser| browser.clicks).unwrap_or_default(),
                module: module_named(&self.module).ok_or(LinkError::Newer)?,
                seed: self.seed,
                slack_ms: self.slack.min(MAX_SLACK_MS),
                windows: self.windows,
                typed_input: (self.input)
                    .map(|input| input.into_iter().map(|(line, pause_ms)| Typed { line, pause_ms }).collect()),
                packages: self.packages,
                limits,
                visit_content_types: (self.visits.iter().zip(0..))
                    .filter_map(|(visit, index)| Some((index, visit.content_type.clone()?)))
                    .collect(),
                ..Settings::default()
            },
            schedule: self.schedule,
            exchanges: decoded.chain(encoded).collect::<Result<_, _>>()?,
            visits: (self.visits.into_iter())
                .map(|StoredVisit { port, method, path, body, .. }| Visit { port, method, path, body })
                .collect(),
        })
    }
}

impl StoredExchange {
    /// Only a response is kept: a failure belongs to the sender's network, not to the program.
    fn fitting(exchange: &Exchange, room: &mut usize) -> Option<Self> {
        let Exchange { request, latency, answer } = exchange;
        let (Answer::Response { status, status_text, headers, body }
        | Answer::Encoded(Response { status, status_text, headers, body })
        | Answer::Redirected { response: Response { status, status_text, headers, body }, .. }) = answer
        else {
            return None;
        };
        *room = room.checked_sub(request.body.len() + body.len())?;
        Some(Self {
            method: request.method.clone(),
            url: request.url.clone(),
            request_headers: request.headers.clone(),
            request_body: URL_SAFE_NO_PAD.encode(&request.body),
            repeat: request.repeat,
            latency_micros: (*latency).try_into().ok()?,
            status: *status,
            status_text: status_text.clone(),
            headers: headers.clone(),
            body: URL_SAFE_NO_PAD.encode(body),
            redirected_to: if let Answer::Redirected { url, .. } = answer { Some(url.clone()) } else { None },
        })
    }

    fn into_exchange(self, plain_answer: fn(Response) -> Answer) -> Result<Exchange, LinkError> {
        let Self { method, url, repeat, status, status_text, headers, .. } = self;
        let body = from_base64(&self.request_body)?;
        let response = Response { status, status_text, headers, body: from_base64(&self.body)? };
        Ok(Exchange {
            request: Request { method, url, headers: self.request_headers, body, repeat },
            latency: self.latency_micros.into(),
            answer: match self.redirected_to {
                Some(url) => Answer::Redirected { url, response },
                None => plain_answer(response),
            },
        })
    }
}
