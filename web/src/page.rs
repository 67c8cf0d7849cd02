//! What the root hands down.

use std::{ops::Deref, rc::Rc};

use hexloop_trace::{Settings, Trace};
use hexloop_words::{Arg, Language, Words};
use yew::prelude::*;

use crate::{
    commands::Command,
    state::{Action, Dialog, Edit, State},
};

/// What every panel needs besides the data that it draws: words to say, and ways to answer the visitor.
#[derive(Clone, PartialEq)]
pub struct Ui {
    pub language: Language,
    /// Whether the words are for a run in a browser.
    pub in_browser: bool,
    pub dispatch: Callback<Action>,
    pub perform: Callback<Command>,
}

impl Ui {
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

    pub fn performs(&self, command: Command) -> Callback<MouseEvent> {
        self.perform.reform(move |_| command.clone())
    }

    /// A callback that changes one of `settings`.
    pub fn configure<T>(&self, settings: &Settings, change: impl Fn(&mut Settings, T) + 'static) -> Callback<T>
    where
        T: 'static,
    {
        let settings = settings.clone();
        self.dispatch.reform(move |value| {
            let mut settings = settings.clone();
            change(&mut settings, value);
            Action::Edit(Edit::Configure(settings))
        })
    }

    pub fn words(&self) -> Words {
        Words::new(self.language).in_browser(self.in_browser)
    }

    pub fn say(&self, id: &str) -> String {
        self.words().text(id, &[])
    }

    pub fn say_with(&self, id: &str, name: &str, value: impl Into<Arg>) -> String {
        self.words().text(id, &[(name, value.into())])
    }
}

/// The whole state, for the effects, the commands, and the functions that pick each panel's properties.
#[derive(Clone, Properties)]
pub struct Page {
    pub state: Rc<State>,
    pub dispatch: Callback<Action>,
    pub perform: Callback<Command>,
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
    pub fn ui(&self) -> Ui {
        let in_browser = self.trace().map_or_else(|| self.program.runs_in_browser(), Trace::ran_in_browser);
        Ui { language: self.language, in_browser, dispatch: self.dispatch.clone(), perform: self.perform.clone() }
    }

    pub fn send(&self, action: Action) {
        self.dispatch.emit(action);
    }

    pub fn words(&self) -> Words {
        self.ui().words()
    }

    pub fn say(&self, id: &str) -> String {
        self.ui().say(id)
    }

    pub fn trace(&self) -> Option<&Trace> {
        self.run.as_ref().map(|run| &*run.trace)
    }
}
