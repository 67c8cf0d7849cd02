//! The reducer, driven as the page drives it, with the real engine in place of the worker.

mod board;
mod breakpoints;
mod display;
mod drafts;
mod editing;
mod first_release;
mod lessons;
mod markdown;
mod notes;
mod orders;
mod panes;
mod playing;
mod puzzles;
mod requests;
mod sentences;
mod slides;
mod surveying;
mod values;
mod viewpoints;
mod visits;

use std::rc::Rc;

use hexloop_runtime::{Host, run};
use hexloop_trace::{Program, Stream};
use hexloop_web_state::{Action, Edit, Found, Move, Opening, Question, State};

const SITE: &str = "https://site.test/hexloop/";
const RACE: &str = "setTimeout(() => console.log('timeout'), 0);\nsetImmediate(() => console.log('immediate'));";

fn host(record: bool) -> Host {
    Host { record, real_clock: None }
}

/// A page that has opened `source` and shows its run.
fn open(source: &str) -> State {
    let mut state = State::default();
    act(&mut state, Action::Open(Opening { program: Program::from_source(source), ..Opening::default() }));
    state
}

/// Applies an action, and then the runs that the page would ask for.
fn act(state: &mut State, action: Action) {
    state.apply(action);
    while state.predicting {
        let mut program = (*state.program).clone();
        program.settings.site_url = Some(SITE.to_owned());
        state.apply(Action::Ran(state.program.clone(), Ok(Rc::new(run(&program, host(true))))));
    }
}

fn retype(state: &mut State, source: &str) {
    act(state, Action::Edit(Edit::Type(source.to_owned())));
}

fn press(state: &mut State, movement: Move) {
    act(state, Action::Move(movement));
}

/// Answers every background question.
fn survey(state: &mut State) {
    while let Some(question) = state.next_question() {
        let program = question.program(&state.program);
        let found = match question {
            Question::Explore => Found::Exploration(Rc::new(hexloop_explore::explore(&program, host(false)))),
            Question::Check => {
                let effort = hexloop_check::Effort { runs: 1, ..Default::default() };
                Found::Check(Rc::new(hexloop_check::check(&program, host(false), effort)))
            }
            Question::Run { record, .. } => Found::Trace(Rc::new(run(&program, host(record)))),
            Question::Explain(sides) => {
                let [left, right] = sides.map(|side| side.program(&program));
                Found::Cause(hexloop_explore::explain_difference(&left, &right, host(false)))
            }
        };
        act(state, Action::Surveyed(state.survey.number, question, found));
    }
}

fn printed(state: &State) -> String {
    state.run.as_ref().expect("there is a run").trace.text(Stream::Stdout)
}
