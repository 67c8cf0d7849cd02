//! What comes along when code is copied from a web page, a chat or a script.

use std::borrow::Cow;

use hexloop_trace::{PasteCause, PasteFault};

use crate::tokens::{Kind, Tokens};

const INVISIBLE: [char; 8] =
    ['\u{ad}', '\u{200b}', '\u{200c}', '\u{200d}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{180e}'];
const SINGLE_QUOTES: [char; 3] = ['‘', '’', '‚'];
const DOUBLE_QUOTES: [char; 3] = ['“', '”', '„'];

/// Turns a shebang into a comment of the same length, since code goes before it.
pub fn without_shebang(text: &str) -> Cow<'_, str> {
    if text.trim_start_matches('\u{feff}').starts_with("#!") {
        text.replacen("#!", "//", 1).into()
    } else {
        text.into()
    }
}

/// The paste fault behind a syntax error at byte `offset`, if there is one.
pub fn diagnose(text: &str, offset: usize) -> Option<PasteFault> {
    let fault = |cause, fixed: String| (fixed != text).then_some(PasteFault { cause, fixed });
    let at_error = || text[offset..].chars().take(2).chain(text[..offset].chars().next_back());
    if let Some(code) = unfenced(text) {
        fault(PasteCause::MarkdownFence, code)
    } else if at_error().any(|character| straight_quote(character).is_some()) {
        fault(PasteCause::CurlyQuotes, straighten_quotes(text))
    } else if at_error().any(|character| INVISIBLE.contains(&character)) {
        fault(PasteCause::InvisibleCharacters, without_invisible(text))
    } else {
        None
    }
}

/// Whether the text opens with a fence. Two fences parse as tagged templates, so no syntax error reveals them.
pub fn opening_fence(text: &str) -> Option<usize> {
    let code = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    is_fence(code.lines().next()?).then_some(text.len() - code.len())
}

fn is_fence(line: &str) -> bool {
    let line = line.trim_start_matches('\u{feff}').trim();
    let language = line.trim_start_matches(['`', '~']);
    line.len() - language.len() >= 3 && !language.contains('`')
}

/// The text without its fence lines. Prose around the fences is kept, as comments.
fn unfenced(text: &str) -> Option<String> {
    let fences = text.lines().filter(|line| is_fence(line)).count();
    let mut in_code = fences == 1 && opening_fence(text).is_none();
    let keeps_all = fences == 1;
    let mut code = String::new();
    for line in text.split_inclusive('\n') {
        if is_fence(line) {
            in_code = !in_code;
        } else {
            code.extend([if keeps_all || in_code || line.trim().is_empty() { "" } else { "// " }, line]);
        }
    }
    (fences > 0).then_some(code)
}

fn straight_quote(character: char) -> Option<char> {
    let single = SINGLE_QUOTES.contains(&character).then_some('\'');
    single.or(DOUBLE_QUOTES.contains(&character).then_some('"'))
}

/// Straightens the quotes that delimit strings, and leaves those inside strings and comments.
fn straighten_quotes(text: &str) -> String {
    let mut fixed = String::new();
    let mut rest = text;
    let curly = |text| Tokens::new(text).find_map(|token| Some((token, straight_quote(token.text.chars().next()?)?)));
    while let Some((token, quote)) = curly(rest) {
        fixed.extend([&rest[..token.start], quote.encode_utf8(&mut [0; 4])]);
        rest = &rest[token.start + token.text.len()..];
        let closes = |&(at, character): &(usize, char)| {
            let is_apostrophe = rest[at + character.len_utf8()..].starts_with(char::is_alphabetic);
            (character == quote || straight_quote(character) == Some(quote)) && !is_apostrophe
        };
        let mut line = rest.char_indices().take_while(|&(_, character)| character != '\n');
        if let Some((at, closing)) = line.find(closes) {
            fixed.extend([&rest[..at], quote.encode_utf8(&mut [0; 4])]);
            rest = &rest[at + closing.len_utf8()..];
        }
    }
    fixed + rest
}

/// Removes invisible characters from code, and leaves those in strings and comments.
fn without_invisible(text: &str) -> String {
    let mut fixed = String::new();
    let mut copied = 0;
    for token in Tokens::new(text).filter(|token| matches!(token.kind, Kind::Word | Kind::Number | Kind::Punctuator)) {
        fixed.extend([&text[copied..token.start], &token.text.replace(INVISIBLE, "")]);
        copied = token.start + token.text.len();
    }
    fixed + &text[copied..]
}
