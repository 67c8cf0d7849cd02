//! Real requests and their recorded answers.

use serde::{Deserialize, Serialize};

use crate::Micros;

/// A request that leaves the simulation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Request {
    pub method: String,
    /// An absolute URL.
    pub url: String,
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
    /// How many equal requests the run made before this one.
    pub repeat: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exchange {
    pub request: Request,
    /// Real time from sending to the answer, or so far if it is in flight.
    pub latency: Micros,
    pub answer: Answer,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Answer {
    InFlight,
    Response {
        status: u16,
        status_text: String,
        headers: Vec<(String, String)>,
        body: Vec<u8>,
    },
    /// `detail` is what the host itself said.
    Failed {
        cause: FailureCause,
        detail: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum FailureCause {
    /// The browser gave no reason: CORS, the page's policy, or no connection.
    Blocked,
    Refused,
    HostNotFound,
    Reset,
    /// The answer did not end in time.
    Stalled,
    /// The body outgrew [`Limits::response_bytes`](crate::Limits::response_bytes).
    TooLarge,
}

/// An HTTP request from the visitor to one of the program's servers, made once poll has nothing else to wait for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Visit {
    pub port: u16,
    pub method: String,
    pub path: String,
    pub body: String,
}

/// The bytes that a server wrote back to a [`Visit`], as text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct VisitReply {
    /// An index into [`Program::visits`](crate::Program::visits).
    pub visit: u32,
    pub text: String,
}
