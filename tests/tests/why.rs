//! For every two neighbouring writes of every case, "why" is specific, true of the trace, and borne out by the search.

use hexloop_explore::explore;
use hexloop_runtime::Host;
use hexloop_tests::{cases, run_recorded};
use hexloop_trace::{
    Event, Firmness, NodeVersion, Phase, Program, Queue, ReasonKind as Kind, Stage, Swap, TaskId, Trace, Why,
};
use hexloop_words::{Language, Words};

const LONGEST_CHAIN: usize = 12;
const PROGRAMS_GENERATED: u64 = 30;

/// Whether the reason only says where a write comes from, or counts links, and so puts nothing first.
fn is_preamble(kind: &Kind) -> bool {
    matches!(kind, Kind::Origin { .. } | Kind::SameParent { .. } | Kind::Descends { .. } | Kind::Hops { .. })
}

fn is_true(trace: &Trace, why: &Why, kind: &Kind) -> bool {
    let task = |id: TaskId| trace.task(id);
    let ran_first = |first: TaskId, second: TaskId| task(first).started < task(second).started;
    let overtook = |first: TaskId, second: TaskId, queues: [Queue; 2]| {
        [task(first).queue, task(second).queue] == queues && task(second).waits_at(task(first).started.unwrap())
    };
    match *kind {
        Kind::SameCallback { task } => [why.first, why.second].iter().all(|&it| trace.output[it].task == Some(task)),
        Kind::Origin { write, task } => trace.output[write].task == Some(task),
        Kind::SameParent { parent, first, second } => [first, second].iter().all(|&it| task(it).parent == Some(parent)),
        Kind::Descends { task, from, links } => trace.lineage(task).nth(links as usize) == Some(from),
        Kind::QueuedFirst { first, second } => {
            task(first).queued < task(second).queued && overtook(first, second, [task(first).queue; 2])
        }
        Kind::RunsToCompletion { first, second } => task(first).ended < task(second).started,
        Kind::TicksFirst { first, second } => overtook(first, second, [Queue::Tick, Queue::Microtask]),
        Kind::MicrotasksFinishFirst { first, second } | Kind::ModuleInMicrotask { first, second } => {
            overtook(first, second, [Queue::Microtask, Queue::Tick])
        }
        Kind::DrainBeforeLoop { first, after, second } => {
            trace.lineage(first).any(|it| it == after) && ran_first(first, second)
        }
        Kind::BatchBeforeDrain { .. } => !trace.node.rules().drains_after_each_callback,
        Kind::DrainPostponed { .. } => trace.steps.iter().any(|it| matches!(it.event, Event::Uncaught { .. })),
        Kind::PhaseOrder { from, first, second } => {
            let start = if let Stage::Loop(phase) = from { phase as usize } else { 0 };
            let distance = |phase: Phase| (phase as usize + 6 - start) % 6;
            let is_extra_turn = from == Stage::Loop(Phase::Poll) && first == Phase::Pending;
            distance(first) < distance(second) || from == Stage::Loop(second) || is_extra_turn
        }
        Kind::TimerNotDue { remaining, .. } => remaining > 0,
        Kind::DueSooner { first, second, by } => task(first).due().map(|due| due + by) == task(second).due(),
        Kind::ListRunsWhole { first, second } => task(first).due() > task(second).due(),
        Kind::FinishedFirst { first, second } => {
            let finished = |id| task(id).job().and_then(|job| job.finished);
            finished(first).zip(finished(second)).is_none_or(|(first, second)| first <= second)
        }
        Kind::LastClosedFirst { first, second } => task(first).queued > task(second).queued,
        Kind::FewerHops { first, second }
        | Kind::NotQueuedYet { first, second }
        | Kind::IoNotReady { first, second }
        | Kind::RejectionsAfterDrain { first, second }
        | Kind::DidNotHoldLoop { first, second } => ran_first(first, second),
        _ => true,
    }
}

/// Checks each write against those up to `reach` places before it.
fn faults(program: &Program, reach: usize) -> Vec<String> {
    let trace = run_recorded(program);
    let pairs = (0..trace.output.len()).flat_map(|late| (late.saturating_sub(reach)..late).map(move |it| (late, it)));
    let whys: Vec<_> = pairs.map(|(late, early)| trace.why(late, early).unwrap()).collect();
    let is_claim =
        |why: &Why| why.firmness == Firmness::Rules && !matches!(why.reasons[0].kind, Kind::SameCallback { .. });
    let exploration = whys.iter().any(is_claim).then(|| explore(program, Host::default()));
    let fault = |why: &Why| {
        for (reason, language) in why.reasons.iter().flat_map(|reason| Language::ALL.map(|it| (reason, it))) {
            assert!(!Words::new(language).reason(&trace, reason).parts.is_empty());
        }
        let kinds = || why.reasons.iter().map(|reason| &reason.kind);
        let swaps = matches!(why.swap(&trace, exploration.as_ref()), Swap::Possible { .. });
        let fault = match () {
            _ if kinds().all(is_preamble) => "names no rule",
            _ if why.reasons.len() > LONGEST_CHAIN => "is too long",
            _ if !trace.truncated && why.reasons.iter().any(|reason| reason.step.is_none()) => "lacks a step",
            _ if !kinds().all(|kind| is_true(&trace, why, kind)) => "is not true",
            _ if swaps && why.firmness == Firmness::Rules => "calls an order fixed that the search swaps",
            _ => return None,
        };
        Some(format!("the answer for {:?} {fault}: {why:?}", trace.output[why.first].text))
    };
    whys.iter().filter_map(fault).collect()
}

#[test]
fn every_neighbouring_pair_has_a_true_and_specific_chain() {
    // Node 10 has rules of its own for ticks and promises, and older versions load ES modules in poll.
    let mut found = Vec::new();
    for case in cases() {
        let versions: &[_] = match case.path.split('/').nth(2) {
            Some("ticks" | "promises" | "immediates" | "timers") => &[NodeVersion::V10, NodeVersion::V24],
            Some("esm" | "lifecycle") => &[NodeVersion::V18, NodeVersion::V24],
            _ => &[NodeVersion::V24],
        };
        for node in versions.iter().copied() {
            found
                .extend(faults(&case.program(node), 1).iter().map(|fault| format!("{} on {node}: {fault}", case.path)));
        }
    }
    assert!(found.is_empty(), "\n{}\n\n{} faults", found.join("\n"), found.len());
}

/// A few statements, each of which defers a write and perhaps more statements.
fn generate(random: &mut fastrand::Rng, path: &str) -> String {
    const DEFERRALS: [&str; 9] = [
        "setTimeout(@, 0)",
        "setTimeout(@, 2)",
        "setImmediate(@)",
        "setImmediate(@)",
        "process.nextTick(@)",
        "queueMicrotask(@)",
        "Promise.resolve().then(@)",
        "(async () => Promise.resolve())().then(@)",
        "require('fs').stat('.', @)",
    ];
    let statement = |index| {
        let path = format!("{path}{index}");
        let inner = if path.len() < 3 && random.u8(..5) < 2 { generate(random, &path) } else { String::new() };
        let callback = format!("() => {{ console.log('{path}');\n{inner}}}");
        DEFERRALS[random.usize(..DEFERRALS.len())].replace('@', &callback) + ";\n"
    };
    (0..if path.is_empty() { 3 } else { 2 }).map(statement).collect()
}

#[test]
fn so_has_any_pair_of_a_generated_program() {
    for seed in 0..PROGRAMS_GENERATED {
        let mut program = Program::from_source(generate(&mut fastrand::Rng::with_seed(seed), ""));
        program.settings.node = if seed % 3 == 0 { NodeVersion::V10 } else { NodeVersion::V24 };
        let faults = faults(&program, usize::MAX);
        assert!(faults.is_empty(), "seed {seed}:\n{}\n{}", program.files[0].text, faults[0]);
    }
}

/// The chain and the verdict for two lines, as the page shows them.
fn answer(source: &str, first: &str, second: &str) -> Vec<String> {
    let (program, words) = (Program::from_source(source), Words::new(Language::English));
    let (trace, exploration) = (run_recorded(&program), explore(&program, Host::default()));
    let write = |text: &str| trace.output.iter().position(|write| write.text.trim() == text).unwrap();
    let why = trace.why(write(first), write(second)).unwrap();
    let verdict = words.swap(why.swap(&trace, Some(&exploration)), Some(&exploration));
    why.reasons.iter().map(|reason| words.reason(&trace, reason)).chain([verdict]).map(|it| it.to_string()).collect()
}

#[test]
fn inside_io_the_phases_decide() {
    let answer = answer(include_str!("../../web/lessons/immediate-inside-io.js"), "immediate", "timeout");
    assert!(answer[0].starts_with("Both were queued by onRead, in the poll phase"), "{answer:#?}");
    assert_eq!(
        answer[1..],
        ["From poll, the loop reaches check before it reaches timers.", "No timing can change this order."]
    );
}

#[test]
fn from_the_main_script_timing_decides() {
    let answer = answer(include_str!("../../web/lessons/myth-timeout-first.js"), "immediate", "timeout");
    let verdict = answer.last().unwrap();
    assert!(verdict.starts_with("Timing can swap them") && verdict.contains("the timer on line 1"), "{answer:#?}");
}

#[test]
fn hidden_hops_are_counted() {
    let answer = answer(include_str!("../../web/lessons/await-hops.js"), "hop 2", "returned a promise").join(" ");
    assert!(answer.contains("is 3 hops away, counting 2 hidden") && answer.contains("two extra hops"), "{answer}");
}

#[test]
fn timers_far_apart_are_safe_only_within_the_slack() {
    let source = "setTimeout(() => console.log('late'), 500);\nsetTimeout(() => console.log('soon'), 10);";
    assert!(answer(source, "soon", "late").last().unwrap().contains("no shift of up to 5 ms"));
}
