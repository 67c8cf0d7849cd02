//! Code in `node_modules` is counted but has no steps. The Node on PATH says what each program prints.

use std::{
    fs,
    process::{Command, Output},
};

use serde_json::Value;
use tempfile::TempDir;

const PACKAGE: &str = "exports.later = async (run) => { await null; const value = await run(); return value; };
exports.soon = (run) => { setTimeout(() => run(), 1) };
exports.sum = (count) => { let total = 0; for (let i = 0; i < count; i++) total += i; return total; };
exports.forever = () => { for (;;); };
exports.fail = (error) => {
  throw error;
};
exports.all = async function* (first) { if (first) yield* first; else yield 0; for await (const it of [3]) yield it };
exports.background = () => { new Promise((resolve) => setTimeout(resolve, 5)); };";

fn project(main: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::create_dir_all(folder.path().join("node_modules/tool")).unwrap();
    fs::write(folder.path().join("node_modules/tool/index.js"), PACKAGE).unwrap();
    fs::write(folder.path().join("main.js"), format!("const tool = require('tool');\n{main}")).unwrap();
    folder
}

fn hexloop(folder: &TempDir, args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_hexloop")).args(args).arg("main.js").current_dir(folder).output().unwrap()
}

fn node(folder: &TempDir) -> Output {
    Command::new("node").arg("main.js").current_dir(folder).output().unwrap()
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

#[test]
fn steps_and_frames_are_in_the_projects_own_lines() {
    let folder = project(
        "tool.soon(() => console.log('soon'));
        tool.later(async () => tool.sum(10)).then(console.log);
        (async () => { for await (const it of tool.all([1, 2])) console.log(it); })();",
    );
    assert_eq!(text(&hexloop(&folder, &["run"]).stdout), text(&node(&folder).stdout));

    let trace: Value = serde_json::from_slice(&hexloop(&folder, &["trace", "--json"]).stdout).unwrap();
    let items = |table: &str| trace[table].as_array().unwrap().iter();
    let site = |id: &Value| Some(&trace["sites"][id.as_u64()? as usize]);
    let sites = items("steps").map(|step| &step["site"]).chain(items("frames").map(|frame| &frame["function"]));
    let files: Vec<_> = sites.filter_map(site).map(|site| &site["file"]).collect();
    assert!(files.len() > 20 && files.iter().all(|file| **file == 0), "{files:?}");
    let timer = items("tasks").find(|task| task["api"] == "setTimeout").unwrap();
    assert_eq!(site(&timer["origin"]).unwrap()["span"]["line"], 2);
}

#[test]
fn a_packages_work_takes_time_and_meets_the_limits() {
    let folder = project("const start = Date.now(); tool.sum(3e6); console.log(Date.now() - start >= 1);");
    assert_eq!(text(&hexloop(&folder, &["run"]).stdout), text(&node(&folder).stdout));

    let stopped = hexloop(&project("tool.forever();"), &["run", "--limit=statements=300000"]);
    assert_eq!(stopped.status.code(), Some(125));
    assert!(text(&stopped.stderr).contains("statements"), "{stopped:?}");
}

#[test]
fn a_crash_quotes_the_packages_throw_and_a_stack_goes_on_through_its_awaits() {
    let folder = project("tool.fail(new Error('no'));");
    let quoted = |output: Output| text(&output.stderr).lines().skip(1).take(4).collect::<Vec<_>>().join("\n");
    assert_eq!(quoted(hexloop(&folder, &["run"])), quoted(node(&folder)));

    let folder = project(
        "async function inner() { await null; await null; console.log(/at async outer/.test(new Error().stack)); }
        async function outer() { await tool.later(inner); }
        outer();",
    );
    assert_eq!(text(&hexloop(&folder, &["run"]).stdout), text(&node(&folder).stdout));
}

#[test]
fn a_promise_that_a_package_drops_is_no_finding() {
    let folder = project("(async () => { Promise.resolve(tool.background()); console.log('on'); })();");
    let explored: Value = serde_json::from_slice(&hexloop(&folder, &["explore", "--json"]).stdout).unwrap();
    assert_eq!(explored["findings"], Value::Array(Vec::new()));
}
