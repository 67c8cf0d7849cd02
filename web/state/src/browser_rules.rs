//! What a browser will not do with a request that Node would send.

use hexloop_trace::{FailureCause, Request};

/// The headers that the Fetch standard keeps from a page. It allows `User-Agent`, but Chromium drops that too, and
/// Firefox first asks the server, which seldom agrees.
const WITHHELD_HEADERS: [&str; 14] = [
    "accept-charset",
    "access-control-request-headers",
    "access-control-request-method",
    "cookie",
    "cookie2",
    "date",
    "dnt",
    "origin",
    "referer",
    "set-cookie",
    "te",
    "trailer",
    "user-agent",
    "via",
];

pub fn is_withheld_header(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    WITHHELD_HEADERS.contains(&name.as_str()) || name.starts_with("proxy-") || name.starts_with("sec-")
}

/// Whether a request is a GET to the origin of `site_url`.
pub fn goes_unasked(request: &Request, site_url: &str) -> bool {
    request.method == "GET" && is_to_own_origin(request, site_url)
}

/// Why the browser failed a request. It never says, so this is worked out from the request.
pub fn why_blocked(request: &Request, site_url: &str) -> FailureCause {
    let method = request.method.as_str();
    let is_insecure = request.url.starts_with("http:") && loopback_port(&request.url).is_none();
    if matches!(method, "CONNECT" | "TRACE" | "TRACK") {
        FailureCause::ForbiddenMethod
    } else if matches!(method, "GET" | "HEAD") && !request.body.is_empty() {
        FailureCause::ForbiddenBody
    } else if is_insecure && site_url.starts_with("https:") {
        FailureCause::MixedContent
    } else if is_to_own_origin(request, site_url) {
        FailureCause::OwnOrigin
    } else {
        FailureCause::Blocked
    }
}

fn is_to_own_origin(request: &Request, site_url: &str) -> bool {
    origin_of(site_url).is_some_and(|origin| origin_of(&request.url) == Some(origin))
}

/// The scheme and the host with its port, of a URL that a parser has already normalised.
fn origin_of(url: &str) -> Option<(&str, &str)> {
    let (scheme, rest) = url.split_once("://")?;
    Some((scheme, rest.split_once('/')?.0))
}

/// None unless the URL leads to the visitor's own machine.
pub fn loopback_port(url: &str) -> Option<u16> {
    let (scheme, authority) = origin_of(url)?;
    let (host, port) = match authority.rsplit_once(':') {
        Some((host, port)) if !authority.ends_with(']') => (host, port.parse().ok()?),
        _ => (authority, if scheme == "https" { 443 } else { 80 }),
    };
    let is_loopback_address = host.parse().is_ok_and(|address: std::net::Ipv4Addr| address.is_loopback());
    (is_loopback_address || matches!(host, "localhost" | "0.0.0.0" | "[::1]")).then_some(port)
}
