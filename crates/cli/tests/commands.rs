//! The binary, used as people and scripts use it.

use std::{
    fs::{self, File},
    path::Path,
    process::{Command, Stdio},
};

use hexloop_trace::{
    NodeVersion,
    link::{Content, Link},
};
use serde_json::Value;
use tempfile::TempDir;

const HEXLOOP: &str = env!("CARGO_BIN_EXE_hexloop");
const RACE: &str = "setTimeout(() => console.log('timeout')); setImmediate(() => console.log('immediate'));";

struct Project(TempDir);

#[derive(Debug)]
struct Ran {
    stdout: String,
    stderr: String,
    code: i32,
}

impl Project {
    fn of(source: &str) -> Self {
        Self(TempDir::new().unwrap()).with("a.js", source)
    }

    fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(HEXLOOP);
        command.args(args.split(' ')).current_dir(&self.0).env_remove("HEXLOOP_SITE");
        command
    }

    fn hexloop(&self, args: &str) -> Ran {
        finish(&mut self.command(args))
    }
}

fn finish(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { stdout: text(output.stdout), stderr: text(output.stderr), code: output.status.code().expect("no signal") }
}

impl Ran {
    #[track_caller]
    fn printed(&self, stdout: &str, code: i32) {
        assert_eq!((self.stdout.as_str(), self.code), (stdout, code), "{}", self.stderr);
    }

    /// `causes` are alternatives, with `|` between them.
    #[track_caller]
    fn stopped(&self, causes: &str) {
        let line = self.stderr.lines().find(|line| line.starts_with("hexloop: ")).unwrap_or_default();
        let named = causes.split('|').any(|cause| line.contains(cause));
        assert!(named && self.code == 125, "wanted {causes} and 125, got {} and {}", self.stderr, self.code);
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

#[test]
fn run_gives_both_streams_in_order_and_the_exit_code() {
    let project = Project::of("console.log(1); console.error(2); process.stdout.write('3'); process.exitCode = 7;");
    project.hexloop("run a.js").printed("1\n3", 7);
    let both = File::create(project.0.path().join("both")).unwrap();
    project.command("run a.js").stdout(both.try_clone().unwrap()).stderr(both).status().unwrap();
    assert_eq!(fs::read_to_string(project.0.path().join("both")).unwrap(), "1\n2\n3");
}

#[test]
fn a_dash_reads_standard_input() {
    let project = Project::of("console.log(typeof require)");
    let source = || File::open(project.0.path().join("a.js")).unwrap();
    finish(project.command("run -").stdin(source())).printed("function\n", 0);
    finish(project.command("run - --module module").stdin(source())).printed("undefined\n", 0);
}

#[test]
fn a_closed_pipe_is_quiet() {
    let project = Project::of("console.log('x'.repeat(1e6))");
    let mut child = project.command("run a.js").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn a_file_runs_the_same_however_it_was_saved() {
    for saved in ["\u{feff}console.log(`a\nb`)", "#!/usr/bin/env node\r\nconsole.log(`a\r\nb`)\r\n"] {
        Project::of(saved).hexloop("run a.js").printed("a\nb\n", 0);
    }
    Project::of("").with("a.js", b"// caf\xe9\nconsole.log(1)").hexloop("run a.js").printed("1\n", 0);
}

#[test]
fn files_beside_and_below_the_entry_are_found_and_never_written() {
    let source = "const fs = require('fs');
        console.log(require('./lib'), fs.readFileSync(__dirname + '/data/x.txt', 'utf8'), fs.existsSync('../a.js'));
        fs.writeFileSync('data/x.txt', 'changed');";
    let project = (Project::of("").with("src/b.js", source).with("src/data/x.txt", "text"))
        .with("src/lib/index.js", "module.exports = require('../n').n")
        .with("src/n.json", r#"{"n": 5}"#);
    project.hexloop("run src/b.js").printed("5 text false\n", 0);
    assert_eq!(fs::read_to_string(project.0.path().join("src/data/x.txt")).unwrap(), "text");
}

#[test]
fn the_nearest_package_decides_the_module_kind() {
    let project = Project::of("").with("package.json", r#"{"type": "module"}"#).with("x/b.js", "console.log(this)");
    project.hexloop("run x/b.js").printed("undefined\n", 0);
    let project =
        project.with("x/c.js", "import './b.js'; import './old/d.js'").with("x/old/d.js", "console.log(this)");
    let project = project.with("x/old/package.json", "{}");
    project.hexloop("run x/c.js").printed("undefined\n{}\n", 0);
    project.with("x/package.json", "{}").hexloop("run x/b.js").printed("{}\n", 0);
}

#[test]
fn what_hexloop_cannot_do_is_named() {
    let project = Project::of("console.log(1)");
    for (args, cause) in [
        ("run b.js", "cannot read b.js"),
        ("run a.js --node 12", "Node 12 is not modelled"),
        ("run a.js --limit steps=1", "statements"),
        ("run a.js --limit source-bytes=5", "source size limit"),
        ("run a.js --schedule s1AAAA", "damaged"),
    ] {
        project.hexloop(args).stopped(cause);
    }
    for (source, cause) in [
        ("process.stderr.write('half'); require('child_process').exec('ls')", "child_process"),
        ("require('net').createServer().listen(3000)", "waiting in poll"),
        ("fetch('https://example.test/')", "--allow-net"),
        ("require('left-pad')", "left-pad"),
        (&"[".repeat(100_000), "nesting limit"),
    ] {
        Project::of(source).hexloop("run a.js").stopped(cause);
    }
}

#[test]
fn a_syntax_error_names_its_line_and_a_paste_fault() {
    let ran = Project::of("\nconsole.log(“a”)").hexloop("run a.js");
    ran.printed("", 1);
    assert!(ran.stderr.contains("a.js:2") && ran.stderr.contains("curly quotes"), "{ran:?}");
}

#[test]
fn explore_gives_tokens_that_replay_until_the_code_changes() {
    let project = Project::of(RACE);
    let found = project.hexloop("explore a.js --json").json();
    assert_eq!((&found["complete"], &found["outcomes"][0]["exitCode"]), (&true.into(), &0.into()));
    assert_eq!(found["outcomes"][0]["stdout"], "timeout\nimmediate\n");
    let token = found["outcomes"][1]["schedule"].as_str().unwrap();
    assert!(project.hexloop("explore a.js").stdout.contains(token));
    let replay = format!("run a.js --schedule {token}");
    project.hexloop(&replay).printed("immediate\ntimeout\n", 0);
    project.with("a.js", "console.log(1)").hexloop(&replay).stopped("stale");
}

#[test]
fn expect_one_fails_on_a_race() {
    assert_eq!(Project::of(RACE).hexloop("explore a.js --expect-one").code, 1);
    assert_eq!(Project::of("setTimeout(console.log)").hexloop("explore a.js --expect-one").code, 0);
}

#[test]
fn trace_has_a_row_for_each_step() {
    let project = Project::of(RACE);
    let (table, trace) = (project.hexloop("trace a.js").stdout, project.hexloop("trace a.js --json").json());
    assert_eq!(table.lines().count(), 1 + trace["steps"].as_array().unwrap().len());
    assert!(table.lines().any(|row| row.contains(" check ") && row.contains("immediate")), "{table}");
    assert_eq!(trace["format"], 1);
}

#[test]
fn a_link_holds_the_files_that_the_run_needs_and_says_so() {
    let project = Project::of("require('./b.js')").with("b.js", "1").with("unused.js", "2");
    let ran = project.hexloop("link a.js --node 18 --step 3 --site https://example.test/play/");
    let link = Link::from_fragment(ran.stdout.strip_prefix("https://example.test/play/#").unwrap()).unwrap().unwrap();
    let Content::Program(program) = link.content else { panic!("not a program") };
    let names: Vec<_> = program.files.iter().map(|file| file.name.as_str()).collect();
    assert_eq!((names, program.settings.node, link.step), (vec!["a.js", "b.js"], NodeVersion::V18, 3));
    assert!(ran.stderr.contains("b.js"));
}

#[test]
fn large_programs_fit_the_default_limits() {
    let source =
        "let n = 0; for (let i = 0; i < 1e6; i++) n += i % 2; for (let i = 0; i < 1e5; i++) setTimeout(() => n++);
        process.on('exit', () => console.log(n));";
    Project::of(source).hexloop("run a.js --limit real-millis=300000").printed("600000\n", 0);
}

#[test]
#[cfg(target_os = "linux")]
fn each_runaway_ends_at_its_limit_within_2_gib_and_keeps_its_output() {
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/runaways")).unwrap() {
        let path = entry.unwrap().path();
        let source = fs::read_to_string(&path).unwrap();
        let causes = source.lines().next().unwrap().strip_prefix("// Stopped by: ").unwrap();
        // Real time must not come first merely because the build is unoptimised or the machine busy.
        let millis = if causes.contains("real time") { 1000 } else { 300_000 };
        let capped = format!(r#"ulimit -v 2097152 && exec "$0" run "$1" --limit real-millis={millis}"#);
        println!("{}", path.display());
        let ran = finish(Command::new("sh").args(["-c", &capped, HEXLOOP]).arg(&path));
        ran.stopped(causes);
        assert!(ran.stdout.starts_with("before\n"));
    }
}

#[test]
fn state_gives_the_stack_the_variables_and_the_promises_at_a_step() {
    let project = Project::of(
        "const user = { name: 'Ada' };\nasync function greet(word) {\n  console.log(word);\n}\nPromise.resolve('hi').then(greet);",
    );
    let step = &project.hexloop("trace a.js --json").json()["output"][0]["step"];
    let expected = serde_json::json!({
        "stack": [{ "name": "greet", "line": 3 }],
        "variables": [
            { "name": "word", "value": "'hi'" },
            { "name": "user", "value": "{ name: 'Ada' }" },
            { "name": "greet", "value": "[AsyncFunction: greet]" },
        ],
        "promises": [
            { "state": "fulfilled", "value": "'hi'" },
            { "state": "pending", "value": null },
            { "state": "pending", "value": null },
        ],
        "caveats": [],
    });
    assert_eq!(project.hexloop(&format!("state a.js --step {step}")).json(), expected);
    project.hexloop("state a.js --step 5000").stopped("there is no step 5000: the steps go from 0 to");
}
