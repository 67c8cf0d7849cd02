//! What the animation shows, against independent judges, over the recorded cases and generated programs.
//!
//! `--nocapture` shows the counts. `HEXLOOP_SEEDS=1000..1200` takes other generated programs. Each look
//! at the variables runs the program again, so only a part is looked at unless `HEXLOOP_THOROUGH` is set.

mod agreement;
mod alive;
mod examples;
mod planted;
mod promises;
mod real_node;
mod stack;
mod tally;
mod variables;

use std::{env, mem, ops::Range, sync::LazyLock, thread};

use hexloop_differential::Script;
use hexloop_runtime::{Host, accesses, inspect};
use hexloop_tests::{cases, run_recorded};
use hexloop_trace::{Ending, Program, Settings, SourceFile, Stream, Trace};
use real_node::{Pause, Print, is_thorough, shared_prints};
use tally::Tally;

const SEEDS: Range<u64> = 0..20;
/// Real Node mostly waits for its timers, so several programs run at once.
const AT_ONCE: usize = 4;

struct Sample {
    name: String,
    program: Program,
    trace: Trace,
}

/// The recorded cases, then an ordered and a racy program for each seed, on the version of the Node on PATH.
static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(|| {
    let mut programs: Vec<_> = cases()
        .iter()
        .filter(|case| !case.runs_tests())
        .map(|case| (case.path.clone(), case.program(*real_node::VERSION)))
        .collect();
    for seed in seeds() {
        programs.push((format!("ordered seed {seed}"), program_of(Script::ordered(seed).file())));
        programs.push((format!("racy seed {seed}"), program_of(Script::racy(seed).file())));
    }
    programs.into_iter().map(|(name, program)| Sample { name, trace: run_recorded(&program), program }).collect()
});

/// For each sample, what Node's debugger saw. None for one that makes real requests or does not end by itself.
static PAUSES: LazyLock<Vec<Option<Vec<Pause>>>> = LazyLock::new(|| {
    let observe = |sample: &Sample| {
        let is_contained = sample.trace.requests.is_empty() && matches!(sample.trace.ending, Ending::Exited { .. });
        is_contained.then(|| real_node::pauses(&sample.program))
    };
    thread::scope(|scope| {
        let shares = SAMPLES.chunks(SAMPLES.len().div_ceil(AT_ONCE));
        let workers: Vec<_> =
            shares.map(|share| scope.spawn(move || Vec::from_iter(share.iter().map(observe)))).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    })
});

fn seeds() -> Range<u64> {
    let Ok(range) = env::var("HEXLOOP_SEEDS") else { return SEEDS };
    let (start, end) = range.split_once("..").expect("HEXLOOP_SEEDS should be like 1000..1200");
    start.parse().unwrap()..end.parse().unwrap()
}

fn program_of(file: SourceFile) -> Program {
    let settings = Settings { node: *real_node::VERSION, ..Settings::default() };
    Program { files: vec![file], settings, ..Program::default() }
}

/// `known` has the cases in which Hexloop is known to differ, each with its words for the count.
fn against_node(known: &[(&str, &'static str)], judge: impl Fn(&Sample, &[Pause]) -> Tally) -> Tally {
    let mut tally = Tally::default();
    for (sample, pauses) in SAMPLES.iter().zip(&*PAUSES) {
        match pauses {
            Some(pauses) => {
                tally.count("programs", 1);
                let writes = sample.trace.output.iter().filter(|write| write.stream == Stream::Stdout).count();
                let unseen = writes.saturating_sub(pauses.len());
                tally.count("prints left out: past the most that are looked at, or never reached by Node", unseen);
                let mut verdict = judge(sample, pauses);
                if let Some((_, difference)) = known.iter().find(|(case, _)| sample.name.ends_with(case)) {
                    let faults = mem::take(&mut verdict.faults);
                    verdict.count(difference, faults.len());
                }
                tally.add(&sample.name, verdict);
            }
            None => tally.count("programs left out: they make real requests, or Hexloop stops them", 1),
        }
    }
    tally
}

#[test]
fn the_call_stack_is_the_one_that_v8_has() {
    let tally = against_node(&[], |sample, pauses| stack::judge(&sample.trace, pauses));
    tally.conclude("Call stack", SAMPLES.len());
}

/// What a variable or a promise holds depends on all that has happened, and not only on the print.
fn prints_with_same_history<'a>(trace: &Trace, pauses: &'a [Pause], tally: &mut Tally) -> Vec<Print<'a>> {
    let mut prints = shared_prints(trace, pauses);
    prints.retain(|print| print.same_history);
    tally.count("prints left out: Node's text or order differs", pauses.len() - prints.len());
    prints
}

#[test]
fn the_variables_are_those_that_v8_has() {
    let error_class =
        "FALSE, and known: the cause of a failed `fetch` is a plain `Error` with the name of Node's class";
    let wording = "FALSE, and known: an error's wording or the order of its properties";
    let turns = "left out: it counts the turns of the loop, which depend on the machine's speed";
    let known = [
        ("/immediate-recursion-lets-timer-run.js", turns),
        ("/recursion-lets-timers-run.js", turns),
        ("/replaced-functions.js", "left out: a file descriptor, and a buffer that Node has not cleared"),
        ("/read-stream-events.js", "left out: a file descriptor, of which the probe holds one more"),
        ("/directory-tree.js", "left out: the random name of a temporary folder"),
        ("/short-cuts-see-getters-and-proxies.js", "left out: the probe's own `inspect` springs a trap that counts"),
        ("/stdout-write-callbacks.js", "left out: the probe has replaced `process.stdout.write`"),
        ("/ways-to-clear.js", "left out: a timer's id, which Node takes from a counter of all its resources"),
        ("/odd-arguments.js", wording),
        ("/library/util.js", wording),
        ("/watching-a-file-and-a-replacement.js", wording),
        ("/fetch-malformed-response.js", error_class),
        ("/fetch-round-trips.js", error_class),
    ];
    let tally = against_node(&known, |Sample { program, trace, .. }, pauses| {
        let mut tally = Tally::default();
        let mut prints = prints_with_same_history(trace, pauses, &mut tally);
        if !is_thorough() && !prints.is_empty() {
            prints = vec![prints.swap_remove(prints.len() / 2)];
        }
        for print in prints {
            tally.merge(variables::judge(trace, &print, &inspect(program, trace, print.step, Host::default())));
        }
        tally
    });
    tally.conclude("Variables", SAMPLES.len() / 2);
}

#[test]
fn the_promises_are_in_the_states_that_v8_has() {
    let imports = "left out: V8 makes a promise for an `import()` on the line of an async function";
    let known = [("/files-of-each-kind.js", imports), ("/feature-probes.js", imports)];
    let tally = against_node(&known, |Sample { trace, .. }, pauses| {
        let mut tally = Tally::default();
        for print in prints_with_same_history(trace, pauses, &mut tally) {
            tally.merge(promises::judge(trace, &print));
        }
        tally
    });
    tally.conclude("Promises", SAMPLES.len() / 2);
}

#[test]
fn logging_reads_and_writes_changes_no_run_and_misses_no_write() {
    let mut tally = Tally::default();
    for Sample { name, program, trace } in SAMPLES.iter().step_by(if is_thorough() { 1 } else { 3 }) {
        tally.count("programs", 1);
        tally.add(name, variables::judge_log(trace, &accesses(program, trace, None, Host::default())));
    }
    tally.conclude("Reads and writes", SAMPLES.len() / 4);
}

#[test]
fn what_keeps_the_process_alive_is_what_node_lists() {
    let known = [
        ("/upgrades-and-faults.js", "FALSE, and known: Node leaks the socket of a `connect` with a bad port"),
        (
            "/files-of-each-kind.js",
            "FALSE, and known: Node before 22 has a pool job open as it refuses to import a `.ts` file",
        ),
    ];
    let tally = against_node(&known, |sample, pauses| alive::judge(&sample.trace, pauses, alive::Timing::Free));
    tally.conclude("Keeping the process alive", SAMPLES.len() / 2);
}

#[test]
fn the_ring_the_pool_the_timeline_and_the_sentence_agree() {
    let mut tally = Tally::default();
    for sample in &*SAMPLES {
        tally.count("programs", 1);
        tally.add(&sample.name, agreement::judge(&sample.trace, &sample.trace.timeline()));
    }
    tally.conclude("Ring, pool, timeline and sentence", SAMPLES.len());
}
