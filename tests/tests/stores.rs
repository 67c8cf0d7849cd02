//! The stores that the page shows, and where it says that one was lost, against what the Node on PATH prints.

use std::{env, process::Command};

use hexloop_differential::{RealNode, Script};
use hexloop_runtime::{Host, inspect};
use hexloop_tests::run_recorded;
use hexloop_trace::{NodeVersion, Program, SourceFile, Store, Stream, Trace};

/// Each print that the program's own code makes, with the stores that are shown at its step.
fn stores_at_prints(file: SourceFile, node: NodeVersion) -> (Trace, Vec<(String, Vec<Store>)>) {
    let mut program = Program { files: vec![file], ..Program::default() };
    program.settings.node = node;
    let trace = run_recorded(&program);
    let prints = trace.output.iter().filter(|write| write.stream == Stream::Stdout);
    let shown = prints
        .map(|write| (write.text.clone(), inspect(&program, &trace, write.step.unwrap(), Host::default()).stores));
    let shown = shown.collect();
    (trace, shown)
}

/// Whether a line that ends with what each `getStore()` gave agrees with the stores that are shown.
fn agrees(line: &str, stores: &[Store]) -> bool {
    let values: Vec<_> = stores.iter().map(|store| store.value.as_str()).collect();
    values.len() == 2 && line.ends_with(&format!(" {}", values.join(" ")))
}

#[test]
fn the_shown_stores_are_those_that_node_prints() {
    let seeds = env::var("HEXLOOP_SEEDS").unwrap_or("0..3".into());
    let (first, end) = seeds.split_once("..").expect("HEXLOOP_SEEDS is A..B");
    let node = RealNode::find("node").unwrap();
    let mut with_a_store = 0;
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        let script = Script::with_stores(seed);
        let real = node.sample(&script, 1).unwrap().remove(0).stdout;
        let (_, shown) = stores_at_prints(script.file(), node.version);
        assert_eq!(real.lines().count(), shown.len(), "seed {seed}");
        // Only `console.log` adds the stores.
        for (line, (_, stores)) in real.lines().zip(&shown).filter(|(line, _)| !line.starts_with("write ")) {
            assert!(agrees(line, stores), "seed {seed}: Node prints {line}, and the page shows {stores:?}");
            with_a_store += usize::from(!line.ends_with("undefined undefined"));
        }
    }
    println!("{with_a_store} prints had a store");
    assert!(with_a_store > 0);
}

#[test]
fn the_judge_catches_a_wrong_store() {
    let store = |value: &str| Store { storage: "A".into(), value: value.into(), lost: None };
    assert!(agrees("7 1001 undefined", &[store("1001"), store("undefined")]));
    assert!(!agrees("7 1001 undefined", &[store("undefined"), store("undefined")]));
    assert!(!agrees("7 1001 undefined", &[]));
}

/// `show` prints the store that the code is meant to have, and the one that it has.
const SETUP: &str = "const { AsyncLocalStorage, AsyncResource } = require('async_hooks'); const als = new AsyncLocalStorage(); \
    const show = (meant) => console.log(String(meant), String(als.getStore()));\n";

/// `KEEP(…)` wraps the callback that loses the store. It is on line 3.
const LOSSES: [&str; 6] = [
    "const emitter = new (require('events'))(); setTimeout(() => emitter.emit('done'));
     als.run(1, () => emitter.on('done', KEEP(() => show(1))));",
    "const queue = []; setImmediate(() => queue.forEach((job) => job()));
     for (const id of [1, 2]) als.run(id, () => queue.push(KEEP(() => setTimeout(() => show(id)))));",
    "const queue = []; const finish = async (id) => { await null; show(id); }; setImmediate(() => queue.pop()());
     als.run(1, () => queue.push(KEEP(() => finish(1))));",
    "let next; als.run(1, () => setTimeout(() => next()));
     als.run(2, () => { next = KEEP(() => show(2)); });",
    "let next; als.run(1, () => setTimeout(() => next()));
     als.run(2, async () => { await null; for (const id of [2]) next = KEEP(() => show(id)); });",
    "const stream = new (require('stream').PassThrough)().resume(); setTimeout(() => stream.write('a'));
     als.run(1, () => stream.on('data', KEEP(function () { show(1); })));",
];

/// Each changes the store on purpose.
const NO_LOSSES: [&str; 6] = [
    "als.run(1, () => als.run(2, () => show(2)));",
    "als.run(1, () => als.exit(() => { show(undefined); setTimeout(() => show(undefined)); }));",
    "als.run(1, () => { const helper = () => show(2); als.run(2, () => setTimeout(helper)); });",
    "als.run(1, () => { als.enterWith(2); setTimeout(() => show(2)); });",
    "let job; setTimeout(() => als.run(1, job)); als.run(1, () => { job = () => show(1); });",
    "als.run(1, async () => { await new Promise((go) => als.exit(() => setTimeout(go))); show(1); });",
];

/// Gives the number of losses. One must be shown just where Node prints another store than the one that was meant.
fn count_losses(source: &str, node: NodeVersion) -> usize {
    let source = format!("{SETUP}{source}");
    let real = String::from_utf8(Command::new("node").args(["-e", &source]).output().unwrap().stdout).unwrap();
    let (trace, shown) = stores_at_prints(SourceFile::new("main.js", &source), node);
    assert!(!real.is_empty() && real == trace.text(Stream::Stdout), "{source}");
    let mut count = 0;
    for (line, stores) in shown {
        let (meant, had) = line.trim_end().split_once(' ').unwrap();
        let [Store { storage, value, lost }] = &stores[..] else { panic!("{source}: {stores:?}") };
        assert_eq!((storage.as_str(), value.as_str()), ("als", had), "{source}");
        let place =
            lost.as_ref().map(|lost| (lost.value.as_str(), trace.site(trace.call(lost.callback).function).span.line));
        assert_eq!(place, (meant != had).then_some((meant, 3)), "{source}");
        count += usize::from(lost.is_some());
    }
    count
}

#[test]
fn a_loss_is_placed_at_its_callback_and_goes_once_that_is_bound() {
    for node in [NodeVersion::V22, NodeVersion::V24] {
        for source in LOSSES {
            assert!(count_losses(&source.replace("KEEP", ""), node) > 0, "{source}");
            assert_eq!(count_losses(&source.replace("KEEP", "AsyncResource.bind"), node), 0, "{source}");
        }
        for source in NO_LOSSES {
            assert_eq!(count_losses(source, node), 0, "{source}");
        }
    }
}
