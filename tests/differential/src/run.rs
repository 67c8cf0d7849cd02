//! Running a program on real Node and on Hexloop.

use std::{
    ffi::OsString,
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::PathBuf,
    process::{Command, Stdio},
    time::Duration,
};

use anyhow::{Context, Result, bail};
use hexloop_runtime::Host;
use hexloop_trace::{Cause, Effect, Ending, NodeVersion, Program, Settings, SourceFile, Stream};
use serde::{Deserialize, Serialize};
use wait_timeout::ChildExt;

use crate::Script;

const TIMEOUT: Duration = Duration::from_secs(120);
/// Each takes a millisecond of slack.
const ENGINE_TASKS_VARIED: u32 = 2;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Printed {
    pub stdout: String,
    pub exit_code: i32,
}

impl std::fmt::Display for Printed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} (exit {})", self.stdout.lines().collect::<Vec<_>>().join(", "), self.exit_code)
    }
}

pub struct RealNode {
    binary: PathBuf,
    release: String,
    pub version: NodeVersion,
    /// A folder that keeps what [`sample`](Self::sample) found, so that a batch can be checked again without Node.
    pub cache: Option<PathBuf>,
}

impl RealNode {
    /// `binary` is a path, or a name on PATH.
    pub fn find(binary: impl Into<OsString>) -> Result<Self> {
        let binary = binary.into();
        let output = Command::new(&binary)
            .args(["-p", "process.versions.node + ' ' + process.execPath"])
            .output()
            .with_context(|| format!("cannot run {}", binary.display()))?;
        let answer = String::from_utf8(output.stdout)?;
        let (release, path) = answer.trim_end().split_once(' ').with_context(|| format!("{binary:?} is not Node"))?;
        let version = release.split('.').next().unwrap_or(release).parse()?;
        Ok(Self { binary: path.into(), release: release.to_owned(), version, cache: None })
    }

    /// The outputs of `runs` runs, from the cache if it has them.
    pub fn sample(&self, script: &Script, runs: u32) -> Result<Vec<Printed>> {
        let run_all = || (0..runs).map(|_| self.run(script)).collect::<Result<Vec<_>>>();
        let Some(folder) = &self.cache else { return run_all() };
        let (file, mut hasher) = (script.file(), DefaultHasher::new());
        (&self.binary, file.name, file.text, runs).hash(&mut hasher);
        let path = folder.join(format!("{}-{:016x}.json", self.release, hasher.finish()));
        if let Some(kept) = fs::read(&path).ok().and_then(|json| serde_json::from_slice(&json).ok()) {
            return Ok(kept);
        }
        let outputs = run_all()?;
        fs::create_dir_all(folder)
            .and_then(|()| fs::write(&path, serde_json::to_vec(&outputs)?))
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(outputs)
    }

    /// Runs the program alone in a fresh folder.
    pub fn run(&self, script: &Script) -> Result<Printed> {
        self.run_file(&script.file())
    }

    pub fn run_file(&self, file: &SourceFile) -> Result<Printed> {
        self.run_with(&[], file)
    }

    /// When such a task comes depends on the state of the heap, and the drain after it can run abandoned ticks.
    pub fn run_without_collector_tasks(&self, script: &Script) -> Result<Printed> {
        let flag = if self.version < NodeVersion::V20 { "--no-scavenge-task" } else { "--no-minor-gc-task" };
        self.run_with(&[flag], &script.file())
    }

    fn run_with(&self, flags: &[&str], file: &SourceFile) -> Result<Printed> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join(&file.name);
        fs::write(&path, &file.text)?;
        let mut child = Command::new(&self.binary)
            .args(flags)
            .arg(path)
            .current_dir(&folder)
            .env_remove("UV_THREADPOOL_SIZE")
            .env_remove("FORCE_COLOR")
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        // A generated program prints far less than a pipe holds, so it cannot block on this wait.
        if child.wait_timeout(TIMEOUT)?.is_none() {
            child.kill()?;
            child.wait()?;
            bail!("Node did not finish this program in {TIMEOUT:?}:\n{}", file.text);
        }
        let output = child.wait_with_output()?;
        let exit_code = output.status.code().with_context(|| format!("Node ended with {}", output.status))?;
        Ok(Printed { stdout: String::from_utf8(output.stdout)?, exit_code })
    }
}

pub fn program(script: &Script, node: NodeVersion) -> Program {
    Program { files: vec![script.file()], settings: Settings { node, ..Settings::default() }, ..Program::default() }
}

/// Hexloop's likely run. If it does not end as a process does, the reason follows its output.
pub fn predict(script: &Script, node: NodeVersion) -> Printed {
    let trace = hexloop_runtime::run(&program(script, node), Host::default());
    let mut stdout = trace.text(Stream::Stdout);
    if !matches!(trace.ending, Ending::Exited { .. }) {
        stdout += &format!("{:?}", trace.ending);
    }
    Printed { stdout, exit_code: trace.ending.exit_code() }
}

/// Whether the explorer lists this output, with no cause but whether a task of V8's own was waiting.
pub fn lists_for_engine_tasks(script: &Script, node: NodeVersion, printed: &Printed) -> bool {
    let mut program = program(script, node);
    if !program.files[0].text.contains("uncaughtException") {
        return false;
    }
    program.settings.slack_ms = ENGINE_TASKS_VARIED;
    let is_engine_task = |cause: &Cause| matches!(cause.effect, Effect::EngineTaskRan | Effect::EngineTaskMissing);
    hexloop_explore::explore(&program, Host::default()).outcomes.iter().any(|outcome| {
        outcome.stdout == printed.stdout
            && outcome.exit_code == printed.exit_code
            && outcome.causes.iter().all(is_engine_task)
    })
}
