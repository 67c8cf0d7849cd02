//! Real requests: which may leave, and what came back.

use hexloop_trace::{Answer, Ending, Micros, Request, unsent};

use crate::State;

/// A run that makes more requests than this needs a press of Send even for the page's own origin.
const UNASKED_REQUESTS: usize = 100;
/// How many records are kept of requests that the program no longer makes.
const SPARE_RECORDS: usize = 20;

/// Each time is real time since any fixed moment.
#[derive(Clone, Debug)]
pub enum Traffic {
    /// The visitor pressed Send for these.
    Approve(Vec<Request>),
    /// The visitor pressed "Send again".
    Refresh,
    /// These are leaving now.
    Leave(Vec<Request>, Micros),
    Answered(Request, Answer, Micros),
    /// Poll's timeout has passed with no answer.
    Waited(Micros),
}

/// Whether a request is a GET to the origin of `site_url`.
pub fn goes_unasked(request: &Request, site_url: &str) -> bool {
    let origin_end = site_url.match_indices('/').nth(2).map(|(slash, _)| slash);
    request.method == "GET" && origin_end.is_some_and(|slash| request.url.starts_with(&site_url[..=slash]))
}

impl State {
    /// The requests that poll is waiting for and that have not been sent: those that may leave now, and the rest.
    pub fn unsent_requests(&self, site_url: &str) -> (Vec<Request>, Vec<Request>) {
        let Some(trace) = self.fresh_run().map(|run| &run.trace) else { return Default::default() };
        let Ending::AwaitingHost { requests, .. } = &trace.ending else { return Default::default() };
        let few = trace.requests.len() <= UNASKED_REQUESTS;
        unsent(requests, &self.program.exchanges)
            .into_iter()
            .partition(|request| self.approved.contains(request) || (few && goes_unasked(request, site_url)))
    }

    /// How long to let poll wait for an answer before the program runs on without one.
    pub fn patience(&self, now: Micros) -> Option<Micros> {
        match self.fresh_run()?.trace.ending {
            Ending::AwaitingHost { timeout, .. } => self.flights.patience(timeout, now),
            _ => self.flights.patience(None, now),
        }
    }

    pub(crate) fn handle_traffic(&mut self, traffic: Traffic) {
        let made = self.run.as_ref().map(|run| run.trace.requests.clone()).unwrap_or_default();
        let mut flights = self.flights.clone();
        match traffic {
            Traffic::Approve(requests) => return self.approved.extend(requests),
            Traffic::Refresh => {
                let program = self.change_program();
                program.exchanges.clear();
                program.schedule.clear();
                (flights, self.approved) = (Default::default(), made);
                self.rewind();
            }
            Traffic::Leave(requests, now) => {
                self.approved.retain(|approved| !requests.contains(approved));
                let exchanges = &mut self.change_program().exchanges;
                let mut excess = exchanges.len().saturating_sub(made.len() + SPARE_RECORDS);
                exchanges.retain(|old| {
                    let dropped = excess > 0 && old.answer != Answer::InFlight && !made.contains(&old.request);
                    excess -= usize::from(dropped);
                    !dropped
                });
                requests.iter().for_each(|request| flights.send(exchanges, request, now));
            }
            Traffic::Answered(request, answer, now) => {
                let exchanges = &mut self.change_program().exchanges;
                flights.answer(exchanges, &request, answer, now);
                flights.catch_up(exchanges, now);
            }
            Traffic::Waited(now) => _ = flights.catch_up(&mut self.change_program().exchanges, now),
        }
        self.flights = flights;
        self.survey.restart();
    }
}
