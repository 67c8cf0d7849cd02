//! Real requests, for `--allow-net`. Each is sent from a thread of its own, so that they overlap as they do in Node.

mod connection;
mod message;

use std::{
    fmt::Display,
    io,
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use hexloop_trace::{Answer, FailureCause, InFlight, Micros, Program, Request, Sending, Trace, unsent};
use url::Url;

use self::connection::Connector;
use crate::Failure;

struct Arrival {
    request: Request,
    answer: Answer,
    /// When the answer was complete.
    at: Micros,
}

/// Why a request got no response.
#[derive(Debug)]
struct RequestError {
    cause: FailureCause,
    detail: String,
}

impl RequestError {
    fn new(cause: FailureCause, detail: impl Display) -> Self {
        Self { cause, detail: detail.to_string() }
    }

    fn broken(detail: impl Display) -> Self {
        Self::new(FailureCause::Reset, detail)
    }
}

impl From<io::Error> for RequestError {
    fn from(error: io::Error) -> Self {
        Self::broken(error)
    }
}

pub struct Network {
    connector: Connector,
    began: Instant,
    in_flight: InFlight,
    sender: mpsc::Sender<Arrival>,
    arrivals: mpsc::Receiver<Arrival>,
}

impl Network {
    pub fn new() -> Result<Self, Failure> {
        let connector = Connector::new()?;
        let (sender, arrivals) = mpsc::channel();
        Ok(Self { connector, began: Instant::now(), in_flight: InFlight::default(), sender, arrivals })
    }

    /// Sends the `awaited` requests of a run that are new, waits for the first answer or for `timeout`, and records
    /// what it learnt in the program's exchanges. False if there was nothing to wait for.
    pub fn exchange(
        &mut self,
        program: &mut Program,
        trace: &Trace,
        awaited: &[Request],
        timeout: Option<Micros>,
    ) -> bool {
        let exchanges = &mut program.exchanges;
        for request in unsent(awaited, exchanges) {
            let sending = trace.sending(&request).expect("a run awaits only requests that it made").clone();
            self.in_flight.send(exchanges, &request, since(self.began));
            self.spawn(request, sending, program.settings.limits.response_bytes);
        }
        let Some(longest_wait) = self.in_flight.patience(timeout, since(self.began)) else { return false };
        let first = self.arrivals.recv_timeout(Duration::from_micros(longest_wait)).ok();
        let now = since(self.began);
        for Arrival { request, answer, at } in first.into_iter().chain(self.arrivals.try_iter()) {
            self.in_flight.answer(exchanges, &request, answer, at);
        }
        self.in_flight.catch_up(exchanges, now);
        true
    }

    /// A thread whose server never answers lasts as long as the process. [`InFlight`] stops waiting for it.
    fn spawn(&self, request: Request, sending: Sending, body_limit: u64) {
        let connector = self.connector.clone();
        let sender = self.sender.clone();
        let began = self.began;
        thread::spawn(move || {
            let answer = match send(&connector, &request, &sending, body_limit) {
                Ok(answer) => answer,
                Err(RequestError { cause, detail }) => Answer::Failed { cause, detail },
            };
            // The program may have ended without waiting for it.
            _ = sender.send(Arrival { request, answer, at: since(began) });
        });
    }
}

fn since(began: Instant) -> Micros {
    began.elapsed().as_micros() as Micros
}

/// Like Node, it uses no proxy. Statuses, redirects and compression are the program's business.
fn send(connector: &Connector, request: &Request, sending: &Sending, body_limit: u64) -> Result<Answer, RequestError> {
    let url = Url::parse(&request.url).expect("the runtime gives absolute URLs");
    let mut connection = connector.connect(&url)?;
    message::write_request(&mut connection, &url, request, &sending.headers)?;
    let response = message::read_response(connection, &request.method, body_limit)?;
    let is_encoded = message::header(&response.headers, "content-encoding").is_some();
    Ok(if is_encoded { Answer::Encoded(response) } else { response.into() })
}
