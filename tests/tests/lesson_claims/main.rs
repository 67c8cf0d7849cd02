//! What each note of a lesson says about the run is true at the note's step, in every order that the lesson offers.

mod between;
mod browser;
mod moment;
mod myths;
mod phases;
mod work;

use hexloop_explore::explore;
use hexloop_runtime::Host;
use hexloop_tests::{run_recorded, with_samples};
use hexloop_trace::Program;
use hexloop_words::Language;
use moment::Moment;

/// Some words of a note's English text, and what must hold for that note to be true.
type Claim = (&'static str, fn(&Moment) -> bool);
/// A lesson's id, and a claim for each of its notes.
type Claims = (&'static str, &'static [Claim]);

/// What is false, or has no claim, among a lesson's notes.
fn faults(&(id, claims): &Claims) -> Vec<String> {
    let lesson = hexloop_lessons::find(id).unwrap();
    let program = with_samples(lesson.program());
    let mut faults = Vec::new();
    let mut unused: Vec<_> = claims.iter().map(|(words, _)| *words).collect();
    for (order, outcome) in explore(&program, Host::default()).outcomes.into_iter().enumerate() {
        let program = Program { schedule: outcome.schedule, ..program.clone() };
        let trace = run_recorded(&program);
        for note in lesson.placed_notes(&trace) {
            let text = lesson.note(note.index, Language::English).to_string();
            let own: Vec<_> = claims.iter().filter(|(words, _)| text.contains(words)).collect();
            if own.is_empty() {
                faults.push(format!("{id}: no claim is made for “{text}”"));
            }
            for (words, holds) in own {
                unused.retain(|other| other != words);
                if !holds(&Moment::new(&program, &trace, note.step)) {
                    faults.push(format!("{id}, order {order}: “{words}” is false"));
                }
            }
        }
    }
    faults.extend(unused.iter().map(|words| format!("{id}: no note says “{words}”")));
    faults
}

#[test]
fn every_note_is_true_in_every_order() {
    let all = [phases::CLAIMS, between::CLAIMS, work::CLAIMS, browser::CLAIMS, myths::CLAIMS].concat();
    let faults: Vec<_> = all.iter().flat_map(faults).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_claim_that_holds_in_one_order_only_is_caught() {
    let faults = faults(&("myth-timeout-first", &[("it is a race", |now| now.prints_first("timeout", "immediate"))]));
    assert_eq!(faults.iter().filter(|fault| fault.ends_with("is false")).count(), 1, "{faults:?}");
}
