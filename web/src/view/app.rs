//! The root: owns the state, runs the effects and lays the panels out.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use hexloop_trace::link::LinkError;
use yew::prelude::*;

use super::{
    Loop, Page, Results, Transport,
    bar::bar,
    code::{Code, open_files},
    controls::{icon_button, icons},
    dialogs::Dialogs,
    timeline::Timeline,
};
use crate::{
    browser::{Measure, closest, number_attribute},
    hooks,
    state::{Action, Move, Notice, Pointed, State},
};

const TOAST_MS: u32 = 2500;

pub struct App {
    state: Rc<State>,
    dispatch: Callback<Action>,
    /// The spans that end once the state is on the screen.
    measures: Vec<Measure>,
}

impl Component for App {
    type Message = Action;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let mut state = State::default();
        (state.language, state.theme) = hooks::stored_preferences();
        state.apply(Action::Open(hooks::opening_from_address()));
        Self { state: Rc::new(state), dispatch: context.link().callback(|action| action), measures: Vec::new() }
    }

    fn update(&mut self, _: &Context<Self>, action: Action) -> bool {
        match action {
            Action::Point(pointed) if pointed == self.state.pointed => return false,
            Action::Ran(..) => self.measures.push(Measure::PREDICT),
            Action::Move(Move::SetBreakpoints(_) | Move::SetSpeed(_) | Move::SetStride(_)) => {}
            Action::Move(_) | Action::VisitRow(_) => {
                Measure::SEEK.start();
                self.measures.push(Measure::SEEK);
            }
            _ => {}
        }
        Rc::make_mut(&mut self.state).apply(action);
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        html! { <Screen state={self.state.clone()} dispatch={self.dispatch.clone()} /> }
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        self.measures.drain(..).for_each(Measure::finish);
    }
}

#[component]
fn Screen(page: &Page) -> Html {
    hooks::use_address(page);
    hooks::use_prediction(page);
    hooks::use_survey(page);
    hooks::use_requests(page);
    hooks::use_playback(page);
    hooks::use_preferences(page);
    hooks::use_shortcuts(page);
    let dispatch = page.dispatch.clone();
    use_effect_with(page.toast, move |toast| {
        let timer = toast.map(|_| Timeout::new(TOAST_MS, move || dispatch.emit(Action::Toast(None))));
        move || drop(timer)
    });

    // Only a pointer that moves points at things. One that rests while the page changes under it does not.
    let onpointermove = page.dispatch.reform(|event: PointerEvent| {
        let target = closest(&event, "[data-task], [data-site]");
        let read = |name| number_attribute(target.as_ref()?, name);
        Action::Point(Pointed { task: read("data-task"), site: read("data-site") })
    });
    let dragged_files =
        |event: &DragEvent| event.data_transfer().filter(|data| data.types().includes(&"Files".into(), 0));
    let ondragover = move |event: DragEvent| _ = dragged_files(&event).map(|_| event.prevent_default());
    let opener = page.clone();
    let ondrop = move |event: DragEvent| {
        if let Some(files) = dragged_files(&event).and_then(|data| data.files()) {
            event.prevent_default();
            open_files(&opener, &files);
        }
    };

    html! {
        <div class={classes!("app", page.embed.then_some("embed"))} {onpointermove} {ondragover} {ondrop}>
            {bar(page)}
            <div role="alert">{notices(page)}</div>
            <main class="panes">
                <Code ..page.clone() />
                <Loop ..page.clone() />
                <Results ..page.clone() />
            </main>
            <section class="player" aria-label={page.say("transport-region")}>
                <Transport ..page.clone() />
                if !page.embed {
                    <Timeline ..page.clone() />
                }
            </section>
            <div role="status">
                if let Some(toast) = page.toast {
                    <p class="toast">{page.say(toast)}</p>
                }
            </div>
            <Dialogs ..page.clone() />
        </div>
    }
}

fn notices(page: &Page) -> Html {
    let notice = page.notice.as_ref().map(|notice| {
        let (id, name) = match notice {
            Notice::BadLink(LinkError::Damaged) => ("notice-link-damaged", ""),
            Notice::BadLink(LinkError::TooLarge) => ("notice-link-too-large", ""),
            Notice::BadLink(LinkError::Newer) => ("notice-link-newer", ""),
            Notice::UnknownLesson(id) => ("notice-unknown-lesson", id.get(..60).unwrap_or(id)),
            Notice::TooLargeToShare => ("notice-too-large-to-share", ""),
            Notice::FileTooLarge(name) => ("notice-file-too-large", name.as_str()),
            Notice::FileAddedAsData(name) => ("notice-file-added", name.as_str()),
            Notice::FileNotText(name) => ("notice-file-not-text", name.as_str()),
        };
        let dismiss = icon_button("quiet", icons::CLOSE, page.say("notice-dismiss"), page.on(Action::Notify(None)));
        (page.say_with(id, "name", name), dismiss)
    });
    let unsaved = page.cannot_save.then(|| (page.say("notice-cannot-save"), Html::default()));
    let draw = |(text, dismiss): (String, Html)| html! { <div class="notice"><p>{text}</p>{dismiss}</div> };
    notice.into_iter().chain(unsaved).map(draw).collect()
}
