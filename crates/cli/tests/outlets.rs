//! Every command gives a run's caveats, and none lets a snippet write to the terminal in Hexloop's name.

use std::{fs, process::Command};

use serde_json::{Value, json};
use tempfile::TempDir;

const RANDOM: &str = "console.log('start');\nsetTimeout(() => console.log('late'), Math.random() < 0.5 ? 1 : 9);";
const BUSY_WAIT: &str = "const end = Date.now() + 50;\nwhile (Date.now() < end);\nconsole.log('done');";
const REFUSED: &str = "console.log('start');\nrequire('child_process').exec('ls');";
const OVERFLOW: &str = "function down() { down(); }\ntry { down(); } catch { console.log('caught'); }";
/// Each with its kind in JSON, and words of its sentence.
const CAVEATS: [(&str, &str, &str); 4] = [
    (RANDOM, "randomValues", "random value on line 2"),
    (BUSY_WAIT, "skippedWork", "busy wait on line 2"),
    (REFUSED, "refused", "is not modelled"),
    (OVERFLOW, "stackLimit", "stack"),
];

struct Ran {
    stdout: String,
    stderr: String,
    code: i32,
}

fn hexloop(args: &[&str], source: &str) -> Ran {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("a.js"), source).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_hexloop"));
    let output =
        command.args(args).args(["a.js", "--limit", "real-millis=60000"]).current_dir(&folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { stdout: text(output.stdout), stderr: text(output.stderr), code: output.status.code().unwrap() }
}

fn json_of(args: &[&str], source: &str) -> Value {
    serde_json::from_str(&hexloop(args, source).stdout).unwrap()
}

#[test]
fn run_trace_and_link_give_each_caveat_once_on_stderr() {
    for command in ["run", "trace", "link"] {
        for (source, _, words) in CAVEATS {
            let stderr = hexloop(&[command], source).stderr;
            assert_eq!(stderr.lines().filter(|line| line.contains(words)).count(), 1, "{command} {source}: {stderr}");
        }
        assert_eq!(hexloop(&[command], "console.log(1)").stderr, "");
    }
}

#[test]
fn a_caveat_leaves_the_output_and_the_exit_code_of_run_alone() {
    let ran = hexloop(&["run"], &format!("{BUSY_WAIT}\nprocess.exitCode = 3;"));
    assert_eq!((ran.stdout.as_str(), ran.code), ("done\n", 3));
}

#[test]
fn a_note_starts_its_own_line() {
    let ran = hexloop(&["run"], "Math.random(); process.stderr.write('half a line');");
    assert!(ran.stderr.starts_with("half a line\nnote: "), "{}", ran.stderr);
}

#[test]
fn explore_gives_the_caveats_before_the_outcomes() {
    for (source, _, words) in CAVEATS {
        let stdout = hexloop(&["explore"], source).stdout;
        let head = stdout.split("\n\n").next().unwrap();
        assert!(head.lines().any(|line| line.starts_with("Caveat: ") && line.contains(words)), "{stdout}");
    }
}

#[test]
fn json_has_the_caveats() {
    for command in ["explore", "trace"] {
        for (source, kind, words) in CAVEATS {
            let caveats = &json_of(&[command, "--json"], source)["caveats"];
            assert_eq!(caveats[0]["kind"], kind, "{command}: {caveats}");
            assert!(caveats[0]["text"].as_str().unwrap().contains(words), "{command}: {caveats}");
        }
        assert_eq!(json_of(&[command, "--json"], "console.log(1)")["caveats"], json!([]));
    }
}

#[test]
fn explore_gives_the_findings_as_text_and_as_json() {
    let source = "const getUser = async () => ({ name: 'Ada' });\nconst user = getUser();\nconsole.log(user.name);";
    let finding = &json_of(&["explore", "--json"], source)["findings"][0];
    assert_eq!((&finding["kind"], &finding["line"]), (&json!("missingAwait"), &json!(2)));
    let ran = hexloop(&["explore"], source);
    let listed = format!("a.js:2: A missing await\n   {}\n", finding["text"].as_str().unwrap());
    assert!(ran.stdout.contains(&listed) && ran.code == 0, "{}", ran.stdout);
    assert_eq!(json_of(&["explore", "--json"], "console.log(1)")["findings"], json!([]));
}

#[test]
fn escape_codes_reach_the_terminal_only_as_the_output_of_run() {
    let codes = r"'\x1b[2J\x9b1A\r\x08\x07\x7f'";
    let sources = [
        format!("console.log({codes}); console.error({codes});"),
        format!("Promise.reject(new Error({codes}));"),
        format!("require('fs').watch({codes}); require('node:' + {codes});"),
        format!("require('net').createServer().listen(1); process.on({codes}, () => {{}}).emit({codes});"),
        "const o = { async '\x1b[2J'() { await 1; return {}; } };\nconsole.log(o['\x1b[2J']().x);".to_owned(),
        "let \x1b[2J".to_owned(),
    ];
    for source in &sources {
        for args in [&["explore"][..], &["explore", "--json"], &["trace"], &["trace", "--json"], &["link"]] {
            let ran = hexloop(args, source);
            let text = ran.stdout + &ran.stderr;
            assert!(!text.contains(|it: char| it.is_control() && it != '\n'), "{args:?} {source}: {text:?}");
        }
    }
    assert!(hexloop(&["explore"], &sources[0]).stdout.contains(r"| \x1b[2J\x9b1A\x0d\x08\x07\x7f"));
    let raw = "\x1b[2J\u{9b}1A\r\x08\x07\x7f\n";
    assert_eq!(json_of(&["explore", "--json"], &sources[0])["outcomes"][0]["stdout"], raw);
    assert_eq!(hexloop(&["run"], &sources[0]).stdout, raw);
}
