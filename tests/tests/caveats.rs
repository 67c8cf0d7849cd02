//! A run says what qualifies its output, and a search says it for all its runs.

use hexloop_runtime::Host;
use hexloop_tests::{run_recorded, run_unrecorded};
use hexloop_trace::{NodeVersion, Program, Rules, Stream};
use hexloop_words::{Language, Words};

fn caveats_of(source: &str) -> Vec<(&'static str, Option<u32>)> {
    let mut program = Program::from_source(source);
    program.settings.limits.statements = 200_000;
    let caveats = run_recorded(&program).caveats();
    assert_eq!(caveats, run_unrecorded(&program).caveats(), "recording changes the caveats of {source}");
    for caveat in caveats.iter() {
        let [english, russian] = Language::ALL.map(|language| Words::new(language).caveat(caveat));
        assert_ne!(english, russian);
    }
    caveats.iter().map(|caveat| (caveat.kind.name(), caveat.place.as_ref().map(|place| place.line))).collect()
}

#[test]
fn each_doubt_about_the_output_is_a_caveat_with_its_line() {
    assert_eq!(caveats_of("let n = 0;\nwhile (true) n++;"), [("stopped", Some(2))]);
    assert_eq!(caveats_of("1;\nrequire('child_process').exec('ls');"), [("refused", Some(2))]);
    assert_eq!(caveats_of("fetch('https://example.com/');"), [("unansweredRequest", None)]);
    assert_eq!(caveats_of("const end = Date.now() + 50;\nwhile (Date.now() < end);"), [("skippedWork", Some(2))]);
    assert_eq!(caveats_of("setTimeout(() => console.log('a'), 5);\nthrow new Error('own');"), []);
}

#[test]
fn random_values_are_a_caveat_when_the_program_draws_them() {
    let draws = [
        "Math.random()",
        "crypto.randomUUID()",
        "crypto.getRandomValues(new Uint8Array(2))",
        "require('crypto').randomInt(5)",
        "require('crypto').randomBytes(5, () => {})",
    ];
    for draw in draws {
        assert_eq!(caveats_of(&format!("1;\n{draw};\n{draw};")), [("randomValues", Some(2))], "{draw}");
    }
    assert_eq!(caveats_of("require('fs').mkdtempSync('t');\nrequire('net').createServer().listen(0).close();"), []);
}

#[test]
fn a_search_has_the_caveats_of_every_order() {
    let source = "let late; setTimeout(() => (late = true));\nsetImmediate(() => late || console.log(Math.random()));";
    let program = Program::from_source(source);
    assert!(run_unrecorded(&program).caveats().is_empty());
    assert!(hexloop_explore::explore(&program, Host::default()).caveats.withhold_verdict());
}

#[test]
fn one_rule_can_be_changed_for_a_run() {
    let source = "setImmediate(() => process.nextTick(() => console.log(1))); setImmediate(() => console.log(2));";
    let rules = Rules { drains_after_each_callback: false, ..NodeVersion::V24.rules() };
    let trace = hexloop_runtime::run_with_rules(&Program::from_source(source), rules, Host::default());
    assert_eq!(trace.text(Stream::Stdout), "2\n1\n");
}
