//! Stale writes and repeated work: the right line in a faulty program, and silence on correct ones.

use hexloop_runtime::Host;
use hexloop_tests::{cases, run_recorded};
use hexloop_trace::{Fault, NodeVersion, Program};

use crate::{check, judge_all, load};

const SLEEP: &str = "const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));";

/// Each hazard of the likely run, as its kind and its line. The code starts on line 1.
fn hazards(program: &Program) -> Vec<(&'static str, u32)> {
    let found = hexloop_check::hazards(program, &run_recorded(program), Host::default());
    found.iter().map(|hazard| (hazard.fault.name(), hazard.place.as_ref().unwrap().line)).collect()
}

/// Calls `work` twice at once.
fn twice(state: &str, body: &str) -> Program {
    Program::from_source(format!("{SLEEP} {state}\nasync function work(n) {{\n{body}\n}}\nwork(1); work(2);"))
}

#[test]
fn a_faulty_program_is_marked_at_its_read_and_its_fix_is_not() {
    let (stale, repeated) = ("staleWrite", "repeatedWork");
    let pairs = [
        (
            stale,
            "let total = 0;",
            "const old = total;\nawait sleep(1); total = old + n;",
            "await sleep(1);\nconst old = total; total = old + n;",
        ),
        (
            stale,
            "let total = 0;",
            "total += await sleep(1).then(() => n);",
            "const more = await sleep(1).then(() => n);\ntotal += more;",
        ),
        (
            stale,
            "let stock = 1;",
            "if (stock <= 0) return;\nawait sleep(1); stock--;",
            "if (stock <= 0) return;\nstock--; await sleep(1);",
        ),
        (
            stale,
            "const counts = new Map();",
            "const old = counts.get('a') ?? 0;\nawait sleep(1); counts.set('a', old + 1);",
            "const old = counts.get(n) ?? 0;\nawait sleep(1); counts.set(n, old + 1);",
        ),
        (
            stale,
            "const seats = [];",
            "if (seats.length < 1) {\nawait sleep(1); seats.push(n); }",
            "if (seats.length < 1) {\nawait sleep(1);\nif (seats.length < 1) seats.push(n); }",
        ),
        (
            stale,
            "const fs = require('fs/promises'); require('fs').writeFileSync('list', '[]');",
            "const list = JSON.parse(await fs.readFile('list'));\nlist.push(n);\nawait fs.writeFile('list', JSON.stringify(list));",
            "await fs.readFile('list');\nawait fs.appendFile('list', `${n}`);",
        ),
        (
            repeated,
            "const cache = new Map();",
            "if (cache.has('a')) return cache.get('a');\ncache.set('a', await sleep(1));",
            "if (!cache.has('a')) cache.set('a', sleep(1));\nreturn await cache.get('a');",
        ),
        (
            repeated,
            "let client;",
            "if (!client) client = await sleep(1).then(() => ({}));",
            "client ??= sleep(1).then(() => ({}));\nawait client;",
        ),
        (
            repeated,
            "const cache = {};",
            "let user = cache.ada;\nif (!user) {\nuser = await sleep(1).then(() => ({ n }));\ncache.ada = user; }",
            "let user = cache.ada;\nif (!user) {\nuser = sleep(1).then(() => ({ n }));\ncache.ada = user; }\nawait user;",
        ),
    ];
    judge_all(&pairs, |&(kind, state, faulty, fixed)| {
        let found = [faulty, fixed].map(|body| hazards(&twice(state, body)));
        (found != [vec![(kind, 3)], vec![]]).then(|| format!("{faulty}\n{found:?}"))
    });
}

#[test]
fn sharing_that_does_no_harm_gets_no_finding() {
    let correct = [
        ("let active = 0;", "active++;\nawait sleep(1);\nactive--;"),
        ("let active = 0;", "active++;\nif (active > 5) return;\nawait sleep(1);\nactive--;"),
        ("let done = 0;", "console.log(done);\nawait sleep(1);\ndone++;"),
        ("let last = 0;", "console.log('after', last);\nawait sleep(1);\nlast = n;"),
        ("let calls = 0;", "if (calls === 0) console.log('first');\nawait sleep(1);\ncalls++;"),
        ("let busy = false;", "while (busy) await sleep(1);\nbusy = true;\nawait sleep(1);\nbusy = false;"),
        ("let busy = false;", "if (busy) return;\nbusy = true;\nawait sleep(1);\nbusy = false;"),
        ("let next = 0;", "while (next < 4) {\nconst own = next++;\nawait sleep(own); }"),
        ("const jobs = [1, 2, 3];", "while (jobs.length > 0) await sleep(jobs.shift());"),
        (
            "let version = 0;",
            "for (;;) { const seen = version;\nawait sleep(1);\nif (version === seen) return (version = seen + 1); }",
        ),
        ("const results = [];", "const result = await sleep(1);\nresults.push(result);"),
        ("let spent = 0;", "const before = spent;\nawait sleep(1);\nspent += n;\nconsole.log(spent - before);"),
    ];
    judge_all(&correct, |&(state, body)| (!hazards(&twice(state, body)).is_empty()).then(|| body.to_owned()));
}

#[test]
fn of_the_recorded_cases_only_those_with_such_a_mistake_have_one() {
    let faulty = [
        ("lessons/lost-update.js", ("staleWrite", 6)),
        ("reports/foreach-async-summary-prints-first.js", ("staleWrite", 7)),
        ("typescript/class-modifiers-are-erased.ts", ("repeatedWork", 17)),
    ];
    judge_all(&cases(), |case| {
        let wanted: Vec<_> = faulty.iter().filter(|(path, _)| case.path.ends_with(path)).map(|&(_, it)| it).collect();
        let program = case.program(NodeVersion::default());
        let found = if program.files[0].text.contains("await") { hazards(&program) } else { Vec::new() };
        (found != wanted).then(|| format!("{}: {found:?}", case.path))
    });
}

#[test]
fn the_samples_have_theirs() {
    let fault = |program: &Program, runs| check(program, runs).hazards.first().map(|hazard| hazard.fault.clone());
    assert_eq!(fault(&load("samples/stampede.js"), 1), Some(Fault::RepeatedWork("cache.has(id)".into())));
    assert_eq!(fault(&load("samples/lock-never-released.js"), 1), Some(Fault::NeverResumed));
    let mut marked = load("samples/fixed-latency.js");
    marked.settings.io_waits = vec!["get".into(), "set".into()];
    assert_eq!(fault(&marked, 40), Some(Fault::StaleWrite("row".into())));
}
