//! Places in the user's source.

use serde::{Deserialize, Serialize};

/// An index into [`Trace::sites`](crate::Trace::sites).
pub type SiteId = u32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    /// Offset in UTF-16 code units from the start of the file.
    pub start: u32,
    pub end: u32,
    /// The line of `start`, from 1.
    pub line: u32,
    /// The column of `start` in UTF-16 code units, from 1.
    pub column: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum SiteKind {
    /// The top level of a file.
    File,
    Function,
    /// A statement, or the expression that is an arrow function's body.
    Statement,
    Await,
    Yield,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Site {
    /// An index into [`Trace::files`](crate::Trace::files).
    pub file: u32,
    pub kind: SiteKind,
    pub span: Span,
    /// One short line, never empty: a file's or function's name, or else the start of its source text.
    pub label: String,
}

impl Site {
    /// The name of a function that has one.
    pub fn function_name(&self) -> Option<&str> {
        let is_in_name = |character: char| character.is_alphanumeric() || matches!(character, '_' | '$' | '.' | '#');
        (self.kind == SiteKind::Function && self.label.chars().all(is_in_name)).then_some(&self.label)
    }
}

/// Source that cannot be run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SyntaxFault {
    pub file: String,
    pub span: Span,
    pub message: String,
    /// Set where the cause is how the code was pasted.
    pub paste: Option<PasteFault>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PasteFault {
    pub cause: PasteCause,
    /// The whole file with the cause removed.
    pub fixed: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum PasteCause {
    CurlyQuotes,
    MarkdownFence,
    InvisibleCharacters,
    /// It has types, and either its name or the version of Node keeps them from being stripped.
    TypeScript,
}

impl Site {
    /// None unless it is a function that has a name.
    pub fn name(&self) -> Option<&str> {
        Some(self.label.as_str()).filter(|label| self.kind == SiteKind::Function && is_name(label))
    }
}

/// Whether a function's label is its name, not the start of its source.
pub fn is_name(label: &str) -> bool {
    label.chars().all(|character| character.is_alphanumeric() || matches!(character, '_' | '$' | '.' | '#'))
}
