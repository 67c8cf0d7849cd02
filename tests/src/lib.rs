//! The recorded cases, and short ways to run a program, for the tests in this crate.

use std::{
    collections::BTreeMap,
    env, fs,
    path::{Path, PathBuf},
};

use hexloop_runtime::Host;
use hexloop_trace::{Answer, Ending, Exchange, NodeVersion, Program, Settings, SourceFile, Stream, Trace};
use serde::Deserialize;

/// The folders that hold cases, from the root of the repository.
const CASE_FOLDERS: [&str; 2] = ["tests/conformance", "web/lessons"];
const LESSON_WITH_THREADS: &str = "web/lessons/worker.js";
const SCRIPT_EXTENSIONS: [&str; 6] = ["js", "mjs", "cjs", "ts", "mts", "cts"];

/// A program with what real Node printed for it, as `tests/record.js` writes it.
pub struct Case {
    /// Its path from the root of the repository.
    pub path: String,
    pub file: SourceFile,
    pub outcomes: Vec<Recorded>,
    /// By major version, for those that wrote any.
    pub stderr: BTreeMap<u32, String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Recorded {
    pub stdout: String,
    pub exit_code: i32,
    /// How many runs of each major version gave this outcome.
    pub seen: BTreeMap<u32, u32>,
    /// Just the lines that start with this were recorded.
    #[serde(skip)]
    only: String,
}

#[derive(Deserialize)]
struct Recording {
    #[serde(default)]
    only: String,
    outcomes: Vec<Recorded>,
    #[serde(default)]
    stderr: BTreeMap<u32, String>,
}

impl Recorded {
    /// What a run printed, without the lines that were left out of the recording.
    pub fn comparable_stdout(&self, trace: &Trace) -> String {
        trace.text(Stream::Stdout).split_inclusive('\n').filter(|line| line.starts_with(&self.only)).collect()
    }

    pub fn matches(&self, trace: &Trace) -> bool {
        self.stdout == self.comparable_stdout(trace) && self.exit_code == trace.ending.exit_code()
    }
}

impl Case {
    /// Whether Node's test runner prints in it too, at moments and with durations of its own.
    pub fn runs_tests(&self) -> bool {
        self.file.text.contains("node:test")
    }

    /// The versions on which it was recorded, oldest first.
    pub fn versions(&self) -> Vec<NodeVersion> {
        NodeVersion::ALL.into_iter().filter(|&node| self.outcomes_on(node).next().is_some()).collect()
    }

    pub fn outcomes_on(&self, node: NodeVersion) -> impl Iterator<Item = &Recorded> {
        self.outcomes.iter().filter(move |outcome| outcome.seen.contains_key(&node.major()))
    }

    pub fn program(&self, node: NodeVersion) -> Program {
        with_samples(Program {
            files: vec![self.file.clone()],
            settings: Settings { node, ..Settings::default() },
            ..Program::default()
        })
    }

    fn load(root: &Path, path: &Path) -> Self {
        let read = |path: &Path| fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let json = path.with_extension("json");
        let recording: Recording =
            serde_json::from_str(&read(&json)).unwrap_or_else(|error| panic!("{}: {error}", json.display()));
        Self {
            path: path.strip_prefix(root).expect("cases are under the root").display().to_string(),
            file: SourceFile::new(path.file_name().expect("a case is a file").to_string_lossy(), read(path)),
            outcomes: recording
                .outcomes
                .into_iter()
                .map(|it| Recorded { only: recording.only.clone(), ..it })
                .collect(),
            stderr: recording.stderr,
        }
    }
}

/// Every case with one thread, or those whose path contains one of the comma-separated parts of `HEXLOOP_CASES`.
pub fn cases() -> Vec<Case> {
    let mut cases = cases_matching(&env::var("HEXLOOP_CASES").unwrap_or_default());
    cases.retain(|case| case.path != LESSON_WITH_THREADS);
    cases
}

/// The cases with workers, child processes or `Atomics`. Node's debugger and the complete search know one thread, so
/// these have judges of their own.
pub fn thread_cases() -> Vec<Case> {
    cases_in(&["tests/threads", LESSON_WITH_THREADS], "")
}

pub fn cases_matching(filter: &str) -> Vec<Case> {
    cases_in(&CASE_FOLDERS, filter)
}

/// The cases that take a second or more each, which are kept out of the checks over the whole corpus.
pub fn heavy_cases() -> Vec<Case> {
    cases_in(&["tests/heavy"], "")
}

/// The cases that read what is typed at a terminal.
pub fn typing_cases() -> Vec<Case> {
    cases_in(&["tests/fixtures/typing"], "")
}

fn cases_in(folders: &[&str], filter: &str) -> Vec<Case> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("this crate is inside the repository");
    let mut paths: Vec<_> = folders.iter().flat_map(|folder| scripts_under(&root.join(folder))).collect();
    paths.sort();
    paths.retain(|path| filter.split(',').any(|part| path.to_string_lossy().contains(part)));
    // The lessons that run in a browser are checked with its own cases.
    paths.retain(|path| {
        !fs::read_to_string(path.with_extension("json")).is_ok_and(|json| json.contains("\"chromium\""))
    });
    assert!(!paths.is_empty(), "no case matches HEXLOOP_CASES={filter}");
    paths.iter().map(|path| Case::load(root, path)).collect()
}

fn scripts_under(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().flat_map(|entry| scripts_under(&entry.path())).collect(),
        Err(_) if path.extension().is_some_and(|end| SCRIPT_EXTENSIONS.iter().any(|known| end == *known)) => {
            vec![path.into()]
        }
        Err(_) => Vec::new(),
    }
}

/// Answers a program's `fetch('samples/…')` calls from `web/samples`, as the site would.
pub fn with_samples(mut program: Program) -> Program {
    const SITE: &str = "https://site.example/";
    if !program.files[0].text.contains("fetch('samples/") {
        return program;
    }
    program.settings.site_url = Some(SITE.to_owned());
    while let Ending::AwaitingHost { requests, .. } = run_unrecorded(&program).ending {
        program.exchanges.extend(requests.into_iter().map(|request| {
            let path = request.url.replace(SITE, concat!(env!("CARGO_MANIFEST_DIR"), "/../web/"));
            let body = fs::read(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
            let answer = Answer::Response { status: 200, status_text: "OK".to_owned(), headers: Vec::new(), body };
            Exchange { request, latency: 20_000, answer }
        }));
    }
    program
}

pub fn run_recorded(program: &Program) -> Trace {
    hexloop_runtime::run(program, Host { record: true, ..Host::default() })
}

pub fn run_unrecorded(program: &Program) -> Trace {
    hexloop_runtime::run(program, Host::default())
}
