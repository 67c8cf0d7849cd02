//! Each kind of finding is found on its line, and an ordinary program has none.

use std::{fs, path::Path};

use hexloop_explore::explore;
use hexloop_runtime::Host;
use hexloop_tests::{Recorded, run_recorded, with_samples};
use hexloop_trace::{Exploration, NodeVersion, Program, SourceFile, Trace};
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
fn a_long_built_in_call_is_blamed_itself_and_not_told_to_become_asynchronous() {
    let calls = [
        ("[...new Float64Array(1e5).keys()].map(Math.sin)", "data.sort();"),
        ("`[${'1234567,'.repeat(1.2e6)}0]`", "JSON.parse(data);"),
        ("Buffer.alloc(1 << 25)", "require('crypto').createHash('md5').update(data);"),
    ];
    for (data, call) in calls {
        let source = format!("setTimeout(() => {{}}, 2);\nconsole.log('before');\n{call}\nconsole.log('after');");
        let source = format!("const data = {data}; setImmediate(() => {{ {source} }});");
        let trace = run_recorded(&Program::from_source(&source));
        let findings = trace.findings(None);
        assert_eq!(findings.iter().map(|it| it.line).collect::<Vec<_>>(), [Some(3)], "{source}");
        let fix = Words::default().finding(&trace, &findings[0]).fix.to_string();
        assert!(!fix.contains("asynchronous form"), "{source}: {fix}");
    }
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
    assert_one(describe(&program, None), "2: An unhandled rejection", &["boom", "only warns"]);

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
    let on_purpose =
        ["timer-threshold", "interval-drift", "starvation", "blocking", "fifth-job", "why-it-exits", "worker"];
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

/// A program of `fixtures/findings`, with the kind and line of each `// <- kind` mark in it.
struct Example {
    name: String,
    program: Program,
    marks: Vec<(String, u32)>,
    /// What real Node printed. Those that never end, or take hours, have no recording.
    outcomes: Option<Vec<Recorded>>,
}

fn examples(folder: &str) -> Vec<Example> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/findings").join(folder);
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().unwrap() != "json");
    paths.sort();
    let load = |path: &std::path::PathBuf| {
        let (name, text) = (path.file_name().unwrap().to_str().unwrap(), fs::read_to_string(path).unwrap());
        let marks = text.lines().zip(1..).filter_map(|(text, line)| Some((text.split_once("// <- ")?.1.into(), line)));
        let outcomes = fs::read_to_string(path.with_extension("json")).ok().map(|json| {
            serde_json::from_value(serde_json::from_str::<serde_json::Value>(&json).unwrap()["outcomes"].take())
                .unwrap()
        });
        let mut program = Program { files: vec![SourceFile::new(name, &text)], ..Program::default() };
        if outcomes.is_none() {
            let limits = &mut program.settings.limits;
            (limits.callbacks, limits.statements, limits.trace_steps) = (8_000, 300_000, 20_000);
        }
        Example { name: name.to_owned(), marks: marks.collect(), outcomes, program }
    };
    paths.iter().map(load).collect()
}

/// What is wrong with the findings of an example, if anything.
fn judge(example: &Example, trace: &Trace) -> Option<String> {
    let findings = trace.findings(None);
    let found: Vec<_> = findings.iter().map(|it| (it.kind.name().to_owned(), it.line.unwrap_or(0))).collect();
    for (finding, language) in findings.iter().flat_map(|it| Language::ALL.map(|language| (it, language))) {
        assert!(!Words::new(language).finding(trace, finding).fix.parts.is_empty());
    }
    if example.outcomes.as_ref().is_some_and(|outcomes| !outcomes.iter().any(|outcome| outcome.matches(trace))) {
        return Some(format!("{} does not print what Node printed", example.name));
    }
    (found != example.marks).then(|| format!("{} should have {:?} and has {found:?}", example.name, example.marks))
}

#[track_caller]
fn judge_all(examples: &[Example]) {
    let faults: Vec<_> = examples.iter().filter_map(|it| judge(it, &run_recorded(&it.program))).collect();
    println!("findings: {} programs checked, {} wrong", examples.len(), faults.len());
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn each_faulty_program_has_its_mistake_marked_and_nothing_else() {
    let faulty = examples("faulty");
    assert!(faulty.len() >= 30 && faulty.iter().all(|example| !example.marks.is_empty()));
    judge_all(&faulty);
}

#[test]
fn the_same_programs_have_no_findings_once_they_are_fixed() {
    let names = |folder| examples(folder).into_iter().map(|example| example.name).collect::<Vec<_>>();
    assert_eq!(names("fixed"), names("faulty"));
    judge_all(&examples("fixed"));
}

#[test]
fn correct_code_that_looks_like_a_mistake_has_no_findings() {
    judge_all(&examples("correct"));
}

#[test]
fn a_file_with_a_bom_and_crlf_has_the_same_findings() {
    let mut faulty = examples("faulty");
    faulty.retain(|example| example.marks[0].0 == "missingAwait" && !example.name.contains("body"));
    for example in &mut faulty {
        let text = &mut example.program.files[0].text;
        *text = format!("\u{feff}/* 🙂 */ {}", text.replace('\n', "\r\n"));
    }
    judge_all(&faulty);
}

#[test]
fn the_judge_catches_a_finding_on_the_wrong_line_and_a_missing_one() {
    let example = examples("faulty").into_iter().find(|example| example.name == "bare-sleep.js").unwrap();
    let mut trace = run_recorded(&example.program);
    let hexloop_trace::Clue::MissingAwait { call, .. } = &mut trace.clues[0] else { panic!("{:?}", trace.clues) };
    call.line += 1;
    assert!(judge(&example, &trace).is_some());
    trace.clues.clear();
    assert!(judge(&example, &trace).is_some());
}
