//! Small programs that crash or warn: one statement that goes wrong, inside up to two kinds of callback.

use hexloop_trace::SourceFile;

/// Both files have one entry to a line. In a context, `$body` stands for what it holds.
const FAILURES: &str = include_str!("failures.txt");
const CONTEXTS: &str = include_str!("contexts.txt");
const MODULES: [&str; 7] = ["assert", "events", "fs", "http", "net", "stream", "util"];

/// Any this many seeds in a row have each failure once.
pub fn one_of_each() -> u64 {
    FAILURES.lines().count() as u64
}

pub fn failing_program(seed: u64) -> SourceFile {
    let mut random = fastrand::Rng::with_seed(seed);
    let contexts: Vec<_> = CONTEXTS.lines().collect();
    let mut text = FAILURES.lines().nth((seed % one_of_each()) as usize).unwrap().to_owned();
    for _ in 0..random.usize(0..=2) {
        let indented: String = text.lines().map(|line| format!("\n  {line}")).collect();
        text = random.choice(&contexts).unwrap().replace("$body", &format!("{indented}\n"));
    }
    let is_module = random.u8(0..4) == 0;
    let mut imports = String::new();
    for name in MODULES.into_iter().filter(|name| text.contains(&format!("{name}."))) {
        imports += &if is_module {
            format!("import {name} from 'node:{name}';\n")
        } else {
            format!("const {name} = require('node:{name}');\n")
        };
    }
    SourceFile::new(if is_module { "main.mjs" } else { "main.js" }, format!("{imports}{text}\n"))
}
