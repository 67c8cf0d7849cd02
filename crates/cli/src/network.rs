//! Real requests, for `--allow-net`. Each is sent from a thread of its own, so that they overlap as they do in Node.

use std::{
    io::{ErrorKind, Read},
    sync::{Arc, mpsc},
    thread,
    time::{Duration, Instant},
};

use hexloop_trace::{Answer, FailureCause, InFlight, Micros, Program, Request, STALL_AFTER, unsent};
use ureq::{Agent, Error, http, tls::TlsConfig};

/// An answer, and when it was complete.
type Arrival = (Request, Answer, Micros);

pub struct Network {
    agent: Agent,
    began: Instant,
    in_flight: InFlight,
    sender: mpsc::Sender<Arrival>,
    arrivals: mpsc::Receiver<Arrival>,
}

impl Default for Network {
    fn default() -> Self {
        #[expect(deprecated, reason = "ring lacks post-quantum key exchange, but builds with a C compiler alone")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        // Like Node, it uses no proxy. Statuses and redirects are the program's business.
        let config = Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(provider).build())
            .proxy(None)
            .http_status_as_error(false)
            .max_redirects(0)
            .allow_non_standard_methods(true)
            .max_idle_connections(0)
            .user_agent("node")
            .timeout_global(Some(Duration::from_micros(2 * STALL_AFTER)));
        let (sender, arrivals) = mpsc::channel();
        Self { agent: config.build().into(), began: Instant::now(), in_flight: InFlight::default(), sender, arrivals }
    }
}

impl Network {
    /// Sends the requests that are new, waits for the first answer or for `timeout`, and records what it learnt in
    /// the program's exchanges. False if there was nothing to wait for.
    pub fn exchange(&mut self, program: &mut Program, requests: &[Request], timeout: Option<Micros>) -> bool {
        let exchanges = &mut program.exchanges;
        for request in unsent(requests, exchanges) {
            self.in_flight.send(exchanges, &request, since(self.began));
            self.spawn(request, program.settings.limits.response_bytes);
        }
        let Some(patience) = self.in_flight.patience(timeout, since(self.began)) else { return false };
        let first = self.arrivals.recv_timeout(Duration::from_micros(patience)).ok();
        let now = since(self.began);
        for (request, answer, arrived) in first.into_iter().chain(self.arrivals.try_iter()) {
            self.in_flight.answer(exchanges, &request, answer, arrived);
        }
        self.in_flight.catch_up(exchanges, now);
        true
    }

    fn spawn(&self, request: Request, limit: u64) {
        let (agent, sender, began) = (self.agent.clone(), self.sender.clone(), self.began);
        thread::spawn(move || {
            let answer = send(&agent, &request, limit)
                .unwrap_or_else(|error| Answer::Failed { cause: cause_of(&error), detail: error.to_string() });
            // The program may have ended without waiting for it.
            _ = sender.send((request, answer, since(began)));
        });
    }
}

fn since(began: Instant) -> Micros {
    began.elapsed().as_micros() as Micros
}

fn send(agent: &Agent, request: &Request, limit: u64) -> Result<Answer, Error> {
    let start = http::Request::builder().method(request.method.as_str()).uri(&request.url);
    let latin1 = |text: &str| text.chars().map(|letter| letter as u8).collect::<Vec<_>>();
    let head = request.headers.iter().fold(start, |head, (name, value)| head.header(name, latin1(value)));
    let has_body = !request.body.is_empty() || matches!(request.method.as_str(), "POST" | "PUT" | "PATCH");
    let response = if has_body { agent.run(head.body(&request.body)?) } else { agent.run(head.body(())?) };
    let (head, content) = response?.into_parts();
    // The limit is on the decoded body, which a small compressed one can outgrow.
    let mut body = Vec::new();
    content.into_reader().take(limit.saturating_add(1)).read_to_end(&mut body)?;
    if body.len() as u64 > limit {
        return Err(Error::BodyExceedsLimit(limit));
    }
    let text = |value: &http::HeaderValue| value.as_bytes().iter().copied().map(char::from).collect();
    let headers = head.headers.iter().map(|(name, value)| (name.to_string(), text(value))).collect();
    let status_text = head.status.canonical_reason().unwrap_or_default().to_owned();
    Ok(Answer::Response { status: head.status.as_u16(), status_text, headers, body })
}

fn cause_of(error: &Error) -> FailureCause {
    match error {
        Error::BodyExceedsLimit(_) => FailureCause::TooLarge,
        Error::Timeout(_) => FailureCause::Stalled,
        Error::HostNotFound => FailureCause::HostNotFound,
        Error::ConnectionFailed => FailureCause::Refused,
        Error::Io(error) if error.kind() == ErrorKind::ConnectionRefused => FailureCause::Refused,
        // The standard library gives a failed lookup no kind of its own.
        Error::Io(error) if error.to_string().starts_with("failed to lookup") => FailureCause::HostNotFound,
        _ => FailureCause::Reset,
    }
}
