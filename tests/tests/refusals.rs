//! Every refusal suggests a next step.

use std::{fs, path::Path, process::Command};

use hexloop_tests::run_unrecorded;
use hexloop_trace::{Ending, Program};
use hexloop_words::{Language, Words};

const PACKAGE_ADVICE: &str = "install it in your project";

/// What each outlet says of the program's refusal, if it is refused: as its ending, and as its caveat.
fn messages(source: &str) -> Option<[String; 2]> {
    let (trace, words) = (run_unrecorded(&Program::from_source(source)), Words::default());
    let caveat = trace.caveats().iter().next().map(|caveat| words.caveat(caveat).to_string());
    matches!(trace.ending, Ending::Refused { .. }).then(|| [words.ending(&trace).to_string(), caveat.unwrap()])
}

#[test]
fn the_advice_fits_the_refusal() {
    for (source, advice) in [
        ("require('axios')", PACKAGE_ADVICE),
        ("import '@scope/path'", PACKAGE_ADVICE),
        ("require('node:vm')", "in the module's place"),
        ("console.log(process)", "just the properties"),
        ("require('fs').readFileSync('/proc/cpuinfo')", "a file beside the program"),
        ("(1).toLocaleString('de-DE')", "Use en-US"),
        ("require('https').createServer()", "plain http:"),
        ("require('net').connect('/tmp/socket')", "a port of localhost"),
        ("require('async_hooks').createHook({})", "use AsyncLocalStorage"),
        ("new (require('tty').ReadStream)(0)", "whole lines"),
        ("require('fs').statSync('.', { bigint: true })", "Leave the option out"),
        ("require('crypto').createSign('a')", "a stand-in"),
    ] {
        for message in messages(source).unwrap_or_else(|| panic!("{source} is not refused")) {
            assert!(message.contains(advice), "{source}: {message}");
        }
    }
}

#[test]
fn none_of_nodes_modules_is_taken_for_a_package() {
    let listing = Command::new("node").args(["-p", "require('module').builtinModules.join(' ')"]).output().unwrap();
    let names = String::from_utf8(listing.stdout).unwrap();
    let public = names.split_whitespace().filter(|name| !name.starts_with('_'));
    let refusals: Vec<_> = public.filter_map(|name| messages(&format!("require('{name}')"))).collect();
    assert!(!refusals.is_empty());
    for [ending, _] in refusals {
        assert!(!ending.contains(PACKAGE_ADVICE), "{ending}");
    }
}

#[test]
fn the_message_for_a_package_lists_the_sites_own_and_points_to_the_command() {
    let manifest: serde_json::Value = serde_json::from_str(include_str!("../../page-packages/package.json")).unwrap();
    let mut served: Vec<_> = manifest["dependencies"].as_object().unwrap().keys().map(String::as_str).collect();
    served.sort_unstable();
    let (last, others) = served.split_last().unwrap();
    for language in Language::ALL {
        let advice = Words::new(language).next_step("require('axios')").to_string();
        let list = advice.split_once(": ").unwrap().1.split_once(". ").unwrap().0;
        assert!(list.starts_with(&others.join(", ")) && list.ends_with(last), "{advice}");
        assert!(list.split(' ').count() == served.len() + 1 && advice.contains("npx hexloop"), "{advice}");
    }
}

/// The text after each `refuse(` in the library, which begins with the name of what is refused.
fn refusals_under(path: &Path) -> Vec<String> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| refusals_under(&entry.unwrap().path())).collect(),
        Err(_) => {
            let source = fs::read_to_string(path).unwrap();
            source.split("refuse(").skip(1).map(|rest| rest.lines().next().unwrap_or_default().to_owned()).collect()
        }
    }
}

#[test]
fn each_refusal_in_the_library_ends_with_a_next_step_in_each_language() {
    let refusals = refusals_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/runtime/js"));
    assert!(refusals.len() > 100);
    let mut trace = run_unrecorded(&Program::from_source(""));
    for what in refusals {
        trace.ending = Ending::Refused { what: what.clone(), site: None };
        for words in Language::ALL.map(Words::new) {
            let advice = words.next_step(&what).to_string();
            let caveat = words.caveat(trace.caveats().iter().next().unwrap()).to_string();
            assert!(advice.contains(' ') && caveat.ends_with(&advice), "{what}: {caveat}");
            assert!(words.ending(&trace).to_string().ends_with(&advice), "{what}");
        }
    }
}
