//! The judge of skipped loops and recursions: generated ones, many with a hidden effect, give what real Node gives.

use std::{fs, process::Command};

use hexloop_tests::{run_recorded, run_unrecorded};
use hexloop_trace::{Event, Note, Program, SourceFile, Stream};

use crate::{line, run};

const PRELUDE: &str = "const realSqrt = Math.sqrt; let effects;
    const seen = (value) => (effects++, value); const counted = (inner) => (...values) => seen(inner(...values));
    function attempt(test) {
      effects = 0;
      try { console.log(test(), effects); } catch (error) { console.log(error.name); }
      Object.assign(Math, { sqrt: realSqrt }); delete globalThis.loose;
    }\n";

/// Declarations, and the expression that they give the value `N`.
const OPERANDS: [(&str, &str); 12] = [
    ("", "N"),
    ("const X = N;", "X"),
    ("const X = { a: { b: N } };", "X.a.b"),
    ("const X = new Array(N);", "X.length"),
    ("const X = N * N;", "Math.sqrt(X)"),
    ("globalThis.loose = N;", "loose"),
    ("const X = 'N';", "X"),
    ("const X = {}; X.__defineGetter__('n', () => seen(N));", "X.n"),
    (
        "const X = Object.create(Reflect.construct(globalThis['Pro' + 'xy'], [{}, { ['g' + 'et']: () => seen(N) }]));",
        "X.n",
    ),
    ("const X = { [Symbol.toPrimitive]: () => seen(N) };", "X * 1"),
    ("const X = N * N; Object.assign(Math, { sqrt: counted(realSqrt) });", "Math.sqrt(X)"),
    ("Object.defineProperty(globalThis, 'loose', { configurable: true, ['g' + 'et']: () => seen(N) });", "loose"),
];
const LOOPS: [&str; 6] = [
    "for (i = 0; i < BOUND; i++) { BODY }",
    "for (i = 5; i <= BOUND; i += 2) { BODY }",
    "i = 0; while (i < BOUND) { BODY i = i + 1; }",
    "for (i = 4000; i > BOUND; --i) { BODY }",
    "i = 0; while (i++ < BOUND) { BODY }",
    "outer: for (i = 0; i != BOUND; i++) { BODY }",
];
const BODIES: [&str; 7] =
    ["", "total++;", "total += i;", "total = total + ADDEND;", "total -= ADDEND;", "Math.sqrt(i);", "ADDEND * i;"];
const RECURSIONS: [&str; 3] = [
    "function f(n) { return n < 2 ? n : f(n - 1) + f(n - 2); }",
    "let f = (n) => { if (n < 3) return 1; const half = f(n - 2); return f(n - 1) + half / 2; };",
    "var f = function (n) { return n <= 1 ? 1 : f(n - 1) - f(n - 2) * 2; };",
];
const REBINDINGS: [&str; 6] = [
    "",
    "",
    "[f] = [counted(f)];",
    "({ f } = { f: counted(f) });",
    "for (f of [counted(f)]);",
    "eval('f ' + '= counted(f)');",
];

fn operand(rng: &mut fastrand::Rng, name: &str, value: u32) -> [String; 2] {
    let (declaration, expression) = rng.choice(OPERANDS).unwrap();
    [declaration, expression].map(|text| text.replace('N', &value.to_string()).replace('X', name))
}

/// The body of a function that returns what its loop or recursion computed.
fn generate(rng: &mut fastrand::Rng) -> String {
    if rng.u8(..4) == 0 {
        let (function, rebinding) = (rng.choice(RECURSIONS).unwrap(), rng.choice(REBINDINGS).unwrap());
        return format!("{function} {rebinding} return f({});", rng.u32(14..17));
    }
    let (size, amount) = (rng.u32(2100..2900), rng.u32(1..9));
    let [bound_declaration, bound] = operand(rng, "bound", size);
    let [addend_declaration, addend] = operand(rng, "addend", amount);
    let body = rng.choice(BODIES).unwrap().replace("ADDEND", &addend);
    let code = rng.choice(LOOPS).unwrap().replace("BOUND", &bound).replace("BODY", &body);
    format!("{addend_declaration} {bound_declaration} let i, total = 0; {code} return [i, String(total).slice(-20)];")
}

/// The bodies for which Hexloop and real Node print different things, and how many took a short cut.
fn judge(bodies: &[String]) -> (Vec<&String>, usize) {
    let attempts: Vec<_> = bodies.iter().map(|body| format!("attempt(() => {{ {body} }});\n")).collect();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("all.js");
    fs::write(&path, PRELUDE.to_owned() + &attempts.concat()).unwrap();
    let real = String::from_utf8(Command::new("node").arg(path).output().expect("node is on PATH").stdout).unwrap();
    assert_eq!(real.lines().count(), bodies.len());

    let mut wrong = Vec::new();
    let mut skipped = 0;
    for ((body, attempt), expected) in bodies.iter().zip(&attempts).zip(real.lines()) {
        let trace = run(&format!("{PRELUDE}{attempt}"));
        let is_skip = |note: &Note| matches!(note, Note::LoopSkipped { .. } | Note::RecursionSkipped { .. });
        skipped += usize::from(trace.notes.iter().any(is_skip));
        if trace.text(Stream::Stdout).trim_end() != expected {
            wrong.push(body);
        }
    }
    (wrong, skipped)
}

#[test]
fn generated_loops_and_recursions_give_real_nodes_values() {
    let bodies: Vec<_> = (0..200).map(|seed| generate(&mut fastrand::Rng::with_seed(seed))).collect();
    let (wrong, skipped) = judge(&bodies);
    println!("checked {} loops and recursions, of which {skipped} were skipped", bodies.len());
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert!(skipped > 40);
}

#[test]
fn the_judge_catches_a_skip_that_was_not_proved() {
    let unproved =
        "for (let i = 0; i < 3000; i++) { if (typeof $hxSkip === 'function') i = $hxSkip(1, i, 3000, 1); seen(i); }";
    assert_eq!(judge(&[unproved.to_owned()]).0.len(), 1);
}

#[test]
fn a_getter_from_another_file_is_run_in_every_pass() {
    let main = "const other = require('./other.js'); let sum = 0;
        for (let i = 0; i < 5000; i++) sum += other.next; console.log(sum);";
    let mut program = Program::from_source(main);
    program.files.push(SourceFile::new("other.js", "let n = 0; module.exports = { get next() { return ++n; } };"));
    assert_eq!(run_unrecorded(&program).text(Stream::Stdout), "12502500\n");
}

#[test]
fn each_kind_of_skip_leaves_a_note_on_its_line() {
    let trace = run("for (let i = 0; i < 1e9; i++);
        function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
        fib(30);
        for (const end = Date.now() + 50; Date.now() < end; );");
    let [
        Note::LoopSkipped { site: counted },
        Note::RecursionSkipped { site: fib },
        Note::BusyWaitSkipped { site: wait },
    ] = trace.notes[..]
    else {
        panic!("{:?}", trace.notes)
    };
    assert_eq!([counted, fib, wait].map(|site| line(&trace, site)), [1, 2, 4]);
}

#[test]
fn a_loop_that_stamps_its_work_is_not_shown_as_a_busy_wait() {
    for head in [
        "while (take());",
        "for (let job; (job = take()) !== null; );",
        "for (;;) { const job = take(); if (!job) break; }",
    ] {
        let source = format!("let left = 300; const take = () => (left-- ? {{ at: Date.now() }} : null); {head}");
        let trace = run_recorded(&Program::from_source(source));
        assert!(!trace.steps.iter().any(|step| matches!(step.event, Event::Blocked { .. })), "{head}");
        assert_eq!(trace.notes, [], "{head}");
    }
}

#[test]
fn a_key_is_computed_whenever_the_program_can_see_it() {
    for source in [
        "const derive = () => crypto.pbkdf2Sync('a', 'b', 1, 4, 'sha1') /* => { */; console.log(derive().length);",
        "const derive = (a = () => {}) /* c */ => crypto.pbkdf2Sync('a', 'b', 1, 4, 'sha1')\nconsole.log(derive().length);",
        "crypto.pbkdf2('a', 'b', 1, 4, 'sha1', (error, ключ) => console.log(ключ.length));",
        "crypto.pbkdf2('a', 'b', 1, 4, 'sha1', ((error, key) => console.log(key.length)).bind());",
    ] {
        assert_eq!(run(&format!("const crypto = require('crypto'); {source}")).text(Stream::Stdout), "4\n", "{source}");
    }
}
