//! The panels. Each is a component that takes what it draws, beside a function that picks that from the page's state.
//!
//! Every component draws at least one element: Yew 0.22 and 0.23 panic when the siblings of an empty one change.

mod app;
mod bar;
mod chips;
mod code;
mod controls;
mod dialogs;
mod divider;
mod lesson;
mod notices;
mod own_notes;
mod playhead;
mod results;
mod stage;
mod timeline;
mod transport;

pub use app::App;
pub use code::variables::variables;
use hexloop_trace::{CallId, ChainId, Queue, Stage, Trace};
pub use results::results;
pub use stage::stage;
pub use transport::transport;

use crate::{
    Ui,
    state::{Run, is_entry_file},
};

/// The class that gives a colour to a key of the layout, or to what lies outside the loop.
fn tone(key: Option<&str>) -> String {
    format!("tone-{}", key.unwrap_or("main"))
}

fn stage_tone(trace: &Trace, stage: Stage) -> String {
    tone(trace.layout.phase_of(stage).map(|phase| phase.key.as_str()))
}

fn queue_tone(trace: &Trace, queue: Queue) -> String {
    tone(trace.layout.key_of(queue))
}

/// The class that gives a chain its colour, if it has one.
fn chain_class(run: &Run, chain: Option<ChainId>) -> Option<String> {
    run.chains.colour(chain).map(|colour| format!("chain-{colour}"))
}

/// The chain of a call, or of the nearest async call that led to it.
fn chain_behind(trace: &Trace, call: CallId) -> Option<ChainId> {
    std::iter::successors(Some(call), |&call| trace.call(call).caller).find_map(|call| trace.chain_of_call(call))
}

/// A call's name in the colour of its chain. None is the top level.
fn call_name(ui: &Ui, run: &Run, call: Option<CallId>) -> yew::Html {
    let trace = &*run.trace;
    let class = chain_class(run, call.and_then(|call| chain_behind(trace, call)));
    controls::element("span", yew::classes!("who", class), call_text(ui, trace, call).into())
}

fn call_text(ui: &Ui, trace: &Trace, call: Option<CallId>) -> String {
    match call.filter(|&call| !is_entry_file(trace, call)) {
        Some(call) => brief(&ui.words().call_label(trace, call)).to_owned(),
        None => ui.words().stage(Stage::Main),
    }
}

/// A callback's source, less the prefix that nearly every snippet's callbacks share.
fn brief(label: &str) -> &str {
    label.strip_prefix("console.").unwrap_or(label)
}
