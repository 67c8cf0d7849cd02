//! The result pane: the predicted output, and the cards that explain it.

mod document;
mod endings;
mod explanations;
mod failure;
mod guess;
mod input;
mod late_reads;
mod log;
mod orders;
mod platforms;
mod requests;
mod visits;
mod welcome;
mod why;

pub use endings::failure_text;
use hexloop_trace::Ending;
use yew::prelude::*;

use super::{
    controls::{icon_button, icons},
    divider::{chosen_size, divider},
};
use crate::{Page, commands::Command, state::Pane};

pub fn results(page: &Page) -> Html {
    let ui = page.ui();
    let hidden = page.output_hidden();
    let status = page.trace().filter(|_| !hidden && page.trouble.is_none()).map(|trace| match trace.ending {
        Ending::Exited { code, .. } => ui.say_with("output-exit", "code", code),
        Ending::Waiting { .. } | Ending::AwaitingHost { .. } => ui.say("output-waiting"),
        _ => ui.say("output-stopped"),
    });
    let stopped = endings::stopped(&ui, page.trace(), page.trouble.as_ref(), &page.program.settings);
    // Each has a fixed place, so that a form keeps what was typed in it while other cards come and go.
    let cards = [
        platforms::markup_offer(page),
        document::document(page),
        welcome::welcome(page),
        late_reads::late_reads(page),
        guess::guessing(page),
        requests::requests(page),
        input::input(page),
        visits::visits(page),
        failure::stories(page),
        explanations::explanations(page),
        failure::coverage(page),
    ];
    html! {
        <section class={classes!("pane", "result", page.predicting.then_some("predicting"))}
            hidden={page.hides(Pane::Result)} style={chosen_size(page, Pane::Result)} aria-label={ui.say("output-region")}>
            {divider(page, Pane::Result)}
            <div class="pane-head">
                <h2 class="clip">{ui.say("output-title")}</h2>
                <span class="status" data-busy={ui.say("output-busy")}>{status.unwrap_or_default()}</span>
                if !hidden {
                    {icon_button("quiet", icons::COPY, ui.say("output-copy"), ui.performs(Command::CopyOutput))}
                }
            </div>
            <div class="result-body">
                if !hidden {
                    {log::log(page)}
                }
                <div class="cards" tabindex="0">
                    <div class="live" role="status">{stopped}</div>
                    {for cards.map(Option::unwrap_or_default)}
                </div>
            </div>
        </section>
    }
}
