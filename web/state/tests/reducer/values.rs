use hexloop_trace::Watch;
use hexloop_web_state::{Look, Scope, Seen, ValueAction, ValuePath, ValueRow, Watched};

use super::*;

const VAR_LOOP: &str = "for (var i = 0; i < 3; i++) setTimeout(() => console.log(i));";

fn answer(state: &State, look: &Look) -> Action {
    let run = state.run.clone().unwrap();
    let accesses =
        |watch| Seen::Accesses(Rc::new(hexloop_runtime::accesses(&run.program, &run.trace, watch, host(true))));
    let seen = match look {
        Look::At(step) => Seen::Values(Rc::new(hexloop_runtime::inspect(&run.program, &run.trace, *step, host(true)))),
        Look::History(watch) => accesses(Some(watch)),
        Look::Shared => accesses(None),
    };
    Action::Values(ValueAction::Saw(run.clone(), look.clone(), seen))
}

/// Applies an action, and answers every question about values.
pub fn act_and_look(state: &mut State, action: Action) {
    act(state, action);
    while let Some(look) = state.next_look() {
        state.apply(answer(state, &look));
    }
}

fn at_row(source: &str, row: usize) -> State {
    let mut state = open(source);
    act_and_look(&mut state, Action::VisitRow(row));
    state
}

/// Each row's path, its name as code would spell it, and its value.
fn listed(state: &State) -> Vec<(ValuePath, String, String)> {
    let rows = state.values.scope().rows(state.inspection().unwrap(), &state.values.unfolded);
    let shown = rows.into_iter().filter_map(|row| match row {
        ValueRow::Value { path, variable, value, .. } => {
            Some((path.clone(), path.spelt(&variable.name), value?.preview.clone()))
        }
        ValueRow::LeftOut { .. } => None,
    });
    shown.collect()
}

fn value_of(state: &State, name: &str) -> Option<String> {
    listed(state).into_iter().find(|(_, spelt, _)| spelt == name).map(|(_, _, value)| value)
}

fn path_of(state: &State, name: &str) -> ValuePath {
    listed(state).into_iter().find(|(_, spelt, _)| spelt == name).unwrap().0
}

#[test]
fn nothing_is_asked_before_the_first_statement() {
    assert_eq!(open("let a = 1;").next_look(), None);
}

#[test]
fn an_answer_about_earlier_code_is_dropped() {
    let mut state = open("let a = 1; console.log(a);");
    act(&mut state, Action::VisitRow(0));
    let late = answer(&state, &state.next_look().unwrap());
    retype(&mut state, "let a = 2; console.log(a);");
    act(&mut state, Action::VisitRow(0));
    state.apply(late);
    assert!(state.inspection().is_none() && state.awaits_values());
}

#[test]
fn code_that_does_not_parse_never_shows_the_values_of_another_step() {
    let mut state = at_row("let a = 1; console.log(a); a = 2; console.log(a);", 0);
    retype(&mut state, "let a = ");
    act_and_look(&mut state, Action::VisitRow(1));
    assert!(state.inspection().is_none() && !state.awaits_values());
}

#[test]
fn any_frame_can_be_chosen_until_the_cursor_moves() {
    let source =
        "function outer(n) { inner(n + 1); }\nfunction inner(n) { console.log(n); console.log(n); }\nouter(1);";
    let mut state = at_row(source, 0);
    assert_eq!(value_of(&state, "n").unwrap(), "2");
    act(&mut state, Action::Values(ValueAction::Choose(Scope::Running(1))));
    assert_eq!(value_of(&state, "n").unwrap(), "1");
    act_and_look(&mut state, Action::VisitRow(1));
    assert_eq!(value_of(&state, "n").unwrap(), "2");
}

#[test]
fn an_object_that_holds_itself_unfolds_a_level_at_a_time() {
    let mut state = at_row("const node = { items: [7] }; node.self = node; console.log('made');", 0);
    for name in ["node", "node.self", "node.self.items"] {
        let path = path_of(&state, name);
        act(&mut state, Action::Values(ValueAction::ToggleFold(path)));
    }
    assert_eq!(value_of(&state, "node.self.items[0]").unwrap(), "7");
    assert_eq!(value_of(&state, "node.self.self.items"), None);
}

#[test]
fn a_change_stands_at_the_end_of_the_line_that_made_it() {
    let mut state = open("let stock = 1;\nconst name = 'a';\nstock -= 1;\nif (name) {}");
    for _ in 0..4 {
        act_and_look(&mut state, Action::Move(Move::Step));
    }
    let ends: Vec<_> = state.line_ends().into_iter().map(|end| (end.line, end.text, end.changed)).collect();
    assert_eq!(ends, [(3, "stock 1 → 0".to_owned(), true), (4, "name = 'a'".to_owned(), false)]);
}

#[test]
fn a_line_that_only_prints_a_change_does_not_get_it() {
    let state = at_row("let stock = 1;\nstock -= 1;\nconsole.log(stock);", 0);
    assert_eq!(state.line_ends().iter().map(|end| (end.line, end.changed)).collect::<Vec<_>>(), [(2, true)]);
}

#[test]
fn a_history_is_asked_for_once_and_ends_with_the_code() {
    let mut state = at_row(VAR_LOOP, 0);
    let watch = Watch { variable: path_of(&state, "i").variable, path: Vec::new(), step: state.cursor() };
    act_and_look(&mut state, Action::Values(ValueAction::Watch(Some(Watched { name: "i".to_owned(), watch }))));
    assert_eq!(state.values.history.as_ref().unwrap().accesses.last().unwrap().value, "3");
    retype(&mut state, "let other;");
    assert!(state.values.watched.is_none() && state.values.history.is_none());
}
