//! Each kind of finding is found on its line, and an ordinary program has none.

use hexloop_explore::explore;
use hexloop_runtime::Host;
use hexloop_tests::{run_recorded, with_samples};
use hexloop_trace::{Exploration, NodeVersion, Program};
use hexloop_words::{Language, Words};

/// Each finding as "line: title. text".
fn describe(program: &Program, exploration: Option<&Exploration>) -> Vec<String> {
    let trace = run_recorded(program);
    let describe = |finding| {
        let [advice, _] = Language::ALL.map(|language| Words::new(language).finding(&trace, &finding));
        assert!(finding.step <= trace.last_step() && !advice.fix.parts.is_empty());
        format!("{}: {}. {}", finding.line.unwrap_or(0), advice.title, advice.text)
    };
    trace.findings(exploration).into_iter().map(describe).collect()
}

/// A program with limits low enough to be quick, which still outgrows its trace.
fn small(source: &str) -> Program {
    let mut program = Program::from_source(source);
    let limits = &mut program.settings.limits;
    (limits.callbacks, limits.statements, limits.trace_steps) = (3_000, 50_000, 4_000);
    program
}

#[track_caller]
fn assert_one(findings: Vec<String>, start: &str, mentions: &[&str]) {
    let fits = |finding: &String| finding.starts_with(start) && mentions.iter().all(|it| finding.contains(it));
    assert!(findings.len() == 1 && fits(&findings[0]), "{findings:#?}");
}

#[track_caller]
fn check(source: &str, start: &str, mentions: &[&str]) {
    assert_one(describe(&small(source), None), start, mentions);
}

#[test]
fn a_race() {
    let program = small("\nsetTimeout(() => console.log('a'));\nsetImmediate(() => console.log('b'));");
    assert_one(describe(&program, Some(&explore(&program, Host::default()))), "2: A race", &["the timer on line 2"]);
}

#[test]
fn starvation_names_its_victims() {
    let ticks = "setTimeout(function timer() {}, 5);\nPromise.resolve().then(function then() {});\n\
                 (function spin() { process.nextTick(spin); })();";
    check(ticks, "3: Ticks starve", &["never get to run: timer, then."]);
    let awaits = "setImmediate(function soon() {});\n(async () => { for (;;) await null; })();";
    check(awaits, "2: Microtasks starve", &["never gets to run: soon."]);
}

#[test]
fn a_blocked_loop_names_the_late_timers() {
    let source = "setTimeout(() => {}, 10);\nsetTimeout(() => {}, 900);\nconst end = Date.now() + 200;\n\
                  while (Date.now() < end);";
    check(source, "4: The loop is blocked", &["busy wait", "The 10 ms timer on line 1 runs 19"]);
}

#[test]
fn a_loop_that_waits_for_a_callback() {
    let source = "let done = false;\nsetTimeout(function finish() { done = true; });\nwhile (!done) {}";
    check(source, "3: Code that does not finish", &["never gets to run: finish."]);
}

#[test]
fn a_saturated_pool() {
    let source = "for (let i = 0; i < 6; i++)\n  require('crypto').pbkdf2('a', 'b', 1e4, 8, 'sha512', () => {});";
    check(source, "2: The thread pool is full", &["2 jobs wait", "only 4"]);
}

#[test]
fn an_unhandled_rejection() {
    let mut program = small("\nPromise.reject(new Error('boom'));");
    assert_one(describe(&program, None), "2: An unhandled rejection", &["boom", "crashes"]);
    program.settings.node = NodeVersion::V10;
    assert_one(describe(&program, None), "0: An unhandled rejection", &["boom", "only warns"]);

    let mut module = small("export {};\nthrow new Error('boom');");
    assert_eq!(describe(&module, None), [""; 0]);
    module.files[0].text = "export {};\nPromise.reject(new Error('boom'));".to_owned();
    assert_one(describe(&module, None), "2: An unhandled rejection", &["boom"]);
}

#[test]
fn what_never_settles() {
    check("(async () => {\n  await new Promise(() => {});\n})();", "2: An await that never continues", &[]);
    check("\nnew Promise(() => {}).then(() => {});", "2: A promise that never settles", &[]);
}

#[test]
fn what_keeps_the_process_alive() {
    let stays = "2: The process does not exit";
    check("\nsetInterval(() => {}, 1000);", stays, &["interval"]);
    check("function again() {\n  setImmediate(again);\n}\nagain();", stays, &["immediate"]);
    check("\nrequire('net').createServer().listen(3000);", stays, &["server on port 3000"]);
}

#[test]
fn ordinary_programs_have_none() {
    let on_purpose = ["timer-threshold", "interval-drift", "starvation", "blocking", "fifth-job", "why-it-exits"];
    for lesson in hexloop_lessons::all() {
        let findings = describe(&with_samples(lesson.program()), None);
        assert_eq!(!findings.is_empty(), on_purpose.contains(&lesson.id.as_str()), "{}: {findings:#?}", lesson.id);
    }
    let many_reads = "for (let i = 0; i < 12; i++) require('fs').readFile(__filename, () => {});";
    for source in
        [many_reads, "for (let i = 0; i < 1e9; i++) {}", "(async () => { for (let i = 0; i < 2e3; i++) await i; })()"]
    {
        assert_eq!(describe(&Program::from_source(source), None), [""; 0], "{source}");
    }
}
