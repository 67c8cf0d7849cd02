//! Each `NAME.bug.js` in `tests/fixtures/races` can fail on Node, and each `NAME.fixed.js` cannot.

use std::{env, fs, sync::LazyLock};

use hexloop_trace::{Note, Program, Stream, Witness};

use crate::{check, judge_all, load, races, replay};

const RUNS_FOR_A_BUG: u32 = 3000;

pub struct Bug {
    pub name: String,
    pub program: Program,
    pub failure: Option<Witness>,
}

pub type Search = Box<dyn FnOnce() -> Bug + Send>;

/// Each is searched by the first test that asks for it.
pub static BUGS: LazyLock<Vec<LazyLock<Bug, Search>>> = LazyLock::new(|| {
    let search = |name: String| -> Search {
        Box::new(move || {
            let program = load(&name);
            let found = check(&program, RUNS_FOR_A_BUG);
            println!("{name}: {} runs", found.runs);
            Bug { failure: found.failure, name, program }
        })
    };
    names(".bug.js").into_iter().map(search).map(LazyLock::new).collect()
});

fn names(ending: &str) -> Vec<String> {
    let names = fs::read_dir(races()).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = names.filter(|name| name.ends_with(ending)).collect();
    names.sort();
    names
}

#[test]
fn each_bug_is_found_and_its_token_replays_it() {
    judge_all(&BUGS, |bug| {
        let Some(failure) = &bug.failure else { return Some(format!("{} was missed", bug.name)) };
        let again = replay(&bug.program, failure);
        let fits = !again.notes.iter().any(|note| matches!(note, Note::ScheduleIgnored(_)));
        let is_same = again.text(Stream::Stdout) == failure.stdout && again.ending.exit_code() == failure.exit_code;
        let is_right = fits && is_same && failure.exit_code != 0 && failure.others_pass;
        (!is_right).then(|| format!("{} is not replayed by {failure:?}", bug.name))
    });
}

#[test]
fn each_fix_passes() {
    let runs = if env::var_os("HEXLOOP_THOROUGH").is_some() { RUNS_FOR_A_BUG } else { 16 };
    judge_all(&names(".fixed.js"), |name| {
        let found = check(&load(name), runs);
        (found.failure.is_some() || found.undecided > 0).then(|| format!("{name}: {found:?}"))
    });
}
