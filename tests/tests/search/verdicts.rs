//! When the search calls an order the only one, and what it says when it cannot.

use std::sync::atomic::{AtomicU32, Ordering};

use hexloop_explore::explore;
use hexloop_runtime::Host;
use hexloop_tests::{cases_matching, run_unrecorded};
use hexloop_trace::{Exploration, NodeVersion, Program, SearchLimit, Stream};
use hexloop_words::{Language, Words};

fn explored(source: &str) -> Exploration {
    explore(&Program::from_source(source), Host::default())
}

fn outputs(exploration: &Exploration) -> Vec<&str> {
    let mut outputs: Vec<_> = exploration.outcomes.iter().map(|outcome| outcome.stdout.trim()).collect();
    outputs.sort_unstable();
    outputs
}

#[track_caller]
fn assert_uncertain(exploration: &Exploration, limit: SearchLimit, said: &str) {
    assert_eq!((exploration.complete, exploration.limit), (false, Some(limit)));
    let verdict = Words::default().verdict(exploration).to_string();
    assert!(verdict.contains(said) && !verdict.contains("is the only one"), "{verdict}");
    assert!(Words::new(Language::Russian).verdict(exploration).to_string().contains("и другие"));
}

#[test]
fn a_run_that_draws_random_values_is_never_certain() {
    for draw in ["Math.random() * 1000", "require('crypto').randomInt(1000)", "require('crypto').randomBytes(1)[0]"] {
        let source = format!("for (const name of 'ab') setTimeout(() => console.log(name), {draw});");
        assert_uncertain(&explored(&source), SearchLimit::RandomValues, "random values");
    }
    let only_in_another_order =
        "let late; setTimeout(() => { late = true; }); setImmediate(() => console.log(late || Math.random() < 2));";
    assert_uncertain(&explored(only_in_another_order), SearchLimit::RandomValues, "random values");
}

#[test]
fn a_run_that_was_stopped_or_refused_or_ran_out_of_stack_is_never_certain() {
    assert_uncertain(&explored("setInterval(() => {}, 60000)"), SearchLimit::RunStopped, "cut short");
    assert_uncertain(&explored("try { require('inspector') } catch {}"), SearchLimit::RunStopped, "cut short");

    let mut program = Program::from_source("const sum = (n) => n && n + sum(n - 1); try { sum(500) } catch {}");
    program.settings.limits.call_depth = 100;
    assert_uncertain(&explore(&program, Host::default()), SearchLimit::StackLimit, "limit on the stack");
}

#[test]
fn a_waiting_server_has_one_order_only_until_it_waits() {
    let verdict = Words::default().verdict(&explored("require('net').createServer().listen(3000)")).to_string();
    assert!(verdict.starts_with("Until the process is left waiting"), "{verdict}");
}

#[test]
fn a_branch_on_a_clock_reading_is_found_at_every_slack_that_reaches_it() {
    let apart = "const a = Date.now(); setImmediate(() => {}); const b = Date.now();";
    let back_to_back = "const a = Date.now(), b = Date.now();";
    let through_a_helper = "const now = () => Date.now(); const a = now(); const b = now();";
    for reads in [apart, back_to_back, through_a_helper] {
        for slack_ms in [3, 5, 8] {
            let mut program = Program::from_source(format!("{reads} console.log(b - a === 3 ? 'three' : 'other');"));
            program.settings.slack_ms = slack_ms;
            let exploration = explore(&program, Host::default());
            assert_eq!((outputs(&exploration), exploration.complete), (vec!["other", "three"], true), "{reads}");
            for outcome in exploration.outcomes {
                program.schedule = outcome.schedule;
                assert_eq!(run_unrecorded(&program).text(Stream::Stdout), outcome.stdout);
            }
        }
    }
    assert_eq!(outputs(&explored("console.log(Date.now() % 2 ? 'odd' : 'even')")), ["even", "odd"]);
}

#[test]
fn a_search_that_cannot_try_every_reading_says_so() {
    let source = "const times = []; for (let i = 0; i < 40; i++) times.push(Date.now()); console.log(times.length);";
    assert_uncertain(&explored(source), SearchLimit::ClockReadings, "reads the clock too often");
}

#[test]
fn a_busy_wait_alone_leaves_the_search_complete() {
    let exploration = explored("const end = Date.now() + 100; while (Date.now() < end); console.log('done');");
    assert_eq!((outputs(&exploration), exploration.complete), (vec!["done"], true));
}

#[test]
fn a_reading_printed_by_a_shared_helper_hides_no_other_number() {
    let source = "const log = (text) => console.log(text), start = Date.now();
        for (const ms of [2, 1]) setTimeout(() => log(`timer ${ms}`), ms);
        setTimeout(() => log(`took ${Date.now() - start}`), 50);";
    assert_eq!(explored(source).outcomes.len(), 2);
}

#[test]
fn the_scope_of_a_verdict_names_linux_and_windows() {
    for language in Language::ALL {
        let scope = Words::new(language).search_scope(&explored("console.log(1)")).to_string();
        assert!(scope.contains("Linux") && scope.contains("Windows"), "{scope}");
    }
}

/// The official build of Node 20 prints the second order, and conda-forge's builds the first.
#[test]
fn both_orders_are_listed_where_builds_differ_after_a_handled_throw() {
    let case = &cases_matching("errors/handled-throw-at-start-up")[0];
    for node in [NodeVersion::V18, NodeVersion::V20, NodeVersion::V22, NodeVersion::V24] {
        let mut program = case.program(node);
        let exploration = explore(&program, Host::default());
        let orders = ["thrown\nsecond tick\nimmediate\nmessage", "thrown\nsecond tick\nmessage\nimmediate"];
        assert_eq!(outputs(&exploration), orders, "Node {node}");

        let other = &exploration.outcomes[1];
        assert!(Words::default().outcome(other).to_string().contains("on some builds of Node"));
        assert!(other.schedule.starts_with("s2"), "an older release must not misread {}", other.schedule);
        program.schedule.clone_from(&other.schedule);
        assert_eq!(run_unrecorded(&program).text(Stream::Stdout), other.stdout);
    }
}

#[test]
fn the_limit_on_real_time_is_named_and_can_be_raised() {
    /// A clock on which each look takes 50 ms.
    fn slow_clock() -> f64 {
        static MILLIS: AtomicU32 = AtomicU32::new(0);
        MILLIS.fetch_add(50, Ordering::Relaxed).into()
    }
    let host = Host { real_clock: Some(slow_clock), ..Host::default() };
    let mut program = Program::from_source("for (let i = 1; i < 8; i++) setTimeout(() => console.log(i), i * 7);");
    assert_uncertain(&explore(&program, host), SearchLimit::RealMillis, "real time");

    program.settings.limits.real_millis = 10_000_000;
    assert!(explore(&program, host).complete);
}

#[test]
fn a_large_loopback_response_is_never_certain() {
    let source = "const http = require('http');
        const server = http.createServer((request, response) => response.end('x'.repeat(BYTES)));
        server.listen(0, '127.0.0.1', () => {
          const target = { host: '127.0.0.1', port: server.address().port, agent: false };
          http.get(target, (response) => response.resume().on('end', () => server.close()));
        });";
    assert_uncertain(&explored(&source.replace("BYTES", "3e5")), SearchLimit::NotSearched, "does not vary");
    assert!(explored(&source.replace("BYTES", "100")).complete);
}
