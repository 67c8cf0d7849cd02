//! Every lesson agrees with real Node, and every note finds its step in every order that the lesson can print.

use hexloop_explore::explore;
use hexloop_runtime::Host;
use hexloop_tests::{cases_matching, run_recorded, with_samples};
use hexloop_trace::Program;
use hexloop_words::Language;

#[test]
fn each_lesson_prints_what_node_did_under_its_own_settings() {
    let cases = cases_matching("web/lessons");
    for lesson in hexloop_lessons::all() {
        let program = with_samples(lesson.program());
        let case = cases.iter().find(|case| case.file.text == program.files[0].text).unwrap();
        let trace = run_recorded(&program);
        assert!(case.outcomes_on(program.settings.node).any(|outcome| outcome.matches(&trace)), "{}", lesson.id);
        if let Some(settings) = lesson.contrast.clone() {
            let other = run_recorded(&Program { settings, ..program });
            assert!(trace.compare(&other).is_some(), "{} is the same under its contrast", lesson.id);
        }
    }
    assert_eq!(cases.len(), hexloop_lessons::all().count() + 1, "only the first visit's program is not in the index");
}

#[test]
fn notes_find_their_steps_in_order() {
    for lesson in hexloop_lessons::all() {
        let program = with_samples(lesson.program());
        for (index, outcome) in explore(&program, Host::default()).outcomes.into_iter().enumerate() {
            let trace = run_recorded(&Program { schedule: outcome.schedule, ..program.clone() });
            let steps: Vec<_> = lesson.remarks(Language::English, &trace).iter().map(|remark| remark.step).collect();
            assert!(steps.len() >= 2 && !steps.contains(&None), "{}, outcome {index}: {steps:?}", lesson.id);
            assert!(index > 0 || steps.is_sorted_by(|a, b| a < b), "{}: {steps:?}", lesson.id);
        }
    }
}

#[test]
fn every_text_is_there_in_every_language() {
    let trace = run_recorded(&hexloop_lessons::first_visit());
    for language in Language::ALL {
        assert!(hexloop_lessons::groups().iter().all(|group| !group.title(language).is_empty()));
        for lesson in hexloop_lessons::all() {
            let remarks = lesson.remarks(language, &trace).into_iter().map(|remark| remark.text);
            let is_whole = remarks.chain([lesson.summary(language)]).all(|text| !text.parts.is_empty());
            assert!(is_whole && !lesson.title(language).is_empty(), "{} in {language:?}", lesson.id);
        }
    }
}
