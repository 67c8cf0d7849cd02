//! The deck of puzzles, held against what real Node and Chromium printed.

use std::{collections::BTreeSet, fs};

use hexloop_lessons::Course;
use hexloop_trace::Judgement;
use hexloop_web_state::{Attempt, GuessAction};
use hexloop_words::Language;

use super::{drafts::Browser, lessons::follow, surveying::guess, *};

/// Each output in a puzzle's recording.
fn recorded(id: &str) -> BTreeSet<String> {
    let text = fs::read_to_string(format!("{}/../puzzles/{id}.json", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let recording: serde_json::Value = serde_json::from_str(&text).unwrap();
    recording["outcomes"].as_array().unwrap().iter().map(|it| it["stdout"].as_str().unwrap().to_owned()).collect()
}

fn explore(state: &mut State) {
    let found = Found::Exploration(Rc::new(hexloop_explore::explore(&state.program, host(false))));
    act(state, Action::Surveyed(state.survey.number, Question::Explore, found));
}

/// Hands in the order in which the cards lie.
fn hand_in(state: &mut State) -> Judgement {
    act(state, Action::Guess(GuessAction::HandIn));
    state.guess.as_ref().unwrap().verdict.unwrap()
}

#[test]
fn each_puzzle_accepts_the_recorded_answer_alone_and_is_not_dealt_solved() {
    let course = Course::embedded();
    assert!(course.puzzles.all().count() >= 25);
    for puzzle in course.puzzles.all() {
        let id = &puzzle.id;
        assert!(course.lessons.find(id).is_none(), "{id} is a lesson too");
        for language in Language::ALL {
            assert!(!puzzle.title(language).is_empty() && !puzzle.summary(language).parts.is_empty(), "{id}");
        }
        let mut state = follow(&format!("#puzzle={id}"));
        assert!(state.output_hidden(), "{id}");
        explore(&mut state);
        let found = state.survey.exploration().unwrap().clone();
        assert_eq!(found.outcomes.iter().map(|it| it.stdout.clone()).collect::<BTreeSet<_>>(), recorded(id), "{id}");
        assert!(found.complete && found.outcomes.len() == 1, "{id}");

        assert!(matches!(hand_in(&mut state), Judgement::Wrong(_)), "{id}");
        assert_eq!(state.attempts[id], Attempt::Tried);
        guess(&mut state, &recorded(id).first().unwrap().lines().collect::<Vec<_>>());
        assert_eq!(state.attempts[id], Attempt::Solved, "{id}");
    }
}

#[test]
fn progress_is_kept_and_never_lost_to_a_worse_guess() {
    let browser = Browser::default();
    let mut tab = follow("#puzzle=zero-delay");
    explore(&mut tab);
    let (mut other_tab, before) = (tab.clone(), tab.clone());
    guess(&mut tab, &["kettle", "cup", "tea"]);
    tab.save_preferences(&before, &browser);
    hand_in(&mut other_tab);
    other_tab.save_preferences(&before, &browser);
    assert_eq!(State::with_preferences(&browser, &[]).attempts, [("zero-delay".to_owned(), Attempt::Solved)].into());

    act(&mut tab, Action::Open(Opening::from_fragment("#puzzle=emit").unwrap().unwrap()));
    assert!(tab.output_hidden() && tab.attempts.len() == 1);
}

#[test]
fn a_guess_at_a_changed_puzzle_counts_for_nothing() {
    let mut state = follow("#puzzle=zero-delay");
    let original = state.program.files[0].text.clone();
    retype(&mut state, "console.log(1);\nconsole.log(2);");
    explore(&mut state);
    assert!(matches!(hand_in(&mut state), Judgement::Right { .. }));
    retype(&mut state, &original);
    assert!(state.attempts.is_empty());
}
