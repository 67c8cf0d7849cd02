//! One HTTP/1 exchange on an open connection.
//!
//! A program can see its headers' spelling and order, a status's text and the compressed bytes, and a server can see
//! the same of a request. Ready-made clients tidy all of these, so this frames the messages and `httparse` reads them.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};

use hexloop_trace::{FailureCause, Request, Response};
use url::{Position, Url};

use super::RequestError;

/// Far above Node's own limit on a head, which the runtime applies.
const MOST_HEAD_BYTES: u64 = 1 << 20;

/// The value of the last header with this name.
pub fn header<'a>(headers: &'a [(String, String)], wanted: &str) -> Option<&'a str> {
    headers.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| value.as_str())
}

fn is_chunked(headers: &[(String, String)]) -> bool {
    header(headers, "transfer-encoding").is_some_and(|codings| codings.to_ascii_lowercase().ends_with("chunked"))
}

pub fn write_request(
    connection: &mut impl Write,
    url: &Url,
    request: &Request,
    headers: &[(String, String)],
) -> io::Result<()> {
    let mut head = format!("{} {} HTTP/1.1\r\n", request.method, &url[Position::BeforePath..Position::AfterQuery]);
    for (name, value) in headers {
        head += &format!("{name}: {value}\r\n");
    }
    head += "\r\n";
    // Node writes a head as Latin-1.
    let mut message: Vec<u8> = head.chars().map(|letter| letter as u8).collect();
    if is_chunked(headers) {
        if !request.body.is_empty() {
            write!(message, "{:x}\r\n", request.body.len())?;
            message.extend(&request.body);
            message.extend(b"\r\n");
        }
        message.extend(b"0\r\n\r\n");
    } else {
        message.extend(&request.body);
    }
    connection.write_all(&message)?;
    connection.flush()
}

/// Skips interim responses, and joins the chunks of a chunked body.
pub(super) fn read_response(connection: impl Read, method: &str, body_limit: u64) -> Result<Response, RequestError> {
    let mut input = BufReader::new(connection);
    let mut response = read_head(&mut input)?;
    while response.status < 200 {
        response = read_head(&mut input)?;
    }
    if method == "HEAD" || matches!(response.status, 204 | 304) {
        return Ok(response);
    }
    let mut body = BodyReader { input, body: Vec::new(), limit: body_limit };
    if is_chunked(&response.headers) {
        body.read_chunks()?;
    } else if let Some(length) = header(&response.headers, "content-length") {
        body.read_exactly(length.parse().map_err(RequestError::broken)?)?;
    } else {
        body.read_until_closed()?;
    }
    response.body = body.body;
    Ok(response)
}

fn read_head(input: &mut impl BufRead) -> Result<Response, RequestError> {
    let mut input = input.take(MOST_HEAD_BYTES);
    let mut head = read_line(&mut input)?;
    let mut fields = Vec::new();
    loop {
        let line = read_line(&mut input)?;
        head.extend(&line);
        if line.trim_ascii().is_empty() {
            break;
        }
        fields.push(httparse::EMPTY_HEADER);
    }
    let mut parsed = httparse::Response::new(&mut fields);
    parsed.parse(&head).map_err(RequestError::broken)?;
    let latin1 = |bytes: &[u8]| bytes.iter().copied().map(char::from).collect();
    Ok(Response {
        status: parsed.code.ok_or_else(|| RequestError::broken("the response has no status line"))?,
        status_text: parsed.reason.unwrap_or_default().to_owned(),
        headers: parsed.headers.iter().map(|field| (field.name.to_owned(), latin1(field.value))).collect(),
        body: Vec::new(),
    })
}

/// With its line break.
fn read_line(input: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    input.take(MOST_HEAD_BYTES).read_until(b'\n', &mut line)?;
    if line.ends_with(b"\n") { Ok(line) } else { Err(ErrorKind::UnexpectedEof.into()) }
}

struct BodyReader<R> {
    input: R,
    body: Vec<u8>,
    limit: u64,
}

impl<R: BufRead> BodyReader<R> {
    fn read_chunks(&mut self) -> Result<(), RequestError> {
        loop {
            let Ok(httparse::Status::Complete((_, size))) = httparse::parse_chunk_size(&read_line(&mut self.input)?)
            else {
                return Err(RequestError::broken("a chunk has no valid size"));
            };
            if size == 0 {
                return Ok(());
            }
            self.read_exactly(size)?;
            read_line(&mut self.input)?;
        }
    }

    fn read_exactly(&mut self, length: u64) -> Result<(), RequestError> {
        self.check_room(length)?;
        let read = self.input.by_ref().take(length).read_to_end(&mut self.body)?;
        if (read as u64) < length {
            return Err(RequestError::broken("the connection closed in the middle of the body"));
        }
        Ok(())
    }

    fn read_until_closed(&mut self) -> Result<(), RequestError> {
        match self.input.by_ref().take(self.limit.saturating_add(1)).read_to_end(&mut self.body) {
            // Many TLS servers close without saying so first, and Node takes that as the end too.
            Err(error) if error.kind() != ErrorKind::UnexpectedEof => Err(error.into()),
            _ => self.check_room(0),
        }
    }

    fn check_room(&self, more: u64) -> Result<(), RequestError> {
        if more.saturating_add(self.body.len() as u64) <= self.limit {
            return Ok(());
        }
        Err(RequestError::new(FailureCause::TooLarge, format!("the body is over the limit of {} bytes", self.limit)))
    }
}
