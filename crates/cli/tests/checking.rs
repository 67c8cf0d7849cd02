//! `hexloop check`, used as people and scripts use it.

use std::{
    fs,
    process::{Command, Output},
};

use serde_json::Value;
use tempfile::TempDir;

const FLAKY: &str = "console.log('start');\nif (Math.random() < 0.001) throw new Error('unlucky');\n";

fn folder(source: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("a.js"), source).unwrap();
    folder
}

fn command(folder: &TempDir, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hexloop"));
    command.args(args.split(' ')).current_dir(folder);
    command
}

/// The exit code, stdout and stderr.
fn hexloop(folder: &TempDir, args: &str) -> (i32, String, String) {
    parts(command(folder, args).output().unwrap())
}

fn parts(output: Output) -> (i32, String, String) {
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().expect("no signal"), text(output.stdout), text(output.stderr))
}

#[test]
fn a_failure_is_replayed_by_its_token_alone_whatever_the_seed() {
    let folder = folder(FLAKY);
    let (code, stdout, _) = hexloop(&folder, "check a.js --json --seed 7 --time 60");
    let found: Value = serde_json::from_str(&stdout).unwrap();
    let failure = &found["failure"];
    assert_eq!((code, &found["complete"], &failure["exitCode"]), (1, &false.into(), &1.into()));
    assert_eq!(failure["label"], "fails: Error: unlucky");
    let (code, stdout, stderr) =
        hexloop(&folder, &format!("run a.js --schedule {}", failure["schedule"].as_str().unwrap()));
    assert_eq!((code, stdout.as_str()), (1, failure["stdout"].as_str().unwrap()));
    assert!(stderr.starts_with(failure["stderr"].as_str().unwrap()));
}

#[test]
fn the_printed_command_replays_a_failure_that_needs_options_and_a_file() {
    let source = "if (Math.random() < 0.001) process.exitCode = +require('fs').readFileSync('code.txt') * (Math.random() < 0.001);";
    let folder = folder(source);
    fs::write(folder.path().join("code.txt"), "7").unwrap();
    let (code, stdout, _) = hexloop(&folder, "check a.js --node 18 --module commonjs --time 60");
    assert!(code == 1 && stdout.contains("exits with code 7"), "{stdout}");
    let (_, replay) = stdout.trim_end().split_once("Replay it: hexloop ").unwrap();
    assert!(replay.contains("--node 18 --module commonjs"));
    assert_eq!(hexloop(&folder, replay).0, 7);
}

#[test]
fn it_exits_with_0_if_nothing_is_found_and_with_125_if_it_cannot_run() {
    assert_eq!(hexloop(&folder("1"), "check a.js"), (0, "No failure in any timing.\n".into(), String::new()));
    let (code, stdout, _) = hexloop(&folder("Math.random()"), "check a.js --runs 9 --time 60");
    assert_eq!((code, stdout.as_str()), (0, "Looked for a failure: none found in 9 runs.\n"));
    for (source, args, cause) in [
        ("require('dgram').createSocket('udp4')", "check a.js", "dgram"),
        ("1", "check b.js", "cannot read b.js"),
        ("1", "check a.js --time soon", "number of seconds"),
        ("1", "check a.js --time=-1", "number of seconds"),
        ("1", "check a.js --schedule s1AA", "its own schedules"),
    ] {
        let (code, _, stderr) = hexloop(&folder(source), args);
        assert!(code == 125 && stderr.starts_with("hexloop: ") && stderr.contains(cause), "{args}: {stderr}");
    }
}

#[test]
fn a_mark_that_fits_no_timeout_is_pointed_out() {
    let (code, _, stderr) = hexloop(&folder("setTimeout(() => {})"), "check a.js --io qeury");
    assert!(code == 0 && stderr.contains("--io qeury marks no timeout"), "{stderr}");
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_stops_the_search_with_what_it_has() {
    use std::{process::Stdio, thread, time::Duration};

    let folder = folder("Math.random()");
    let mut search = command(&folder, "check a.js --json --time 600");
    let child = search.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The search has begun once it has a thread besides the main one and the engine's.
    while fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count() < 3 {
        thread::sleep(Duration::from_millis(10));
    }
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    let (code, stdout, stderr) = parts(child.wait_with_output().unwrap());
    let found: Value = serde_json::from_str(&stdout).unwrap();
    assert!(code == 0 && found["failure"].is_null() && found["runs"].as_u64() >= Some(1), "{stdout}");
    assert!(stderr.contains("Ctrl-C"));
}

#[test]
fn explore_names_a_crash_and_lists_a_stale_write() {
    let source = "let total = 0;
        async function add(amount) {
          const old = total;
          await new Promise(setImmediate);
          total = old + amount;
        }
        Promise.all([add(10), add(20)]).then(() => require('assert').strictEqual(total, 30));";
    let folder = folder(source);
    assert!(hexloop(&folder, "explore a.js").1.contains("It fails: 20 !== 30"));
    let found: Value = serde_json::from_str(&hexloop(&folder, "explore a.js --json").1).unwrap();
    assert_eq!((&found["findings"][0]["kind"], &found["findings"][0]["line"]), (&"staleWrite".into(), &3.into()));
}

#[test]
fn the_test_that_can_fail_is_named_with_its_suite() {
    let source = "const { describe, it } = require('node:test');
describe('cart', () => {
  it('adds', () => {});
  it('totals', () => require('assert').ok(Math.random() < 0.999));
});";
    let (code, stdout, _) = hexloop(&folder(source), "check a.js --time 60");
    assert!(code == 1 && stdout.contains("cart > totals") && !stdout.contains("adds"), "{stdout}");
}

#[cfg(unix)]
#[test]
fn the_printed_command_carries_variables_and_arguments_and_names_what_it_cannot_hold() {
    let source = "const { MODE, TOKEN, UV_THREADPOOL_SIZE } = process.env;
const given = [MODE, TOKEN.length, UV_THREADPOOL_SIZE, process.argv.slice(2), require('fs').readFileSync(0, 'utf8')];
if (Math.random() < 0.001) throw new Error(JSON.stringify(given));";
    let folder = folder(source);
    let shell = |line: &str| {
        let line = line.replace("hexloop ", "TOKEN=secret \"$0\" ");
        let args = ["-c", &format!("printf in | {line}"), env!("CARGO_BIN_EXE_hexloop")];
        parts(Command::new("sh").args(args).current_dir(&folder).output().unwrap())
    };
    let (_, stdout, _) =
        shell(r"UV_THREADPOOL_SIZE=2 hexloop check a.js --time 60 --env 'MODE=a b' --env TOKEN -- --time '' 'x\y'");
    let (replay, reminder) = stdout.split_once("Replay it: ").unwrap().1.split_once('\n').unwrap();
    assert_eq!(reminder, "Give it the same value of TOKEN, and the same standard input.\n");
    assert!(!stdout.contains("secret"));
    let (code, _, stderr) = shell(replay);
    assert!(code == 1 && stderr.contains(r#"["a b",6,"2",["--time","","x\\y"],"in"]"#), "{replay}: {stderr}");
}

#[test]
fn a_click_that_hits_nothing_is_an_error_and_no_pass() {
    let (code, _, stderr) = hexloop(&folder("console.log('hi');"), "check a.js --browser --click #typo");
    assert!(code == 125 && stderr.contains("#typo"), "{code} {stderr}");
}
