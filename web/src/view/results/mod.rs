//! The result pane: the predicted output, and the cards that explain it.

mod endings;
mod guess;
mod log;
mod orders;
mod requests;
mod visits;
mod why;

pub use endings::failure_text;
use hexloop_trace::Ending;
use yew::prelude::*;

use super::controls::{icon_button, icons};
use crate::{Page, commands::Command};

pub fn results(page: &Page) -> Html {
    let hidden = page.output_hidden();
    let status = page.trace().filter(|_| !hidden && page.trouble.is_none()).map(|trace| match trace.ending {
        Ending::Exited { code, .. } => page.say_with("output-exit", "code", code),
        Ending::Waiting { .. } | Ending::AwaitingHost { .. } => page.say("output-waiting"),
        _ => page.say("output-stopped"),
    });
    let explained = page.trace().filter(|_| !hidden && page.trouble.is_none()).map(|trace| {
        html! {
            <>
                {why::picked(page)}
                {endings::notes(page, trace)}
                <div class="slot"><orders::Orders ..page.clone() /></div>
                {orders::variants(page)}
                {endings::findings(page, trace)}
                {why::invitation(page)}
            </>
        }
    });
    html! {
        <section class={classes!("pane", "result", page.predicting.then_some("predicting"))}
            aria-label={page.say("output-region")}>
            <div class="pane-head">
                <h2 class="clip">{page.say("output-title")}</h2>
                <span class="status" data-busy={page.say("output-busy")}>{status.unwrap_or_default()}</span>
                if !hidden {
                    {icon_button("quiet", icons::COPY, page.say("output-copy"), page.ui().performs(Command::CopyOutput))}
                }
            </div>
            <div class="result-body">
                if !hidden {
                    {log::log(page)}
                }
                <div class="cards" tabindex="0">
                    <div class="live" role="status">{endings::stopped(page)}</div>
                    {guess::guessing(page)}
                    {requests::simulated_ports(page)}
                    {requests::outgoing(page)}
                    {visits::incoming(page)}
                    {explained}
                </div>
            </div>
        </section>
    }
}
