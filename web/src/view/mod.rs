//! The components. Each draws the state that it is given, and sends actions up.

mod app;
mod bar;
mod chips;
mod code;
mod controls;
mod dialogs;
mod lesson;
mod results;
mod ring;
pub mod sharing;
mod timeline;
mod transport;

use std::{ops::Deref, rc::Rc};

pub use app::App;
use hexloop_trace::{Phase, Queue, Stage, Step, Trace};
use hexloop_words::{Arg, Words};
pub use results::Results;
pub use ring::Loop;
pub use transport::Transport;
use yew::prelude::*;

use crate::state::{Action, Dialog, State};

/// The properties of every panel.
#[derive(Clone, Properties)]
pub struct Page {
    pub state: Rc<State>,
    pub dispatch: Callback<Action>,
}

impl PartialEq for Page {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.state, &other.state)
    }
}

impl Deref for Page {
    type Target = State;

    fn deref(&self) -> &State {
        &self.state
    }
}

impl Page {
    pub fn send(&self, action: Action) {
        self.dispatch.emit(action);
    }

    /// A click handler that sends `action`.
    pub fn on(&self, action: Action) -> Callback<MouseEvent> {
        self.dispatch.reform(move |_| action.clone())
    }

    pub fn opens(&self, dialog: Dialog) -> Callback<MouseEvent> {
        self.on(Action::Show(Some(dialog)))
    }

    /// A click handler that needs more than one action.
    pub fn does(&self, work: fn(&Self)) -> Callback<MouseEvent> {
        let page = self.clone();
        Callback::from(move |_| work(&page))
    }

    pub fn words(&self) -> Words {
        Words::new(self.language)
    }

    pub fn say(&self, id: &str) -> String {
        self.words().text(id, &[])
    }

    pub fn say_with(&self, id: &str, name: &str, value: impl Into<Arg>) -> String {
        self.words().text(id, &[(name, value.into())])
    }

    pub fn trace(&self) -> Option<&Trace> {
        self.run.as_ref().map(|run| &*run.trace)
    }

    /// The step at the cursor.
    pub fn step(&self) -> Option<&Step> {
        self.trace()?.steps.get(self.cursor() as usize)
    }

    /// The colour of what is running at the cursor.
    fn tone(&self) -> &'static str {
        match self.trace().zip(self.step()) {
            Some((trace, Step { task: Some(task), .. })) => queue_tone(trace.task(*task).queue),
            Some((_, Step { stage: Stage::Loop(phase), .. })) => phase_tone(*phase),
            _ => "tone-main",
        }
    }

    /// The class that dims what was drawn from the last good run.
    fn stale(&self) -> Option<&'static str> {
        self.trouble.as_ref().map(|_| "stale")
    }
}

fn phase_tone(phase: Phase) -> &'static str {
    ["tone-timers", "tone-pending", "tone-idle", "tone-poll", "tone-check", "tone-close"][phase as usize]
}

fn queue_tone(queue: Queue) -> &'static str {
    match queue {
        Queue::Tick => "tone-tick",
        Queue::Microtask => "tone-microtask",
        _ => queue.phase().map_or("tone-main", phase_tone),
    }
}

/// A callback's source, less the prefix that nearly every snippet's callbacks share.
fn brief(label: &str) -> &str {
    label.strip_prefix("console.").unwrap_or(label)
}
