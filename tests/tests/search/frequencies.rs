//! "Common" and "rare", held against how often real Node printed each order of the recorded cases.

use hexloop_explore::explore;
use hexloop_runtime::Host;
use hexloop_tests::{Case, cases_matching};
use hexloop_trace::{Exploration, Frequency, NodeVersion, Program};
use hexloop_words::{Language, Words};

use crate::Tally;

/// An order that Node printed in this percentage of its runs must not be called rare.
const OFTEN: u32 = 20;

fn judge(case: &Case, node: NodeVersion, exploration: &Exploration, tally: &mut Tally) {
    let runs: u32 = case.outcomes_on(node).map(|recorded| recorded.seen[&node.major()]).sum();
    for recorded in case.outcomes_on(node).filter(|recorded| recorded.seen[&node.major()] * 100 >= runs * OFTEN) {
        let listed = exploration.outcomes.iter().find(|outcome| outcome.stdout == recorded.stdout);
        let label = listed.and_then(|outcome| outcome.frequency);
        let fault = || format!("{} on Node {node}: {:?} is {label:?}", case.path, recorded.stdout);
        tally.check(label == Some(Frequency::Common), fault);
    }
}

#[test]
fn an_order_that_real_node_printed_often_is_common() {
    let mut tally = Tally::default();
    for case in cases_matching("races/") {
        for node in case.versions() {
            judge(&case, node, &explore(&case.program(node), Host::default()), &mut tally);
        }
    }
    tally.assert_all_true("frequent orders");
}

#[test]
fn a_frequent_order_that_is_called_rare_is_caught() {
    let case = &cases_matching("races/timeout-versus-immediate.js")[0];
    let mut exploration = explore(&case.program(NodeVersion::V24), Host::default());
    exploration.outcomes[1].frequency = Some(Frequency::Rare);
    let mut tally = Tally::default();
    judge(case, NodeVersion::V24, &exploration, &mut tally);
    assert_eq!(tally.faults.len(), 1);
}

#[test]
fn common_orders_come_first_and_none_is_called_likely() {
    let source = "for (const ms of [15, 11, 10]) setTimeout(() => console.log(ms), ms);";
    let exploration = explore(&Program::from_source(source), Host::default());
    let labels: Vec<_> = exploration.outcomes.iter().map(|outcome| outcome.frequency.unwrap()).collect();
    assert!(labels.is_sorted() && labels[1] == Frequency::Common && labels.contains(&Frequency::Rare), "{labels:?}");
    assert_eq!(exploration.outcomes[0].schedule, "");
    for (language, word) in [(Language::English, "likely"), (Language::Russian, "вероятн")] {
        let words = Words::new(language);
        let causes = exploration.outcomes.iter().map(|outcome| words.outcome(outcome));
        for sentence in causes.chain([words.verdict(&exploration), words.search_scope(&exploration)]) {
            assert!(!sentence.to_string().contains(word), "{sentence}");
        }
    }
}
