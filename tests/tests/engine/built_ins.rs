//! The time of built-ins, and the engine's limits that V8 lacks.

use hexloop_tests::run_recorded;
use hexloop_trace::{Blocker, Ending, Event, Note, Program};

use crate::{line, run};

#[test]
fn a_long_call_of_a_built_in_is_a_step_on_its_own_line() {
    for (call, name) in [
        ("JSON.parse(`\"${'x'.repeat(2e6)}\"`)", "JSON.parse"),
        ("new Array(50000).fill('a').sort()", "Array.prototype.sort"),
        ("/^(a+)+$/.test('a'.repeat(21) + '!')", "RegExp.prototype.test"),
        ("'a '.repeat(5e5).split(' ')", "String.prototype.split"),
    ] {
        let trace = run_recorded(&Program::from_source(format!("console.log(1);\n{call};\nconsole.log(2);")));
        let mut blocks = Vec::new();
        for step in &trace.steps {
            if let Event::Blocked { by: Blocker::BuiltIn(name), .. } = &step.event {
                blocks.push((name.as_str(), line(&trace, step.site.unwrap())));
            }
        }
        assert_eq!(blocks, [(name, 2)]);
    }
}

#[test]
fn a_search_is_charged_only_as_far_as_it_goes() {
    let time = |item| {
        run(&format!("const all = new Array(1e5).fill(0); for (let i = 0; i < 99; i++) all.indexOf({item})")).duration
    };
    assert!(time(1) > time(0) + 5_000);
}

#[test]
fn the_engines_own_limits_are_refused_by_name_even_inside_try() {
    for (source, named) in [
        ("2n ** 2000000n % 1000n", "BigInt"),
        ("1n << 3000000n", "BigInt"),
        ("Math.max(...new Array(70000).fill(1))", "65,535 arguments"),
        ("[].push.apply([], new Array(70000).fill(1))", "65,535 arguments"),
        ("new RegExp('(a)'.repeat(300))", "254 groups"),
        ("(function who() { return who.caller; })()", "caller"),
        ("(function who() { return who.arguments; })()", "arguments"),
    ] {
        let trace = run(&format!("try {{ {source}; }} catch {{}} console.log('went on');"));
        assert!(matches!(&trace.ending, Ending::Refused { what, .. } if what.contains(named)), "{source}");
        assert!(trace.output.is_empty() && trace.notes.is_empty(), "{source}");
    }
}

#[test]
fn memory_figures_are_called_estimates() {
    assert!(matches!(run("process.memoryUsage()").notes[..], [Note::MemoryEstimated { site: Some(_) }]));
}
