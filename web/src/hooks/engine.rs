//! The two workers. One predicts and looks up values, and the other explores and compares, so that an edit never
//! waits for a search.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use hexloop_trace::{
    Program,
    protocol::{Reply, Request},
};
use yew::prelude::*;

use super::Same;
use crate::{
    Page,
    browser::{Measure, address, worker::Engine},
    state::{Action, Failure, Found, Look, Question, Run, Seen, ValueAction},
};

const WORKER_SCRIPT: &str = "worker_loader.js";
/// The pause after a keystroke, so that half-typed code does not flash as an error.
const TYPING_PAUSE_MS: u32 = 90;
/// The pause before a search starts, so that it does not compete with the next keystroke.
const SURVEY_PAUSE_MS: u32 = 120;
/// The pause before the search for a failure. An edit in the middle of that costs a new worker.
const CHECK_PAUSE_MS: u32 = 400;
/// The pause before a run is made again for what is shared, which is not urgent.
const SHARED_PAUSE_MS: u32 = 250;
/// How long after the engine's own time limit a worker counts as stuck.
const OVERTIME_MS: u32 = 800;
/// A search may take this many times as long as one run.
const SEARCH_RUNS: u32 = 3;
/// The limit on real time when a link's story is looked for, since the sender's machine may have been far quicker.
const STORY_MS: u64 = 20_000;

#[hook]
pub fn use_prediction(page: &Page) {
    let engine = use_memo((), |()| Engine::new(WORKER_SCRIPT));
    let dispatch = page.dispatch.clone();
    let typing = page.typing;
    let predictor = engine.clone();
    use_effect_with(Same(page.program.clone()), move |Same(program)| {
        let engine = predictor;
        let program = program.clone();
        let asker = engine.clone();
        let ask = move || {
            Measure::PREDICT.start();
            let request = Request::Run { id: 0, program: on_this_site((*program).clone()), record: true };
            let patience = patience_ms(&program);
            let answered = dispatch.reform(move |reply| {
                let trace = match found(reply) {
                    Found::Trace(trace) => Ok(trace),
                    Found::Nothing(failure) => Err(failure),
                    Found::Exploration(_) | Found::Cause(_) | Found::Check(_) => Err(Failure::Unavailable),
                };
                Action::Ran(program.clone(), trace)
            });
            asker.ask(&request, patience, answered);
        };
        let pause = after(if typing { TYPING_PAUSE_MS } else { 0 }, ask);
        move || {
            drop(pause);
            engine.withdraw();
        }
    });
    use_looks(page, engine);
}

/// Asks for the values that are looked at. A question is never withdrawn for a newer one about the same run, since
/// that could cost the worker, so a cursor that moves fast gets the values of its last step only.
#[hook]
fn use_looks(page: &Page, engine: Rc<Engine>) {
    // The run that the worker is busy with. An edit withdraws that question, and brings another run.
    let busy_with = use_mut_ref(|| None::<Rc<Run>>);
    let answers = use_state(|| 0_u32);
    let dispatch = page.dispatch.clone();
    let typing = page.typing && page.cursor() == 0;
    use_effect_with((page.fresh_run().cloned(), page.next_look(), *answers), move |(run, look, count)| {
        let count = *count;
        let wanted = run.clone().zip(look.clone()).filter(|_| *busy_with.borrow() != *run);
        let pause = wanted.and_then(|(run, look)| {
            after(if typing { SHARED_PAUSE_MS } else { 0 }, move || {
                busy_with.replace(Some(run.clone()));
                let request = request_for(&look, on_this_site((*run.program).clone()));
                let patience = patience_ms(&run.program) * SEARCH_RUNS;
                let answered = move |reply| {
                    busy_with.replace(None);
                    dispatch.emit(Action::Values(ValueAction::Saw(run.clone(), look.clone(), seen(reply))));
                    answers.set(count + 1);
                };
                engine.ask(&request, patience, answered.into());
            })
        });
        move || drop(pause)
    });
}

fn request_for(look: &Look, program: Program) -> Request {
    match look {
        Look::At(step) => Request::Inspect { id: 0, program, step: *step },
        Look::History(watch) => Request::History { id: 0, program, watch: Some(watch.clone()) },
        Look::Shared => Request::History { id: 0, program, watch: None },
    }
}

fn seen(reply: Result<Reply, Failure>) -> Seen {
    match reply {
        Ok(Reply::Inspected { inspection, .. }) => Seen::Values(Rc::new(inspection)),
        Ok(Reply::History { log, .. }) => Seen::Accesses(Rc::new(log)),
        _ => Seen::Nothing,
    }
}

#[hook]
pub fn use_survey(page: &Page) {
    let engine = use_memo((), |()| Engine::new(WORKER_SCRIPT));
    let dispatch = page.dispatch.clone();
    let program = page.program.clone();
    let awaits_story = page.awaits_story();
    use_effect_with((page.survey.number, page.next_question()), move |&(number, question)| {
        let asker = engine.clone();
        let pause = question.and_then(|question| {
            let pause_ms = match question {
                Question::Explore => SURVEY_PAUSE_MS,
                Question::Check => CHECK_PAUSE_MS,
                _ => 0,
            };
            after(pause_ms, move || {
                let mut program = on_this_site(question.program(&program));
                if question == Question::Check && awaits_story {
                    program.settings.limits.real_millis = STORY_MS;
                }
                let patience = patience_ms(&program);
                let (request, patience) = match question {
                    Question::Explore => (Request::Explore { id: 0, program }, patience * SEARCH_RUNS),
                    Question::Check => (Request::Check { id: 0, program }, patience * SEARCH_RUNS),
                    Question::Run { record, .. } => (Request::Run { id: 0, program, record }, patience),
                    Question::Explain(sides) => {
                        let programs = Box::new(sides.map(|side| side.program(&program)));
                        (Request::Explain { id: 0, programs }, patience * SEARCH_RUNS)
                    }
                };
                asker.ask(
                    &request,
                    patience,
                    dispatch.reform(move |reply| Action::Surveyed(number, question, found(reply))),
                );
            })
        });
        move || {
            drop(pause);
            engine.withdraw();
        }
    });
}

/// With no delay, the work is done at once.
fn after(ms: u32, work: impl FnOnce() + 'static) -> Option<Timeout> {
    if ms > 0 {
        return Some(Timeout::new(ms, work));
    }
    work();
    None
}

fn on_this_site(mut program: Program) -> Program {
    program.settings.site_url = address::site_url();
    program.settings.detects_typescript = true;
    program
}

fn patience_ms(program: &Program) -> u32 {
    program.settings.limits.real_millis as u32 + OVERTIME_MS
}

fn found(reply: Result<Reply, Failure>) -> Found {
    match reply {
        Ok(Reply::Ran { trace, .. }) => Found::Trace(Rc::from(trace)),
        Ok(Reply::Explored { exploration, .. }) => Found::Exploration(Rc::new(exploration)),
        Ok(Reply::Checked { check, .. }) => Found::Check(Rc::from(check)),
        Ok(Reply::Explained { cause, .. }) => Found::Cause(cause),
        Ok(Reply::Ready | Reply::Panicked { .. } | Reply::Inspected { .. } | Reply::History { .. }) => {
            Found::Nothing(Failure::Unavailable)
        }
        Err(failure) => Found::Nothing(failure),
    }
}
