//! A real project on the program's virtual disk. The Node on PATH says what each program prints.

use std::{
    fs,
    io::Write,
    path::Path,
    process::{Command, Output, Stdio},
};

use tempfile::TempDir;

struct Project(TempDir);

impl Project {
    fn of(files: &[(&str, &str)]) -> Self {
        let project = Self(TempDir::new().unwrap());
        for (name, text) in files {
            project.write(name, text);
        }
        project
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn execute(&self, program: &str, args: &[&str], input: &str) -> Output {
        let mut command = Command::new(program);
        command.args(args).current_dir(self.path()).env("PASSED", "yes").env("SECRET", "kept");
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // A program that reads no input may have ended already.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        child.wait_with_output().unwrap()
    }

    /// Gives stdout, or the message with which Hexloop stopped.
    fn hexloop(&self, args: &str, input: &str) -> Result<String, String> {
        let mut args: Vec<_> = args.split(' ').collect();
        args.insert(1, "--limit=real-millis=60000");
        let output = self.execute(env!("CARGO_BIN_EXE_hexloop"), &args, input);
        match output.status.code() {
            Some(0) => Ok(String::from_utf8(output.stdout).unwrap()),
            Some(125) => Err(String::from_utf8(output.stderr).unwrap()),
            _ => panic!("{output:?}"),
        }
    }

    /// Node runs second, so it also shows that Hexloop has changed no real file.
    fn assert_runs_as_in_node(&self, entry: &str) {
        let predicted = self.hexloop(&format!("run {entry}"), "");
        let real = self.execute("node", &[entry], "");
        assert!(real.status.success() && !real.stdout.is_empty(), "{real:?}");
        assert_eq!(predicted, Ok(String::from_utf8(real.stdout).unwrap()));
    }

    fn assert_stops(&self, args: &str, cause: &str) {
        let message = self.hexloop(args, "").unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn real_files_are_there_for_every_call_and_are_never_changed() {
    let source = "const fs = require('fs');
        const code = (call) => { try { call(); } catch (error) { return error.code; } };
        console.log(fs.readdirSync('.'), fs.readdirSync('data'), fs.readdirSync('empty'), fs.readFileSync('data/image'));
        console.log(code(() => fs.openSync('data/a.txt', 'wx')), code(() => fs.mkdirSync('data')), code(() => fs.rmdirSync('data')));
        fs.appendFileSync('data/a.txt', '!');
        fs.unlinkSync('data/image');
        fs.renameSync('data', 'moved');
        console.log(fs.readFileSync('moved/a.txt', 'utf8'), fs.readdirSync('moved'), fs.existsSync('data/a.txt'));";
    let project = Project::of(&[("main.cjs", source), ("data/a.txt", "text"), ("package.json", "{}")]);
    project.write("data/image", [0x89, 0xff, 0]);
    fs::create_dir(project.path().join("empty")).unwrap();
    project.assert_runs_as_in_node("main.cjs");
}

#[test]
fn an_entry_below_the_root_reaches_the_whole_project_from_the_real_working_directory() {
    let source = "import { readFileSync } from 'fs'; import { relative } from 'path'; import n from '../src/n.js';
        console.log(n, readFileSync('notes.txt', 'utf8'), relative('.', process.argv[1]));";
    Project::of(&[
        ("package.json", r#"{"type": "module"}"#),
        ("test/main.js", source),
        ("src/n.js", "export default 5"),
        ("notes.txt", "at the root"),
    ])
    .assert_runs_as_in_node("test/main.js");
}

#[test]
fn packages_resolve_by_exports_conditions_and_imports() {
    let dual = r#"{"exports": {".": {"import": "./esm.mjs", "require": "./cjs.js"}, "./part/*": "./parts/*.js"}}"#;
    let source = "const code = (error) => console.log(error.code);
        console.log(require('dual'), require('dual/part/a'), require('@scope/old'), require('#own'), require('self/own'));
        for (const name of ['dual/cjs.js', 'absent', '#absent']) try { require(name); } catch (error) { code(error); }
        (async () => {
          console.log((await import('dual')).default, (await import('@scope/old')).default);
          await import('absent').catch(code);
        })();";
    Project::of(&[
        ("package.json", r##"{"name": "self", "imports": {"#own": "./own.js"}, "exports": {"./own": "./own.js"}}"##),
        ("own.js", "module.exports = 'own'"),
        ("src/main.js", source),
        ("node_modules/dual/package.json", dual),
        ("node_modules/dual/cjs.js", "module.exports = 'required'"),
        ("node_modules/dual/esm.mjs", "export default 'imported'"),
        ("node_modules/dual/parts/a.js", "module.exports = 'part'"),
        ("node_modules/@scope/old/package.json", r#"{"main": "lib/start"}"#),
        ("node_modules/@scope/old/lib/start.js", "module.exports = require('dual')"),
        ("node_modules/@scope/old/node_modules/dual/index.js", "module.exports = 'nested'"),
    ])
    .assert_runs_as_in_node("src/main.js");
}

#[test]
fn arguments_input_and_named_variables_reach_the_program() {
    let source = "const { PASSED, SECRET, SET } = process.env;
        console.log(process.argv.slice(2), PASSED, SECRET, SET);
        require('readline').createInterface({ input: process.stdin }).on('line', console.log);";
    let project = Project::of(&[("main.js", source), ("sync.js", "console.log(require('fs').readFileSync(0))")]);
    let printed = project.hexloop("run main.js --env PASSED --env SET=a=b -- one --two", "x\ny\n");
    assert_eq!(printed.unwrap(), "[ 'one', '--two' ] yes undefined a=b\nx\ny\n");
    assert_eq!(project.hexloop("run sync.js", "hi").unwrap(), "<Buffer 68 69>\n");
}

#[test]
fn a_file_outside_any_project_is_refused_and_never_said_to_be_missing() {
    let project =
        Project::of(&[("x.js", "1"), ("a/require.js", "require('../x')"), ("a/import.mjs", "import '../x.js'")]);
    project.write("a/read.js", "require('fs').existsSync(__dirname + '/../x.js')");
    for entry in ["a/require.js", "a/import.mjs", "a/read.js"] {
        project.assert_stops(&format!("run {entry}"), "reads only the project");
    }
}

#[test]
fn a_malformed_manifest_does_not_stop_a_file_whose_extension_decides() {
    let project = Project::of(&[("package.json", "{"), ("a.cjs", "console.log(1)")]);
    assert_eq!(project.hexloop("run a.cjs", ""), Ok("1\n".into()));
}

#[test]
fn no_file_is_cut_at_any_size_around_the_limit() {
    let project = Project::of(&[("main.js", "console.log(require('fs').readFileSync('b.txt').length)")]);
    let run = "run main.js --limit source-bytes=1000";
    for size in [999, 1000] {
        project.write("b.txt", "b".repeat(size));
        assert_eq!(project.hexloop(run, ""), Ok(format!("{size}\n")));
    }
    project.write("b.txt", "b".repeat(1001));
    project.assert_stops(run, "b.txt does not fit within the source size limit");
}

#[test]
fn a_link_never_holds_a_dotfile_or_a_package() {
    let project = Project::of(&[
        ("env.js", "require('fs').readFileSync('.env')"),
        (".env", "SECRET=1"),
        ("package.js", "require('p')"),
        ("node_modules/p/index.js", ""),
        ("list.js", "console.log(require('fs').readdirSync('data'))"),
        ("data/.hidden", "secret"),
        ("data/shown.txt", ""),
    ]);
    project.assert_stops("link env.js", "never holds a dotfile");
    project.assert_stops("link package.js", "cannot hold packages");
    let notes = project.execute(env!("CARGO_BIN_EXE_hexloop"), &["link", "list.js"], "").stderr;
    let notes = String::from_utf8(notes).unwrap();
    assert!(notes.contains("the text of data/shown.txt\n") && notes.contains("will print something else"), "{notes}");
}

#[cfg(unix)]
mod links {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn a_package_behind_a_link_finds_its_own_neighbours_and_loads_once() {
        let project = Project::of(&[
            ("main.js", "console.log(require('a'), require('./node_modules/a') === require('a'))"),
            ("node_modules/.pnpm/a@1/node_modules/a/index.js", "module.exports = [require('b')]"),
            ("node_modules/.pnpm/b@1/node_modules/b/index.js", "module.exports = 'b'"),
        ]);
        let modules = project.path().join("node_modules");
        symlink(".pnpm/a@1/node_modules/a", modules.join("a")).unwrap();
        symlink("../../b@1/node_modules/b", modules.join(".pnpm/a@1/node_modules/b")).unwrap();
        project.assert_runs_as_in_node("main.js");
    }

    #[test]
    fn links_that_loop_or_lead_nowhere_fail_as_in_node() {
        let source = "const fs = require('fs');
            console.log(fs.readdirSync('up/up'), fs.readlinkSync('gone'), fs.existsSync('gone'));
            fs.readFile('loop', (error) => console.log(error.code));";
        let project = Project::of(&[("main.js", source)]);
        for (name, target) in [("up", "."), ("gone", "nowhere"), ("loop", "loop")] {
            symlink(target, project.path().join(name)).unwrap();
        }
        project.assert_runs_as_in_node("main.js");
    }

    #[test]
    fn a_link_that_leaves_the_project_is_listed_and_not_followed() {
        let elsewhere = Project::of(&[("secret.txt", "secret")]);
        let project = Project::of(&[("list.js", "console.log(require('fs').readdirSync('.'))")]);
        project.write("read.js", "console.log(require('fs').readFileSync('out/secret.txt', 'utf8'))");
        symlink(elsewhere.path(), project.path().join("out")).unwrap();
        project.assert_runs_as_in_node("list.js");
        project.assert_stops("run read.js", "reads only the project");
    }
}

#[test]
fn only_a_node_that_can_require_a_module_takes_the_condition_for_that() {
    let project = Project::of(&[
        ("node_modules/a/package.json", r#"{ "exports": { "module-sync": "./new.mjs", "default": "./old.js" } }"#),
        ("node_modules/a/new.mjs", "console.log('new')"),
        ("node_modules/a/old.js", "console.log('old')"),
        ("main.js", "require('a')"),
    ]);
    assert_eq!(project.hexloop("run main.js --node 18", "").unwrap(), "old\n");
    assert_eq!(project.hexloop("run main.js --node 24", "").unwrap(), "new\n");
}

#[test]
fn a_deprecation_that_spares_packages_warns_only_of_the_project() {
    let uses = "require('url').parse('/a'); Buffer(1);";
    let listens = "process.on('warning', ({ code }) => console.log(code)); require('a');";
    let main = format!("{listens} setTimeout(() => {{ console.log('own'); {uses} }}, 5);");
    let project = Project::of(&[("node_modules/a/index.js", uses), ("main.js", &main)]);
    assert_eq!(project.hexloop("run main.js --node 24", "").unwrap(), "own\nDEP0169\nDEP0005\n");
}
