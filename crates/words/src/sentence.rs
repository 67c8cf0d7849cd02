//! Prose with pieces of code in it.

use std::fmt;

const CODE_MARK: char = '`';
/// Makes the next character literal. It is a private-use character, so no message holds one.
const ESCAPE: char = '\u{e000}';

/// `Display` gives the plain text, with nothing around the code.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sentence {
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    Text(String),
    Code(String),
}

impl Sentence {
    /// Reads text in which backticks mark code. It is for the project's own text, never for a program's.
    pub fn from_markup(markup: &str) -> Self {
        let mut pieces = vec![String::new()];
        let mut characters = markup.chars();
        while let Some(character) = characters.next() {
            let piece = pieces.last_mut().expect("there is always a piece");
            match character {
                CODE_MARK => pieces.push(String::new()),
                ESCAPE => piece.extend(characters.next()),
                _ => piece.push(character),
            }
        }
        let kinds = [Part::Text, Part::Code].into_iter().cycle();
        let pieces = pieces.into_iter().zip(kinds).filter(|(piece, _)| !piece.is_empty());
        Self { parts: pieces.map(|(piece, kind)| kind(piece)).collect() }
    }

    /// For a terminal, where nothing else can set code apart.
    pub fn with_backticks(&self) -> String {
        let spelt = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Code(code) => format!("{CODE_MARK}{code}{CODE_MARK}"),
        };
        self.parts.iter().map(spelt).collect()
    }

    pub(crate) fn to_markup(&self) -> String {
        let markup = |part: &Part| match part {
            Part::Text(text) => escape(text),
            Part::Code(code) => format!("{CODE_MARK}{}{CODE_MARK}", escape(code)),
        };
        self.parts.iter().map(markup).collect()
    }

    /// For a sentence that may begin with a phrase such as "the main script".
    pub(crate) fn capitalised(mut self) -> Self {
        if let Some(Part::Text(text)) = self.parts.first_mut()
            && let Some(first) = text.chars().next()
        {
            text.replace_range(..first.len_utf8(), &first.to_uppercase().to_string());
        }
        self
    }

    pub(crate) fn join(sentences: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        let markup: Vec<_> = sentences.into_iter().map(|sentence| sentence.to_markup()).collect();
        Self::from_markup(&markup.join(separator))
    }
}

pub(crate) fn escape(text: &str) -> String {
    let escaped = |character| matches!(character, CODE_MARK | ESCAPE).then_some(ESCAPE).into_iter().chain([character]);
    text.chars().flat_map(escaped).collect()
}

impl fmt::Display for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parts.iter().try_for_each(|(Part::Text(text) | Part::Code(text))| f.write_str(text))
    }
}
