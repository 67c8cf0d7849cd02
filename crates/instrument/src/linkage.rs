//! What a file imports and exports, as far as that can be known without running it.

use oxc_ast::ast::*;
use oxc_span::Span;
use serde::Serialize;

use crate::position;
use crate::tokens::{Kind, Token, Tokens};

/// An `import` or `export … from` declaration.
#[derive(Debug, Serialize)]
pub struct Request {
    pub specifier: String,
    /// The names that it takes, with where each is written. None if it takes them all.
    pub names: Option<Vec<(String, hexloop_trace::Span)>>,
    /// Its `type` attribute.
    pub format: Option<String>,
    /// Where its specifier is written.
    pub span: hexloop_trace::Span,
}

pub fn requests(program: &Program<'_>) -> Vec<Request> {
    let named = |name: &ModuleExportName<'_>| (name.name().to_string(), oxc_span::GetSpan::span(name));
    let imported = |specifier: &ImportDeclarationSpecifier<'_>| match specifier {
        ImportDeclarationSpecifier::ImportSpecifier(it) => Some(named(&it.imported)),
        ImportDeclarationSpecifier::ImportDefaultSpecifier(it) => Some(("default".to_owned(), it.span)),
        ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => None,
    };
    let request = |statement: &Statement<'_>| {
        let (source, attributes, names): (_, _, Option<Vec<(String, Span)>>) = match statement {
            Statement::ImportDeclaration(it) => {
                (&it.source, &it.with_clause, it.specifiers.iter().flatten().map(imported).collect())
            }
            Statement::ExportFromDeclaration(it) => {
                (&it.source, &it.with_clause, Some(it.specifiers.iter().map(|export| named(&export.local)).collect()))
            }
            Statement::ExportAllDeclaration(it) => (&it.source, &it.with_clause, None),
            _ => return None,
        };
        let mut attributes = attributes.iter().flat_map(|clause| &clause.with_entries);
        let format =
            attributes.find(|entry| entry.key.as_arena_str() == "type").map(|entry| entry.value.value.to_string());
        let names = names.map(|names| {
            let (names, spans): (Vec<_>, Vec<_>) = names.into_iter().unzip();
            names.into_iter().zip(position::locate(program.source_text, &spans)).collect()
        });
        let span = position::locate(program.source_text, &[source.span])[0];
        Some(Request { specifier: source.value.to_string(), names, format, span })
    };
    program.body.iter().filter_map(request).collect()
}

#[derive(Debug, Default, PartialEq, Serialize)]
pub struct CommonJsExports {
    pub names: Vec<String>,
    /// The specifiers of modules whose exports it passes on.
    pub reexports: Vec<String>,
}

/// The names that an ES module can import from a CommonJS file. Like Node, this looks only for a few spellings.
pub fn commonjs_exports(text: &str) -> CommonJsExports {
    let tokens: Vec<_> = Tokens::new(text).collect();
    let texts: Vec<_> = tokens.iter().map(|token| token.text).collect();
    let mut found = CommonJsExports::default();
    for at in (0..texts.len()).filter(|&at| texts[at] == "exports") {
        let (before, of_module) =
            texts[..at].strip_suffix(&["module", "."]).map_or((&texts[..at], false), |rest| (rest, true));
        match texts[at + 1..] {
            _ if before.ends_with(&["."]) => {}
            [".", name, "=", ..] | ["[", name, "]", "=", ..] => found.names.push(unquoted(name)),
            [",", name, ..] if before.ends_with(&["defineProperty", "("]) => found.names.push(unquoted(name)),
            ["=", "require", "(", specifier, ")", ..] if of_module => found.reexports = vec![unquoted(specifier)],
            ["=", "{", ..] if of_module => found.add_literal(&tokens[at + 3..], &texts[at + 3..]),
            _ => {}
        }
    }
    found
}

impl CommonJsExports {
    /// Reads properties up to the first whose value is more than a name.
    fn add_literal(&mut self, tokens: &[Token<'_>], texts: &[&str]) {
        let is_word = |at: usize| tokens.get(at).is_some_and(|token| token.kind == Kind::Word);
        let mut at = 0;
        loop {
            at += match texts[at..] {
                ["...", "require", "(", specifier, ")", ..] => {
                    self.reexports.push(unquoted(specifier));
                    5
                }
                ["...", _, ..] => 2,
                [name, ":", ..] if is_word(at + 2) && tokens[at].kind != Kind::Number => {
                    self.names.push(unquoted(name));
                    3
                }
                [name, next, ..] if is_word(at) && next != ":" => {
                    self.names.push(name.to_owned());
                    1
                }
                _ => return,
            };
            if texts.get(at) != Some(&",") {
                return;
            }
            at += 1;
        }
    }
}

fn unquoted(text: &str) -> String {
    text.trim_matches(['"', '\'']).to_owned()
}
