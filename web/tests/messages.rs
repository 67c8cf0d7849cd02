//! The page asks for exactly the messages that its file has.
#![cfg(not(target_arch = "wasm32"))]

use std::{collections::BTreeSet, fs, path::Path};

use fluent_syntax::ast::Entry;
use proc_macro2::{TokenStream, TokenTree};

fn defined_messages() -> BTreeSet<String> {
    let text = fs::read_to_string("../crates/words/locales/en/page.ftl").unwrap();
    let mut ids = BTreeSet::new();
    for entry in fluent_syntax::parser::parse(text.as_str()).unwrap().body {
        if let Entry::Message(message) = entry {
            ids.insert(message.id.name.to_owned());
        }
    }
    ids
}

/// The string literals of every file under a path.
fn strings_under(path: &Path) -> Vec<String> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| strings_under(&entry.unwrap().path())).collect(),
        Err(_) => strings_in(fs::read_to_string(path).unwrap().parse().unwrap()),
    }
}

/// A `class` attribute's value is left out, since it may look like a message's id.
fn strings_in(tokens: TokenStream) -> Vec<String> {
    let mut strings = Vec::new();
    let mut last_name = String::new();
    for token in tokens {
        match token {
            TokenTree::Group(group) => strings.extend(strings_in(group.stream())),
            TokenTree::Ident(name) => last_name = name.to_string(),
            TokenTree::Literal(literal) if last_name != "class" => {
                strings.push(literal.to_string().trim_matches('"').to_owned());
            }
            TokenTree::Punct(mark) if mark.as_char() == '=' => {}
            TokenTree::Literal(_) | TokenTree::Punct(_) => last_name.clear(),
        }
    }
    strings
}

/// The first word of an id, such as `drafts` in `drafts-new`.
fn subject(id: &str) -> Option<&str> {
    id.split_once('-').map(|(subject, _)| subject)
}

#[test]
fn no_message_is_missing_or_unused() {
    let defined = defined_messages();
    let subjects: BTreeSet<_> = defined.iter().filter_map(|id| subject(id)).collect();
    let is_id = |text: &String| !text.contains(' ') && subject(text).is_some_and(|subject| subjects.contains(subject));
    let used: BTreeSet<_> = strings_under(Path::new("src")).into_iter().filter(is_id).collect();
    assert_eq!(used.symmetric_difference(&defined).collect::<Vec<_>>(), Vec::<&String>::new());
}
