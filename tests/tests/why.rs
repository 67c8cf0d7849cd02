//! What "why" answers for particular programs. `search/` holds the judges that cover every program.

use hexloop_explore::explore;
use hexloop_runtime::{Host, accesses};
use hexloop_tests::run_recorded;
use hexloop_trace::Program;
use hexloop_words::{Language, Words};

const FIXED: &str = "No timing can change this order.";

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
    assert!(
        answer.contains("is microtask number 3 of its chain, counting 2 hidden") && answer.contains("two extra hops"),
        "{answer}"
    );
}

#[test]
fn timers_far_apart_are_safe_only_within_the_slack() {
    let source = "setTimeout(() => console.log('late'), 500);\nsetTimeout(() => console.log('soon'), 10);";
    assert!(answer(source, "soon", "late").last().unwrap().contains("no shift of up to 5 ms"));
}

#[test]
fn an_order_that_a_long_delay_swaps_is_not_called_fixed() {
    let source = "const file = require('fs').promises.stat('.');
        const deadline = new Promise((resolve) => setTimeout(resolve, 30));
        file.then(() => console.log('file'));
        Promise.race([file, deadline]).then(() => console.log('race'));";
    assert!(answer(source, "file", "race").last().unwrap().starts_with("A long delay might change this order"));
}

#[test]
fn an_order_that_an_earlier_race_decides_is_fixed_only_on_its_path() {
    let source = "const results = [];
        require('fs').stat('.', () => results.push('file'));
        setTimeout(() => results.push('timer'), 100);
        process.on('exit', () => results.forEach((result) => console.log(result)));";
    assert!(answer(source, "file", "timer").last().unwrap().contains("as long as the program takes the same path"));
}

#[test]
fn an_order_before_any_race_is_fixed() {
    let sleeps = "const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
        (async () => { await sleep(5); console.log('a'); await sleep(5); console.log('b'); })();";
    let in_order = "setTimeout(() => console.log('a'), 10); setTimeout(() => console.log('b'), 20);";
    let nested = "setTimeout(() => { setTimeout(() => console.log('b')); setImmediate(() => console.log('a')); });";
    for source in [sleeps, in_order, nested] {
        assert_eq!(answer(source, "a", "b").last().unwrap(), FIXED, "{source}");
    }
}

#[test]
fn nothing_is_called_fixed_in_a_run_with_a_caveat() {
    let in_order = "setTimeout(() => console.log('a'), 10); setTimeout(() => console.log('b'), 20);";
    for (caveat, said) in [
        ("Math.random();", "random values"),
        ("require('crypto').randomUUID();", "random values"),
        ("setTimeout(() => require('inspector'), 100);", "cut short"),
        ("setInterval(() => {}, 60000);", "cut short"),
    ] {
        assert!(answer(&format!("{in_order} {caveat}"), "a", "b").last().unwrap().contains(said), "{caveat}");
    }
    let delays = "for (const name of 'ab') setTimeout(() => console.log(name), Math.random() * 1000);";
    assert!(answer(delays, "a", "b").last().unwrap().contains("in a run where Math.random on line 1"));
}

#[test]
fn a_race_printed_by_console_log_itself_can_swap() {
    let source = "const timers = require('timers/promises');
        timers.setTimeout(0, 'timeout').then(console.log);
        timers.setImmediate('immediate').then(console.log);";
    assert!(answer(source, "timeout", "immediate").last().unwrap().starts_with("Timing can swap them"));
}

#[test]
fn two_callbacks_on_one_line_are_not_one_callback() {
    let source = "Promise.resolve().then(() => console.log('a')).then(() => console.log('b'));";
    let said = answer(source, "a", "b").join(" ");
    assert!(said.contains("by the promise callback on line 1 (printing “a”)") && !said.contains("its own"), "{said}");

    let rerun =
        "let n = 0; function again() { console.log(n); if (++n < 2) setImmediate(again); } setImmediate(again);";
    assert!(answer(rerun, "0", "1").join(" ").contains("its own previous run"));
}

#[test]
fn a_returned_promise_is_the_first_thing_said() {
    let trace = run_recorded(&Program::from_source(
        "Promise.resolve().then(() => {
           return Promise.resolve('a'); }).then(console.log);
         Promise.resolve().then(() => {}).then(() => {}).then(() => console.log('b'));",
    ));
    let why = trace.why(0, 1).unwrap();
    let lead = Words::default().reason(&trace, why.deciding_first()[0]).to_string();
    assert!(lead.starts_with("The code on line 2 returns a promise (P8).") && lead.contains("(P2)"), "{lead}");
}

#[test]
fn a_var_loop_is_explained_by_its_one_variable() {
    let program = Program::from_source("for (var i = 0; i < 3; i++) setTimeout(() => console.log(i));");
    let trace = run_recorded(&program);
    let log = accesses(&program, &trace, None, Host::default());
    let [late] = log.late_reads(&trace, 1)[..] else { panic!("{log:?}") };
    assert_eq!(Words::default().late_read_title(&late).to_string(), "Why is i 3 here?");
    let [english, russian] = Language::ALL.map(|language| Words::new(language).late_read(&trace, &late).to_string());
    assert!(
        english.starts_with("var gives all passes of the loop one i") && english.contains("i was still 1"),
        "{english}"
    );
    assert!(russian.contains("одна переменная i"), "{russian}");
}

fn endings(source: &str) -> [String; 2] {
    let trace = run_recorded(&Program::from_source(source));
    Language::ALL.map(|language| Words::new(language).ending(&trace).to_string())
}

#[test]
fn a_program_that_never_exits_is_told_what_keeps_it_alive() {
    let [english, russian] = endings("setInterval(() => {}, 30_000);\nrequire('net').createServer().listen(0);");
    let reason = "This program never exits: the interval on line 1 and the server on line 2 keep it alive.";
    assert!(english.starts_with(reason) && !english.contains("limit"), "{english}");
    assert!(russian.contains("её держат интервал в строке 1 и сервер в строке 2."), "{russian}");

    let [long, _] = endings("let n = 0; const it = setInterval(() => ++n > 5000 && clearInterval(it), 30_000);");
    assert!(long.starts_with("The program may never stop"), "{long}");
}

#[test]
fn a_call_that_is_left_waiting_is_told_whose_promise_it_needs() {
    let [english, russian] = endings(
        "let tail = Promise.resolve();
         function lock() { const got = tail.then(() => {}); tail = new Promise(() => {}); return got; }
         async function pay(n) { await lock(); }
         pay(1); pay(2);",
    );
    let reason = "pay(2) never gets past the await on line 3. It needs P4, which pay(1) made on line 2,";
    assert!(english.starts_with(reason), "{english}");
    assert!(russian.contains("P4, созданный в строке 2 во время pay(1), а"), "{russian}");
}
