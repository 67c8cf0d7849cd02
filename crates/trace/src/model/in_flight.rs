//! A host's bookkeeping for real requests. The page and the command line differ only in how they send.
//!
//! After a run ends as [`Ending::AwaitingHost`](crate::Ending::AwaitingHost), the host calls [`InFlight::send`] for
//! each of the [`unsent`] requests, waits for an answer or for [`InFlight::patience`], calls [`InFlight::answer`] and
//! [`InFlight::catch_up`], and runs the program again. Each `now` is real time since any fixed moment.

use crate::{Answer, Exchange, FailureCause, Micros, Request};

/// A request whose answer has not ended after this long has failed as [`FailureCause::Stalled`].
pub const STALL_AFTER: Micros = 30_000_000;

/// The requests that have no record yet.
pub fn unsent(requests: &[Request], exchanges: &[Exchange]) -> Vec<Request> {
    let known = |request: &Request| exchanges.iter().any(|exchange| exchange.request == *request);
    requests.iter().filter(|request| !known(request)).cloned().collect()
}

/// The requests that a host has sent and not yet heard back about, with the moment at which each left.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct InFlight {
    sent: Vec<(Request, Micros)>,
}

impl InFlight {
    pub fn is_empty(&self) -> bool {
        self.sent.is_empty()
    }

    /// Records that `request` leaves now, in place of any earlier record of it.
    pub fn send(&mut self, exchanges: &mut Vec<Exchange>, request: &Request, now: Micros) {
        self.sent.retain(|(other, _)| other != request);
        self.sent.push((request.clone(), now));
        exchanges.retain(|exchange| exchange.request != *request);
        exchanges.push(Exchange { request: request.clone(), latency: 0, answer: Answer::InFlight });
    }

    /// Records an answer that arrived at `now`. One to a request that has stalled or was never sent is dropped.
    pub fn answer(&mut self, exchanges: &mut [Exchange], request: &Request, answer: Answer, now: Micros) {
        if let Some(index) = self.sent.iter().position(|(other, _)| other == request) {
            let (request, since) = self.sent.remove(index);
            record(exchanges, &request, now.saturating_sub(since), answer);
        }
    }

    /// Brings the latencies of unanswered requests up to `now`, and returns those that have just stalled.
    pub fn catch_up(&mut self, exchanges: &mut [Exchange], now: Micros) -> Vec<Request> {
        let mut stalled = Vec::new();
        self.sent.retain(|(request, since)| {
            let waited = now.saturating_sub(*since);
            if waited < STALL_AFTER {
                record(exchanges, request, waited, Answer::InFlight);
                return true;
            }
            let detail = format!("the answer did not end within {} seconds", STALL_AFTER / 1_000_000);
            record(exchanges, request, waited, Answer::Failed { cause: FailureCause::Stalled, detail });
            stalled.push(request.clone());
            false
        });
        stalled
    }

    /// How long to wait for an answer: until poll's `timeout` or the first stall. None if nothing is in flight.
    pub fn patience(&self, timeout: Option<Micros>, now: Micros) -> Option<Micros> {
        let until_stall = self.sent.iter().map(|(_, since)| (since + STALL_AFTER).saturating_sub(now)).min()?;
        Some(timeout.map_or(until_stall, |timeout| timeout.min(until_stall)))
    }
}

/// A latency never shrinks: the last run already relied on the answer taking at least that long.
fn record(exchanges: &mut [Exchange], request: &Request, latency: Micros, answer: Answer) {
    if let Some(exchange) = exchanges.iter_mut().find(|exchange| exchange.request == *request) {
        exchange.latency = exchange.latency.max(latency);
        exchange.answer = answer;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn get(repeat: u32) -> Request {
        Request { method: "GET".into(), url: "https://example.test/".into(), repeat, ..Request::default() }
    }

    fn ok() -> Answer {
        Answer::Response { status: 200, status_text: "OK".into(), headers: Vec::new(), body: Vec::new() }
    }

    #[test]
    fn a_request_is_sent_once_and_its_repeat_is_another() {
        let mut exchanges = Vec::new();
        InFlight::default().send(&mut exchanges, &get(0), 0);
        assert_eq!(unsent(&[get(0), get(1)], &exchanges), [get(1)]);
    }

    #[test]
    fn latencies_count_from_each_sending_and_never_shrink() {
        let (mut flights, mut exchanges) = (InFlight::default(), Vec::new());
        flights.send(&mut exchanges, &get(0), 100);
        flights.send(&mut exchanges, &get(1), 400);
        flights.catch_up(&mut exchanges, 1_000);
        flights.answer(&mut exchanges, &get(0), ok(), 950);
        flights.catch_up(&mut exchanges, 2_000);
        let seen: Vec<_> = exchanges.into_iter().map(|exchange| (exchange.latency, exchange.answer)).collect();
        assert_eq!(seen, [(900, ok()), (1_600, Answer::InFlight)]);
    }

    #[test]
    fn a_stalled_request_fails_and_its_late_answer_is_dropped() {
        let (mut flights, mut exchanges) = (InFlight::default(), Vec::new());
        flights.send(&mut exchanges, &get(0), 0);
        assert_eq!(flights.patience(Some(50), 10), Some(50));
        assert_eq!(flights.patience(None, 10), Some(STALL_AFTER - 10));
        assert_eq!(flights.catch_up(&mut exchanges, STALL_AFTER), [get(0)]);
        flights.answer(&mut exchanges, &get(0), ok(), STALL_AFTER + 1);
        assert!(matches!(exchanges[0].answer, Answer::Failed { cause: FailureCause::Stalled, .. }));
        assert_eq!(flights.patience(Some(50), STALL_AFTER), None);
    }
}
