use hexloop_trace::{Callbacks, Event, Stride};
use hexloop_web_state::{Arrange, Pane};

use super::*;

#[test]
fn a_pane_stays_within_its_sizes_and_can_be_hidden_and_reset() {
    let mut state = open("");
    act(&mut state, Action::Arrange(Arrange::Resize(Pane::Code, Some(99))));
    act(&mut state, Action::Arrange(Arrange::Toggle(Pane::Timeline)));
    assert_eq!((state.panes.size(Pane::Code), state.hides(Pane::Timeline)), (Some(50), true));
    act(&mut state, Action::Arrange(Arrange::Reset));
    assert_eq!((state.panes.size(Pane::Code), state.hides(Pane::Timeline)), (None, false));
}

#[test]
fn a_file_read_is_one_callback_until_nodes_own_are_asked_for() {
    let polls = |callbacks| {
        let mut state = open("require('fs').readFile(__filename, () => {});");
        act(&mut state, Action::ShowCallbacks(callbacks));
        press(&mut state, Move::SetStride(Stride::Callback));
        let trace = state.run.clone().unwrap().trace.clone();
        let mut count = 0;
        while state.cursor() < trace.last_step() {
            press(&mut state, Move::Step);
            let event = &trace.step(state.cursor()).event;
            count += usize::from(matches!(event, Event::Started(task) if trace.task(*task).job().is_some()));
        }
        count
    };
    assert_eq!((polls(Callbacks::Own), polls(Callbacks::All)), (1, 4));
}
