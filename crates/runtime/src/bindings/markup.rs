//! Splits HTML into tokens, for `js/browser/dom/markup.js`.

use std::rc::Rc;

use html5gum::{
    Span, Tokenizer,
    emitters::callback::{CallbackEmitter, CallbackEvent},
};
use rquickjs::{Object, convert::List};

use super::natives;
use crate::{agent::Agent, engine::Text};

/// A kind, a name or a text, and the offset in UTF-16 code units at which it starts.
type Token = List<(&'static str, String, usize)>;

pub fn install(exports: &Object<'_>, agent: &Rc<Agent>) -> rquickjs::Result<()> {
    natives!(exports, agent, {
        "tokenize" => move |html: Text| agent.charge_work(html.0.len() as u64).map(|()| tokenize(&html.0)),
    });
    Ok(())
}

fn tokenize(html: &str) -> Vec<Token> {
    let (mut bytes_passed, mut units_passed) = (0, 0);
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: Span<usize>| {
        let (kind, text): (_, &[u8]) = match event {
            CallbackEvent::OpenStartTag { name } => ("start", name),
            CallbackEvent::AttributeName { name } => ("attribute", name),
            CallbackEvent::AttributeValue { value } => ("value", value),
            CallbackEvent::CloseStartTag { .. } => ("opened", b""),
            CallbackEvent::EndTag { name } => ("end", name),
            CallbackEvent::String { value } => ("text", value),
            CallbackEvent::Comment { value } => ("comment", value),
            CallbackEvent::Doctype { .. } | CallbackEvent::Error(_) => return None,
        };
        let start = html.floor_char_boundary(span.start).max(bytes_passed);
        units_passed += html[bytes_passed..start].encode_utf16().count();
        bytes_passed = start;
        Some(List((kind, String::from_utf8_lossy(text).into_owned(), units_passed)))
    });
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).flatten().collect()
}
