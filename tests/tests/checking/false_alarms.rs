//! Generated programs that assert only what Node guarantees. The search must find nothing, and real Node must agree.

use std::{env, fs, process::Command};

use fastrand::Rng;
use hexloop_trace::Program;

use crate::{check, judge_all, seeds};

/// Async functions that each assert one guarantee. `gap()` is any wait, and `id` tells their files apart.
const GUARANTEES: &str = include_str!("guarantees.txt");
const GAPS: [&str; 10] = [
    "null",
    "new Promise(process.nextTick)",
    "new Promise(setImmediate)",
    "sleep(0)",
    "sleep(3)",
    "sleep(Math.random() * 12)",
    "sleep(crypto.randomInt(6))",
    "sleep(4) /* hexloop: io */",
    "fsp.stat('.')",
    "fsp.readFile(__filename)",
];

/// Two to four guarantees at once, each after a wait and with waits of its own.
fn generate(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let (prelude, guarantees) = GUARANTEES.split_once("\n\n").unwrap();
    let guarantees: Vec<_> = guarantees.trim().split("\n\n").collect();
    let mut text = format!("{prelude}\nconst scenes = [];\n");
    for id in 0..rng.u32(2..=4) {
        text +=
            &format!("scenes.push(async (id = {id}) => {{\nawait gap();\n{}\n}});\n", rng.choice(&guarantees).unwrap());
    }
    text += "let finished = 0;\nfor (const scene of scenes) scene().then(() => finished++);\n";
    text += "process.on('exit', () => assert.strictEqual(finished, scenes.length));\n";
    let mut parts = text.split("gap()");
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |text, part| text + rng.choice(GAPS).unwrap() + part)
}

#[test]
fn nothing_is_found_where_only_guarantees_are_asserted() {
    let runs = if env::var_os("HEXLOOP_THOROUGH").is_some() { 300 } else { 80 };
    judge_all(&seeds(0..5).collect::<Vec<_>>(), |&seed| {
        let source = generate(seed);
        let found = check(&Program::from_source(&source), runs);
        let is_quiet = found.failure.is_none() && found.hazards.is_empty() && found.undecided == 0;
        (!is_quiet).then(|| format!("seed {seed}:\n{source}\n{found:?}"))
    });
}

#[test]
fn the_generated_programs_pass_on_real_node() {
    judge_all(&seeds(0..20).collect::<Vec<_>>(), |&seed| {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("main.js"), generate(seed)).unwrap();
        let ran = Command::new("node").arg("main.js").current_dir(&folder).output().unwrap();
        (!ran.status.success()).then(|| format!("seed {seed}: {}", String::from_utf8_lossy(&ran.stderr)))
    });
}

#[test]
fn an_assertion_that_is_no_guarantee_is_caught() {
    let planted = "fsp.stat('.').then(() => (globalThis.isLate = true));
        fsp.stat('.').then(() => setTimeout(() => assert.ok(globalThis.isLate), 2));";
    assert!(check(&Program::from_source(generate(0) + planted), 500).failure.is_some());
}
