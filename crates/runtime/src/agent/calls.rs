//! Follows the program's calls and statements: their steps in the trace, their time and their depth.

use hexloop_core::Nanos;
use hexloop_diagnose::Activation;
use hexloop_instrument::Fact;
use hexloop_trace::{CallId, Ending, Event, Limit, MicrotaskKind, Note, SiteId, SiteKind};

use super::{
    Agent,
    awaiters::{Awaiter, PromiseId},
    call_stack::{Call, Token},
};
use crate::engine::Kept;

/// How many statements one sample stands for. A prime, so that the samples of a loop fall on each of its statements.
const STATEMENTS_PER_SAMPLE: u32 = 997;
/// As many frames as the engine gives for one error.
const MOST_FRAMES: usize = 40;

/// One line of a stack trace.
pub enum Caller {
    Running(Call),
    /// A call that waits at its `await` for the one before it.
    Awaiting(Call),
    Combinator {
        name: String,
        index: usize,
    },
}

impl Agent {
    /// The statement at the top of the stack.
    pub fn statement(&self) -> Option<SiteId> {
        self.stack.borrow().position().1
    }

    /// The call at the top of the stack, if the trace has it.
    pub fn running_call(&self) -> Option<CallId> {
        self.stack.borrow().calls().last()?.id
    }

    /// A call that a rejection or a `for await` has resumed counts as suspended until its next statement.
    pub fn call_with_token(&self, token: Token) -> Option<CallId> {
        let stack = self.stack.borrow();
        stack.suspended().get(&token).or_else(|| stack.calls().iter().rfind(|call| call.token == token))?.id
    }

    pub fn last_statement(&self) -> Option<SiteId> {
        self.stack.borrow().last_statement()
    }

    pub(super) fn depth(&self) -> usize {
        self.stack.borrow().calls().len()
    }

    /// None if the stack is full. `receiver` is asked only if the call begins, and `arguments` if it is recorded.
    pub fn enter(
        &self,
        function: SiteId,
        receiver: impl FnOnce() -> Option<Kept>,
        arguments: impl FnOnce() -> String,
    ) -> rquickjs::Result<Option<Token>> {
        if self.world.is_looking.get() {
            return Err(self.engine.throw_uncatchable());
        }
        self.name_microtask(MicrotaskKind::Reaction, Some(function));
        self.count_statement()?;
        if !self.charge_site(function) {
            return Ok(Some(0));
        }
        self.first_entered.update(|first| first.or(Some(function)));
        if self.depth() as u64 >= self.world.program.settings.limits.call_depth || !self.engine.descend() {
            self.note_overflow();
            return Ok(None);
        }
        let (is_async, is_idle) = match self.world.sources().fact(function) {
            Some(Fact::Function(fact)) => (fact.is_async, fact.is_idle),
            _ => (false, false),
        };
        self.blocking.borrow_mut().count_call(is_idle);
        let mut call = self.stack.borrow_mut().new_call(function);
        call.receiver = receiver().or_else(|| self.offered_receiver.take());
        self.offer_receiver(None);
        if is_async {
            call.promise = self.awaiters.borrow().newest_promise();
        }
        if !self.is_spinning() {
            call.id =
                self.record(|recorder, at| recorder.begin_call(function, arguments(), at, self.depth(), is_async));
        }
        self.hold_inspector(self.inspector.get().is_some() && self.world.sources().opens_scope(function));
        self.push(call, Event::Called);
        Ok(Some(call.token))
    }

    pub fn exit(&self, token: Token) -> rquickjs::Result<()> {
        if self.bring_to_top(token)? {
            self.pop_returned();
        }
        Ok(())
    }

    pub fn at(&self, token: Token, site: SiteId) -> rquickjs::Result<()> {
        let on_top = self.bring_to_top(token)?;
        self.count_statement()?;
        if on_top && self.charge_site(site) {
            self.reach_statement(token, site);
            self.move_to(site);
            self.stack.borrow_mut().set_statement(site);
            if !self.is_spinning() {
                self.world.budget.borrow_mut().count_step();
                self.record_step(Event::Statement);
            }
        }
        Ok(())
    }

    /// As [`Self::at`]. Once no trace could show them, it also charges for the statements that it lets run unseen.
    pub fn sample(&self, token: Token, site: SiteId) -> rquickjs::Result<u32> {
        self.at(token, site)?;
        if !self.world.budget.borrow().is_past_any_trace() {
            return Ok(1);
        }
        let Some(cost) = self.world.sources.borrow_mut().count_runs(site, STATEMENTS_PER_SAMPLE) else { return Ok(1) };
        self.spend(cost * Nanos::from(STATEMENTS_PER_SAMPLE - 1));
        Ok(STATEMENTS_PER_SAMPLE)
    }

    /// `awaited` is the operand of an `await`, if that is a promise.
    pub fn pause(&self, token: Token, site: SiteId, awaited: Option<PromiseId>) -> rquickjs::Result<()> {
        if self.bring_to_top(token)? && self.charge_site(site) {
            self.leave_call(token);
            self.move_to(site);
            let id = self.stack.borrow_mut().suspend().id;
            if let Some(promise) = awaited {
                self.awaiters.borrow_mut().add(promise, Awaiter::Call(token, site));
            }
            if !self.is_spinning() {
                self.record(|recorder, moment| {
                    if let Some(call) = id.filter(|_| self.world.sources().is_kind(site, SiteKind::Await)) {
                        recorder.begin_await(call, site, awaited);
                    }
                    recorder.step(moment.at_site(site), Event::Suspended);
                });
            }
        }
        Ok(())
    }

    pub fn resume(&self, token: Token) -> rquickjs::Result<()> {
        if self.bring_to_top(token)? {
            let statement = self.stack.borrow().calls().last().expect("the call is on top").statement;
            self.return_to(token, statement);
        }
        Ok(())
    }

    /// Says that the call on top is back in a statement that began earlier. It takes no step and no time.
    pub fn return_to(&self, token: Token, statement: SiteId) {
        if self.stack.borrow().top() == Some(token) && self.world.sources().has(statement) {
            self.stack.borrow_mut().set_statement(statement);
            self.follow(statement);
        }
    }

    pub fn threw(&self, token: Token) -> rquickjs::Result<()> {
        if self.bring_to_top(token)? {
            self.record(|recorder, moment| recorder.mark_thrown(moment.frame));
        }
        Ok(())
    }

    /// Empties the stack. Calls with no exit hook of their own are left on it when they throw.
    pub fn unwind(&self) {
        self.offer_receiver(None);
        self.stack.borrow_mut().iterating = None;
        while self.depth() > 0 {
            self.pop_left_behind();
        }
    }

    /// Gives the next call its receiver, which an arrow function cannot report itself.
    pub fn offer_receiver(&self, receiver: Option<Kept>) {
        if let Some(untaken) = self.offered_receiver.replace(receiver) {
            self.engine.release(untaken);
        }
    }

    /// Says that a combinator such as `Promise.all` has just subscribed to `promise`.
    pub fn promise_combined(&self, promise: PromiseId, combinator: Awaiter) {
        self.note_combined(promise, &combinator);
        self.awaiters.borrow_mut().replace(promise, combinator);
    }

    /// The innermost calls, and then whatever awaits the outermost one if it has been resumed.
    pub fn callers(&self) -> Vec<Caller> {
        let (stack, awaiters) = (self.stack.borrow(), self.awaiters.borrow());
        let mut callers: Vec<_> = stack.calls().iter().rev().take(MOST_FRAMES).copied().map(Caller::Running).collect();
        let mut awaiter = stack.calls().first().and_then(|call| self.awaiter_beneath(call));
        for _ in callers.len()..MOST_FRAMES {
            awaiter = match &awaiter {
                Some(Awaiter::Call(token, site)) => {
                    let Some(&call) = stack.suspended().get(token).filter(|call| call.site == *site) else { break };
                    callers.push(Caller::Awaiting(call));
                    self.awaiter_of(&call)
                }
                Some(Awaiter::Combinator { name, index, result }) => {
                    callers.push(Caller::Combinator { name: name.clone(), index: *index });
                    awaiters.of(*result).cloned()
                }
                Some(Awaiter::Promise(next)) => awaiters.of(*next).cloned(),
                Some(Awaiter::Several) | None => break,
            };
        }
        callers
    }

    /// Notes the run's first overflow, and gives the depth of this one.
    pub fn note_overflow(&self) -> u32 {
        let depth = self.depth() as u32;
        if !self.has_overflowed.replace(true) {
            self.world.note(Note::ShallowStack { site: self.site(), depth });
        }
        depth
    }

    /// Ends the run if an overflow at `depth` is a limit of the host's stack, and so no crash that Node would have.
    pub fn stop_if_stack_is_small(&self, depth: u32) -> rquickjs::Result<()> {
        if !self.engine.has_hosted_stack() {
            return Ok(());
        }
        Err(self.stop(Ending::LimitReached { limit: Limit::CallDepth, value: depth.into(), site: None }))
    }

    /// At most `count` of them, innermost first.
    pub fn innermost_calls(&self, count: usize) -> Vec<Activation> {
        self.stack.borrow().calls().iter().rev().take(count).map(Call::activation).collect()
    }

    pub fn suspended_calls(&self) -> Vec<Activation> {
        self.stack.borrow().suspended().values().map(Call::activation).collect()
    }

    /// The `await` of each file whose top level is suspended.
    pub fn suspended_files(&self) -> Vec<SiteId> {
        let is_file = |call: &&Call| self.world.sources().is_kind(call.function, SiteKind::File);
        self.stack.borrow().suspended().values().filter(is_file).map(|call| call.site).collect()
    }

    /// Resumes the call if it is suspended, or unwinds to it. False if it has ended.
    fn bring_to_top(&self, token: Token) -> rquickjs::Result<bool> {
        if self.stack.borrow().top() == Some(token) {
            return self.check_running().map(|()| true);
        }
        let suspended = self.stack.borrow_mut().take_suspended(token);
        if let Some(call) = suspended {
            self.name_microtask(MicrotaskKind::Await, Some(call.site));
            if let Some(id) = call.id {
                self.world.recorder.borrow_mut().end_await(id);
            }
            self.check_running()?;
            // A resumed call cannot be refused, but the engine may need more room for it.
            self.engine.descend();
            self.push(call, Event::Resumed);
            return Ok(true);
        }
        self.check_running()?;
        let on_stack = self.stack.borrow().contains(token);
        while on_stack && self.stack.borrow().top() != Some(token) {
            self.pop_left_behind();
        }
        Ok(on_stack)
    }

    fn push(&self, mut call: Call, event: Event) {
        self.follow_request(&mut call);
        self.give_frame(&mut call);
        self.stack.borrow_mut().push(call);
        self.follow(call.site);
        self.record_code_step(event);
    }

    /// Pops a call that missed its exit hook, which only a `return` or an exception can make it do.
    fn pop_left_behind(&self) {
        let statement = self.statement().and_then(|site| self.world.sources().get(site).cloned());
        let is_word = |character: char| character.is_alphanumeric() || matches!(character, '_' | '$');
        let returned = statement.is_some_and(|site| site.label.split(|it| !is_word(it)).next() == Some("return"));
        if !returned {
            self.record(|recorder, moment| recorder.mark_thrown(moment.frame));
        }
        self.pop_returned();
    }

    fn pop_returned(&self) {
        let Some(token) = self.stack.borrow().top() else { return };
        self.leave_call(token);
        let call = self.stack.borrow_mut().pop().expect("the call is on top");
        if let Some(receiver) = call.receiver {
            self.engine.release(receiver);
        }
        self.return_to_asker(&call);
        self.follow(self.statement().unwrap_or(call.function));
        if let Some(id) = call.id {
            self.record(|recorder, _| recorder.end_call(id, call.statement));
        }
        self.record_code_step(Event::Returned(call.function));
    }

    fn leave_call(&self, token: Token) {
        self.engine.ascend();
        self.leave_waits(token);
    }

    fn move_to(&self, site: SiteId) {
        self.follow(site);
        self.stack.borrow_mut().move_to(site);
    }

    /// False if there is no such site, as when a program calls a hook by name.
    fn charge_site(&self, site: SiteId) -> bool {
        let Some(cost) = self.world.sources.borrow_mut().count_runs(site, 1) else { return false };
        self.spend(cost);
        true
    }

    /// A busy wait is one step, however much code it runs.
    fn record_code_step(&self, event: Event) {
        if !self.is_spinning() {
            self.record_step(event);
        }
    }
}
