//! Makes the real requests that poll is waiting for. The browser's event loop wakes the simulated one.

use gloo_timers::callback::Timeout;
use hexloop_trace::{Answer, Request};
use yew::prelude::*;

use super::Same;
use crate::{
    Page,
    browser::{address, fetch::Fetch, now},
    state::{Action, Traffic},
};

#[hook]
pub fn use_requests(page: &Page) {
    let site = use_memo((), |()| address::site_url().unwrap_or_default());
    // The time that the state was told for the latest requests' leaving. An answer's time counts from it.
    let left_at = use_mut_ref(|| 0);

    let (ready, held) = page.unsent_requests(&site);
    use_effect_with((page.fresh_run().cloned(), ready), {
        let page = page.clone();
        let left_at = left_at.clone();
        move |(_, ready)| {
            let now = now();
            let mut timer = None;
            if !ready.is_empty() {
                left_at.replace(now);
                page.send(Action::Traffic(Traffic::Leave(ready.clone(), now)));
            } else if held.is_empty()
                && let Some(longest_wait) = page.patience(now)
            {
                let wake = move || page.send(Action::Traffic(Traffic::Waited(now + longest_wait)));
                timer = Some(Timeout::new(longest_wait.div_ceil(1000) as u32, wake));
            }
            move || drop(timer)
        }
    });

    // There is one fetch for each record that is in flight, and dropping it aborts it.
    let fetches = use_mut_ref(Vec::<(Request, Fetch)>::new);
    let page = page.clone();
    use_effect_with(Same(page.program.clone()), move |Same(program)| {
        let unanswered = program.exchanges.iter().filter(|exchange| exchange.answer == Answer::InFlight);
        let mut wanted: Vec<_> = unanswered.map(|exchange| &exchange.request).collect();
        let mut fetches = fetches.borrow_mut();
        fetches.retain(|(request, _)| wanted.contains(&request));
        wanted.retain(|request| fetches.iter().all(|(started, _)| started != *request));
        for request in wanted {
            let left_at = *left_at.borrow();
            let done = {
                let dispatch = page.dispatch.clone();
                let request = request.clone();
                move |answer, took| dispatch.emit(Action::Traffic(Traffic::Answered(request, answer, left_at + took)))
            };
            let sending = page.trace().and_then(|trace| trace.sending(request));
            let follows_redirects = sending.is_some_and(|sending| sending.follows_redirects);
            let limit = program.settings.limits.response_bytes;
            fetches.push((request.clone(), Fetch::start(request.clone(), follows_redirects, &site, limit, done)));
        }
    });
}
