use hexloop_trace::{Judgement, ModuleKind, NodeVersion};
use hexloop_web_state::{Failure, GuessAction, Variant};

use super::*;

/// Puts the cards in the order of `lines`, and hands them in.
pub fn guess(state: &mut State, lines: &[&str]) {
    act(state, Action::Guess(GuessAction::Retry));
    for (to, line) in lines.iter().enumerate() {
        let guess = state.guess.as_ref().unwrap();
        let output = &guess.run.as_ref().unwrap().trace.output;
        let from = guess.order.iter().position(|&card| output[card].text.trim() == *line).unwrap();
        act(state, Action::Guess(GuessAction::Shift { from, to }));
    }
    act(state, Action::Guess(GuessAction::HandIn));
}

#[test]
fn an_edit_drops_the_search_and_the_chosen_order() {
    let mut state = open(RACE);
    survey(&mut state);
    let (number, other) = (state.survey.number, state.survey.exploration().unwrap().outcomes[1].clone());
    act(&mut state, Action::ChooseOutcome(other.schedule));
    assert_eq!((printed(&state), state.next_question()), (other.stdout, None));

    retype(&mut state, "console.log(1)");
    state.apply(Action::Surveyed(number, Question::Explore, Found::Nothing(Failure::Unavailable)));
    assert_eq!((state.program.schedule.as_str(), state.next_question()), ("", Some(Question::Explore)));
}

#[test]
fn a_module_kind_that_changes_the_order_is_reported_and_one_that_cannot_run_is_not() {
    let ticks = "Promise.resolve().then(() => console.log('promise')); process.nextTick(() => console.log('tick'));";
    let mut state = open(ticks);
    survey(&mut state);
    assert_eq!(
        state.survey.differing,
        [Variant { node: NodeVersion::V24, module: ModuleKind::Module, browser: false }]
    );

    retype(&mut state, &format!("require('fs'); {ticks}"));
    survey(&mut state);
    assert_eq!(state.survey.differing, []);
}

#[test]
fn either_order_of_a_race_is_a_right_guess_once_the_search_has_ended() {
    for order in [["timeout", "immediate"], ["immediate", "timeout"]] {
        let mut state = open(RACE);
        guess(&mut state, &order);
        assert!(state.output_hidden());
        survey(&mut state);
        assert!(matches!(state.guess.as_ref().unwrap().verdict, Some(Judgement::Right { .. })));
        assert_eq!(printed(&state), order.join("\n") + "\n");
    }
}

#[test]
fn a_wrong_guess_names_its_first_mistake() {
    let mut state = open("console.log('a'); setImmediate(() => console.log('c')); console.log('b');");
    survey(&mut state);
    guess(&mut state, &["a", "c", "b"]);
    let Some(Judgement::Wrong(mistake)) = state.guess.as_ref().unwrap().verdict else { panic!("it is wrong") };
    assert_eq!((mistake.position, mistake.expected, mistake.guessed), (1, 1, 2));
}
