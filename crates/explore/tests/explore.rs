//! What the search lists, and what it says of itself.

use hexloop_explore::explore;
use hexloop_runtime::{Host, run};
use hexloop_trace::{Detail, Effect, Exploration, Note, Program, ScheduleError, SearchLimit, Stream, Trace};

const RACE: &str = "setTimeout(() => console.log('timeout'), 0);\nsetImmediate(() => console.log('immediate'));";

fn explored(source: &str) -> Exploration {
    explore(&Program::from_source(source), Host::default())
}

fn replayed(source: &str, token: &str) -> Trace {
    run(&Program { schedule: token.into(), ..Program::from_source(source) }, Host { record: true, ..Host::default() })
}

#[track_caller]
fn check(source: &str, expected: &[&str]) {
    let exploration = explored(source);
    let listed: Vec<_> = exploration.outcomes.iter().map(|outcome| outcome.stdout.trim().replace('\n', ", ")).collect();
    assert_eq!((listed, exploration.complete), (expected.iter().map(|&order| order.to_owned()).collect(), true));
}

#[test]
fn timeout_against_immediate_is_a_race_from_the_main_script() {
    check(RACE, &["timeout, immediate", "immediate, timeout"]);
    let cause = &explored(RACE).outcomes[1].causes[0];
    assert_eq!((cause.effect, cause.api.as_str(), cause.line), (Effect::TimerNotDue, "setTimeout", Some(1)));
}

#[test]
fn timeout_against_immediate_is_no_race_inside_io() {
    check(&format!("require('fs').readFile(__filename, () => {{ {RACE} }});"), &["immediate, timeout"]);
}

#[test]
fn a_slow_first_write_lets_a_short_timer_overtake() {
    let source =
        "setTimeout(() => console.log('timer'), 10); setImmediate(() => console.log('check')); console.log(0);";
    check(source, &["0, check, timer", "0, timer, check"]);
    assert_eq!(explored(source).outcomes[1].causes[0].effect, Effect::SlowStart);
    check(&source.replace("10", "25"), &["0, check, timer"]);
}

#[test]
fn slack_decides_which_timers_race() {
    let timers =
        |late| format!("setTimeout(() => console.log('late'), {late}); setTimeout(() => console.log('soon'), 10);");
    check(&timers(11), &["soon, late", "late, soon"]);
    check(&timers(500), &["soon, late"]);
    let mut program = Program::from_source(timers(30));
    program.settings.slack_ms = 20;
    assert_eq!(explore(&program, Host::default()).outcomes.len(), 2);
}

#[test]
fn many_timers_far_apart_have_one_order() {
    let exploration = explored("for (let i = 1; i <= 50; i++) setTimeout(() => console.log(i), i * 100);");
    assert_eq!((exploration.outcomes.len(), exploration.complete), (1, true));
}

#[test]
fn printed_clock_readings_make_no_new_outcome() {
    let exploration = explored("const t = Date.now(); setTimeout(() => console.log(Date.now() - t, 'ms'), 1000);");
    assert_eq!((exploration.outcomes.len(), exploration.complete), (1, true));
}

#[test]
fn other_digits_count_beside_clock_readings() {
    let source =
        "const t = Date.now(); for (const ms of [2, 1]) setTimeout(() => console.log(ms, Date.now() - t), ms);";
    let firsts: Vec<_> = explored(source).outcomes.iter().map(|outcome| outcome.stdout[..1].to_owned()).collect();
    assert_eq!(firsts, ["1", "2"]);
}

#[test]
fn a_search_that_is_cut_short_says_so() {
    let reads = "for (let i = 0; i < 12; i++) require('fs').readFile(__filename, () => console.log(i));";
    let exploration = explored(reads);
    assert!(!exploration.complete && exploration.outcomes.len() > 1);
    assert_eq!(explored("require('cluster')").limit, Some(SearchLimit::RunStopped));
}

#[test]
fn a_stale_or_damaged_token_gives_the_likely_run_with_a_note() {
    let token = &explored(RACE).outcomes[1].schedule;
    let other = RACE.replace("timeout'", "timer'");
    for (source, token, error) in
        [(&other[..], &token[..], ScheduleError::Stale), (RACE, &token[..token.len() - 1], ScheduleError::Damaged)]
    {
        let trace = replayed(source, token);
        assert_eq!(trace.notes, [Note::ScheduleIgnored(error)]);
        assert_eq!(trace.output, replayed(source, "").output);
    }
    assert_eq!(replayed(&RACE.replace('\n', "\r\n"), token).text(Stream::Stdout), "immediate\ntimeout\n");
}

/// Nested timers, immediates, ticks and file calls that are close enough in time to race.
fn racy_program(rng: &mut fastrand::Rng, label: &str, depth: u32) -> String {
    let statement = |index| {
        let label = format!("{label}{index}");
        let inner = if depth > 0 && rng.bool() { racy_program(rng, &label, depth - 1) } else { String::new() };
        let callback = format!("() => {{ console.log('{label}'); {inner} }}");
        match rng.u8(..6) {
            0..3 => format!("setTimeout({callback}, {});", rng.u8(..4)),
            3 => format!("setImmediate({callback});"),
            4 => format!("process.nextTick({callback});"),
            _ => format!("require('fs').access(__filename, {callback});"),
        }
    };
    (0..2).map(statement).collect()
}

#[test]
fn every_token_replays_to_its_outcome_on_a_clock_that_keeps_its_promises() {
    for seed in 0..12 {
        let source = racy_program(&mut fastrand::Rng::with_seed(seed), "", 1);
        for outcome in explored(&source).outcomes {
            let trace = replayed(&source, &outcome.schedule);
            assert_eq!((trace.text(Stream::Stdout), &trace.notes[..]), (outcome.stdout, &[][..]), "{source}");
            assert_eq!(trace, replayed(&source, &outcome.schedule), "{source}");
            assert!(trace.steps.is_sorted_by_key(|step| step.at), "the clock went back in {source}");
            for task in &trace.tasks {
                if let (Detail::Timer { due, .. }, Some(step)) = (&task.detail, task.started) {
                    assert!(trace.steps[step as usize].at >= *due, "a timer fired early in {source}");
                }
            }
        }
    }
}
