//! Running a file on real Node.

use std::{
    env, fs,
    path::PathBuf,
    process::{Command, Stdio},
};

use hexloop_trace::{NodeVersion, SourceFile, WORKING_DIRECTORY};

pub struct Printed {
    pub stdout: String,
    pub stderr: String,
    pub code: i32,
}

pub struct Node {
    binary: PathBuf,
    pub version: NodeVersion,
}

impl Node {
    /// Those of `HEXLOOP_NODES`, or the one on PATH.
    pub fn all() -> Vec<Self> {
        let binaries = env::var_os("HEXLOOP_NODES").filter(|list| !list.is_empty()).unwrap_or("node".into());
        env::split_paths(&binaries).map(Self::at).collect()
    }

    fn at(binary: PathBuf) -> Self {
        let output = Command::new(&binary).args(["-p", "process.versions.node"]).output().expect("Node can be run");
        let release = String::from_utf8(output.stdout).unwrap();
        Self { binary, version: release.split('.').next().unwrap().parse().unwrap() }
    }

    pub fn run(&self, file: &SourceFile) -> Printed {
        self.run_with_stdout(file, Stdio::piped())
    }

    pub fn run_into_file(&self, file: &SourceFile) -> Printed {
        let target = tempfile::NamedTempFile::new().unwrap();
        let printed = self.run_with_stdout(file, target.reopen().unwrap().into());
        Printed { stdout: fs::read_to_string(target.path()).unwrap(), ..printed }
    }

    /// Runs the file alone in a fresh folder, whose path is given as Hexloop's own.
    fn run_with_stdout(&self, file: &SourceFile, stdout: Stdio) -> Printed {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().canonicalize().unwrap();
        fs::write(path.join(&file.name), &file.text).unwrap();
        let output = Command::new(&self.binary)
            .arg(&file.name)
            .current_dir(&path)
            .env_clear()
            .envs([("PATH", env::var("PATH").unwrap().as_str()), ("TZ", "UTC"), ("LANG", "en_US.UTF-8")])
            .stdin(Stdio::null())
            .stdout(stdout)
            .output()
            .unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).replace(path.to_str().unwrap(), WORKING_DIRECTORY);
        Printed { stdout: text(&output.stdout), stderr: text(&output.stderr), code: output.status.code().unwrap_or(-1) }
    }
}
