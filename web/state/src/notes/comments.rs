//! Finds the `//?` comments of a file. The page links no parser, so this only tells code from strings, templates,
//! comments and regular expressions. The tests hold it against oxc.

use std::ops::Range;

pub const MARK: &str = "//?";
/// After one of these words a `/` starts a regular expression.
const BEFORE_EXPRESSION: [&str; 11] =
    ["await", "case", "delete", "do", "else", "in", "of", "return", "typeof", "void", "yield"];
/// The same holds after the `)` that closes the condition of one of these.
const WITH_CONDITION: [&str; 3] = ["for", "if", "while"];

/// The bytes of each, from its mark to the end of its line.
pub fn note_comments(source: &str) -> Vec<Range<usize>> {
    if !source.contains(MARK) {
        return Vec::new();
    }
    let mut scanner = Scanner { source, at: 0, open: Vec::new(), last_word: "", may_divide: false };
    let mut comments = Vec::new();
    while scanner.at < source.len() {
        let start = scanner.at;
        scanner.pass_token();
        if source.as_bytes()[start..].starts_with(MARK.as_bytes()) {
            comments.push(start..scanner.at);
        }
    }
    comments
}

#[derive(PartialEq)]
enum Bracket {
    Condition,
    /// The `${` of a template.
    Substitution,
    Other,
}

struct Scanner<'a> {
    source: &'a str,
    at: usize,
    open: Vec<Bracket>,
    /// Empty unless the last token was a word.
    last_word: &'a str,
    /// Whether the last token ended an expression.
    may_divide: bool,
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

fn ends_line(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

impl Scanner<'_> {
    fn peek(&self) -> Option<u8> {
        self.source.as_bytes().get(self.at).copied()
    }

    fn take(&mut self) -> Option<u8> {
        self.peek().inspect(|_| self.at += 1)
    }

    fn pass_while(&mut self, goes_on: fn(u8) -> bool) {
        while self.peek().is_some_and(goes_on) {
            self.at += 1;
        }
    }

    fn pass_token(&mut self) {
        let start = self.at;
        let Some(byte) = self.take() else { return };
        match (byte, self.peek()) {
            (b'/', Some(b'/')) | (b'#', Some(b'!')) => self.pass_while(|byte| !ends_line(byte)),
            (b'/', Some(b'*')) => {
                self.at = self.source[start + 2..].find("*/").map_or(self.source.len(), |end| start + end + 4);
            }
            _ if byte.is_ascii_whitespace() => {}
            _ if is_in_word(byte) => {
                self.pass_while(is_in_word);
                let is_property = self.source[..start].ends_with('.');
                self.last_word = if is_property { "" } else { &self.source[start..self.at] };
                self.may_divide = !BEFORE_EXPRESSION.contains(&self.last_word);
            }
            _ => {
                self.may_divide = self.pass_literal_or_punctuator(byte);
                self.last_word = "";
            }
        }
    }

    /// Whether what `first` begins ends an expression.
    fn pass_literal_or_punctuator(&mut self, first: u8) -> bool {
        match first {
            b'\'' | b'"' => self.pass_quoted(first),
            b'/' if !self.may_divide => self.pass_quoted(first),
            b'`' => self.pass_template(),
            b'(' | b'{' => {
                let is_condition = WITH_CONDITION.contains(&self.last_word);
                self.open.push(if is_condition { Bracket::Condition } else { Bracket::Other });
                false
            }
            b')' => self.open.pop() != Some(Bracket::Condition),
            b'}' => self.open.pop() == Some(Bracket::Substitution) && self.pass_template(),
            b'+' | b'-' if self.peek() == Some(first) => {
                self.at += 1;
                self.may_divide
            }
            _ => first == b']',
        }
    }

    /// A string or a regular expression. One that is left open ends with its line.
    fn pass_quoted(&mut self, quote: u8) -> bool {
        let mut is_in_class = false;
        while let Some(byte) = self.take().filter(|&byte| byte != b'\n') {
            match byte {
                b'\\' if self.peek() == Some(b'\r') => self.pass_while(ends_line),
                b'\\' => _ = self.take(),
                b'[' | b']' if quote == b'/' => is_in_class = byte == b'[',
                _ if byte == quote && !is_in_class => break,
                _ => {}
            }
        }
        true
    }

    /// Whether the template has ended, and not only reached a `${`.
    fn pass_template(&mut self) -> bool {
        while let Some(byte) = self.take().filter(|&byte| byte != b'`') {
            if byte == b'\\' {
                self.take();
            } else if byte == b'$' && self.peek() == Some(b'{') {
                self.at += 1;
                self.open.push(Bracket::Substitution);
                return false;
            }
        }
        true
    }
}
