//! When a search is complete although the program draws random values.

use hexloop_explore::explore;
use hexloop_runtime::Host;
use hexloop_tests::run_unrecorded;
use hexloop_trace::{Exploration, NodeVersion, Program, SearchLimit, Stream};
use hexloop_words::Words;

use crate::Tally;

const SLEEP: &str = "const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));";

fn explored(source: &str) -> Exploration {
    explore(&Program::from_source(source), Host::default())
}

#[test]
fn values_that_only_delay_timers_leave_the_search_complete() {
    let programs = [
        (2, "for (const name of 'ab') setTimeout(() => console.log(name), Math.random() * 100);"),
        (6, "for (const name of 'abc') setTimeout(() => console.log(name), Math.random() * 100);"),
        (
            2,
            "const MOST = 50; [1, 2].forEach((n) => setTimeout(() => console.log(n), Math.ceil(Math.random() * MOST)));",
        ),
        (2, "SLEEP for (const name of 'ab') sleep(10 + Math.random() * 90).then(() => console.log(name));"),
        (
            2,
            "function later(n, ms) { setTimeout(() => console.log(n), ms); } later(1, Math.random() * 80); later(2, 40);",
        ),
        (
            1,
            "SLEEP (async () => { for (let i = 0; i < 3; i++) { await sleep(Math.random() * 9); console.log([7][i]); } })();",
        ),
        (1, "setTimeout(() => console.log('b'), 500); setTimeout(() => console.log('a'), Math.random() * 100);"),
        (1, "setTimeout(() => console.log('a'), Math.random() * 100);"),
    ];
    for (orders, source) in programs {
        let found = explored(&source.replace("SLEEP", SLEEP));
        assert_eq!((found.outcomes.len(), found.limit, found.certain), (orders, None, false), "{source}");
        assert!(found.complete && found.open_caveats().is_empty(), "{source}");
        assert!(Words::default().search_scope(&found).to_string().contains("every delay"), "{source}");
    }
}

/// Most of these print something else only for a value that sampling is unlikely to draw.
#[test]
fn a_value_that_can_show_in_any_other_way_leaves_it_incomplete() {
    let programs = [
        "const ms = Math.random() * 100; setTimeout(() => {}, ms);",
        "setTimeout(() => {}, Math.random() * 100); console.log(Math.random());",
        "setTimeout(() => {}, Math.random() < 0.5 ? 1 : 2);",
        "setTimeout((n) => n === 4321 && console.log(n), 1, Math.floor(Math.random() * 1e6));",
        "setTimeout(() => {}, Math.random() * 100); setTimeout(() => console.log(Date.now() > 0), 1);",
        "const timer = setTimeout(() => {}, Math.random() * 100);",
        "const timers = [1].map(() => setTimeout(() => {}, Math.random() * 100));",
        "({ forEach: (set) => set() }).forEach(() => setTimeout(() => {}, Math.random() * 100));",
        "setTimeout(function () { return this; }, Math.random() * 100);",
        "setTimeout(() => {}, Math.random() * 1e6 - 1);",
        "setTimeout(() => process.nextTick(() => {}), 1 / Math.random());",
        "const setTimeout = (f, ms) => ms === 5 && f(); setTimeout(() => console.log(1), Math.random() * 100);",
        "Math.floor = (n) => (n === 5 && console.log(n), 1); setTimeout(() => {}, Math.floor(Math.random() * 100));",
        "const { random } = Math; random(); setTimeout(() => {}, Math.random() * 100);",
        "setTimeout(() => {}, Math.random() * 100); (() => {})['constr' + 'uctor']('Math.random()');",
        "setTimeout(() => {}, Math.random() * 100); var require; require('crypto').randomInt(9);",
        "function wait(ms) { setTimeout(() => ms === 5 && console.log(ms), ms); } wait(Math.random() * 100);",
        "function wait(ms) { setTimeout(() => {}, 1); setTimeout(() => {}, ms); } wait(Math.random() * 100);",
        "function wait(ms) { setTimeout(() => {}, ms); } function wait(n) {} wait(Math.random() * 100);",
        "function wait(ms) { setTimeout(() => {}, ms); } wait = () => {}; wait(Math.random() * 100);",
    ];
    for source in programs {
        let found = explored(source);
        assert_eq!((found.complete, found.limit), (false, Some(SearchLimit::RandomValues)), "{source}");
    }
}

#[test]
fn an_order_that_needs_a_narrow_range_of_values_is_listed_or_the_search_is_incomplete() {
    let found = explored(
        "setTimeout(() => console.log('a'), 20000); setTimeout(() => console.log('c'), 20050);
        setTimeout(() => console.log('b'), Math.random() * 50000);",
    );
    assert_eq!(found.complete, found.outcomes.len() == 3);
}

/// Queues up to `left` callbacks, some from within others.
fn callbacks(random: &mut fastrand::Rng, left: &mut u32) -> String {
    let mut source = String::new();
    while *left > 0 {
        *left -= 1;
        let name = *left;
        let inner = if random.u32(..3) == 0 { callbacks(random, left) } else { String::new() };
        let callback = format!("() => {{ console.log({name}); {inner} }}");
        let (least, spread) = ([0, 0, 2, 30][random.usize(..4)], [2, 4, 40][random.usize(..3)]);
        source += &match random.u32(..6) {
            0 => format!("setImmediate({callback});"),
            1 => format!("setTimeout({callback}, {});", least + spread / 2),
            2 => format!("sleep({least} + Math.random() * {spread}).then({callback});"),
            _ => format!("setTimeout({callback}, {least} + Math.random() * {spread});"),
        };
        if random.u32(..4) == 0 {
            break;
        }
    }
    source
}

/// `HEXLOOP_RANDOM_DELAYS` sets the number of programs.
#[test]
fn no_seed_gives_an_output_outside_a_complete_list() {
    let programs = std::env::var("HEXLOOP_RANDOM_DELAYS").map_or(12, |count| count.parse().unwrap());
    let mut tally = Tally::default();
    for number in 0..programs {
        let mut random = fastrand::Rng::with_seed(number);
        let mut program = Program::from_source(format!("{SLEEP} {}", callbacks(&mut random, &mut 3)));
        program.settings.node = [NodeVersion::V10, NodeVersion::V18, NodeVersion::V24][number as usize % 3];
        let found = explore(&program, Host::default());
        if !found.covers_random_values() {
            continue;
        }
        for seed in 100..140 {
            program.settings.seed = seed;
            // Some seeds are also tried with other timings.
            let outputs = match seed % 20 {
                0 => explore(&program, Host::default()).outcomes.into_iter().map(|it| it.stdout).collect(),
                _ => vec![run_unrecorded(&program).text(Stream::Stdout)],
            };
            let is_listed = |output: &String| found.outcomes.iter().any(|outcome| outcome.stdout == *output);
            tally.check(outputs.iter().all(is_listed), || format!("seed {seed}: {}", program.files[0].text));
        }
    }
    tally.assert_all_true("seeds");
}
