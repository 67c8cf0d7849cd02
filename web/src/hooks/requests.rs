//! Makes the real requests that poll is waiting for. The browser's event loop wakes the simulated one.

use gloo_timers::callback::Timeout;
use hexloop_trace::{Answer, Request};
use yew::prelude::*;

use super::Same;
use crate::{
    Page,
    browser::{address, fetch::Fetch, now},
    state::{Action, Traffic, goes_unasked},
};

#[hook]
pub fn use_requests(page: &Page) {
    let site = use_memo((), |()| address::site_url().unwrap_or_default());

    let (ready, held) = page.unsent_requests(&site);
    // When the latest requests left, by the state's books.
    let left = use_mut_ref(|| 0);
    let (waiter, leaving) = (page.clone(), left.clone());
    use_effect_with((page.fresh_run().cloned(), ready), move |(_, ready)| {
        let (mut timer, now) = (None, now());
        if !ready.is_empty() {
            leaving.replace(now);
            waiter.send(Action::Traffic(Traffic::Leave(ready.clone(), now)));
        } else if let Some(patience) = waiter.patience(now).filter(|_| held.is_empty()) {
            let wake = move || waiter.send(Action::Traffic(Traffic::Waited(now + patience)));
            timer = Some(Timeout::new(patience.div_ceil(1000) as u32, wake));
        }
        move || drop(timer)
    });

    // There is one fetch for each record that is in flight, and dropping it aborts it.
    let fetches = use_mut_ref(Vec::<(Request, Fetch)>::new);
    let dispatch = page.dispatch.clone();
    use_effect_with(Same(page.program.clone()), move |Same(program)| {
        let unanswered = program.exchanges.iter().filter(|exchange| exchange.answer == Answer::InFlight);
        let mut wanted: Vec<_> = unanswered.map(|exchange| &exchange.request).collect();
        let mut fetches = fetches.borrow_mut();
        fetches.retain(|(request, _)| wanted.contains(&request));
        wanted.retain(|request| fetches.iter().all(|(started, _)| started != *request));
        for request in wanted {
            let (dispatch, sent, left) = (dispatch.clone(), request.clone(), *left.borrow());
            let done = move |answer, took| dispatch.emit(Action::Traffic(Traffic::Answered(sent, answer, left + took)));
            let limit = program.settings.limits.response_bytes;
            fetches.push((request.clone(), Fetch::start(request.clone(), !goes_unasked(request, &site), limit, done)));
        }
    });
}
