//! When the search calls an order the only one, and what it says when it cannot.

use std::sync::atomic::{AtomicU32, Ordering};

use hexloop_explore::explore;
use hexloop_runtime::Host;
use hexloop_tests::{cases_matching, run_unrecorded};
use hexloop_trace::{Exploration, Frequency, NodeVersion, Program, SearchLimit, Stream};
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
        let source =
            format!("for (const name of 'ab') {{ const ms = {draw}; setTimeout(() => console.log(name), ms); }}");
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
fn a_verdict_names_linux_unless_timing_has_no_say() {
    let timed = explored("setTimeout(() => console.log(1), 200); setTimeout(() => console.log(2), 100);");
    let untimed = explored("setTimeout(() => console.log(1)); process.nextTick(() => console.log(2));");
    assert_eq!((timed.complete, timed.certain, untimed.certain), (true, false, true));
    assert!(Words::default().verdict(&untimed).to_string().starts_with("Always prints this"));
    for words in Language::ALL.map(Words::new) {
        assert!(words.search_scope(&timed).to_string().contains("Linux"));
        assert_eq!(words.search_scope(&untimed).to_string(), "");
    }
    for source in ["console.log(Math.random())", "console.log(Date.now())", "console.log(process.memoryUsage().rss)"] {
        assert!(!explored(source).certain, "{source}");
    }
}

#[test]
fn three_timers_with_random_delays_have_six_orders() {
    let plain = "for (const name of 'abc') setTimeout(() => console.log(name), Math.random() * 1000);";
    let printing = "for (const name of 'abc') { const ms = require('crypto').randomInt(900);
        setTimeout(() => console.log(name, ms), ms); }";
    for source in [plain, printing] {
        let exploration = explored(source);
        assert_eq!(exploration.outcomes.len(), 6, "{source}");
        assert_eq!(exploration.limit, (source == printing).then_some(SearchLimit::RandomValues));
        for outcome in exploration.outcomes {
            assert_eq!(outcome.frequency, Some(Frequency::Common));
            let replayed = run_unrecorded(&Program { schedule: outcome.schedule, ..Program::from_source(source) });
            assert_eq!((replayed.text(Stream::Stdout), replayed.notes.len()), (outcome.stdout, 1));
        }
    }
    assert_eq!(explored("console.log(Math.random(), crypto.randomUUID()); setTimeout(() => {});").outcomes.len(), 1);
}

#[test]
fn one_loopback_connection_can_overtake_another() {
    let source = "const net = require('net');
        const server = net.createServer((socket) => socket.on('data', (text) => console.log(`${text}`)));
        server.listen(0, '127.0.0.1', () => {
          for (const name of NAMES) net.connect(server.address().port, '127.0.0.1').end(name);
          setTimeout(() => server.close(), 500);
        });";
    let two = explored(&source.replace("NAMES", "'ab'"));
    assert_eq!((outputs(&two), two.complete), (vec!["a\nb", "b\na"], true));
    assert!(Words::default().outcome(&two.outcomes[1]).to_string().contains("one connection's data"));
    assert_eq!(explored(&source.replace("NAMES", "'a'")).runs, 1);
}

#[test]
fn the_limit_on_work_is_named_and_can_be_raised() {
    let mut program = Program::from_source("for (const ms of [4, 3, 2, 1]) setTimeout(() => console.log(ms), ms);");
    program.settings.limits.search_work = 30_000;
    assert_uncertain(&explore(&program, Host::default()), SearchLimit::Work, "search-work");
    program.settings.limits.search_work *= 1000;
    assert!(explore(&program, Host::default()).complete);
}

/// By libuv's source, an interval fires once for each tick, so 1 ms is 64 times a second and not nearly a thousand.
#[test]
fn windows_tick_is_a_setting_and_is_named_unasked_where_it_changes_the_output() {
    let source = "let beats = 0; setInterval(() => beats++, 1).unref();
        setTimeout(() => console.log(beats < 20 ? 'few' : 'many'), 100);";
    let mut program = Program::from_source(source);
    program.settings.slack_ms = 1;
    let on_linux = explore(&program, Host::default());
    assert_eq!((outputs(&on_linux), on_linux.differs_on_windows), (vec!["many"], true));
    assert!(Words::default().windows_warning(&on_linux).unwrap().to_string().contains("15.6 ms"));

    program.settings.windows = true;
    let on_windows = explore(&program, Host::default());
    assert_eq!((outputs(&on_windows), on_windows.differs_on_windows), (vec!["few"], false));
    assert!(Words::default().search_scope(&on_windows).to_string().contains("was not measured"));
    program.files[0].text = source.replace("beats < 20 ? 'few' : 'many'", "beats").replace("100", "1000");
    assert_eq!(run_unrecorded(&program).text(Stream::Stdout), "65\n");

    let unaffected = "const start = Date.now(); setTimeout(() => console.log(Date.now() - start, 'ms'), 200);";
    assert!(!explored(unaffected).differs_on_windows, "a printed time is no other output");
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
    let mut program = Program::from_source("for (let i = 8; i > 1; i--) setTimeout(() => console.log(i), i * 7);");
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
