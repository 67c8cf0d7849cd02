//! A list of orders that is called complete holds all that sampling finds, and all that Node printed.

use hexloop_explore::{explore, explore_unreduced};
use hexloop_runtime::Host;
use hexloop_tests::{run_recorded, thread_cases};
use hexloop_trace::{Exploration, NodeVersion, Program, SearchLimit, Stream};
use hexloop_words::{Language, Words};

use crate::with_workers;

const LISTENERS: [&str; 5] = [
    "worker.on('message', say)",
    "worker.once('message', say)",
    "worker.on('online', () => worker.on('message', say))",
    "worker.on('message', async (text) => say(await text))",
    "worker.on('message', (text) => process.nextTick(say, text)).on('online', () => wait(2))",
];
const PARENTS: [&str; 3] = ["", "wait(60)", "process.on('beforeExit', () => say('idle'))"];
const WORKERS: [&str; 5] = [
    "post('a')",
    "post('a'); post('b')",
    "post('a'); wait(3); process.exit(2)",
    "setImmediate(post, 'a')",
    "post('a'); parentPort.close()",
];

fn scene(parent: &str, worker: &str) -> Program {
    with_workers(&format!(
        "const say = (text) => console.log(text);
const post = (text) => parentPort.postMessage(text);
function wait(ms) {{
  const start = Date.now();
  while (Date.now() - start < ms) {{}}
}}
if (isMainThread) {{
  const worker = new Worker(__filename);
  worker.on('online', () => say('online')).on('exit', (code) => say('exit ' + code));
  {parent};
}} else {{
  {worker};
}}"
    ))
}

/// `HEXLOOP_THOROUGH=1` takes every generated program, and samples each for longer.
fn is_thorough() -> bool {
    std::env::var_os("HEXLOOP_THOROUGH").is_some()
}

fn lists(found: &Exploration, stdout: &str, exit_code: i32) -> bool {
    found.outcomes.iter().any(|outcome| (outcome.stdout.as_str(), outcome.exit_code) == (stdout, exit_code))
}

fn assert_sampling_finds_no_other(program: &Program, found: &Exploration) {
    let mut program = program.clone();
    program.settings.slack_ms = 20;
    program.settings.limits.search_work = if is_thorough() { 3_000_000 } else { 600_000 };
    let sampled = explore_unreduced(&program, Host::default());
    assert!(!sampled.complete && sampled.runs > 10);
    for outcome in sampled.outcomes {
        assert!(lists(found, &outcome.stdout, outcome.exit_code), "{}\n{}", outcome.stdout, program.files[0].text);
    }
}

#[test]
fn a_complete_list_has_every_order_that_node_printed_or_sampling_finds() {
    let mut complete = Vec::new();
    for case in thread_cases() {
        let program = case.program(NodeVersion::default());
        let (_, journal) = hexloop_runtime::run_with_journal(&program, &Default::default(), Host::default());
        let Some(found) = journal.one_way.map(|_| explore(&program, Host::default())).filter(|it| it.complete) else {
            continue;
        };
        for recorded in case.outcomes_on(NodeVersion::default()) {
            assert!(found.outcomes.iter().any(|outcome| outcome.stdout == recorded.stdout), "{}", case.path);
        }
        assert_sampling_finds_no_other(&program, &found);
        complete.push(case.path);
    }
    assert!(complete.iter().any(|path| path.ends_with("before-it-is-heard.js")), "{complete:?}");
}

#[test]
fn generated_programs_are_searched_to_the_end_and_each_token_replays() {
    let all = LISTENERS.iter().flat_map(|listener| PARENTS.map(|parent| format!("{listener}; {parent}")));
    let all = all.flat_map(|parent| WORKERS.map(|worker| scene(&parent, worker)));
    let search = |program: Program| (explore(&program, Host::default()), program);
    let (complete, others): (Vec<_>, Vec<_>) =
        all.step_by(if is_thorough() { 1 } else { 16 }).map(search).partition(|(found, _)| found.complete);
    // Removing the last listener can make poll come round with nothing to wait for, and such a program is sampled.
    assert!(complete.len() > others.len());
    for (found, program) in complete {
        assert!(!found.certain);
        assert_sampling_finds_no_other(&program, &found);
        for outcome in &found.outcomes {
            let again = run_recorded(&Program { schedule: outcome.schedule.clone(), ..program.clone() });
            assert_eq!(again.text(Stream::Stdout), outcome.stdout);
        }
    }
}

#[test]
fn anything_else_that_timing_could_decide_leaves_the_search_incomplete() {
    for (parent, worker) in [
        ("setTimeout(say, 50, 'timer')", ""),
        ("", "setTimeout(post, 1, 'a')"),
        ("worker.on('message', () => setImmediate(say, 'immediate'))", "post('a')"),
        ("worker.postMessage(1)", "parentPort.once('message', post)"),
        ("worker.on('online', () => worker.terminate())", "post('a')"),
        ("worker.on('message', say).unref()", "post('a')"),
        ("worker.on('message', () => process.exit())", "post('a')"),
        ("new Worker('', { eval: true })", ""),
        ("new MessageChannel()", ""),
        ("", "say('a')"),
        ("", "require('fs').writeSync(1, 'a')"),
        ("worker.on('error', () => {})", "throw 1"),
        ("require('fs').writeFileSync('a', '')", "post(require('fs').existsSync('a'))"),
        ("require('fs').stat('.', () => say('stat'))", ""),
        ("", "post(new SharedArrayBuffer(4))"),
        ("", "post(Math.random() < 2)"),
        ("", "post(performance.now() > 5000)"),
        ("const end = performance.now() + 1; while (performance.now() < end); say(end > 5000)", ""),
        ("const end = Date.now() + 1; let passes = 0; while (Date.now() < end) passes++", ""),
        // Only where the message is still unread as the worker ends does the parent set a timer.
        (
            "let is; worker.on('message', () => process.nextTick(() => (is = 1))).on('exit', () => is || setTimeout(say))",
            "post('a')",
        ),
    ] {
        let mut program = scene(parent, worker);
        // There is work enough for the search of a program that it covers.
        program.settings.limits.search_work = 400_000;
        let found = explore(&program, Host::default());
        assert_eq!((found.complete, found.limit), (false, Some(SearchLimit::Threads)), "{parent}\n{worker}");
    }
}

#[test]
fn the_verdict_names_threads_and_no_slack() {
    for (worker, orders) in [("", 1), ("post('a')", 2)] {
        let mut program = scene("worker.on('message', say); wait(1)", worker);
        program.settings.limits.search_work = 400_000;
        let found = explore(&program, Host::default());
        assert_eq!((found.complete, found.outcomes.len()), (true, orders));
        for (language, thread) in Language::ALL.into_iter().zip(["each thread", "каждый поток"]) {
            let verdict = Words::new(language).verdict(&found).to_string();
            assert!(verdict.contains(thread) && !verdict.contains('5'), "{verdict}");
        }
    }
}
