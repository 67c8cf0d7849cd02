//! What printing and encoding need: the inside of values, the width of text, and bytes as text.

use std::rc::Rc;

use base64::{
    Engine, alphabet,
    engine::general_purpose::{GeneralPurpose, NO_PAD, STANDARD, URL_SAFE_NO_PAD},
};
use rquickjs::{ArrayBuffer, Object, Promise, Value, function::Func, prelude::List, promise::PromiseState};
use unicode_width::UnicodeWidthChar;

use crate::{
    agent::Agent,
    engine::{Bytes, Text, introspect},
};

const LENIENT_BASE64: GeneralPurpose =
    GeneralPurpose::new(&alphabet::STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

pub fn install<'js>(exports: &Object<'js>, _: &Rc<Agent>) -> rquickjs::Result<()> {
    exports.set("classOf", Func::from(|value: Value<'js>| introspect::class_name(&value)))?;
    exports.set("promiseState", Func::from(promise_state))?;
    exports.set("proxyParts", Func::from(|proxy: Value<'js>| introspect::proxy_parts(&proxy)))?;
    exports.set("peekIterator", Func::from(|iterator: Value<'js>| introspect::peek_iterator(&iterator).map(List)))?;
    exports.set("namedKeys", Func::from(|object: Object<'js>, hidden| introspect::named_keys(&object, hidden)))?;
    exports.set("columns", Func::from(columns))?;
    exports.set("detach", Func::from(|mut buffer: ArrayBuffer<'js>| buffer.detach()))?;
    exports.set("wellFormed", Func::from(|text: Text| text.0))?;
    exports.set("encodeUtf8", Func::from(|text: Text| Bytes(text.0.into_bytes())))?;
    exports.set("decodeUtf8", Func::from(|bytes: Bytes| String::from_utf8_lossy(&bytes.0).into_owned()))?;
    exports.set("isUtf8", Func::from(|bytes: Bytes| str::from_utf8(&bytes.0).is_ok()))?;
    exports.set("encodeHex", Func::from(|bytes: Bytes| hex::encode(bytes.0)))?;
    exports.set("decodeHex", Func::from(decode_hex))?;
    exports.set("encodeBase64", Func::from(encode_base64))?;
    exports.set("decodeBase64", Func::from(decode_base64))
}

fn promise_state(promise: Promise<'_>) -> rquickjs::Result<List<(&'static str, Value<'_>)>> {
    let state = match promise.state() {
        PromiseState::Pending => "pending",
        PromiseState::Resolved => "fulfilled",
        PromiseState::Rejected => "rejected",
    };
    Ok(List((state, introspect::promise_result(&promise)?)))
}

/// Node adds up code points one by one, so the parts of a joined emoji each count.
fn columns(text: Text) -> usize {
    let width = |character| match character {
        '\u{AD}' => Some(1),
        // Each of the two letters that make a flag.
        '\u{1F1E6}'..='\u{1F1FF}' => Some(2),
        _ => UnicodeWidthChar::width(character),
    };
    text.0.chars().filter_map(width).sum()
}

fn decode_hex(text: Text) -> Bytes {
    let digits = text.0.bytes().take_while(u8::is_ascii_hexdigit).count();
    Bytes(hex::decode(&text.0[..digits & !1]).expect("whole pairs of digits"))
}

fn encode_base64(bytes: Bytes, url_safe: bool) -> String {
    if url_safe { URL_SAFE_NO_PAD.encode(bytes.0) } else { STANDARD.encode(bytes.0) }
}

fn decode_base64(mut digits: String) -> rquickjs::Result<Bytes> {
    // A last digit on its own holds less than a byte.
    if digits.len() % 4 == 1 {
        digits.pop();
    }
    LENIENT_BASE64.decode(digits).map(Bytes).map_err(|_| rquickjs::Error::new_from_js("string", "base64"))
}
