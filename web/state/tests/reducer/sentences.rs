//! What the page says about ordinary programs.

use hexloop_words::{Language, Words};

use super::*;

fn steps(source: &str) -> String {
    let (trace, words) = (open(source).run.unwrap().trace.clone(), Words::new(Language::English));
    trace.steps_with_ids().map(|(step, _)| format!("{}\n", words.step(&trace, step))).collect()
}

/// The whole answer for the first two writes.
fn why(source: &str) -> String {
    let mut state = open(source);
    survey(&mut state);
    let (trace, words) = (&state.run.as_ref().unwrap().trace, Words::new(Language::English));
    let (why, found) = (trace.why(0, 1).unwrap(), state.survey.exploration().map(Rc::as_ref));
    let chain = why.reasons.iter().map(|reason| words.reason(trace, reason));
    let answer =
        [words.why_title(trace, &why)].into_iter().chain(chain).chain([words.swap(why.swap(trace, found), found)]);
    answer.map(|sentence| format!("{sentence}\n")).collect()
}

#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "{phrase:?} is not in:\n{text}");
    }
}

#[test]
fn poll_waits_for_a_server_that_is_left_listening() {
    assert_says(&steps("require('http').createServer().listen(3000)"), &["so it waits.\nThe process does not exit"]);
}

#[test]
fn a_crash_cuts_functions_short_and_is_reported_by_node() {
    let said = steps("function f() { throw new Error('boom') }\nsetTimeout(() => f())");
    assert_says(&said, &["f is cut short", "line 2 is cut short", "Node prints “Error: boom”"]);
}

#[test]
fn a_rejection_is_reported_after_the_callback_that_made_it() {
    let rule = "Node looks for unhandled rejections only when";
    let answer = why("Promise.reject(new Error('boom')); console.log('end')");
    assert_says(&answer, &["before “Error: boom”?", rule, "No timing can change"]);
    let answer = why("setImmediate(() => console.log('a'));\nsetImmediate(() => Promise.reject(new Error('boom')))");
    assert_says(&answer, &[rule, "first in, first out", "No timing can change"]);
}

#[test]
fn runs_of_one_sleep_helper_are_told_apart() {
    let answer = why("const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
        for (const ms of [200, 100]) sleep(ms).then(() => console.log(ms));");
    let due = "the 100 ms timer on line 1 was due 100 ms before the 200 ms timer on line 1";
    assert_says(&answer, &["(printing “200”) is not queued until the 200 ms timer", due]);
}

#[test]
fn only_the_last_trip_of_a_read_carries_the_name_of_its_callback() {
    let trace = open("require('fs').readFile(__filename, function onRead() {})").run.unwrap().trace.clone();
    let trips = trace.tasks_with_ids().filter(|(_, task)| task.job().is_some());
    let titles: Vec<_> = trips.map(|(id, _)| Words::new(Language::English).task_title(&trace, id)).collect();
    assert_eq!(titles, ["open", "fstat", "read", "onRead"]);
}

#[test]
fn what_an_error_listener_prints_is_credited_to_it() {
    let source =
        "for (const event of ['uncaughtException', 'unhandledRejection']) process.on(event, (it) => console.log(it));
        setTimeout(() => { throw 'thrown' }); Promise.reject('rejected');";
    let printed = ["took the rejection prints “rejected”", "uncaughtException listener prints “thrown”"];
    assert_says(&steps(source), &[printed[0], printed[1], "Node queues an empty immediate"]);
    assert_says(&why(source), &["Node deals with unhandled rejections before the loop goes on"]);
}

#[test]
fn callbacks_that_print_the_same_are_the_earlier_and_the_later() {
    let answer = why("for (var i = 0; i < 2; i++) setTimeout(() => console.log(i))");
    assert_says(
        &answer,
        &["line 1 (the earlier one) was set before the setTimeout callback on line 1 (the later one)"],
    );
}
