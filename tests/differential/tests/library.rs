//! The library's printing and its lists of exports, against the Node on PATH.

use std::collections::HashMap;
use std::process::Command;

use hexloop_differential::RealNode;
use hexloop_runtime::Host;
use hexloop_trace::{Ending, Program, Settings, SourceFile, Stream, Trace};

fn real(source: &str) -> String {
    let output = Command::new("node")
        .args(["-e", source])
        .env("TZ", "UTC")
        .env_remove("FORCE_COLOR")
        .output()
        .expect("Node is on PATH");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn run(source: &str) -> Trace {
    let node = RealNode::find("node").unwrap().version;
    let program = Program {
        files: vec![SourceFile::new("main.js", source)],
        settings: Settings { node, ..Settings::default() },
        ..Program::default()
    };
    hexloop_runtime::run(&program, Host::default())
}

fn predicted(source: &str) -> String {
    let trace = run(source);
    assert_eq!(trace.ending.exit_code(), 0, "{:?}\n{}", trace.ending, trace.text(Stream::Stderr));
    trace.text(Stream::Stdout)
}

/// Runs a generator on both sides. Each of its cases starts a line with `#`.
fn assert_cases_agree(generator: &str) {
    let (real, predicted) = (real(generator), predicted(generator));
    for (real, predicted) in real.split("\n#").zip(predicted.split("\n#")) {
        assert!(real == predicted, "Node:\n{real}\nHexloop:\n{predicted}");
    }
    assert_eq!(real.len(), predicted.len());
    println!("checked {} cases", real.split("\n#").count());
}

#[test]
fn generated_values_print_as_in_node() {
    assert_cases_agree(include_str!("values.js"));
}

#[test]
fn generated_calls_on_streams_act_as_in_node() {
    assert_cases_agree(include_str!("stream-calls.js"));
}

#[test]
fn generated_dates_and_terminal_codes_are_read_as_in_node() {
    assert_cases_agree(include_str!("texts.js"));
}

/// Each line of `signatures.js`, split into the function's place and the rest.
fn signatures(listing: &str) -> HashMap<&str, &str> {
    listing.lines().map(|line| line.split_once("],").expect("a line starts with a place")).collect()
}

#[test]
fn functions_have_the_names_lengths_and_kinds_of_nodes() {
    let source = include_str!("signatures.js");
    let (real, predicted) = (real(source), predicted(source));
    let (real, predicted) = (signatures(&real), signatures(&predicted));
    let shared: Vec<_> = real.keys().filter(|place| predicted.contains_key(*place)).collect();
    println!("checked {} functions", shared.len());
    assert!(shared.len() > 900);
    for place in shared {
        assert_eq!(real[place], predicted[place], "{place}]");
    }
}

#[test]
fn every_module_is_refused_or_has_each_export_modelled_or_refused() {
    let listing = real(
        "for (const name of require('module').builtinModules) console.log(name, JSON.stringify(Object.keys(require(name))))",
    );
    let mut checked = 0;
    for (name, keys) in listing.lines().map(|line| line.split_once(' ').unwrap()) {
        if matches!(run(&format!("require('{name}')")).ending, Ending::Refused { .. }) {
            continue;
        }
        let missing = predicted(&format!("console.log({keys}.filter((key) => !(key in require('{name}'))))"));
        assert_eq!(missing, "[]\n", "{name}");
        checked += keys.split(',').count();
    }
    println!("checked {checked} exports");
    assert!(checked > 500);
}

#[test]
fn a_package_can_load_a_module_that_is_not_modelled_and_only_using_it_is_refused() {
    let in_package = |source: &str| {
        let entry = SourceFile::new("main.js", "require('./node_modules/a/index.js')");
        let files = vec![entry, SourceFile::new("node_modules/a/index.js", source)];
        hexloop_runtime::run(&Program { files, ..Program::default() }, Host::default())
    };
    for name in ["dgram", "http2", "inspector", "punycode", "tls", "v8", "vm"] {
        let keys = real(&format!("console.log(JSON.stringify(Object.keys(require('{name}'))))"));
        let trace = in_package(&format!("console.log({keys}.filter((key) => !(key in require('{name}'))))"));
        assert_eq!(trace.text(Stream::Stdout), "[]\n", "{name}");
    }
    let constants = "Object.keys(require('http2').constants).filter((name) => /^HTTP2_(HEADER|METHOD)_|_(CANCEL|NO_ERROR)$/.test(name))";
    let probes = format!(
        "for (const name of {}) console.log(name, require('http2').constants[name]);
        const {{ ucs2, toASCII }} = require('punycode');
        console.log(ucs2.decode('a😀\\ud800'), ucs2.encode([97, 128512]), toASCII('Example.test'));
        console.log(require('inspector').url(), !require('v8').startupSnapshot.isBuildingSnapshot());
        console.log({{}} instanceof require('tls').TLSSocket);",
        real(&format!("console.log(JSON.stringify({constants}))"))
    );
    assert_eq!(in_package(&probes).text(Stream::Stdout), real(&probes));
    for used in ["require('tls').connect(1)", "require('tls').DEFAULT_CIPHERS", "require('punycode').toASCII('é')"] {
        assert!(matches!(in_package(used).ending, Ending::Refused { .. }), "{used}");
    }
}
