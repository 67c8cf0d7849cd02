//! Writing to stdout and stderr.

use std::{
    fmt::Display,
    io::{self, ErrorKind, Write},
};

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

/// JSON escapes only the control characters below a space, and a terminal obeys the others too.
pub fn write_json(value: &impl serde::Serialize) -> Result<(), Failure> {
    let json = serde_json::to_string(value).expect("a result is plain data");
    write(Stream::Stdout, &(replace_controls(&json, |code| format!("\\u{code:04x}")) + "\n"))
}

pub fn note(text: impl Display) -> Result<(), Failure> {
    write(Stream::Stderr, &format!("note: {}\n", inert(text)))
}

/// The message may have several lines, as that of a wrong option does.
pub fn complain(message: &str) -> Result<(), Failure> {
    let lines: Vec<_> = message.split('\n').map(inert).collect();
    write(Stream::Stderr, &format!("hexloop: {}\n", lines.join("\n")))
}

/// One line with its control characters spelt out, so that a snippet's text cannot move the cursor or erase a verdict.
pub fn inert(line: impl Display) -> String {
    replace_controls(&line.to_string(), |code| format!("\\x{code:02x}"))
}

/// A tab only moves forward, so it stays.
fn replace_controls(text: &str, spell: fn(u32) -> String) -> String {
    let mut replaced = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() && character != '\t' {
            replaced += &spell(character.into());
        } else {
            replaced.push(character);
        }
    }
    replaced
}
