//! One card of the Promises region. Selecting it goes to the step that made its promise.

use hexloop_trace::{
    CallId, Ending, Event, ExitCause, Maker, PausedCall, PromiseCard, PromiseId, PromiseState, StepId, Trace, Waiter,
};
use yew::prelude::*;

use crate::{
    Ui,
    state::{Action, Move, Run},
    view::{
        call_text, chain_class,
        controls::{element, jump},
        playhead::Playhead,
    },
};

/// A card names no more of the promises that it waits for.
const MOST_NAMED: usize = 3;

pub struct CardMaker<'a> {
    ui: &'a Ui,
    run: &'a Run,
    cursor: StepId,
    pointed: Option<PromiseId>,
    /// The promises that the step at the cursor is about.
    active: Vec<PromiseId>,
}

/// What a card says, line by line.
struct Face {
    name: String,
    title: String,
    status: String,
    place: String,
    note: Html,
}

impl<'a> CardMaker<'a> {
    pub fn new(ui: &'a Ui, run: &'a Run, playhead: &Playhead, pointed: Option<PromiseId>) -> Self {
        let mut active = playhead.promises_of_hop();
        if active.is_empty() {
            active.extend(worked_for(&run.trace, playhead.cursor));
        }
        Self { ui, run, cursor: playhead.cursor, pointed, active }
    }

    pub fn is_before_first(&self) -> bool {
        self.run.trace.promises.first().is_none_or(|first| first.made > self.cursor)
    }

    pub fn promise(&self, card: &PromiseCard, style: String) -> Html {
        let (trace, words) = (&*self.run.trace, self.ui.words());
        let promise = trace.promise(card.promise);
        let is_stuck = card.count == 1 && promise.settled.is_none() && has_run_dry(trace, self.cursor);
        let is_waiting = card.paused_at.is_some() || !card.waits_for.is_empty();
        let is_awaited = || trace.waits.iter().any(|wait| wait.promise == Some(card.promise) && wait.until.is_none());
        let (state, status) = match card.state {
            PromiseState::Rejected => ("rejected", "promise-rejected"),
            PromiseState::Fulfilled => ("fulfilled", "promise-fulfilled"),
            PromiseState::Pending if is_stuck && is_waiting => ("pending", "cards-waits-for-ever"),
            PromiseState::Pending if is_stuck && is_awaited() => ("pending stuck active", "cards-stuck"),
            PromiseState::Pending => ("pending", "promise-pending"),
        };
        let status = self.ui.say(status);
        let face = Face {
            name: words.promise_name(card.promise),
            title: words.promise_title(trace, card.promise),
            status: if card.count > 1 { format!("{status} ×{}", card.count) } else { status },
            place: card
                .paused_at
                .map_or_else(|| words.promise_place(trace, card.promise), |at| words.short_place(trace, at)),
            note: self.note(card),
        };
        let flags = [(self.active.contains(&card.promise), "active"), (self.pointed == Some(card.promise), "linked")];
        let flags: Classes = flags.into_iter().filter_map(|(is_on, class)| is_on.then_some(class)).collect();
        let class = classes!("promise", state, chain_class(self.run, Some(promise.chain)), flags);
        let mut tip = format!("{} {}\n{}", face.name, face.title, words.promise_status(trace, card, self.cursor));
        for line in self.waits_for(&card.waits_for).into_iter().chain(self.origin(card.promise)) {
            tip = format!("{tip}\n{line}");
        }
        html! {
            <li {class} {style} title={tip} data-promise={card.promise.to_string()}
                data-site={card.paused_at.map(|site| site.to_string())}>
                {self.face(face, promise.made)}
            </li>
        }
    }

    /// A module's top level or an async generator, which is paused but has no promise.
    pub fn paused_call(&self, paused: &PausedCall, style: String) -> Html {
        let trace = &*self.run.trace;
        let face = Face {
            name: String::new(),
            title: call_text(self.ui, trace, Some(paused.call)),
            status: self.ui.say("cards-paused"),
            place: paused.at.map(|site| self.ui.words().short_place(trace, site)).unwrap_or_default(),
            note: paused.at.map(|site| code(&trace.site(site).label)).unwrap_or_default(),
        };
        html! {
            <li class="promise pending" {style} data-site={paused.at.map(|site| site.to_string())}>
                {self.face(face, trace.call(paused.call).began)}
            </li>
        }
    }

    fn face(&self, Face { name, title, status, place, note }: Face, step: StepId) -> Html {
        // A narrow card does without the first word of `Promise.resolve`.
        let title = match title.strip_prefix("Promise.").filter(|method| method.len() > "race".len()) {
            Some(method) => Html::from_iter([element("span", "spare", "Promise".into()), format!(".{method}").into()]),
            None => title.into(),
        };
        let content = html! {
            <>
                <span class="title clip"><b class="promise-name">{name}</b>{" "}<code>{title}</code></span>
                {" "}
                <span class="state clip">{status}</span>
                {" "}
                <small class="clip">{place}</small>
                {" "}
                <span class="note clip">{note}</span>
            </>
        };
        jump(content, self.ui.on(Action::Move(Move::To(step))))
    }

    /// The one thing that says most about a card: its value, its `await`, what it waits for, or who made it.
    fn note(&self, card: &PromiseCard) -> Html {
        let (ui, trace) = (self.ui, &*self.run.trace);
        if let Some(settled) = trace.promise(card.promise).settled_by(self.cursor) {
            return if card.count == 1 { code(&settled.value) } else { Html::default() };
        }
        let waits_for = self.waits_for(&card.waits_for);
        match (card.paused_at, card.progress) {
            (Some(site), _) => {
                let unseen = waits_for.map(|text| element("span", "unseen", format!(" {text}").into()));
                html! { <>{code(&trace.site(site).label)}{unseen}</> }
            }
            _ if card.is_running => ui.say("promise-running").into(),
            (_, Some((heard, items))) => {
                ui.words().text("cards-heard", &[("heard", heard.into()), ("items", items.into())]).into()
            }
            _ => waits_for.or_else(|| self.origin(card.promise).filter(|_| card.count == 1)).unwrap_or_default().into(),
        }
    }

    fn waits_for(&self, awaited: &[PromiseId]) -> Option<String> {
        let mut names: Vec<_> = awaited.iter().take(MOST_NAMED).map(|&id| self.ui.words().promise_name(id)).collect();
        names.extend((awaited.len() > MOST_NAMED).then(|| "…".to_owned()));
        (!names.is_empty()).then(|| self.ui.say_with("cards-waits", "names", names.join(", ")))
    }

    /// The async call whose code made a promise.
    fn origin(&self, id: PromiseId) -> Option<String> {
        let trace = &*self.run.trace;
        let promise = trace.promise(id);
        let call: CallId = trace.async_call_at(promise.made.checked_sub(1)?)?;
        let is_own = promise.maker == Maker::Call(call);
        (!is_own).then(|| self.ui.say_with("cards-origin", "call", call_text(self.ui, trace, Some(call))))
    }
}

fn code(text: &str) -> Html {
    element("code", "", text.into())
}

/// Whether the cursor is at the end of a process that had nothing left to do.
fn has_run_dry(trace: &Trace, cursor: StepId) -> bool {
    let ran_dry = matches!(trace.ending, Ending::Exited { cause: ExitCause::Idle | ExitCause::UnsettledAwait, .. });
    ran_dry && trace.is_end_of_run(cursor)
}

/// The promise that a step's code works for: that of the async call which runs, or of the `then` whose callback does.
fn worked_for(trace: &Trace, cursor: StepId) -> Option<PromiseId> {
    let step = trace.steps.get(cursor as usize)?;
    let task = match step.event {
        Event::Queued(task) if trace.task(task).chain.is_some() => task,
        _ => match trace.async_call_at(cursor) {
            Some(call) => return trace.call(call).promise,
            None => step.task?,
        },
    };
    // A waiter goes on as its task starts, or else as its function is resumed in the step after.
    let (task, started) = (trace.task(task), trace.task(task).started?);
    let ends_here = |until: StepId| until == started || until == started + 1;
    let waiters = trace.waits.iter().filter(|wait| wait.until.is_some_and(ends_here)).map(|wait| wait.waiter);
    let waiters = waiters.filter(|waiter| matches!(waiter, Waiter::Then(_) | Waiter::Await(_)));
    waiters.filter_map(|waiter| trace.waiting_promise(waiter)).find(|&id| Some(trace.promise(id).chain) == task.chain)
}
