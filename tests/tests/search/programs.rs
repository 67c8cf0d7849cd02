//! The programs that the judges run over.

use std::{cell::Cell, env, sync::LazyLock};

use fastrand::Rng;
use hexloop_explore::explore;
use hexloop_runtime::Host;
use hexloop_tests::{Recorded, cases, run_recorded};
use hexloop_trace::{Exploration, NodeVersion, Program, Trace};

const GENERATED: u64 = 60;
const SHORT_RUN_STEPS: usize = 50;

/// A program with its likely run and its search.
pub struct Subject {
    /// A case's path or a generated program's text, and the version.
    pub name: String,
    pub program: Program,
    pub trace: Trace,
    pub exploration: Exploration,
    /// Whether it is known to make no decision by the clock or by what ran earlier.
    pub has_one_path: bool,
}

impl Subject {
    pub fn new(name: &str, program: Program) -> Self {
        Self {
            name: format!("{name} on Node {}", program.settings.node),
            trace: run_recorded(&program),
            exploration: explore(
                &program,
                Host { real_clock: (!is_thorough()).then_some(counted_time), record: false },
            ),
            has_one_path: false,
            program,
        }
    }

    /// How often a judge may run it. A long program gets fewer runs, so that the judges stay quick.
    pub fn runs_to_spare(&self, most: usize) -> usize {
        if is_thorough() {
            return most * 4;
        }
        (most * SHORT_RUN_STEPS / self.trace.steps.len().max(1)).clamp(2, most)
    }

    pub fn from_source(source: &str) -> Self {
        Self::new(source, Program::from_source(source))
    }
}

/// Every case and the generated programs. `HEXLOOP_SEEDS=1000..1500` generates others.
pub static SUBJECTS: LazyLock<Vec<Subject>> = LazyLock::new(|| {
    let mut subjects = Vec::new();
    for case in cases() {
        // Node 10 has rules of its own for ticks and promises, and Node 18 loads ES modules in poll.
        let versions: &[_] = match case.path.split('/').nth(2) {
            Some("ticks" | "promises" | "immediates" | "timers") => &[NodeVersion::V10, NodeVersion::V24],
            Some("esm" | "lifecycle") => &[NodeVersion::V18, NodeVersion::V24],
            _ => &[NodeVersion::V24],
        };
        subjects.extend(versions.iter().map(|&node| Subject::new(&case.path, case.program(node))));
    }
    for seed in seeds(GENERATED) {
        let mut program = Program::from_source(generate(seed));
        program.settings.node = [NodeVersion::V24, NodeVersion::V10, NodeVersion::V20][seed as usize % 3];
        // A small slack keeps the search with no pruning small enough to finish.
        program.settings.slack_ms = 3;
        let source = program.files[0].text.clone();
        let has_one_path = !["start", "printed", "file("].iter().any(|word| source.contains(word));
        subjects.push(Subject { has_one_path, ..Subject::new(&format!("seed {seed}:\n{source}"), program) });
    }
    subjects
});

/// With `HEXLOOP_THOROUGH` set, each search has its whole budget and the judges make more runs.
pub fn is_thorough() -> bool {
    env::var_os("HEXLOOP_THOROUGH").is_some()
}

/// A clock that moves only when it is read. It cuts the long searches short at the same place on any machine.
fn counted_time() -> f64 {
    thread_local!(static READS: Cell<f64> = const { Cell::new(0.0) });
    READS.set(READS.get() + 1.0);
    READS.get() * 4.0
}

/// The first `usually` seeds, unless `HEXLOOP_SEEDS` names others.
pub fn seeds(usually: u64) -> std::ops::Range<u64> {
    let Ok(range) = env::var("HEXLOOP_SEEDS") else { return 0..usually };
    let (start, end) = range.split_once("..").expect("HEXLOOP_SEEDS is a range, such as 100..200");
    start.parse().unwrap()..end.parse().unwrap()
}

pub fn lists(exploration: &Exploration, recorded: &Recorded) -> bool {
    let mut outcomes = exploration.outcomes.iter();
    outcomes.any(|outcome| outcome.stdout == recorded.stdout && outcome.exit_code == recorded.exit_code)
}

/// Ways to defer a callback, for which `@` stands. Some decide by the clock, by chance or by an earlier race.
const DEFERRALS: [&str; 27] = [
    "setTimeout(@, 0)",
    "setTimeout(@, 2)",
    "setTimeout(@, 3)",
    "setTimeout(@, 40)",
    "setTimeout(@, 100)",
    "setTimeout(@, 2).unref()",
    "setImmediate(@)",
    "setImmediate(@)",
    "setImmediate(@)",
    "process.nextTick(@)",
    "process.nextTick(@)",
    "queueMicrotask(@)",
    "Promise.resolve().then(@)",
    "(async () => Promise.resolve())().then(@)",
    "fs.stat('.', @)",
    "fs.access('.', @)",
    "fs.readFile(__filename, @)",
    "file().then(@)",
    "sleep(20).then(@)",
    "Promise.race([file(), sleep(30)]).then(@)",
    "new MessageChannel().port1.close(@)",
    "setTimeout(@, Math.random() * 50)",
    "(Date.now() - start === 2 ? process.nextTick : setImmediate)(@)",
    "(printed % 2 ? process.nextTick : setImmediate)(@)",
    "{ const timer = setInterval(() => { clearInterval(timer); (@)(); }, 2); }",
    "{ const cleared = setTimeout(() => {}, 3); setTimeout(@, 3); clearTimeout(cleared); }",
    "{ for (let i = 0; i < 1e6; i++); setImmediate(@); }",
];

/// Each is declared if the program has the word on the left.
const HELPERS: [(&str, &str); 5] = [
    ("start", "const start = Date.now();"),
    ("printed", "let printed = 0;"),
    ("sleep(", "const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));"),
    ("file(", "let read; const file = () => read || (read = new Promise((resolve) => fs.stat('.', resolve)));"),
    ("fs.", "const fs = require('fs');"),
];

fn generate(seed: u64) -> String {
    let mut source = statements(&mut Rng::with_seed(seed), "");
    for (word, declaration) in HELPERS {
        if source.contains(word) {
            source = format!("{declaration}\n{source}");
        }
    }
    if source.contains("printed") { source.replace("console.log", "printed++; console.log") } else { source }
}

/// A few statements, each of which defers a write and perhaps more statements.
fn statements(random: &mut Rng, path: &str) -> String {
    let letters = if path.is_empty() { "abc" } else { "ab" };
    let mut source = String::new();
    for letter in letters.chars() {
        let path = format!("{path}{letter}");
        let nests = path.len() < 3 && random.u8(..4) == 0;
        let inner = if nests { statements(random, &path) } else { String::new() };
        let callback = format!("() => {{ console.log('{path}');\n{inner}}}");
        source += &DEFERRALS[random.usize(..DEFERRALS.len())].replace('@', &callback);
        source += ";\n";
    }
    source
}
