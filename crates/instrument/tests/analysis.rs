//! What the instrumenter learns from source: sites, module kind, busy waits and faults.

use hexloop_instrument::{
    Fact, Instrumented, PassKind, Rejected, Source, WaitFact, function_site, instrument, typed_text,
};
use hexloop_trace::{Limit, ModuleKind, PasteCause, SiteKind, Span, SyntaxFault};

fn detect(text: &str) -> Result<Instrumented, Rejected> {
    instrument(&Source {
        name: "main.js",
        text,
        kind: ModuleKind::Detect,
        file: 0,
        first_site: 10,
        delegation_awaits_items: false,
    })
}

fn wait(text: &str) -> Option<WaitFact> {
    detect(text).unwrap().facts.into_iter().find_map(|(_, fact)| match fact {
        Fact::Wait(wait) => Some(wait),
        _ => None,
    })
}

fn fault(text: &str) -> SyntaxFault {
    match detect(text) {
        Err(Rejected::Syntax(fault)) => fault,
        _ => panic!("no syntax error in {text}"),
    }
}

#[test]
fn functions_are_labelled_by_name_or_by_content() {
    let text = "function a() {} const b = () => 1; x = { c() {}, d: function () {} }; f(() => {\n  log(1,\n 2);\n})";
    let sites = detect(text).unwrap().sites;
    let labels: Vec<_> = sites.iter().filter(|site| site.kind == SiteKind::Function).map(|site| &site.label).collect();
    assert_eq!(labels, ["a", "b", "c", "d", "log(1, 2)"]);
    assert_eq!(detect(&format!("f('{}')", "x".repeat(99))).unwrap().sites[1].label.chars().count(), 60);
}

#[test]
fn spans_count_utf16_units_after_a_bom_and_a_shebang() {
    let sites = detect("\u{feff}#!/bin/node\r\nf('😀'); g()").unwrap().sites;
    assert_eq!(sites[2].span, Span { start: 23, end: 26, line: 2, column: 10 });
}

#[test]
fn a_function_leads_back_to_its_site_and_its_text() {
    for typed in ["(p = () => 1) => p()", "function f(p = function () {}) { return () => 1 }"] {
        let Instrumented { code, sites, .. } = detect(&format!("[{typed}]")).unwrap();
        let generated = &code[code.find('[').unwrap() + 1..=code[..code.rfind(']').unwrap()].rfind('}').unwrap()];
        assert_eq!(sites[function_site(generated).unwrap() as usize - 10].span.start, 1);
        assert_eq!(typed_text(generated), typed);
    }
    assert_eq!(function_site("function f() { [native code] }"), None);
}

#[test]
fn a_file_is_a_module_only_if_it_must_be() {
    for text in [
        "import 'a'",
        "export {}",
        "await 1",
        "f(await g())",
        "import.meta.url",
        "const require = 1",
        "for await (a of b);",
    ] {
        assert_eq!(detect(text).unwrap().kind, ModuleKind::Module, "{text}");
    }
    for text in ["import('a')", "await (1)", "return", "var require", "async () => await 1"] {
        assert_eq!(detect(text).unwrap().kind, ModuleKind::CommonJs, "{text}");
    }
}

#[test]
fn a_probe_knows_whether_it_alone_ends_its_loop() {
    for (text, sole) in [
        ("while (Date.now() < end);", Some(true)),
        ("while (Date.now() < end) count++", Some(true)),
        ("do { now = new Date(); gone = now - start } while (gone < ms)", Some(true)),
        ("for (;;) { if (verbose) log(1); if (Date.now() > end) break }", Some(true)),
        ("while (!done && Date.now() < end) {}", Some(true)),
        ("while (!done && Date.now() < end) work()", Some(false)),
        ("while (Date.now() < end && i < 9) i++", Some(false)),
        ("for (let i = 0; i < 1e7; i++) if (Date.now() > end) return", Some(false)),
        ("while (i < 9) log(Date.now(), i++)", None),
    ] {
        assert_eq!(wait(text).map(|wait| wait.has_one_exit), sole, "{text}");
    }
}

#[test]
fn a_wait_is_idle_only_if_no_pass_can_tell_how_many_came_before() {
    for (text, kind) in [
        ("while (Date.now() < end);", PassKind::Idle),
        ("let now; do { now = new Date(); } while (now - start < 50)", PassKind::Idle),
        ("const now = () => Date.now(); while (now() < end) Math.sqrt(Math.random())", PassKind::Idle),
        ("for (;;) if (Date.now() > end) { log('done'); break }", PassKind::Idle),
        ("while (Date.now() < end) count++", PassKind::Counting),
        ("let a, b; while (Date.now() < end) { a = b + 1; b = a }", PassKind::Counting),
        ("while (Date.now() < end) if (++passes === 10) done = true", PassKind::Working),
        ("while (Date.now() < end && Math.random() > 0.001);", PassKind::Working),
        ("let n; const next = () => n + 1; while (Date.now() < end) n = next()", PassKind::Working),
        ("let Math; while (Date.now() < end) Math.sqrt(2)", PassKind::Working),
        ("while (Date.now() < end) queue.shift()", PassKind::Working),
    ] {
        assert_eq!(wait(text).map(|wait| wait.pass), Some(kind), "{text}");
    }
}

#[test]
fn an_argument_is_unseen_only_if_nothing_can_reach_it() {
    for (function, seen) in [
        ("(error, key) => { const note = 'key'; { let key = 1; log(key) } /* key */ }", Some(0)),
        ("(error, key) => log(error.key)", Some(1)),
        ("(error, key) => log(k\\u0065y)", Some(2)),
        ("(error, { length }) => {}", Some(2)),
        ("function () { return () => arguments[1] }", None),
        ("function () { var arguments; log(arguments[1]) }", None),
        ("(error, key) => eval('key')", None),
        ("(...all) => {}", None),
    ] {
        let facts = detect(&format!("f({function})")).unwrap().facts;
        let first = facts.into_iter().find_map(|(_, fact)| match fact {
            Fact::Function(function) => Some(function),
            _ => None,
        });
        assert_eq!(first.unwrap().seen_arguments, seen, "{function}");
    }
}

#[test]
fn assignments_to_globals_are_found_through_aliases_and_not_in_text() {
    let text = "const methods = Array.prototype; methods.map = f; globalThis['Promise'] = f; \
        { let Set = {}; Set.prototype = f } log('JSON.parse = f')";
    assert_eq!(detect(text).unwrap().assigned_globals, [vec!["Array", "prototype", "map"], vec!["Promise"]]);
}

#[test]
fn syntax_errors_are_worded_and_placed_as_in_node() {
    for (text, message, column) in [
        ("f(1;", "missing ) after argument list", 3),
        ("let a b", "Unexpected identifier 'b'", 7),
        ("f(1))", "Unexpected token ')'", 5),
        ("if (a) {", "Unexpected end of input", 9),
        ("x = 'a", "Invalid or unexpected token", 5),
        ("x = { a 1 }", "Unexpected number", 9),
        ("const a;", "Missing initializer in const declaration", 7),
        ("let a; let a", "Identifier 'a' has already been declared", 12),
        ("function f(a) { let a }", "Identifier 'a' has already been declared", 21),
        (
            "function f() { await g() }",
            "await is only valid in async functions and the top level bodies of modules",
            16,
        ),
        ("import 'a'; function f() { await g() }", "Unexpected reserved word", 28),
        ("1 = 2", "Invalid left-hand side in assignment", 1),
    ] {
        let fault = fault(text);
        assert_eq!((&*fault.message, fault.span.column), (message, column), "{text}");
    }
}

#[test]
fn paste_faults_come_with_their_fix() {
    for (text, cause, fixed) in [
        ("f(“a”, ‘it’s’, '“b”') // “c”", PasteCause::CurlyQuotes, "f(\"a\", 'it’s', '“b”') // “c”"),
        ("```js\r\nf()\r\n```\r\n", PasteCause::MarkdownFence, "f()\r\n"),
        ("Try this one:\n```\nf()\n```", PasteCause::MarkdownFence, "// Try this one:\nf()\n"),
        ("f(\u{200b}'\u{200b}')", PasteCause::InvisibleCharacters, "f('\u{200b}')"),
    ] {
        let paste = fault(text).paste.unwrap_or_else(|| panic!("no paste fault in {text}"));
        assert_eq!((paste.cause, &*paste.fixed), (cause, fixed));
    }
    assert_eq!(fault("f('“a”'))").paste, None);
    assert!(detect("let\u{a0}a = 1").is_ok());
}

/// Each shape is refused when it is huge, and fits the stack at the greatest depth that is accepted.
#[test]
fn nesting_is_bounded_before_the_stack_is() {
    let shapes = [
        ("(", ")"),
        ("[", "]"),
        ("{", "}"),
        ("f(", ")"),
        ("`${", "}`"),
        ("!", ""),
        ("a=>", ""),
        ("a=", ""),
        ("a?a:", ""),
        ("", "+a"),
        ("", "\n.b"),
        ("", "()"),
        ("", "``"),
        ("new ", ""),
        ("l:", ""),
        ("if(a)", ""),
        ("if(a)a,a;else ", ""),
        ("a**", ""),
        ("f(function(){", "})"),
        ("(", "+a+a+a+a+a+a+a+a+a)"),
        ("for(;;)\n", ""),
        ("a=class extends ", "{}"),
    ];
    let check = move || {
        for (open, close) in shapes {
            let nested = |depth: usize| format!("{}a{}", open.repeat(depth), close.repeat(depth));
            let is_refused = |depth| matches!(detect(&nested(depth)), Err(Rejected::Limit(Limit::Nesting, _)));
            assert!(is_refused(100_000), "{open}{close}");
            let deepest = Vec::from_iter(0..4000).partition_point(|&depth| !is_refused(depth));
            assert!(deepest > 50, "{open}{close}");
        }
    };
    std::thread::Builder::new().stack_size(8 << 20).spawn(check).unwrap().join().unwrap();
    assert!(detect(&"a = [1, -2]\nif (a) { f(a) }\n".repeat(5000)).is_ok());
}
