//! The command that makes a run of `hexloop check` again.

use std::{env, path::Path};

use crate::args::{Input, POOL_SIZE_VARIABLE};

/// Each takes a value.
const SEARCH_OPTIONS: [&str; 4] = ["--time", "--runs", "--seed", "--io"];
/// The npm package's launcher sets it where `hexloop` alone would not be found.
const LAUNCHED_BY_NPM: &str = "HEXLOOP_LAUNCHED_BY_NPM";

pub struct Replay {
    /// The command as it was typed, with `run` for `check`, and without the options of the search.
    start: Vec<String>,
    /// `--` and the program's own arguments.
    end: Vec<String>,
    /// What the run used that the command does not hold.
    needs: Vec<String>,
}

impl Replay {
    pub fn of(input: &Input, has_read_input: bool) -> Self {
        let mut typed = env::args_os().skip(2).map(|arg| arg.to_string_lossy().into_owned()).peekable();
        let launcher = if env::var_os(LAUNCHED_BY_NPM).is_some() { "npx " } else { "" };
        let mut start = vec![format!("{launcher}hexloop run")];
        while let Some(arg) = typed.next_if(|arg| arg != "--") {
            let name = arg.split('=').next().unwrap_or(&arg);
            if SEARCH_OPTIONS.contains(&arg.as_str()) {
                typed.next();
            } else if arg != "--json" && !SEARCH_OPTIONS.contains(&name) {
                start.push(quoted(&arg));
            }
        }
        if let Some(size) = input.launch().environment.get(POOL_SIZE_VARIABLE) {
            let setting = format!("{POOL_SIZE_VARIABLE}={size}");
            if !input.variables.contains(&setting) {
                start.push(format!("--env {}", quoted(&setting)));
            }
        }

        // A value that was passed on by its name may be a secret, so it is never printed.
        let passed_on = input.variables.iter().filter(|it| !it.contains('=') && *it != POOL_SIZE_VARIABLE);
        let mut needs: Vec<_> = passed_on.map(|name| format!("value of {name}")).collect();
        if has_read_input || input.file == Path::new("-") {
            needs.push("standard input".to_owned());
        }
        Self { start, end: typed.map(|arg| quoted(&arg)).collect(), needs }
    }

    pub fn command(&self, schedule: &str) -> String {
        let token = Vec::from_iter((!schedule.is_empty()).then(|| format!("--schedule {schedule}")));
        [&self.start[..], &token, &self.end].concat().join(" ")
    }

    pub fn reminder(&self) -> Option<String> {
        (!self.needs.is_empty()).then(|| format!("Give it the same {}.", self.needs.join(", and the same ")))
    }
}

/// As a POSIX shell needs it. On Windows a backslash is left alone, since it parts the folders.
fn quoted(arg: &str) -> String {
    let is_plain = |it: char| it.is_alphanumeric() || "-_./:@+=".contains(it) || (cfg!(windows) && it == '\\');
    if !arg.is_empty() && arg.chars().all(is_plain) {
        return arg.to_owned();
    }
    format!("'{}'", arg.replace('\'', r"'\''"))
}
