//! Panels rendered into the DOM of a real browser, over traces from the real engine.
#![cfg(target_arch = "wasm32")]

use std::{cell::RefCell, rc::Rc};

use gloo_timers::future::TimeoutFuture;
use hexloop_runtime::{Host, run};
use hexloop_trace::{DrainedLayout, Layout, Phase, PhaseLayout, Program, Queue, Stage, Trace};
use hexloop_web::{
    Page,
    browser::{document, find, find_all},
    state::{Action, Move, Opening, State},
    view::{results, stage, transport},
};
use hexloop_words::Language;
use wasm_bindgen::JsCast;
use wasm_bindgen_test::*;
use web_sys::{Element, HtmlElement};
use yew::{AppHandle, prelude::*};

wasm_bindgen_test_configure!(run_in_browser);

const FOUR_QUEUES: &str = "setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('nextTick'));";

#[component]
fn Panels(page: &Page) -> Html {
    html! { <>{stage(page)}{results(page)}{transport(page)}</> }
}

/// The panels, with a reducer that runs when the test says so.
struct Fixture {
    root: Element,
    app: Option<AppHandle<Panels>>,
    state: State,
    sent: Rc<RefCell<Vec<Action>>>,
}

impl Fixture {
    async fn new(source: &str) -> Self {
        Self::with_trace(source, |_| {}).await
    }

    /// `change` alters the trace before the panels see it.
    async fn with_trace(source: &str, change: fn(&mut Trace)) -> Self {
        let root = document().create_element("div").unwrap();
        document().body().unwrap().append_child(&root).unwrap();
        let mut state = State::default();
        state.apply(Action::Open(Opening { program: Program::from_source(source), ..Opening::default() }));
        let mut trace = run(&state.program, Host { record: true, real_clock: None });
        change(&mut trace);
        let ran = Action::Ran(state.program.clone(), Ok(Rc::new(trace)));
        let mut fixture = Self { root, app: None, state, sent: Rc::default() };
        fixture.apply(ran).await;
        fixture
    }

    async fn apply(&mut self, action: Action) {
        self.state.apply(action);
        let sent = self.sent.clone();
        let page = Page {
            state: Rc::new(self.state.clone()),
            dispatch: (move |action| sent.borrow_mut().push(action)).into(),
            perform: Callback::noop(),
        };
        match &mut self.app {
            Some(app) => app.update(page),
            None => self.app = Some(yew::Renderer::with_root_and_props(self.root.clone(), page).render()),
        }
        TimeoutFuture::new(0).await;
    }

    async fn click(&mut self, selector: &str) {
        find(selector).unwrap().unchecked_into::<HtmlElement>().click();
        for action in self.sent.take() {
            self.apply(action).await;
        }
    }
}

impl Drop for Fixture {
    fn drop(&mut self) {
        self.root.remove();
    }
}

fn texts(selector: &str) -> Vec<String> {
    find_all(selector).iter().filter_map(|element| element.text_content()).collect()
}

#[wasm_bindgen_test]
async fn the_whole_output_is_there_at_the_first_step() {
    let _page = Fixture::new(FOUR_QUEUES).await;
    assert_eq!(texts(".all-ahead, .all-ahead ~ .row"), ["nextTick", "promise", "timeout", "immediate"]);
    let places: Vec<_> = find_all(".line").iter().filter_map(|line| line.get_attribute("data-place")).collect();
    assert_eq!(places, ["L4", "L3", "L1", "L2"]);
}

#[wasm_bindgen_test]
async fn a_click_on_a_line_goes_to_its_phase_and_says_why() {
    let mut page = Fixture::new(FOUR_QUEUES).await;
    page.click("[data-row='2'] .line").await;
    assert_eq!(texts("[aria-current=step] h3"), ["timers"]);
    assert_eq!(texts("[role=log] .now ~ .row"), ["immediate"]);
    assert_eq!(texts(".why h3"), ["Why “promise” before “timeout”?"]);
}

#[wasm_bindgen_test]
async fn a_callback_waits_in_its_queue_until_it_runs() {
    let mut page = Fixture::new("setImmediate(function later() {});").await;
    assert_eq!(texts(".phase .chip").len(), 0);
    while texts(".phase.tone-check .chip code").is_empty() {
        page.click(".keys .primary + button").await;
    }
    assert_eq!(texts(".phase.tone-check .chip code"), ["later"]);
    page.apply(Action::Move(Move::Last)).await;
    assert_eq!(texts(".phase .chip").len(), 0);
}

#[wasm_bindgen_test]
async fn a_loop_with_one_queue_is_drawn_from_its_layout() {
    let mut page = Fixture::with_trace("setImmediate(function later() { console.log('ran'); });", |trace| {
        let tasks =
            PhaseLayout { phase: Phase::Check, name: "tasks".into(), key: "toy".into(), queue: Some(Queue::Check) };
        let microtasks = DrainedLayout { queue: Queue::Microtask, key: "microtask".into() };
        trace.layout = Layout { phases: vec![tasks], drained: vec![microtasks], has_pool: false, waiting_room: None };
        for step in trace.steps.iter_mut().filter(|step| matches!(step.stage, Stage::Loop(_))) {
            step.stage = Stage::Loop(Phase::Check);
        }
    })
    .await;
    assert_eq!(texts(".loop .box h3"), ["tasks", "call stack", "microtask queue"]);
    page.click("[data-row='0'] .line").await;
    assert_eq!(texts("[aria-current=step] h3"), ["tasks"]);
    assert_eq!(texts(".phase.tone-toy .chip.running code"), ["later"]);
}

#[wasm_bindgen_test]
async fn markup_in_the_output_stays_text() {
    let _page = Fixture::new("console.log('<b>bold</b>')").await;
    assert_eq!((texts("[role=log]"), texts("[role=log] b").len()), (vec!["<b>bold</b>".to_owned()], 0));
}

#[wasm_bindgen_test]
async fn the_panels_speak_russian() {
    let mut page = Fixture::new(FOUR_QUEUES).await;
    page.apply(Action::SetLanguage(Language::Russian)).await;
    assert_eq!(texts(".keys button"), ["Начало", "Назад", "Пуск", "Шаг", "Конец"]);
}
