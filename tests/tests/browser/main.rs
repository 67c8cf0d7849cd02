//! The browser's loop and library, against what real Chromium printed.

mod comparing;
mod differential;
mod refusals;
mod shown;

use std::{fs, path::Path};

use hexloop_runtime::Host;
use hexloop_tests::{run_recorded, run_unrecorded};
use hexloop_trace::{Program, Settings, SourceFile, Stream, link::Link};
use serde::Deserialize;

/// A program with what Chromium printed for it, as `tests/chromium/record.js` writes it.
struct Case {
    path: String,
    program: Program,
    outputs: Vec<String>,
}

#[derive(Deserialize)]
struct Recording {
    #[serde(default)]
    clicks: Vec<String>,
    outcomes: Vec<Outcome>,
}

#[derive(Deserialize)]
struct Outcome {
    stdout: String,
    seen: serde_json::Value,
}

fn page(name: &str, text: &str, clicks: &[impl ToString]) -> Program {
    let clicks = clicks.iter().map(ToString::to_string).collect();
    let settings = Settings { browser: true, clicks, ..Settings::default() };
    Program { files: vec![SourceFile::new(name, text)], settings, ..Program::default() }
}

fn script(text: &str) -> Program {
    page("main.js", text, &[""; 0])
}

/// Those under `tests/chromium/cases`, and the lessons that were recorded in Chromium.
fn cases() -> Vec<Case> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let entries = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect::<Vec<_>>();
    let folders = entries(&root.join("chromium/cases")).into_iter().chain([root.join("../web/lessons")]);
    let mut paths: Vec<_> = folders.flat_map(|folder| entries(&folder)).collect();
    paths.retain(|path| path.extension().is_some_and(|end| end == "js" || end == "html"));
    paths.sort();
    let load = |path: &Path| {
        let recording: Recording = serde_json::from_slice(&fs::read(path.with_extension("json")).ok()?).unwrap();
        let seen = recording.outcomes.into_iter().filter(|outcome| outcome.seen.get("chromium").is_some());
        let name = path.file_name()?.to_str()?;
        let program = page(name, &fs::read_to_string(path).unwrap(), &recording.clicks);
        Some(Case { path: path.display().to_string(), program, outputs: seen.map(|it| it.stdout).collect() })
    };
    let cases: Vec<_> = paths.iter().filter_map(|path| load(path)).filter(|case| !case.outputs.is_empty()).collect();
    assert!(cases.len() > 50);
    cases
}

/// Fails with every fault that `check` finds, not only the first.
fn check_all(check: impl Fn(&Case) -> Option<String>) {
    let faults: Vec<_> = cases().iter().filter_map(|case| Some(format!("{}: {}", case.path, check(case)?))).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn the_likely_run_is_one_that_chromium_gave_with_recording_on_or_off() {
    check_all(|case| {
        let (on, off) = (run_recorded(&case.program), run_unrecorded(&case.program));
        let stdout = on.text(Stream::Stdout);
        let is_right = case.outputs.contains(&stdout) && on.ending.exit_code() == 0;
        let is_same = stdout == off.text(Stream::Stdout) && on.duration == off.duration;
        (!is_right || !is_same).then(|| format!("wanted {:?}\n  got {stdout:?} {:?}", case.outputs[0], on.ending))
    });
}

#[test]
fn each_lesson_prints_what_chromium_did_under_its_own_settings() {
    let cases = cases();
    let lessons: Vec<_> = hexloop_lessons::all().filter(|lesson| lesson.program().runs_in_browser()).collect();
    assert!(lessons.len() >= 4);
    for lesson in lessons {
        let program = lesson.program();
        let case = cases.iter().find(|case| case.program.files[0].text == program.files[0].text).unwrap();
        let trace = run_recorded(&program);
        assert!(case.outputs.contains(&trace.text(Stream::Stdout)), "{}", lesson.id);
        if let Some(settings) = lesson.contrast.clone() {
            assert!(trace.compare(&run_recorded(&Program { settings, ..program })).is_some(), "{}", lesson.id);
        }
    }
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    check_all(|case| {
        let mut program = case.program.clone();
        program.files[0].text = format!("\u{feff}{}", program.files[0].text.replace('\n', "\r\n"));
        let lines = |program: &Program| {
            let trace = run_unrecorded(program);
            Vec::from_iter(trace.output.iter().map(|write| (write.text.clone(), trace.line(write.site))))
        };
        let (saved, plain) = (lines(&program), lines(&case.program));
        (saved != plain).then(|| format!("{saved:?}\n  is not {plain:?}"))
    });
}

#[test]
fn the_search_lists_each_order_of_a_race_and_its_token_replays() {
    check_all(|case| {
        if case.outputs.len() < 2 {
            return None;
        }
        let found = hexloop_explore::explore(&case.program, Host::default());
        for outcome in &found.outcomes {
            let replayed = run_unrecorded(&Program { schedule: outcome.schedule.clone(), ..case.program.clone() });
            assert_eq!(replayed.text(Stream::Stdout), outcome.stdout);
        }
        let missing = case.outputs.iter().find(|&output| found.outcomes.iter().all(|it| it.stdout != *output));
        (missing.is_some() || !found.complete).then(|| format!("{missing:?} is missing, limit {:?}", found.limit))
    });
}

#[test]
fn a_link_keeps_the_browser_and_the_clicks_and_only_such_a_link_is_of_version_2() {
    let program = page("main.js", "<button id=a></button>", &["#a", "body > :nth-child(1)"]);
    let fragment = Link::program(program.clone()).to_fragment().unwrap();
    assert!(fragment.starts_with("v2="));
    assert_eq!(Link::from_fragment(&fragment), Ok(Some(Link::program(program.clone()))));

    let on_node = Program { settings: Settings { browser: false, ..program.settings }, ..program };
    assert!(Link::program(on_node).to_fragment().unwrap().starts_with("v1="));
    assert_eq!(Link::from_fragment("code=1&node=browser"), Ok(Some(Link::program(script("1")))));
}
