//! Every lesson agrees with real Node, and every note finds its step in every order that the lesson can print.

use std::collections::BTreeSet;

use hexloop_explore::explore;
use hexloop_lessons::Lesson;
use hexloop_runtime::Host;
use hexloop_tests::{cases_matching, run_recorded, with_samples};
use hexloop_trace::{Event, Program, Queue, Trace};
use hexloop_words::Language;

#[test]
fn each_lesson_prints_what_node_did_under_its_own_settings() {
    let cases = cases_matching("web/lessons");
    let on_node = || hexloop_lessons::all().filter(|lesson| !lesson.program().runs_in_browser());
    for lesson in on_node() {
        let program = with_samples(lesson.program());
        let case = cases.iter().find(|case| case.file.text == program.files[0].text).unwrap();
        let trace = run_recorded(&program);
        assert!(case.outcomes_on(program.settings.node).any(|outcome| outcome.matches(&trace)), "{}", lesson.id);
        if let Some(settings) = lesson.contrast.clone() {
            let other = run_recorded(&Program { settings, ..program });
            assert!(trace.compare(&other).is_some(), "{} is the same under its contrast", lesson.id);
        }
    }
    assert_eq!(cases.len(), on_node().count() + 1, "only the first visit's program is not in the index");
}

/// A recorded run of each order that a lesson can print.
fn every_order(lesson: &Lesson) -> Vec<Trace> {
    let program = with_samples(lesson.program());
    let outcomes = explore(&program, Host::default()).outcomes.into_iter();
    outcomes.map(|outcome| run_recorded(&Program { schedule: outcome.schedule, ..program.clone() })).collect()
}

#[test]
fn in_every_order_the_notes_come_in_the_sequence_that_they_tell_of() {
    for lesson in hexloop_lessons::all() {
        let mut shown = BTreeSet::new();
        for (order, trace) in every_order(lesson).iter().enumerate() {
            let placed: Vec<_> = lesson.placed_notes(trace).iter().map(|note| note.index).collect();
            assert_eq!(placed, lesson.notes_for(trace), "{}, order {order}", lesson.id);
            assert!(placed.len() >= 2, "{}, order {order}", lesson.id);
            shown.extend(placed);
        }
        assert_eq!(shown.len(), lesson.note_count(), "{} has a note that no order shows", lesson.id);
    }
}

#[test]
fn a_note_on_a_line_that_node_prints_from_its_own_tick_says_so() {
    let mut checked = 0;
    for lesson in hexloop_lessons::all().filter(|lesson| !lesson.program().files[0].text.contains("nextTick")) {
        let trace = run_recorded(&with_samples(lesson.program()));
        for note in lesson.placed_notes(&trace) {
            let Event::Printed(write) = trace.step(note.step).event else { continue };
            if trace.output[write as usize].queue == Queue::Tick {
                let text = lesson.note(note.index, Language::English).to_string();
                assert!(text.contains("tick"), "{}: {text}", lesson.id);
                checked += 1;
            }
        }
    }
    assert!(checked >= 2);
}

#[test]
fn every_text_is_there_in_every_language() {
    for language in Language::ALL {
        assert!(hexloop_lessons::groups().iter().all(|group| !group.title(language).is_empty()));
        for lesson in hexloop_lessons::all() {
            let notes = (0..lesson.note_count()).map(|index| lesson.note(index, language));
            let is_whole = notes.chain([lesson.summary(language)]).all(|text| !text.parts.is_empty());
            assert!(is_whole && !lesson.title(language).is_empty(), "{} in {language:?}", lesson.id);
        }
    }
}
