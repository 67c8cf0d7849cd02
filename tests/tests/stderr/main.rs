//! What Hexloop writes to stderr, against real Node: crash reports, warnings and the console's own output.
//!
//! `HEXLOOP_NODES` names the Nodes to run, as for `tests/record.js`, and `HEXLOOP_SEEDS=A..B` the generated programs.

mod generate;
mod normalise;
mod real;
mod standard_output;

use std::{env, ops::Range, thread};

use hexloop_differential::Script;
use hexloop_tests::{cases, run_unrecorded};
use hexloop_trace::{NodeVersion, Program, Settings, SourceFile, Stream};
use normalise::disagreement;
use real::{Node, Printed};

/// Most of a real run is spent waiting for timers.
const THREADS: usize = 3;
/// A program with a race gets this many real runs to print what Hexloop does.
const TRIES: usize = 3;

#[derive(Default)]
struct Tally {
    programs: usize,
    /// Those that Node wrote anything to stderr for.
    with_stderr: usize,
    lines: usize,
    /// Those whose stdout or exit code differed, so that their stderr says nothing. Other tests judge those.
    other_outcome: usize,
    faults: Vec<String>,
}

impl Tally {
    fn add(&mut self, name: &str, real: &str, predicted: &str) {
        self.programs += 1;
        self.with_stderr += usize::from(!real.is_empty());
        self.lines += normalise::comparable(real).len();
        self.faults.extend(disagreement(real, predicted).map(|fault| format!("{name}\n{fault}")));
    }

    fn conclude(self, what: &str) {
        let Self { programs, with_stderr, lines, other_outcome, faults } = self;
        println!(
            "stderr of {what}: {programs} runs checked, {with_stderr} with stderr, {lines} lines, {} false; \
             {other_outcome} more had another outcome",
            faults.len()
        );
        assert!(faults.is_empty(), "\n{}", faults.join("\n\n"));
        assert!(other_outcome * 10 <= programs, "too few programs could be compared");
    }
}

fn program(file: SourceFile, node: NodeVersion) -> Program {
    Program { files: vec![file], settings: Settings { node, ..Settings::default() }, ..Program::default() }
}

fn predict(program: &Program) -> Printed {
    let trace = run_unrecorded(program);
    Printed { stdout: trace.text(Stream::Stdout), stderr: trace.text(Stream::Stderr), code: trace.ending.exit_code() }
}

/// Node's stderr and Hexloop's. None if Node never had Hexloop's stdout and exit code.
fn both_stderrs(node: &Node, program: &Program) -> Option<(String, String)> {
    let predicted = predict(program);
    let mut real_stderr = None;
    for _ in 0..TRIES {
        let real = node.run(&program.files[0]);
        if real.stdout == predicted.stdout && real.code == predicted.code {
            let agrees = disagreement(&real.stderr, &predicted.stderr).is_none();
            real_stderr = Some(real.stderr);
            if agrees {
                break;
            }
        }
    }
    Some((real_stderr?, predicted.stderr))
}

/// Judges the named programs that `programs_for` gives for each Node.
fn judge(what: &str, programs_for: impl Fn(NodeVersion) -> Vec<(String, Program)>) {
    let mut tally = Tally::default();
    for node in &Node::all() {
        let programs = programs_for(node.version);
        let results: Vec<_> = thread::scope(|scope| {
            let start = |share: &'_ [(String, Program)]| {
                let share = share.to_vec();
                let work = move || Vec::from_iter(share.iter().map(|(_, program)| both_stderrs(node, program)));
                thread::Builder::new().stack_size(256 << 20).spawn_scoped(scope, work).unwrap()
            };
            let threads: Vec<_> = programs.chunks(programs.len().div_ceil(THREADS).max(1)).map(start).collect();
            threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
        });
        for ((name, _), result) in programs.iter().zip(results) {
            match result {
                Some((real, predicted)) => tally.add(&format!("On Node {}: {name}", node.version), &real, &predicted),
                None => {
                    println!("another outcome on Node {}: {name}", node.version);
                    tally.other_outcome += 1;
                }
            }
        }
    }
    tally.conclude(what);
}

fn seeds(usual: Range<u64>) -> Range<u64> {
    let Ok(text) = env::var("HEXLOOP_SEEDS") else { return usual };
    let (start, end) = text.split_once("..").expect("HEXLOOP_SEEDS is A..B");
    start.parse().unwrap()..end.parse().unwrap()
}

fn generated(seed: u64, file: SourceFile, node: NodeVersion) -> (String, Program) {
    (format!("seed {seed}, {}\n{}", file.name, file.text), program(file, node))
}

#[test]
fn every_case_writes_what_node_does() {
    judge("the corpus", |node| {
        let recorded_here = cases().into_iter().filter(|case| case.versions().contains(&node) && !case.runs_tests());
        // Real Node would need a site to fetch the samples from.
        let self_contained = recorded_here.filter(|case| case.program(node).exchanges.is_empty());
        self_contained.map(|case| (case.path.clone(), case.program(node))).collect()
    });
}

#[test]
fn generated_crashes_and_warnings_read_as_in_node() {
    judge("generated failures", |node| {
        seeds(0..generate::one_of_each()).map(|seed| generated(seed, generate::failing_program(seed), node)).collect()
    });
}

#[test]
fn generated_schedules_write_what_node_does() {
    judge("generated schedules", |node| {
        seeds(0..30).map(|seed| generated(seed, Script::ordered(seed).file(), node)).collect()
    });
}

/// This one needs no real Node, and so covers the versions that are not installed.
#[test]
fn recorded_stderr_is_predicted_on_every_version() {
    let mut tally = Tally::default();
    for case in cases() {
        for (&major, real) in &case.stderr {
            // Node 10 has its own ordering here, but the formatting of Node 18.
            let Some(node) = NodeVersion::try_from(major).ok().filter(|&node| node != NodeVersion::V10) else {
                continue;
            };
            tally.add(&format!("On Node {node}: {}", case.path), real, &predict(&case.program(node)).stderr);
        }
    }
    tally.conclude("the recordings");
}

#[test]
fn a_fault_in_any_line_of_a_report_is_caught() {
    let source = "process.emitWarning('careful');
setImmediate(() => {
  function fail() { throw Object.assign(new Error('broken'), { code: 7 }); }
  fail();
});";
    let node = &Node::all()[0];
    let (real, predicted) = both_stderrs(node, &program(SourceFile::new("main.js", source), node.version)).unwrap();
    assert_eq!(disagreement(&real, &predicted), None);
    for (right, wrong) in [
        ("Warning: careful", "Warning: careless"),
        ("main.js:3\n", "main.js:4\n"),
        (" ^\n", "^\n"),
        ("Error: broken", "TypeError: broken"),
        ("at fail (", "at ("),
        ("main.js:4:3", "main.js:4:4"),
        ("  code: 7\n", ""),
        ("\nNode.js v", "\nNode.js "),
    ] {
        assert!(predicted.contains(right), "{right:?} is not in {predicted}");
        assert!(disagreement(&real, &predicted.replacen(right, wrong, 1)).is_some(), "{wrong:?} passed");
    }
}
