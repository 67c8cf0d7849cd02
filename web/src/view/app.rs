//! The root: holds the store, runs the effects and lays the panels out.

use std::rc::{Rc, Weak};

use gloo_timers::callback::Timeout;
use yew::prelude::*;

use super::{bar::bar, code::code, dialogs::dialogs, notices::notices, results, stage, timeline::timeline, transport};
use crate::{
    Page,
    browser::{Measure, closest, focus::FocusPath, number_attribute, transfer},
    commands::{self, Command},
    hooks,
    state::{Action, Look, Move, Pane, Pointed, ValueAction},
    store::Store,
};

const TOAST_MS: u32 = 2500;

pub struct App {
    store: Rc<Store>,
    dispatch: Callback<Action>,
    perform: Callback<Command>,
    /// Where the focus was before the drawing that is under way.
    focus: Option<FocusPath>,
    /// The spans that end once the state is on the screen.
    measures: Vec<Measure>,
}

pub enum Message {
    Changed,
    Measuring(Measure),
}

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let store = Rc::new(Store::new(context.link().callback(|()| Message::Changed)));
        let dispatch = dispatcher(store.clone(), context.link().callback(Message::Measuring));
        let perform = performer(Rc::downgrade(&store), dispatch.clone());
        Self { store, dispatch, perform, focus: None, measures: Vec::new() }
    }

    fn update(&mut self, _: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Changed => self.focus = Some(FocusPath::now()),
            Message::Measuring(measure) => self.measures.push(measure),
        }
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        html! { <Screen state={self.store.state()} dispatch={self.dispatch.clone()} perform={self.perform.clone()} /> }
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        self.store.drawn();
        if let Some(focus) = self.focus.take() {
            focus.restore();
        }
        for measure in self.measures.drain(..) {
            measure.finish();
        }
    }
}

fn dispatcher(store: Rc<Store>, on_measure: Callback<Measure>) -> Callback<Action> {
    Callback::from(move |action| {
        match action {
            Action::Point(pointed) if pointed == store.state().pointed => return,
            Action::Ran(..) => on_measure.emit(Measure::PREDICT),
            Action::Move(Move::SetBreakpoints(_) | Move::SetSpeed(_) | Move::SetStride(_)) => {}
            Action::Move(_) | Action::VisitRow(_) => {
                Measure::SEEK.start();
                Measure::VALUES.start();
                on_measure.emit(Measure::SEEK);
            }
            Action::Values(ValueAction::Saw(_, Look::At(step), _)) if step == store.state().cursor() => {
                on_measure.emit(Measure::VALUES);
            }
            _ => {}
        }
        store.dispatch(action);
    })
}

fn performer(store: Weak<Store>, dispatch: Callback<Action>) -> Callback<Command> {
    Callback::from(move |command| {
        if let Some(store) = store.upgrade() {
            let page = Page { state: store.state(), dispatch: dispatch.clone(), perform: Callback::noop() };
            commands::perform(&page, command);
        }
    })
}

#[component]
fn Screen(page: &Page) -> Html {
    hooks::use_history(page);
    hooks::use_prediction(page);
    hooks::use_survey(page);
    hooks::use_requests(page);
    hooks::use_playback(page);
    hooks::use_preferences(page);
    hooks::use_shortcuts(page);
    hooks::use_linked_card(page);
    let dispatch = page.dispatch.clone();
    use_effect_with(page.toast, move |toast| {
        let timer = toast.map(|_| Timeout::new(TOAST_MS, move || dispatch.emit(Action::Toast(None))));
        move || drop(timer)
    });

    // Only a pointer that moves points at things. One that rests while the page changes under it does not.
    let onpointermove = page.dispatch.reform(|event: PointerEvent| {
        let target = closest(&event, "[data-task], [data-site], [data-promise]");
        let read = |name| number_attribute(target.as_ref()?, name);
        Action::Point(Pointed { task: read("data-task"), site: read("data-site"), promise: read("data-promise") })
    });
    let ondragover = |event: DragEvent| {
        if transfer::carries_files(&event) {
            event.prevent_default();
        }
    };
    let perform = page.perform.clone();
    let ondrop = move |event: DragEvent| {
        if transfer::carries_files(&event) {
            event.prevent_default();
            perform.emit(Command::OpenFiles(transfer::files(event.data_transfer().and_then(|data| data.files()))));
        }
    };

    let modes = [
        (page.embed, "embed"),
        (page.presenting, "present"),
        (page.shows_first_program(), "first"),
        (page.output_hidden(), "is-quiz"),
        (page.draft.is_some(), "own-draft"),
    ];
    let modes: Classes = modes.into_iter().filter_map(|(is_on, class)| is_on.then_some(class)).collect();
    html! {
        <div class={classes!("app", modes)} {onpointermove} {ondragover} {ondrop}>
            {bar(page)}
            {notices(page)}
            <main class="panes" aria-busy={page.awaits_course.to_string()}>
                {code(page)}
                {stage(page)}
                {results(page)}
            </main>
            <section class="player" aria-label={page.say("transport-region")}>
                {transport(page)}
                if !page.embed || !page.hides(Pane::Timeline) {
                    {timeline(page)}
                }
            </section>
            <div role="status">
                if let Some(toast) = page.toast {
                    <p class="toast">{page.say(toast)}</p>
                }
            </div>
            {dialogs(page)}
        </div>
    }
}
