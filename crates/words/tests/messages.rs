//! Every language has every message with the same variables, and a program's text stays text.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use hexloop_trace::Limit;
use hexloop_words::{Language, Part, Words};

fn files(folder: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// The variables and messages that a pattern refers to.
fn collect(pattern: &Pattern<&str>, found: &mut BTreeSet<String>) {
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else { continue };
        let (Expression::Select { selector: inline, .. } | Expression::Inline(inline)) = expression;
        match inline {
            InlineExpression::VariableReference { id } => found.insert(format!("${}", id.name)),
            InlineExpression::MessageReference { id, .. } => found.insert(id.name.to_owned()),
            _ => false,
        };
        if let Expression::Select { variants, .. } = expression {
            variants.iter().for_each(|variant| collect(&variant.value, found));
        }
    }
}

/// Each message with its variables, those of the messages that it includes among them.
fn messages(language: Language) -> BTreeMap<String, BTreeSet<String>> {
    let mut direct = BTreeMap::new();
    for path in files(&format!("locales/{}", language.code())) {
        let text = fs::read_to_string(&path).unwrap();
        let resource = fluent_syntax::parser::parse(text.as_str()).unwrap_or_else(|(_, e)| panic!("{path:?}: {e:?}"));
        for entry in &resource.body {
            let Entry::Message(message) = entry else { continue };
            let mut found = BTreeSet::new();
            message.value.iter().for_each(|pattern| collect(pattern, &mut found));
            assert!(direct.insert(message.id.name.to_owned(), found).is_none(), "{} is there twice", message.id.name);
        }
    }
    fn variables(id: &str, direct: &BTreeMap<String, BTreeSet<String>>) -> BTreeSet<String> {
        let names = direct.get(id).unwrap_or_else(|| panic!("{id} is referred to but missing")).iter();
        names
            .flat_map(|name| if name.starts_with('$') { [name.clone()].into() } else { variables(name, direct) })
            .collect()
    }
    direct.keys().map(|id| (id.clone(), variables(id, &direct))).collect()
}

#[test]
fn every_language_has_every_message_and_variable() {
    let english = messages(Language::English);
    for language in Language::ALL {
        let translated = messages(language);
        for id in english.keys().chain(translated.keys()) {
            assert_eq!(translated.get(id), english.get(id), "{id} in {language:?} and in English");
            assert!(Words::new(language).has(id), "the file that holds {id} is not embedded");
        }
    }
}

#[test]
fn the_code_asks_only_for_messages_that_exist() {
    let english = messages(Language::English);
    let families: BTreeSet<_> = english.keys().filter_map(|id| Some(id.split_once('-')?.0)).collect();
    let texts: String = files("locales/en").iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    for path in files("src") {
        let code = fs::read_to_string(&path).unwrap();
        let code = code.lines().filter(|line| !line.trim_start().starts_with("//"));
        for literal in code.flat_map(|line| line.split('"').skip(1).step_by(2)) {
            let is_id = literal.split_once('-').is_some_and(|(family, _)| families.contains(family));
            let is_known = english.contains_key(literal) || texts.contains(&format!("[{literal}]"));
            assert!(!is_id || is_known, "{path:?} asks for {literal}");
        }
    }
}

#[test]
fn a_programs_text_is_never_markup() {
    let text = "`a` { $x } <b> \u{e000}`";
    assert_eq!(Words::new(Language::English).quote(text).parts, [Part::Text(format!("“{text}”"))]);
    let refusal = Words::new(Language::Russian).sentence("ending-refused", &[("what", text.into())]);
    assert_eq!(refusal.parts[0], Part::Code(text.to_owned()));
}

#[test]
fn numbers_are_written_as_each_language_writes_them() {
    let [english, russian] = Language::ALL.map(Words::new);
    assert!(english.limit(Limit::Statements, 20_000_000).to_string().contains("limit of 20,000,000 statements"));
    assert_eq!([english.duration(4_230), russian.duration(4_230)], ["4.2 ms", "4,2 мс"]);
    assert_eq!([english.duration(1_000_400), english.duration(90_000_000)], ["1000 ms", "90 s"]);
    let timers = |count: u32| russian.text("hold-count", &[("kind", "timer".into()), ("count", count.into())]);
    assert_eq!([1, 2, 5, 21].map(timers), ["1 таймер", "2 таймера", "5 таймеров", "21 таймер"]);
}

#[test]
fn a_language_is_found_from_a_browsers_tag() {
    assert_eq!(["ru-RU", "EN", "de"].map(Language::from_tag), [Some(Language::Russian), Some(Language::English), None]);
}
