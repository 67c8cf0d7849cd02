//! Work grows with a program's size and no faster, and the limit on real time is noticed at once.

use std::cell::Cell;

use hexloop_runtime::{Host, run_with_journal};
use hexloop_trace::{Ending, Limit, ModuleKind, Program, Schedule, Stream};

use crate::run;

#[test]
fn ten_times_the_concurrent_writes_take_about_ten_times_the_work() {
    let work = |files| {
        let source = format!("for (let i = 0; i < {files}; i++) require('fs').writeFile(`f${{i}}`, 'x', () => {{}});");
        run_with_journal(&Program::from_source(source), &Schedule::default(), Host::default()).1.work
    };
    let (few, many) = (work(200), work(2000));
    assert!(many < few * 11, "{few} and {many}");
}

#[test]
fn a_long_list_of_constants_compiles_as_variables_and_keeps_its_rules() {
    let constants: String = (0..1000).map(|index| format!("const v{index} = {index};\n")).collect();
    let text = format!(
        "const tell = (attempt) => {{ try {{ console.log(attempt()); }} catch (error) {{ console.log(error.name); }} }};
        tell(() => v1); tell(hoisted); {constants} function hoisted() {{ return v2; }}
        tell(() => v3++); tell(() => v999); tell(hoisted);"
    );
    assert_eq!(run(&text).text(Stream::Stdout), "ReferenceError\nReferenceError\nTypeError\n999\n2\n");

    let kind = ModuleKind::CommonJs;
    let source = hexloop_instrument::Source {
        name: "a.js",
        text: &text,
        kind,
        file: 0,
        first_site: 0,
        delegation_awaits_items: false,
    };
    let code = hexloop_instrument::instrument(&source).unwrap().code;
    assert!(code.matches("var ").count() > 990);
}

#[test]
fn a_scope_that_would_compile_past_the_time_limit_is_refused_at_once() {
    let names: Vec<_> = (0..21_000).map(|index| format!("v{index}")).collect();
    let trace = run(&format!("let {};", names.join(",")));
    assert!(matches!(&trace.ending, Ending::Refused { what, .. } if what.contains("21000")), "{:?}", trace.ending);
}

#[test]
fn the_real_clock_is_read_after_each_heavy_statement() {
    thread_local! {
        static MILLIS: Cell<f64> = const { Cell::new(0.0) };
    }
    /// A clock on which each reading finds another 100 ms gone.
    fn hurried() -> f64 {
        MILLIS.replace(MILLIS.get() + 100.0)
    }
    for heavy in ["new ArrayBuffer(1 << 20);", "list.indexOf(1);"] {
        MILLIS.set(0.0);
        let program = Program::from_source(format!(
            "const list = new Array(1000).fill(0);\n{}",
            format!("{heavy}\n").repeat(100)
        ));
        let trace = hexloop_runtime::run(&program, Host { record: false, real_clock: Some(hurried) });
        assert!(matches!(trace.ending, Ending::LimitReached { limit: Limit::RealMillis, .. }), "{heavy}");
    }
}
