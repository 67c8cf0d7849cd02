//! A Web Worker that runs the engine. Only the latest question matters, and a worker that is stuck, has panicked or
//! is slow over a question that no longer matters is terminated and replaced.

use std::{
    cell::RefCell,
    rc::{Rc, Weak},
};

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use hexloop_trace::protocol::{Reply, Request};
use js_sys::Uint8Array;
use wasm_bindgen::JsCast;
use web_sys::{Event, MessageEvent, Worker};
use yew::Callback;

use crate::state::Failure;

/// How long a withdrawn question may still take. Waiting this long is cheaper than starting a worker.
const GRACE_MS: u32 = 150;
/// How long a worker may wait for a part of the library to download.
const DOWNLOAD_MS: u32 = 120_000;

pub type Answered = Callback<Result<Reply, Failure>>;

pub struct Engine(Rc<RefCell<Inner>>);

struct Inner {
    this: Weak<RefCell<Inner>>,
    script: String,
    thread: Option<Thread>,
    running: Option<Running>,
    waiting: Option<Question>,
}

struct Thread {
    worker: Worker,
    ready: bool,
    _listeners: [EventListener; 2],
}

struct Question {
    message: Vec<u8>,
    patience_ms: u32,
    answered: Answered,
}

struct Running {
    /// None once the question has been withdrawn.
    answered: Option<Answered>,
    patience_ms: u32,
    downloading: bool,
    _deadline: Timeout,
}

/// An answer, to be given once the engine is no longer borrowed.
type Delivery = Option<(Answered, Result<Reply, Failure>)>;

impl Engine {
    /// No worker starts until the first question.
    pub fn new(script: &str) -> Self {
        Self(Rc::new_cyclic(|this| {
            let this = this.clone();
            RefCell::new(Inner { this, script: script.to_owned(), thread: None, running: None, waiting: None })
        }))
    }

    /// Withdraws any earlier question. This one fails as stuck if the worker spends `patience_ms` on it.
    pub fn ask(&self, request: &Request, patience_ms: u32, answered: Answered) {
        self.withdraw();
        self.0.borrow_mut().waiting = Some(Question { message: request.encode(), patience_ms, answered });
        update(&Rc::downgrade(&self.0), |_| None);
    }

    pub fn withdraw(&self) {
        let mut inner = self.0.borrow_mut();
        inner.waiting = None;
        if let Some(running) = inner.running.take_if(|running| running.answered.is_some()) {
            inner.wait_for(None, GRACE_MS, running.downloading);
        }
    }
}

/// Applies a change, sends the waiting question if it can go, and then gives any answer.
fn update(engine: &Weak<RefCell<Inner>>, change: impl FnOnce(&mut Inner) -> Delivery) {
    let Some(engine) = engine.upgrade() else { return };
    let deliveries = {
        let mut inner = engine.borrow_mut();
        [change(&mut inner), inner.advance()]
    };
    for (answered, answer) in deliveries.into_iter().flatten() {
        answered.emit(answer);
    }
}

impl Inner {
    fn advance(&mut self) -> Delivery {
        if self.thread.is_none() && self.waiting.is_some() {
            self.thread = self.spawn();
        }
        let Some(thread) = &self.thread else { return self.fail_waiting() };
        if thread.ready && self.running.is_none() {
            let Question { message, patience_ms, answered } = self.waiting.take()?;
            _ = thread.worker.post_message(&Uint8Array::from(message.as_slice()));
            self.wait_for(Some(answered), patience_ms, false);
        }
        None
    }

    fn spawn(&self) -> Option<Thread> {
        let worker = Worker::new(&release_file(&self.script)).ok()?;
        let listen = |name, handle: fn(&mut Self, &Event) -> Delivery| {
            let this = self.this.clone();
            EventListener::new(&worker, name, move |event| update(&this, |inner| handle(inner, event)))
        };
        let listeners = [listen("message", Self::on_message), listen("error", Self::on_error)];
        Some(Thread { worker, ready: false, _listeners: listeners })
    }

    fn wait_for(&mut self, answered: Option<Answered>, patience_ms: u32, downloading: bool) {
        let failure = Failure::Stuck { seconds: patience_ms / 1000 };
        let (this, ms) = (self.this.clone(), if downloading { DOWNLOAD_MS } else { patience_ms });
        let _deadline = Timeout::new(ms, move || update(&this, |inner| inner.discard(failure)));
        self.running = Some(Running { answered, patience_ms, downloading, _deadline });
    }

    fn on_message(&mut self, event: &Event) -> Delivery {
        let data = event.unchecked_ref::<MessageEvent>().data();
        // The worker's loader says when a download begins and ends. Every other message is bytes.
        if let Some(progress) = data.as_string() {
            let downloading = progress == "downloading";
            let Running { answered, patience_ms, .. } = self.running.take()?;
            self.wait_for(answered, patience_ms, downloading);
            return None;
        }
        match Reply::decode(&Uint8Array::new(&data).to_vec()) {
            Ok(Reply::Ready) => {
                self.thread.as_mut()?.ready = true;
                None
            }
            Ok(Reply::Panicked { message, .. }) => self.discard(Failure::Crashed(message)),
            Ok(reply) => Some((self.running.take()?.answered?, Ok(reply))),
            Err(_) => self.discard(Failure::Unavailable),
        }
    }

    fn on_error(&mut self, event: &Event) -> Delivery {
        let message = event.dyn_ref::<web_sys::ErrorEvent>().map(web_sys::ErrorEvent::message);
        self.discard(message.map_or(Failure::Unavailable, Failure::Crashed))
    }

    /// Ends the worker. One that never got ready takes the waiting question with it, or it would be retried for ever.
    fn discard(&mut self, failure: Failure) -> Delivery {
        if !self.thread.take()?.ready {
            return self.fail_waiting();
        }
        let Running { answered, downloading, .. } = self.running.take()?;
        Some((answered?, Err(if downloading { Failure::Unavailable } else { failure })))
    }

    fn fail_waiting(&mut self) -> Delivery {
        Some((self.waiting.take()?.answered, Err(Failure::Unavailable)))
    }
}

/// The address of a file of the release that this page is from. The build names its folder in `index.html`.
pub(super) fn release_file(name: &str) -> String {
    let folder = super::find("meta[name='hexloop-release']").and_then(|meta| meta.get_attribute("content"));
    format!("{}{name}", folder.unwrap_or_default())
}

impl Drop for Thread {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
