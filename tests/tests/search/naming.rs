//! How causes and labels name the calls and the lines of particular programs.

use std::collections::HashSet;

use hexloop_explore::explore;
use hexloop_runtime::Host;
use hexloop_trace::{Program, SourceFile};
use hexloop_words::Words;

use crate::{
    Tally,
    programs::{SUBJECTS, Subject},
};

/// What is said to cause the order with these lines.
fn cause_of(source: &str, lines: &[&str]) -> String {
    let exploration = explore(&Program::from_source(source), Host::default());
    let outcome = exploration.outcomes.iter().find(|outcome| outcome.stdout.lines().eq(lines.iter().copied()));
    Words::default().outcome(outcome.expect("the order is listed")).to_string()
}

#[test]
fn a_cause_names_the_call_whose_line_moved() {
    let source = "const fs = require('fs');
        fs.readFile(__filename, () => console.log('read'));
        fs.stat(__filename, () => console.log('stat'));
        setImmediate(() => console.log('immediate'));";
    let said = cause_of(source, &["immediate", "stat", "read"]);
    assert_eq!(said, "In this run the loop came round before fs.stat on line 3 had finished.");

    let from_an_immediate = source.replacen("fs.readFile", "setImmediate(() => { fs.readFile", 1) + "});";
    let said = cause_of(&from_an_immediate, &["immediate", "stat", "read"]);
    assert!(!said.contains("readFile"), "{said}");
}

#[test]
fn a_cause_says_which_of_the_calls_from_one_line_it_means() {
    let source = "for (const name of 'abc') require('crypto').pbkdf2('', '', 1e4, 8, 'sha1', () => console.log(name));";
    assert!(cause_of(source, &["c", "a", "b"]).contains("on line 1 (call 3 of 3) finished sooner"));

    let several_trips = "for (const name of 'ab') require('fs').readFile(__filename, () => console.log(name));";
    assert!(cause_of(several_trips, &["b", "a"]).contains("on line 1 (call 2 of 2) finished sooner"));
}

#[test]
fn a_cause_names_the_line_that_calls_a_helper() {
    let sleep = "const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));";
    let twice = format!("{sleep}\nsleep(11).then(() => console.log('a'));\nsleep(10).then(() => console.log('b'));");
    assert!(cause_of(&twice, &["a", "b"]).contains("the timer from sleep on line 3 was set"));

    let once = format!("{sleep}\nsleep(1).then(() => console.log('a'));\nsetImmediate(() => console.log('b'));");
    assert!(cause_of(&once, &["b", "a"]).contains("the timer from sleep on line 2 was not due"));

    let plain = "function later(ms) { setTimeout(() => console.log(ms), ms); }\nlater(11);\nlater(10);";
    assert!(cause_of(plain, &["11", "10"]).contains("the timer from later on line 3 was set"));
}

#[test]
fn a_cause_in_another_file_names_that_file() {
    let mut program = Program::from_source("require('./timer.js'); setImmediate(() => console.log('immediate'));");
    program.files.push(SourceFile::new("timer.js", "\nsetTimeout(() => console.log('timeout'));"));
    let said = Words::default().outcome(&explore(&program, Host::default()).outcomes[1]).to_string();
    assert!(said.contains("line 2") && said.contains("timer.js"), "{said}");
}

#[test]
fn a_label_shows_the_part_that_tells_long_lines_apart() {
    let Subject { exploration, trace, .. } = Subject::from_source(
        "for (const name of ['alice', 'bob']) require('fs').stat('.', () => console.log('Finished loading the profile of', name));",
    );
    let labels = Words::default().outcome_labels(&exploration, &trace);
    assert_eq!(labels[1], "“Finished loading t…le of bob” before “Finished loading t…le of alice”");
}

#[test]
fn no_two_orders_of_a_program_have_the_same_label() {
    let mut tally = Tally::default();
    for Subject { name, exploration, trace, .. } in SUBJECTS.iter().filter(|it| it.exploration.outcomes.len() > 1) {
        let labels = Words::default().outcome_labels(exploration, trace);
        tally.check(labels.iter().collect::<HashSet<_>>().len() == labels.len(), || format!("{name}: {labels:#?}"));
    }
    tally.assert_all_true("lists of labels");
}
