//! What real Node's debugger sees at each print of a program.

use std::{
    collections::BTreeMap,
    env, fs,
    process::{Command, Stdio},
    sync::LazyLock,
    time::Duration,
};

use hexloop_differential::RealNode;
use hexloop_trace::{NodeVersion, Program, StepId, Stream, Trace};
use serde::Deserialize;
use wait_timeout::ChildExt;

/// A pause takes milliseconds, so only this many prints of a program are looked at.
const MOST_PRINTS: usize = 40;
const MOST_PRINTS_IF_THOROUGH: usize = 1000;
const TIMEOUT: Duration = Duration::from_secs(120);

/// The version of the Node on PATH.
pub static VERSION: LazyLock<NodeVersion> =
    LazyLock::new(|| RealNode::find("node").expect("these tests need Node 18, 20, 22, 24 or 26 on PATH").version);

pub fn is_thorough() -> bool {
    env::var_os("HEXLOOP_THOROUGH").is_some()
}

#[derive(Deserialize)]
pub struct Pause {
    pub text: String,
    /// Those in the program's own files, the innermost first.
    pub frames: Vec<RealFrame>,
    /// Those that the program's own code has made so far. None if there are too many.
    pub promises: Option<Vec<RealPromise>>,
    /// What `process.getActiveResourcesInfo()` gave.
    pub resources: Vec<String>,
}

#[derive(Debug, Deserialize)]
pub struct RealFrame {
    pub name: String,
    pub path: String,
    pub line: u32,
    /// In UTF-16 code units from the start of the file, as in a `Span`.
    pub offset: u32,
    /// What `util.inspect` gives for each that the frame sees.
    pub variables: BTreeMap<String, String>,
    /// The offset at which the scope of each of those starts.
    pub scopes: BTreeMap<String, u32>,
}

#[derive(Deserialize)]
pub struct RealPromise {
    /// The name of the built-in that made it, `async` or `subclass`.
    pub maker: String,
    pub line: u32,
    pub text: String,
}

/// Runs the program alone in a fresh folder.
pub fn pauses(program: &Program) -> Vec<Pause> {
    let folder = tempfile::tempdir().unwrap();
    for file in &program.files {
        let path = folder.path().join(&file.name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, &file.text).unwrap();
    }
    let log = tempfile::NamedTempFile::new().unwrap();
    let mut child = Command::new("node")
        .args(["--require", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/shown/probe.cjs"), &program.files[0].name])
        .current_dir(&folder)
        .env_clear()
        .env("PATH", env::var_os("PATH").unwrap_or_default())
        .env("TZ", "UTC")
        .env("HEXLOOP_PROBE", log.path())
        .env("HEXLOOP_PROBE_PRINTS", if is_thorough() { MOST_PRINTS_IF_THOROUGH } else { MOST_PRINTS }.to_string())
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    if child.wait_timeout(TIMEOUT).unwrap().is_none() {
        child.kill().unwrap();
        child.wait().unwrap();
    }
    let lines = fs::read_to_string(log.path()).unwrap();
    lines.lines().map_while(|line| serde_json::from_str(line).ok()).collect()
}

/// A print that both Hexloop and Node made.
pub struct Print<'a> {
    pub step: StepId,
    pub pause: &'a Pause,
    /// Whether the two printed the same up to here. The debugger's pauses can turn a race the other way.
    pub same_history: bool,
}

/// Pairs the prints that the two runs begin with, and after those the ones whose text each run prints only once.
pub fn shared_prints<'a>(trace: &Trace, pauses: &'a [Pause]) -> Vec<Print<'a>> {
    let writes: Vec<_> = trace.output.iter().filter(|write| write.stream == Stream::Stdout).collect();
    let same_start = writes.iter().zip(pauses).take_while(|(write, pause)| write.text == pause.text).count();
    let mut prints = Vec::new();
    for (index, pause) in pauses.iter().enumerate() {
        let same_history = index < same_start;
        let alike: Vec<_> = writes.iter().filter(|write| write.text == pause.text).collect();
        let is_unique = alike.len() == 1 && pauses.iter().filter(|other| other.text == pause.text).count() == 1;
        let step = if same_history {
            writes[index].step
        } else if is_unique {
            alike[0].step
        } else {
            None
        };
        if let Some(step) = step {
            prints.push(Print { step, pause, same_history });
        }
    }
    prints
}
