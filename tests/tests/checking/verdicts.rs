//! What counts as a failure, and when a search may call itself complete.

use hexloop_check::Effort;
use hexloop_runtime::Host;
use hexloop_trace::{Check, Fault, Program, Stream, TwistKind};
use hexloop_words::{Language, Words};

use crate::{check, judge_all, load, replay};

fn check_source(source: &str) -> Check {
    check(&Program::from_source(source), 60)
}

fn fault(source: &str) -> Option<Fault> {
    check_source(source).failure.map(|failure| failure.fault)
}

#[test]
fn a_search_is_complete_only_where_nothing_can_vary() {
    let sequential = "(async () => { await require('fs/promises').stat('.'); await new Promise(setImmediate); })()";
    for source in ["console.log(1)", "setTimeout(() => {}, 5)", sequential] {
        let found = check_source(source);
        assert_eq!((found.complete, found.runs), (true, 1), "{source}");
    }
    let marked = "setTimeout(() => {}, 5); // hexloop: io";
    for source in ["Math.random()", "Date.now()", "setTimeout(() => {}); setImmediate(() => {})", marked] {
        let found = check_source(source);
        assert_eq!((found.complete, found.runs), (false, 60), "{source}");
    }
}

#[test]
fn what_is_called_complete_had_one_outcome_on_real_node() {
    let cases = hexloop_tests::cases();
    let varied: Vec<_> =
        cases.iter().flat_map(|case| case.versions().into_iter().map(move |node| (case, node))).collect();
    let varied: Vec<_> = varied.into_iter().filter(|(case, node)| case.outcomes_on(*node).count() > 1).collect();
    judge_all(&varied, |(case, node)| {
        check(&case.program(*node), 1).complete.then(|| format!("{} on {node}", case.path))
    });
}

#[test]
fn a_server_that_keeps_listening_is_no_hang_unless_it_usually_exits() {
    let listen = "const server = require('net').createServer().listen(0);";
    assert!(check_source(listen).keeps_listening);
    assert!(check(&load("samples/never-exits.js"), 2).keeps_listening);
    assert_eq!(fault(&format!("{listen} if (Math.random() > 0.001) server.close();")), Some(Fault::Hang));
}

#[test]
fn a_run_hangs_only_if_it_is_known_never_to_end() {
    assert_eq!(fault("new MessageChannel().port1.on('message', () => {})"), Some(Fault::Hang));
    assert_eq!(fault("setInterval(() => {}, 60_000)"), Some(Fault::Hang));
    let long = "let left = 5000; const timer = setInterval(() => --left || clearInterval(timer), 60_000);";
    let found = check_source(long);
    assert_eq!((found.failure, found.undecided, found.complete), (None, 1, false));
}

#[test]
fn a_timeout_takes_any_time_only_if_it_is_marked() {
    let source = "const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
        const order = [];
        const query = () => sleep(5).then(() => order.push('query'));
        Promise.all([query(), sleep(5).then(() => order.push('pause'))]).then(() => process.exit(+(order[0] !== 'query')));";
    let unmarked = check_source(source);
    assert_eq!((unmarked.failure, unmarked.has_only_fixed_waits), (None, true));

    let with_option = |mark: &str| {
        let mut program = Program::from_source(source);
        program.settings.io_waits = vec![mark.to_owned()];
        program
    };
    let with_comment = Program::from_source(source.replace("'query'));\n", "'query')); // hexloop: io\r\n"));
    for program in [with_option("query"), with_option("3"), with_comment] {
        let failure = check(&program, 60).failure.unwrap();
        assert!(matches!(failure.twists[..], [ref twist] if matches!(twist.kind, TwistKind::Wait(_))), "{failure:?}");
        assert_eq!(replay(&Program { settings: Default::default(), ..program }, &failure).ending.exit_code(), 1);
    }
}

#[test]
fn a_failure_keeps_only_the_departures_that_it_needs() {
    let source = "const draws = Array.from({ length: 12 }, Math.random); console.log(draws[2] < 0.01, draws[7] > 0.99);
        if (draws[2] < 0.01 && draws[7] > 0.99) process.exitCode = 3;";
    let program = Program::from_source(source);
    let failure = check(&program, 2000).failure.unwrap();
    assert_eq!((failure.twists.len(), failure.exit_code), (2, 3));
    assert_eq!(replay(&program, &failure).text(Stream::Stdout), "true true\n");
}

#[test]
fn each_seed_samples_other_runs() {
    let program =
        Program::from_source("if (Math.random() < 0.1 && Math.random() < 0.1 && Math.random() > 0.9) throw 1;");
    let token = |seed| {
        let found = hexloop_check::check(&program, Host::default(), Effort { seed, ..Effort::default() });
        found.failure.unwrap().schedule
    };
    assert_ne!(token(1), token(2));
}

#[test]
fn the_verdict_says_what_happened() {
    let verdict = |source: &str| {
        let found = check_source(source);
        Words::new(Language::Russian).check_verdict(&found);
        Words::default().check_verdict(&found).to_string()
    };
    assert_eq!(verdict("1"), "No failure in any timing.");
    assert_eq!(
        verdict("setTimeout(console.log, 0, 'a'); setImmediate(console.log, 'b')"),
        "Looked for a failure: none found in 60 runs. 2 orders, both pass."
    );
    assert_eq!(
        verdict("require('assert').strictEqual(120, 130)"),
        "In every timing the program fails: 120 !== 130 (on line 1)."
    );
    assert_eq!(
        verdict("require('assert').deepStrictEqual([1, 1], [1])"),
        "In every timing the program fails: [ 1, 1 ] ≠ [ 1 ] (on line 1)."
    );
}
