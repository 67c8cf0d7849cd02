//! The exports that `npm/index.js` wraps. They take a [`Program`] as a plain object.

use hexloop_check::Effort;
use hexloop_trace::{CaveatSummary, Ending, NamedLimit, Note, Program, Stream, Trace, link::Link};
use hexloop_words::Words;
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

use crate::host;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Prediction<'a> {
    stdout: String,
    stderr: String,
    exit_code: i32,
    /// Why Hexloop itself ended the run.
    stopped: Option<String>,
    notes: Vec<String>,
    caveats: Vec<CaveatSummary>,
    trace: Option<&'a Trace>,
}

#[wasm_bindgen]
pub fn run(program: JsValue, record: bool) -> Result<JsValue, JsError> {
    let program = from_js(program)?;
    let mut trace = run_as_scheduled(&program, record)?;
    if !record && trace.ending.is_endless_repetition() {
        trace = run_as_scheduled(&program, true)?;
    }
    prediction(&trace, record)
}

#[wasm_bindgen]
pub fn state(program: JsValue, step: u32) -> Result<JsValue, JsError> {
    let (program, words) = (from_js(program)?, Words::default());
    let trace = run_as_scheduled(&program, true)?;
    let state = hexloop_runtime::state(&program, &trace, step, host(true));
    let mut state = state.ok_or_else(|| JsError::new(&words.missing_state(&trace, step).to_string()))?;
    state.caveats = words.about(&trace).caveat_summaries(&trace.caveats());
    to_js(&state)
}

fn run_as_scheduled(program: &Program, record: bool) -> Result<Trace, JsError> {
    let trace = hexloop_runtime::run(program, host(record));
    for note in &trace.notes {
        if let Note::ScheduleIgnored(error) = note {
            return Err(error.into());
        }
    }
    Ok(trace)
}

/// The prediction for a run that broke an earlier instance with the error `message`. Its output is lost.
#[wasm_bindgen(js_name = trappedRun)]
pub fn trapped_run(program: JsValue, record: bool, message: &str) -> Result<JsValue, JsError> {
    let empty = Program { settings: from_js(program)?.settings, ..Program::from_source("") };
    let trace = Trace { ending: Ending::of_trap(message), ..hexloop_runtime::run(&empty, host(false)) };
    prediction(&trace, record)
}

fn prediction(trace: &Trace, record: bool) -> Result<JsValue, JsError> {
    let words = Words::default().about(trace);
    let as_in_node = matches!(trace.ending, Ending::Exited { .. } | Ending::SyntaxError(_));
    to_js(&Prediction {
        stdout: trace.text(Stream::Stdout),
        stderr: trace.text(Stream::Stderr),
        exit_code: trace.ending.exit_code(),
        stopped: (!as_in_node).then(|| words.ending(trace).to_string()),
        notes: trace.notes.iter().map(|note| words.note(trace, note).to_string()).collect(),
        caveats: words.caveat_summaries(&trace.caveats()),
        trace: record.then_some(trace),
    })
}

#[wasm_bindgen]
pub fn explore(program: JsValue) -> Result<JsValue, JsError> {
    let program = from_js(program)?;
    let exploration = hexloop_explore::explore(&program, host(false));
    let likely = hexloop_runtime::run(&program, host(true));
    check_clicks(&likely)?;
    let words = Words::default();
    let mut report = words.exploration_report(&exploration, &likely);
    let hazards = hexloop_check::hazards(&program, &likely, host(false));
    report.findings.extend(hazards.iter().map(|hazard| words.hazard_summary(hazard, entry_name(&program))));
    to_js(&report)
}

#[wasm_bindgen]
pub fn check(program: JsValue, seconds: f64, runs: u32, seed: u32) -> Result<JsValue, JsError> {
    let program = from_js(program)?;
    if !program.settings.clicks.is_empty() {
        check_clicks(&hexloop_runtime::run(&program, host(false)))?;
    }
    let found = hexloop_check::check(&program, host(false), Effort { runs, millis: seconds * 1000.0, seed });
    to_js(&Words::default().in_browser(program.runs_in_browser()).check_report(&found, entry_name(&program)))
}

/// A search has no notes, and must not pass a page whose click never happened.
fn check_clicks(trace: &Trace) -> Result<(), JsError> {
    match trace.notes.iter().find(|note| matches!(note, hexloop_trace::Note::NothingToClick { .. })) {
        Some(note) => Err(JsError::new(&Words::default().note(trace, note).to_string())),
        None => Ok(()),
    }
}

fn entry_name(program: &Program) -> &str {
    program.files.first().map_or("", |entry| &entry.name)
}

#[wasm_bindgen]
pub fn fragment(program: JsValue, step: u32, embed: bool) -> Result<String, JsError> {
    Ok(Link { step, embed, ..Link::program(from_js(program)?) }.to_fragment()?)
}

#[wasm_bindgen(js_name = limitNames)]
pub fn limit_names() -> Vec<String> {
    NamedLimit::ALL.map(|limit| limit.name.to_owned()).into()
}

fn from_js(program: JsValue) -> Result<Program, JsError> {
    serde_wasm_bindgen::from_value(program)
        .map_err(|error| JsError::new(error.to_string().trim_start_matches("Error: ")))
}

fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(value.serialize(&Serializer::json_compatible())?)
}
