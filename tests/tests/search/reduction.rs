//! The reduced search lists exactly what the unreduced one does, and needs few runs of the engine.

use std::collections::BTreeSet;

use fastrand::Rng;
use hexloop_explore::{explore, explore_unreduced};
use hexloop_runtime::Host;
use hexloop_tests::run_unrecorded;
use hexloop_trace::{Exploration, NodeVersion, Program, Stream};

use crate::{
    Tally,
    programs::{is_thorough, seeds},
};

const GENERATED: u64 = 30;
/// The unreduced search may not finish within this, and such a program is then counted apart.
const QUICK_WORK: u64 = 700_000;

/// Ways to defer a callback, for which `@` stands. `F` is one of two files, `S` a short delay and `L` any delay.
const DEFERRALS: [&str; 34] = [
    "setTimeout(@, S)",
    "setTimeout(@, L)",
    "setTimeout(@, L)",
    "setTimeout(@, L).unref()",
    "{ const timer = setTimeout(@, L); setTimeout(() => clearTimeout(timer), L); }",
    "{ const timer = setTimeout(@, L); setImmediate(() => timer.refresh()); }",
    "{ let left = 2; const timer = setInterval(() => { if (--left === 0) { clearInterval(timer); (@)(); } }, L); }",
    "{ for (let i = 0; i < 2e7; i++); setTimeout(@, L); }",
    "setImmediate(@)",
    "setImmediate(@)",
    "process.nextTick(@)",
    "process.once('beforeExit', @)",
    "fs.access(F, @)",
    "fs.readFile(F, 'utf8', (error, text) => (@)(error?.code ?? text))",
    "fs.readFile(F, 'utf8', (error, text) => (@)(error?.code ?? text))",
    "fs.writeFile(F, 'new', @)",
    "fs.appendFile(F, '+', @)",
    "fs.unlink(F, (error) => (@)(error?.code))",
    "fs.rename(F, F, (error) => (@)(error?.code))",
    "fs.readdir('.', (error, names) => (@)(names))",
    "fs.open(F, (error, fd) => (@)(fd))",
    "setImmediate(() => (@)(fs.existsSync(F) && fs.readFileSync(F, 'utf8')))",
    "settle(fs.promises.readFile(F, 'utf8'), @)",
    "settle(fs.promises.writeFile(F, 'promised'), @)",
    "settle(Promise.all([fs.promises.readFile(F, 'utf8'), fs.promises.access(F)]), @)",
    "settle(Promise.all([fs.promises.access(F), fs.promises.unlink(F), fs.promises.readdir('.')]), @)",
    "settle(Promise.all([fs.promises.mkdir('d'), fs.promises.access('.')]), @)",
    "settle(Promise.allSettled([fs.promises.access(F), fs.promises.writeFile(F, 'all')]), @)",
    "settle(Promise.all([fs.promises.access('.'), new Promise((resolve) => setTimeout(resolve, S))]), @)",
    "{ const won = Promise.race([fs.promises.readdir('.'), fs.promises.access('.')]); setTimeout(settle, 50, won, @); }",
    "{ const both = [fs.promises.access('.'), fs.promises.readdir('.')]; Promise.all(both); setImmediate(@, both); }",
    "{ const one = fs.promises.access('.'); Promise.all([one, fs.promises.readdir('.')]); settle(one, @); }",
    "{ const stop = new AbortController(); fs.readFile(F, { signal: stop.signal }, (error) => (@)(error?.code)); setImmediate(() => stop.abort()); }",
    "require('crypto').pbkdf2('a', 'b', 3000, 8, 'sha1', () => (@)())",
];

const PREAMBLE: &str = "const fs = require('fs');
const settle = (promise, report) => promise.then(report, (error) => report(error.code));
fs.writeFileSync('a', 'old');
";

fn generate(seed: u64) -> Program {
    let random = &mut Rng::with_seed(seed);
    let mut program = Program::from_source(PREAMBLE.to_owned() + &statements(random, ""));
    program.settings.node = [NodeVersion::V24, NodeVersion::V26, NodeVersion::V20, NodeVersion::V18][seed as usize % 4];
    program.settings.slack_ms = random.u32(2..=5);
    program.settings.windows = random.u8(..8) == 0;
    program
}

/// A few statements, each of which defers a write and perhaps one more statement.
fn statements(random: &mut Rng, path: &str) -> String {
    let count = if path.is_empty() { 2 + usize::from(random.u8(..4) == 0) } else { 1 };
    let mut source = String::new();
    for letter in "xyz".chars().take(count) {
        let path = format!("{path}{letter}");
        let inner = if path.len() < 3 && random.u8(..4) == 0 { statements(random, &path) } else { String::new() };
        let callback = format!("(value) => {{ console.log('{path}', value);\n{inner}}}");
        let mut template = DEFERRALS[random.usize(..DEFERRALS.len())].to_owned();
        let blanks =
            [("F", &["'a'", "'a'", "'b'"][..]), ("S", &["0", "2", "3"]), ("L", &["1", "8", "12", "30", "200"])];
        for (letter, options) in blanks {
            for (before, after) in [("(", ")"), ("(", ","), (" ", ")"), (" ", ",")] {
                while let Some(at) = template.find(&format!("{before}{letter}{after}")) {
                    template.replace_range(at + 1..at + 2, options[random.usize(..options.len())]);
                }
            }
        }
        source += &template.replace('@', &callback);
        source += ";\n";
    }
    source
}

fn listed(exploration: &Exploration) -> BTreeSet<(&str, &str, i32)> {
    exploration.outcomes.iter().map(|it| (it.stdout.as_str(), it.stderr.as_str(), it.exit_code)).collect()
}

/// Returns whether the unreduced search finished. If it did not, all that it found must still be listed.
fn judge(name: &str, reduced: &Exploration, unreduced: &Exploration, tally: &mut Tally) -> bool {
    let (own, all) = (listed(reduced), listed(unreduced));
    let agrees = match (reduced.complete, unreduced.complete) {
        (true, true) => own == all,
        (true, false) => own.is_superset(&all),
        (false, finished) => !finished,
    };
    tally.check(agrees, || {
        format!("{name}\nreduced ({:?}): {own:?}\nunreduced ({:?}): {all:?}", reduced.limit, unreduced.limit)
    });
    unreduced.complete
}

/// `HEXLOOP_SEEDS=1000..2200` is the long run. With `HEXLOOP_THOROUGH=1`, the unreduced search finishes more often.
#[test]
fn the_reduced_search_lists_exactly_what_the_unreduced_one_does() {
    let mut tally = Tally::default();
    let (mut finished, mut racy, mut runs) = (0, 0, [0; 2]);
    for seed in seeds(GENERATED) {
        let mut program = generate(seed);
        if !is_thorough() {
            program.settings.limits.search_work = QUICK_WORK;
        }
        let unreduced = explore_unreduced(&program, Host::default());
        // Where that one finishes, this one must too, though part of its work goes on the survey.
        program.settings.limits.search_work *= if unreduced.complete { 2 } else { 1 };
        let reduced = explore(&program, Host::default());
        let name = format!("seed {seed}, {:?}:\n{}", program.settings.node, program.files[0].text);
        if judge(&name, &reduced, &unreduced, &mut tally) {
            finished += 1;
            racy += usize::from(unreduced.outcomes.len() > 1);
            runs = [runs[0] + reduced.runs, runs[1] + unreduced.runs];
        }
    }
    println!("The unreduced search finished on {finished}, of which {racy} race. Runs, reduced and not: {runs:?}");
    tally.assert_all_true("pairs of searches");
    assert!(racy * 4 > tally.checked, "too few of the programs race and finish to judge by");
}

#[test]
fn an_order_that_only_one_search_lists_is_caught() {
    let whole = explore(&Program::from_source(THREE_READS), Host::default());
    let mut short = whole.clone();
    short.outcomes.pop();
    let mut tally = Tally::default();
    judge("", &short, &whole, &mut tally);
    judge("", &whole, &short, &mut tally);
    assert_eq!(tally.faults.len(), 2);
}

const EIGHT_READS: &str = include_str!("../../../scripts/bench/orders/eight-reads-under-promise-all.cjs");
const THREE_READS: &str = include_str!("../../../scripts/bench/orders/three-reads-that-print.cjs");
const TWO_CHAINS: &str = include_str!("../../../scripts/bench/orders/two-chains-of-write-read-and-unlink.cjs");
const HUNDRED_TIMERS: &str = include_str!("../../../scripts/bench/orders/100-timers-a-second-apart.cjs");

#[track_caller]
fn assert_complete(source: &str, node: NodeVersion, orders: usize, most_runs: u32) {
    let mut program = Program::from_source(source);
    program.settings.node = node;
    let exploration = explore(&program, Host::default());
    assert_eq!((exploration.limit, exploration.outcomes.len()), (None, orders), "Node {node}: {source}");
    assert!(exploration.runs <= most_runs, "{} runs on Node {node}: {source}", exploration.runs);
    for outcome in exploration.outcomes {
        program.schedule = outcome.schedule;
        assert_eq!(run_unrecorded(&program).text(Stream::Stdout), outcome.stdout);
    }
}

#[test]
fn the_engine_runs_once_for_each_order_that_the_program_can_see() {
    for node in [NodeVersion::V18, NodeVersion::V24, NodeVersion::V26] {
        assert_complete(EIGHT_READS, node, 1, 1);
        assert_complete(&EIGHT_READS.replace("length: 8", "length: 60"), node, 1, 1);
        assert_complete(THREE_READS, node, 6, 12);
        assert_complete(TWO_CHAINS, node, 2, 22);
        assert_complete(HUNDRED_TIMERS, node, 1, 1);
        assert_complete(&HUNDRED_TIMERS.replace("i * 1000", "i * 2"), node, 1, 1);
    }
}

#[test]
fn trips_that_use_one_file_are_still_tried_in_every_order() {
    let source = "const fs = require('fs'); fs.writeFileSync('a', 'old');
        Promise.all([fs.promises.writeFile('a', 'new'), fs.promises.readFile('a', 'utf8')])
          .then(([, text]) => console.log(`[${text}]`));";
    let exploration = explore(&Program::from_source(source), Host::default());
    let printed: Vec<_> = listed(&exploration).into_iter().map(|(stdout, ..)| stdout.trim()).collect();
    assert_eq!((printed, exploration.complete), (vec!["[]", "[new]", "[old]"], true));
}

#[test]
fn a_long_chain_of_trips_can_pass_one_slow_job() {
    let source = "const fs = require('fs');
        fs.access('.', () => console.log('access'));
        fs.readFile(__filename, () => fs.readFile(__filename, () => console.log('two reads')));";
    assert_complete(source, NodeVersion::V24, 2, 6);
}
