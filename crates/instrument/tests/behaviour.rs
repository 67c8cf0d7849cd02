//! Instrumented code does what the typed code does, hop for hop.

mod support;

use hexloop_instrument::instrument;
use hexloop_trace::ModuleKind;
use support::{Behaviour, behaviour, check, generator, source};

fn runs(text: &str) -> bool {
    matches!(check(text).unwrap_or_else(|problem| panic!("{text}\n{problem}")), Behaviour::Logged(_))
}

#[test]
fn awkward_programs_keep_their_meaning() {
    for text in [
        "function f(a) { function a() {} log(a) } f(1)",
        "function f() { log(g); var g = 1; function g() {} log(g) } f()",
        "function f() { function arguments() {} log(arguments) } f()",
        "function f() { function g() {} eval('var g = 1'); log(g) } f()",
        "function f() { function g() { log(1) } { function g() { log(2) } } g() } f()",
        "function f() { 'use strict'\n log(this) } f()",
        "if (log(1)) function f() {} else log(2)\nlog(f)",
        "if (log(0)) for (;;); else log(1)",
        "let a = 1, b = 2\na\n++b\nlog(b)",
        "(async () => log(4/await 2))()",
        "function* g() { yield\n/a/.test('a'); log(yield) } log([...g()].length)",
        "class A { f = () => 1\n static { log(this) } static {} } log(new A().f)",
        "var x = 1, __proto__ = null; log(delete x); log({ x, __proto__ } instanceof Object)",
        "const o = { a: { m() { return log(this === o.a) } } }; (o.a.m)(); o?.a.m(); o.b?.c.d; o.a.m``; new o.a.constructor",
        "let f, o = {}; f ??= () => {}; log(f); ({ f, g: o.g = 2 } = { f: 3 }); log(f + o.g); log(o[f, 'g']++)",
        "a: switch (1) { case 0: let x; case 1: const y = log(1); default: log(y); break a }",
        "function f(a, g = () => a) { var a = 2; log(g()) } f(1); for (let i = 0, h = () => i; i < 2; i++) log(h())",
        "const fs = []; for (let i = 0; i < 2; i++) fs.push(() => i, class { x = i }); log(fs[0]()); log(new fs[1]().x)",
        "for (let i = 0; i < 2; i++) { let n; log(n); n = i; for (let i = 5; i < 6; i++) log(i); log(i) } log(typeof i)",
        "for (let i = 0; i < 2; i++) { try { log(k) } catch (e) { log(e) } const k = i; log(k) }",
        "for (let i = 0; i < 2; i++) switch (i) { case 0: const k = 1; break; default: log(k) }",
        "for (const x of [1]) x++",
        "for (const x of [x]) log(x)",
        "var j = 7; function f() { for (let j = 0; j < 2; j++); log(j) } f()",
        "function f() { for (let g = 0; g < 2; g++); { function g() {} } log(g) } f()",
        "for (let i = 0; i < 2; i++) { const k = i * 2; log(k) } for (const i in [7]) { let k = i; log(k) }",
        "do log(1); while (false) log(2)",
        "log(1) // no line break at the end",
    ] {
        assert!(runs(text), "{text}");
    }
}

#[test]
fn generated_programs_keep_their_meaning() {
    let ran = (0..300).filter(|&seed| runs(&generator::program(&mut fastrand::Rng::with_seed(seed)))).count();
    assert!(ran > 150, "only {ran} of the programs ran");
}

#[test]
fn mutated_programs_keep_their_meaning_or_are_rejected() {
    let mutant = |seed| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut text = generator::program(&mut rng);
        generator::mutate(&mut rng, &mut text);
        text
    };
    let ran = (1000..1500).filter(|&seed| runs(&mutant(seed))).count();
    assert!(ran > 30, "only {ran} of the programs ran");
}

#[test]
fn counted_loops_are_skipped_to_their_final_value() {
    for (text, last) in [
        ("for (var i = 0; i < 5e9; i++) {}", 5_000_000_000_i64),
        ("for (var i = 0; i <= 5e9; i += 7);", 5_000_000_005),
        ("const o = { n: 1e9 }; for (var i = 0; i !== o.n * 2; ++i) {}", 2_000_000_000),
        ("for (var i = Math.pow(10, 9); i > 0; i--) {}", 0),
        ("var i = 0; while (i < 1e9) i++", 1_000_000_000),
        ("var i = 0; while (i++ < 1e9);", 1_000_000_001),
        ("var i = 0; for (let n = 1e9; n > 0; n--) i += 2", 2_000_000_000),
        ("var i = 0, n = 1; while (n <= 1e7) { i = i + n; n++ }", 50_000_005_000_000),
        ("var i = 1e9; while (i--);", -1),
    ] {
        let code = instrument(&source(&format!("{text}\nlog(i)"), ModuleKind::CommonJs)).unwrap().code;
        assert_eq!(behaviour(&code, 3), Behaviour::Logged(format!("1:{last}")), "{text}");
    }
}
