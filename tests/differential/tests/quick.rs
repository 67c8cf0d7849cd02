//! A small seeded batch against the Node on PATH.

use hexloop_differential::{
    RealNode, Script,
    ordered::{Judge, Verdict},
    threads,
};
use hexloop_trace::NodeVersion;

const SEEDS: std::ops::Range<u64> = 0..60;

fn node_on_path() -> RealNode {
    RealNode::find("node").expect("these tests need Node 18, 20, 22, 24 or 26 on PATH")
}

#[test]
fn generated_programs_agree_with_node() {
    let node = node_on_path();
    let judge = Judge { node: &node, rules: node.version };
    for seed in SEEDS {
        let script = Script::ordered(seed);
        // docs/fidelity/language.md lists this difference.
        if node.version == NodeVersion::V18 && script.file().text.contains("yield*") {
            continue;
        }
        if let Verdict::Disagrees(found) = judge.check(script).unwrap() {
            panic!("seed {seed} shrinks to:\n{}", judge.shrink(found).unwrap());
        }
    }
}

#[test]
fn generated_programs_see_the_stores_that_they_see_in_node() {
    let node = node_on_path();
    let judge = Judge { node: &node, rules: node.version };
    for (seed, script) in (0..20).map(|seed| (seed, Script::with_stores(seed))) {
        if node.version == NodeVersion::V18 && script.file().text.contains("yield*") {
            continue;
        }
        if let Verdict::Disagrees(found) = judge.check(script).unwrap() {
            panic!("seed {seed} shrinks to:\n{}", judge.shrink(found).unwrap());
        }
    }
}

/// On these, the official build of Node 20 has other tasks of V8's waiting than conda-forge's builds have.
#[test]
fn programs_on_which_builds_differ_print_a_listed_order() {
    let node = node_on_path();
    let judge = Judge { node: &node, rules: node.version };
    for seed in [910_082, 910_227, 910_232] {
        if let Verdict::Disagrees(found) = judge.check(Script::ordered(seed)).unwrap() {
            panic!("seed {seed}:\n{found}");
        }
    }
}

#[test]
fn a_broken_rule_is_caught_and_shrunk() {
    let node = node_on_path();
    let judge = Judge { node: &node, rules: NodeVersion::V10 };
    let found = SEEDS
        .map(Script::ordered)
        .filter(|script| script.statement_count() > 20)
        .find_map(|script| match judge.check(script).unwrap() {
            Verdict::Disagrees(found) => Some(found),
            _ => None,
        })
        .expect("Node 10's rules should not pass for a newer Node's");

    let small = judge.shrink(found).unwrap();
    assert!(small.script.statement_count() <= 5, "{small}");
    let right = Judge { rules: node.version, ..judge };
    assert!(matches!(right.check(small.script).unwrap(), Verdict::Agrees), "the right rules should explain it");
}

#[test]
fn generated_programs_with_workers_print_a_listed_order() {
    let node = node_on_path();
    for seed in 0..12 {
        let file = threads::generate(seed);
        // A busy machine can hold a thread up for longer than the search tries.
        let is_unlisted = |_| matches!(threads::check(&node, &file).unwrap(), threads::Verdict::Unlisted { .. });
        assert!(!(0..3).all(is_unlisted), "seed {seed}:\n{}", file.text);
    }
}
