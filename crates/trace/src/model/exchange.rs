//! Real requests and their recorded answers.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{Micros, Trace};

/// A request that leaves the simulation, and the key under which its answer is recorded. It leaves out the headers
/// that a browser sets by itself, so that a record made by one host serves on another. [`Sending`] has them all.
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

/// How Node would send a [`Request`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Sending {
    /// Every header, in order and as spelt, `Host` and the framing included.
    pub headers: Vec<(String, String)>,
    /// False if the program wants a redirect itself, and not what it leads to.
    pub follows_redirects: bool,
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
    /// The body is decoded, whatever the headers say.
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
    /// A response whose body is still in its `Content-Encoding`.
    Encoded(Response),
    /// The host followed redirects by itself, as a browser does, and got this decoded response from `url`.
    Redirected {
        url: String,
        response: Response,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Response {
    pub status: u16,
    pub status_text: String,
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

impl From<Response> for Answer {
    fn from(Response { status, status_text, headers, body }: Response) -> Self {
        Self::Response { status, status_text, headers, body }
    }
}

impl Answer {
    /// The status and body of any kind of response.
    pub fn status_and_body(&self) -> Option<(u16, &[u8])> {
        match self {
            Self::Response { status, body, .. } => Some((*status, body)),
            Self::Encoded(response) | Self::Redirected { response, .. } => Some((response.status, &response.body)),
            Self::InFlight | Self::Failed { .. } => None,
        }
    }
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
    /// The TLS handshake failed.
    Tls,
    /// The answer is a redirect, whose status and headers a browser does not show.
    HiddenRedirect,
    /// A page that came over HTTPS may not make a plain HTTP request.
    MixedContent,
    /// A browser sends no body with a GET or a HEAD.
    ForbiddenBody,
    /// A browser does not send this method.
    ForbiddenMethod,
    /// A request to the page's own origin failed, which CORS cannot explain.
    OwnOrigin,
}

/// An HTTP request from the visitor to one of the program's servers, made once poll has nothing else to wait for.
/// Each later one follows the reply to the one before.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Visit {
    pub port: u16,
    pub method: String,
    pub path: String,
    pub body: String,
}

/// What a server wrote back to a [`Visit`], as text, with the chunks of a chunked body joined.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct VisitReply {
    /// An index into [`Program::visits`](crate::Program::visits).
    pub visit: u32,
    pub text: String,
}

/// What a host needs to know about a run's use of the network, beyond its requests.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct NetworkUse {
    /// One for each of [`Trace::requests`].
    pub sendings: Vec<Sending>,
    /// The ports that the program listened on at any time.
    pub own_ports: BTreeSet<u16>,
    /// The ports that it was still listening on when the run ended.
    pub listening_ports: BTreeSet<u16>,
    /// The simulated loopback ports that an HTTP client of the program tried to reach.
    pub called_ports: BTreeSet<u16>,
    /// When each visit that found a server arrived, by its index.
    pub visit_times: BTreeMap<u32, Micros>,
}

impl NetworkUse {
    /// The called ports that the program never listened on. The user may have a real server on one.
    pub fn foreign_ports(&self) -> impl Iterator<Item = u16> {
        self.called_ports.difference(&self.own_ports).copied()
    }
}

impl Trace {
    /// None for a request that this run did not make.
    pub fn sending(&self, request: &Request) -> Option<&Sending> {
        let index = self.requests.iter().position(|made| made == request)?;
        self.network.sendings.get(index)
    }
}
