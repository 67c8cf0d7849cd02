use hexloop_trace::{Event, Stride};

use super::*;

fn line(state: &State) -> Option<u32> {
    let trace = &state.run.as_ref()?.trace;
    trace.line(trace.step(state.cursor()).site)
}

fn play_on(state: &mut State) {
    press(state, Move::PlayOrPause);
    while state.player.playing {
        press(state, Move::Advance);
    }
}

#[test]
fn back_retraces_every_stop_of_every_stride() {
    let mut state = open(RACE);
    let last = state.run.as_ref().unwrap().trace.last_step();
    for stride in Stride::ALL {
        press(&mut state, Move::SetStride(stride));
        let mut stops = Vec::new();
        while state.cursor() < last {
            stops.push(state.cursor());
            press(&mut state, Move::Step);
        }
        while let Some(stop) = stops.pop() {
            press(&mut state, Move::Back);
            assert_eq!(state.cursor(), stop, "{stride:?}");
        }
    }
}

#[test]
fn playback_stops_at_a_breakpoint_and_at_the_end_and_then_starts_over() {
    let mut state = open("console.log(1);\nconsole.log(2);\nconsole.log(3);");
    press(&mut state, Move::SetBreakpoints(vec![2]));
    let run = state.run.clone().unwrap();
    play_on(&mut state);
    assert_eq!((line(&state), run.rows_reached(state.cursor())), (Some(2), 1));
    play_on(&mut state);
    assert_eq!(state.cursor(), run.trace.last_step());
    press(&mut state, Move::PlayOrPause);
    assert_eq!((state.cursor(), state.player.playing), (0, true));
}

#[test]
fn playback_lingers_while_poll_sleeps() {
    let mut state = open("setTimeout(() => {}, 1000)");
    let trace = state.run.as_ref().unwrap().trace.clone();
    let usual = state.player.dwell_ms(&trace);
    let (sleep, _) = trace.steps_with_ids().find(|(_, step)| matches!(step.event, Event::Slept { .. })).unwrap();
    press(&mut state, Move::To(sleep));
    assert!(state.player.dwell_ms(&trace) > usual + 900.0);
}

#[test]
fn a_row_leads_to_its_step_and_is_held_against_its_neighbour() {
    let mut state = open("console.log(1);\nconsole.log(2);\nconsole.log(3);");
    act(&mut state, Action::VisitRow(2));
    assert_eq!((line(&state), state.picked_pair()), (Some(3), Some((1, 2))));
    act(&mut state, Action::TogglePick(0));
    assert_eq!(state.picked_pair(), Some((0, 2)));
    retype(&mut state, "console.log(1)");
    assert_eq!(state.picked_pair(), None);
}

#[test]
fn another_order_keeps_the_question_about_the_same_two_lines() {
    let mut state = open(&format!("console.log('first');\n{RACE}"));
    survey(&mut state);
    act(&mut state, Action::VisitRow(1));
    let other = state.survey.exploration().unwrap().outcomes[1].schedule.clone();
    act(&mut state, Action::ChooseOutcome(other));
    assert_eq!((printed(&state).as_str(), state.picked_pair()), ("first\nimmediate\ntimeout\n", Some((0, 2))));
}
