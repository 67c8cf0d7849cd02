//! Reading a lesson.

use hexloop_trace::{ModuleKind, Settings};
use hexloop_words::{Language, Words};

use super::{drafts::Browser, *};

pub fn follow(fragment: &str) -> State {
    let mut state = State::default();
    act(&mut state, Action::Open(Opening::from_fragment(fragment).unwrap().unwrap()));
    state
}

pub fn note(state: &State) -> String {
    let text = |&index: &usize| state.lesson.unwrap().note(index, Language::English).to_string();
    state.lesson_place.showing.iter().map(text).collect()
}

pub fn read_to_the_end(state: &mut State) -> Vec<String> {
    let mut notes = Vec::new();
    while let Some(step) = state.lesson_place.next {
        press(state, Move::To(step));
        notes.push(note(state));
    }
    notes
}

fn choose_the_second_order(state: &mut State) {
    survey(state);
    let schedule = state.survey.exploration().unwrap().outcomes[1].schedule.clone();
    act(state, Action::ChooseOutcome(schedule));
}

#[test]
fn a_link_to_another_order_of_a_lesson_opens_both() {
    let mut state = follow("#lesson=four-queues");
    choose_the_second_order(&mut state);
    press(&mut state, Move::To(9));
    for embed in [false, true] {
        let opened = follow(&state.link("", embed).unwrap());
        assert_eq!(opened.unchanged_lesson().unwrap().id, "four-queues");
        assert_eq!((printed(&opened), opened.cursor(), opened.embed), (printed(&state), 9, embed));
    }
}

#[test]
fn the_note_that_asks_for_a_change_stays_once_it_is_made() {
    let mut state = follow("#lesson=why-it-exits");
    read_to_the_end(&mut state);
    let without_unref = state.program.files[0].text.replace(".unref()", "");
    retype(&mut state, "(");
    retype(&mut state, &without_unref.replace("setInterval", "setTimeout"));
    press(&mut state, Move::Step);
    assert!(note(&state).contains("Remove .unref()"), "{}", note(&state));

    let mut state = follow("#lesson=myth-script-in-poll");
    read_to_the_end(&mut state);
    act(&mut state, Action::Edit(Edit::Configure(Settings { module: ModuleKind::Module, ..Settings::default() })));
    assert!(note(&state).contains("Pick those settings"));
}

#[test]
fn the_notes_can_be_read_backwards() {
    let mut state = follow("#lesson=four-queues");
    let mut notes = read_to_the_end(&mut state);
    assert_eq!(notes.pop(), Some(note(&state)));
    while let Some(step) = state.lesson_place.previous {
        press(&mut state, Move::To(step));
        assert_eq!(notes.pop(), Some(note(&state)));
    }
    assert!(notes.is_empty());
}

#[test]
fn a_lesson_that_was_read_to_its_end_is_remembered() {
    let browser = Browser::default();
    let mut state = follow("#lesson=two-timers");
    let before = state.clone();
    assert!(before.finished_lessons.is_empty());
    read_to_the_end(&mut state);
    state.save_preferences(&before, &browser);
    assert_eq!(State::with_preferences(&browser, &[]).finished_lessons, ["two-timers".to_owned()].into());
}

#[test]
fn the_first_lesson_tells_of_the_order_that_is_showing() {
    let mut state = follow("#lesson=four-queues");
    choose_the_second_order(&mut state);
    assert!(printed(&state).ends_with("immediate\ntimeout\n"));
    let notes = read_to_the_end(&mut state);
    assert!(notes.iter().all(|note| !note.contains("slow enough to use that up")));
    assert!(notes.last().unwrap().starts_with("The timer runs"));
}

#[test]
fn an_order_that_real_node_printed_less_often_is_not_called_likely() {
    for id in ["timeout-or-immediate", "myth-timeout-first"] {
        let mut state = follow(&format!("#lesson={id}"));
        survey(&mut state);
        let found = state.survey.exploration().unwrap();
        for (language, word) in [(Language::English, "likely"), (Language::Russian, "вероятн")] {
            let words = Words::new(language);
            let labels = words.outcome_labels(found, &state.run.as_ref().unwrap().trace).concat();
            assert!(!format!("{labels} {}", words.outcome(&found.outcomes[0])).contains(word), "{id}: {labels}");
        }
    }
}
