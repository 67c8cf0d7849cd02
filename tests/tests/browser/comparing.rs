//! Node beside a browser: the rule that is named, and the warning that needs no browser's library.

use hexloop_explore::{explain_difference, explore};
use hexloop_runtime::Host;
use hexloop_tests::run_unrecorded;
use hexloop_trace::{Program, Stream, VersionRule};

use crate::{cases, script};

const CLAMPED: &str = "(function level(depth) { if (depth < 12) setTimeout(() => level(depth + 1), 1);
    else console.log('chain'); })(0); setTimeout(() => console.log('timer'), 22);";

#[test]
fn each_difference_is_traced_to_its_rule() {
    let rules = [
        ("setTimeout(() => console.log('a'), 1); setTimeout(() => console.log('b'), 0);", VersionRule::ZeroDelay),
        (CLAMPED, VersionRule::NestingClamp),
        ("console.log(typeof setTimeout(() => {}));", VersionRule::TimerHandles),
        ("var a = 1; console.log(this.a);", VersionRule::GlobalScope),
        ("process.nextTick(() => console.log('a'));", VersionRule::PlatformGlobal),
        ("requestAnimationFrame(() => console.log('a'));", VersionRule::PlatformGlobal),
        ("setTimeout(() => console.log('a')); throw new Error('b');", VersionRule::ErrorEndsProcess),
        ("setTimeout(() => console.log('a')); Promise.reject(new Error('b'));", VersionRule::RejectionEndsProcess),
        (
            "const { port1, port2 } = new MessageChannel(); port1.onmessage = () => { console.log('a'); port1.close(); };
            port2.postMessage(0); setTimeout(() => console.log('b'));",
            VersionRule::MessagesAreTasks,
        ),
    ];
    for (source, rule) in rules {
        let (on_node, in_browser) = (Program::from_source(source), script(source));
        assert_eq!(explain_difference(&on_node, &in_browser, Host::default()), Some(rule), "{source}");
        assert_eq!(explain_difference(&in_browser, &on_node, Host::default()), Some(rule), "{source}");
    }
}

fn warns(source: &str) -> bool {
    let mut program = Program::from_source(source);
    program.settings.slack_ms = 0;
    explore(&program, Host::default()).differs_in_browser
}

/// Timers, promises and now and then a throw.
fn generated(random: &mut fastrand::Rng, depth: u32) -> String {
    let statement = |_| {
        let body = format!("() => {{ console.log({}); {} }}", random.u16(..), generated(random, depth + 1));
        match random.u8(..12) {
            0 if depth > 0 => "throw 1;".to_owned(),
            0..4 => format!("Promise.resolve().then({body});"),
            _ => format!("setTimeout({body}, {});", [0, 0, 1, 2, 10][random.usize(..5)]),
        }
    };
    (depth..2).map(statement).collect()
}

#[test]
fn the_warning_comes_just_when_the_browsers_run_differs() {
    let mut warnings = 0;
    for seed in 0..25 {
        let source = generated(&mut fastrand::Rng::with_seed(seed), 0);
        let [on_node, in_browser] =
            [Program::from_source(&source), script(&source)].map(|it| run_unrecorded(&it).text(Stream::Stdout));
        assert_eq!(warns(&source), on_node != in_browser, "{source}");
        warnings += u32::from(on_node != in_browser);
    }
    assert!((3..23).contains(&warnings), "{warnings}");
    assert!(warns(CLAMPED));
    assert!(!warns(
        "setTimeout(() => console.log('a'), 1); setTimeout(() => console.log('b')); process.nextTick(() => {});"
    ));
}

#[test]
fn the_warning_is_never_given_where_chromium_printed_the_same() {
    for case in cases().iter().filter(|case| !case.program.is_markup()) {
        let source = &case.program.files[0].text;
        let on_node = run_unrecorded(&Program::from_source(source)).text(Stream::Stdout);
        assert!(!case.outputs.contains(&on_node) || !warns(source), "{}", case.path);
    }
}
