//! Estimates the depth of a syntax tree from its tokens, so that nothing that recurses on it runs out of stack.

use crate::tokens::{Kind, Token, Tokens};

pub const MAX_BRACKETS: u32 = 200;

// What each construct costs, roughly in proportion to the stack that it takes.
const BRACKET: u32 = 10;
/// An operator or keyword that the parser recurses on: `!`, `=`, `=>`, `else`.
const PREFIX: u32 = 4;
/// A link in a chain that is parsed by a loop but still deepens the tree: `+`, `.`, a call.
const LINK: u32 = 3;

/// The inside of one pair of brackets.
#[derive(Default)]
struct Level {
    /// The depth of the opening bracket.
    base: u32,
    /// The cost of the statement being read, and of the expression being read in it.
    statement: u32,
    expression: u32,
    /// The tallest closed bracket in that expression.
    closed: u32,
    /// The greatest height that this level has had.
    height: u32,
}

impl Level {
    fn read(&mut self, token: &Token<'_>, previous: &str) {
        let begins_operand = token.kind != Kind::Punctuator && !matches!(token.text, "in" | "instanceof" | "of");
        let after_gap = token.follows_operand && (token.starts_line || previous == "}");
        let is_template = matches!(token.kind, Kind::TemplateEnd | Kind::TemplateOpen);
        let after_semicolon = previous == ";" && !token.text.starts_with([')', '}']);
        let begins_statement = after_semicolon || (after_gap && begins_operand && !is_template);
        if begins_statement || token.text == "," || token.text == "case" {
            self.expression = 0;
            self.closed = 0;
        }
        if begins_statement && !matches!(token.text, "else" | "catch" | "finally") {
            self.statement = 0;
        }
        match (token.kind, token.text) {
            (Kind::Word, _) if previous == "." => {}
            (Kind::Word, "if") if previous == "else" => {}
            (Kind::Word, "if" | "else" | "for" | "while" | "do" | "with") => self.statement += PREFIX,
            (Kind::Word, "new" | "typeof" | "void" | "delete" | "await" | "yield") => self.expression += PREFIX,
            (Kind::Word, "extends") => self.expression += BRACKET,
            (Kind::Word, "in" | "instanceof") => self.expression += LINK,
            (Kind::TemplateEnd | Kind::TemplateOpen, text) if text.starts_with('`') => self.expression += LINK,
            (Kind::Punctuator, "," | ";" | "{" | "}" | ")" | "]") => {}
            (Kind::Punctuator, "(" | "[") => self.expression += LINK * u32::from(token.follows_operand),
            (Kind::Punctuator, "=>") => self.expression += BRACKET,
            (Kind::Punctuator, "==" | "===" | "!=" | "!==" | "<=" | ">=") => self.expression += LINK,
            (Kind::Punctuator, text) => {
                let recurses = !token.follows_operand || text.ends_with('=') || matches!(text, "?" | ":" | "**");
                self.expression += if recurses { PREFIX } else { LINK };
            }
            _ => {}
        }
    }
}

/// Types also nest in angle brackets and after some words, and no comma ends those.
pub fn has_deep_types(text: &str) -> bool {
    let mut depth = 0_u32;
    Tokens::new(text).any(|token| {
        match token.text {
            "<" | "<<" | "keyof" => depth += 1,
            ">" | ">>" | ">>>" => depth = depth.saturating_sub(token.text.len() as u32),
            "const" | "let" | "function" | "if" | "for" | "return" | "interface" | ";" => {
                depth = depth.saturating_sub(2)
            }
            _ => {}
        }
        depth > MAX_BRACKETS
    })
}

pub fn is_too_deep(text: &str) -> bool {
    let mut outer: Vec<Level> = Vec::new();
    let mut level = Level::default();
    let mut previous = "";
    for token in Tokens::new(text) {
        if token.text.starts_with([')', ']', '}'])
            && let Some(parent) = outer.pop()
        {
            let height = level.height + BRACKET;
            level = Level { closed: parent.closed.max(height), ..parent };
        }
        level.read(&token, previous);
        let open = level.statement + level.expression;
        level.height = level.height.max(open + level.closed);
        if token.kind == Kind::TemplateOpen || matches!(token.text, "(" | "[" | "{") {
            let base = level.base + open + BRACKET;
            outer.push(std::mem::replace(&mut level, Level { base, ..Level::default() }));
        }
        // A `/` after `}` is taken for a regular expression, and may have been a division.
        let hidden = if token.kind == Kind::Regex && previous == "}" { token.text.len() as u32 * BRACKET } else { 0 };
        if level.base + level.height + hidden > MAX_BRACKETS * BRACKET {
            return true;
        }
        previous = token.text;
    }
    false
}
