//! Tells the recorder of the promises that the engine makes and settles, and of the jobs that it runs for them.

use hexloop_trace::Maker;
use rquickjs::{Ctx, Value};

use super::{Agent, awaiters::PromiseId};
use crate::{
    engine::{self, PromiseJob, introspect},
    recorder::Job,
};

/// How many characters the value of a promise may take on its card.
const RESULT_ROOM: usize = 32;

impl Agent {
    /// The code at the place `index` of a file's makers is about to be called. `has_promise` says that its last
    /// argument is a promise.
    pub fn announce_promise(&self, file: u32, index: u32, has_promise: bool) {
        self.record(|recorder, _| match self.world.sources().maker(file, index) {
            // `Promise.resolve` gives back a promise as it is.
            Some((Maker::Resolve, _)) if has_promise => {}
            Some((maker, span)) => recorder.announce_promise(maker, span),
            None => {}
        });
    }

    /// `parent` is the promise whose `then` made it.
    pub fn promise_made(&self, promise: &Value<'_>, parent: Option<PromiseId>) {
        let identity = engine::identity(promise);
        self.awaiters.borrow_mut().promise_made(identity, parent);
        let serial = self.record(|recorder, _| recorder.add_promise(identity, parent, self.site(), self.depth()));
        if let Some((inspector, serial)) = self.inspector.get().zip(serial) {
            inspector.promise_made(self, serial, promise);
        }
    }

    pub fn promise_settled(&self, promise: &Value<'_>, rejected: bool) {
        let preview = || match promise.as_promise().map(introspect::promise_result) {
            Some(Ok(result)) => self.preview_result(&result),
            _ => String::new(),
        };
        self.record(|recorder, _| recorder.settle_promise(engine::identity(promise), rejected, preview));
    }

    /// `combine` calls `Promise.all` or one of its kin.
    pub fn combining<T>(&self, combine: impl FnOnce() -> T) -> T {
        self.record(|recorder, _| recorder.begin_combining(self.depth()));
        let result = combine();
        self.record(|recorder, _| recorder.end_combining());
        result
    }

    /// Runs the microtask that has just been claimed. `rejected` lists promises that have been rejected.
    pub fn run_claimed_job(&self, ctx: &Ctx<'_>, rejected: impl FnOnce() -> Vec<PromiseId>) -> rquickjs::Result<()> {
        self.world.recorder.borrow_mut().begin_job(|| {
            Some(match self.engine.next_promise_job(ctx)? {
                PromiseJob::Reaction { derived, has_handler, rejection } => {
                    Job::Reaction { derived, has_handler, rejection: rejection.map(|it| self.preview_result(&it)) }
                }
                PromiseJob::Thenable { follower, promise } => Job::Thenable { follower, promise },
            })
        });
        let result = self.engine.run_job();
        self.world.recorder.borrow_mut().end_job(rejected);
        result
    }

    fn preview_result(&self, result: &Value<'_>) -> String {
        self.world.sources().previewer.preview(result, RESULT_ROOM)
    }
}
