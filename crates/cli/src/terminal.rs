//! Writing to stdout and stderr.

use std::io::{self, ErrorKind, Write};

use hexloop_trace::{Output, Stream};

use crate::Failure;

/// Writes at once, so that the two streams keep their order. A reader that has gone, such as `head`, is no error.
pub fn write(stream: Stream, text: &str) -> Result<(), Failure> {
    let written = match stream {
        Stream::Stdout => io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()),
        Stream::Stderr => io::stderr().write_all(text.as_bytes()),
    };
    match written {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn write_output(output: &[Output]) -> Result<(), Failure> {
    for writes in output.chunk_by(|a, b| a.stream == b.stream) {
        write(writes[0].stream, &writes.iter().map(|output| output.text.as_str()).collect::<String>())?;
    }
    Ok(())
}

pub fn write_json(value: &impl serde::Serialize) -> Result<(), Failure> {
    write(Stream::Stdout, &(serde_json::to_string(value).expect("a result is plain data") + "\n"))
}

pub fn note(text: impl std::fmt::Display) -> Result<(), Failure> {
    write(Stream::Stderr, &format!("note: {text}\n"))
}
