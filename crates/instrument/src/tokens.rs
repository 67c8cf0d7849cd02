//! A rough tokenizer that never recurses or fails, for text that the parser cannot be given or has rejected.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An identifier or a keyword.
    Word,
    Number,
    String,
    /// The text of a template up to and including its closing backtick.
    TemplateEnd,
    /// The text of a template up to and including a `${`.
    TemplateOpen,
    Regex,
    Punctuator,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
    pub starts_line: bool,
    /// Whether an operand ends just before this token.
    pub follows_operand: bool,
}

const LONG_PUNCTUATORS: &[&str] = &[
    ">>>=", "...", "===", "!==", "**=", "<<=", ">>=", ">>>", "&&=", "||=", "??=", "=>", "==", "!=", "<=", ">=", "&&",
    "||", "??", "?.", "++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<", ">>", "**",
];

/// Keywords that an operand or a statement follows.
const PREFIX_KEYWORDS: &[&str] = &[
    "await",
    "case",
    "delete",
    "do",
    "else",
    "extends",
    "in",
    "instanceof",
    "new",
    "of",
    "return",
    "throw",
    "typeof",
    "void",
    "yield",
];

pub fn is_word_character(character: char) -> bool {
    oxc_syntax::identifier::is_identifier_part(character) || matches!(character, '\\' | '#')
}

#[derive(PartialEq)]
enum Bracket {
    /// The parentheses after `if` or a loop's keyword, which a statement follows.
    Head,
    Substitution,
    Other,
}

pub struct Tokens<'a> {
    text: &'a str,
    at: usize,
    previous: &'a str,
    after_operand: bool,
    open: Vec<Bracket>,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, previous: "", after_operand: false, open: Vec::new() }
    }

    fn skip_trivia(&mut self) {
        loop {
            let rest = self.text[self.at..].trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
            let comment = if rest.starts_with("//") {
                rest.find(['\n', '\r', '\u{2028}', '\u{2029}']).unwrap_or(rest.len())
            } else if let Some(inside) = rest.strip_prefix("/*") {
                inside.find("*/").map_or(rest.len(), |end| end + 4)
            } else {
                0
            };
            self.at = self.text.len() - rest.len() + comment;
            if comment == 0 {
                return;
            }
        }
    }

    fn scan(&mut self, rest: &str, first: char) -> (Kind, usize) {
        let word = || rest.find(|c| !is_word_character(c)).unwrap_or(rest.len());
        match first {
            '"' | '\'' => (Kind::String, quoted_length(rest, first)),
            '/' if !self.after_operand || self.previous == "}" => (Kind::Regex, quoted_length(rest, '/')),
            '`' => template(rest),
            '}' if self.open.pop_if(|bracket| *bracket == Bracket::Substitution).is_some() => template(rest),
            '0'..='9' => (Kind::Number, rest.find(|c| !is_word_character(c) && c != '.').unwrap_or(rest.len())),
            _ if is_word_character(first) => (Kind::Word, word()),
            '(' | ')' | '[' | ']' | '{' | '}' | ',' | ';' => (Kind::Punctuator, 1),
            _ => {
                let long = LONG_PUNCTUATORS.iter().copied().find(|punctuator| rest.starts_with(punctuator));
                (Kind::Punctuator, long.map_or(first.len_utf8(), str::len))
            }
        }
    }

    /// Keeps track of brackets, and says whether an operand ends with this token.
    fn pass(&mut self, kind: Kind, text: &str) -> bool {
        match (kind, text) {
            (Kind::TemplateOpen, _) => self.open.push(Bracket::Substitution),
            (Kind::Word, _) => return self.previous == "." || !PREFIX_KEYWORDS.contains(&text),
            (Kind::Punctuator, "(") if matches!(self.previous, "if" | "for" | "while" | "with") => {
                self.open.push(Bracket::Head)
            }
            (Kind::Punctuator, "(" | "[" | "{") => self.open.push(Bracket::Other),
            (Kind::Punctuator, ")" | "]" | "}") => return self.open.pop() != Some(Bracket::Head),
            (Kind::Punctuator, "++" | "--") => return self.after_operand,
            (Kind::Punctuator, _) => {}
            _ => return true,
        }
        false
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let previous_end = self.at;
        self.skip_trivia();
        let start = self.at;
        let rest = &self.text[start..];
        let (kind, length) = self.scan(rest, rest.chars().next()?);
        let text = &rest[..length];
        let starts_line = self.text[previous_end..start].contains(['\n', '\r']);
        let token = Token { kind, text, start, starts_line, follows_operand: self.after_operand };
        self.after_operand = self.pass(kind, text);
        self.previous = text;
        self.at += length;
        Some(token)
    }
}

/// The length of the string or regular expression that `text` starts with. An unclosed one ends with its line.
fn quoted_length(text: &str, quote: char) -> usize {
    let mut in_class = false;
    let mut characters = text.char_indices().skip(1).peekable();
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => {
                characters.next_if(|_| text[at..].starts_with("\\\r\n"));
                characters.next();
            }
            '\n' | '\r' => return at,
            '[' | ']' if quote == '/' => in_class = character == '[',
            _ if character == quote && !in_class => return at + 1,
            _ => {}
        }
    }
    text.len()
}

fn template(text: &str) -> (Kind, usize) {
    let mut characters = text.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => drop(characters.next()),
            '`' => return (Kind::TemplateEnd, at + 1),
            '$' if text[at..].starts_with("${") => return (Kind::TemplateOpen, at + 2),
            _ => {}
        }
    }
    (Kind::TemplateEnd, text.len())
}
