//! The program's call stack, as the hooks report it.

use std::collections::BTreeMap;

use hexloop_core::Nanos;
use hexloop_diagnose::Activation;
use hexloop_trace::{Event, FrameId, MicrotaskKind, SiteId, SiteKind};

use super::Session;

/// V8 interprets a statement at first, and compiles it once it has run often.
const COLD_STATEMENT: Nanos = 50;
const HOT_STATEMENT: Nanos = 1;
const RUNS_UNTIL_HOT: u32 = 2000;
/// What each allocation or method call adds to a hot statement.
const COSTLY_PART: Nanos = 12;

#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    runs: u32,
    pub costly_parts: u32,
}

/// Names one call, from its entry hook on.
pub type Token = u32;

#[derive(Clone, Copy)]
struct Call {
    token: Token,
    function: SiteId,
    /// The statement that it is at, or the `await` or `yield`.
    site: SiteId,
    frame: Option<FrameId>,
}

impl Call {
    fn activation(&self) -> Activation {
        Activation { function: self.function, site: self.site }
    }
}

#[derive(Default)]
pub(super) struct CallStack {
    calls: Vec<Call>,
    suspended: BTreeMap<Token, Call>,
    last_token: Token,
    last_statement: Option<SiteId>,
}

impl CallStack {
    pub fn position(&self) -> (Option<FrameId>, Option<SiteId>) {
        self.calls.last().map_or((None, None), |call| (call.frame, Some(call.site)))
    }

    fn top(&self) -> Option<Token> {
        self.calls.last().map(|call| call.token)
    }
}

impl Session {
    /// The statement at the top of the stack.
    pub fn statement(&self) -> Option<SiteId> {
        self.stack.borrow().position().1
    }

    pub(super) fn depth(&self) -> usize {
        self.stack.borrow().calls.len()
    }

    pub fn last_statement(&self) -> Option<SiteId> {
        self.stack.borrow().last_statement
    }

    /// None if the stack is full.
    pub fn enter(&self, function: SiteId) -> rquickjs::Result<Option<Token>> {
        self.name_microtask(MicrotaskKind::Reaction, Some(function));
        self.count_statement()?;
        if !self.charge_site(function) {
            return Ok(Some(0));
        }
        self.first_entered.update(|first| first.or(Some(function)));
        if self.depth() as u64 >= self.program.settings.limits.call_depth {
            self.note_shallow_stack();
            return Ok(None);
        }
        let token = {
            let mut stack = self.stack.borrow_mut();
            stack.last_token += 1;
            stack.last_token
        };
        self.push(Call { token, function, site: function, frame: None }, Event::Called);
        Ok(Some(token))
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
            self.record_code_step(Event::Statement);
        }
        Ok(())
    }

    pub fn pause(&self, token: Token, site: SiteId) -> rquickjs::Result<()> {
        if self.bring_to_top(token)? && self.charge_site(site) {
            self.leave_frame(token);
            self.move_to(site);
            let mut stack = self.stack.borrow_mut();
            let call = stack.calls.pop().expect("the call is on top");
            stack.suspended.insert(token, call);
            drop(stack);
            if !self.is_spinning() {
                self.record(|recorder, moment| recorder.step(moment.at_site(site), Event::Suspended));
            }
        }
        Ok(())
    }

    pub fn resume(&self, token: Token) -> rquickjs::Result<()> {
        self.bring_to_top(token).map(drop)
    }

    /// Empties the stack. Calls with no exit hook of their own are left on it when they throw.
    pub fn unwind(&self) {
        while self.stack.borrow().top().is_some() {
            self.pop_returned();
        }
    }

    /// At most `count` of them, innermost first.
    pub fn innermost_calls(&self, count: usize) -> Vec<Activation> {
        self.stack.borrow().calls.iter().rev().take(count).map(Call::activation).collect()
    }

    pub fn suspended_calls(&self) -> Vec<Activation> {
        self.stack.borrow().suspended.values().map(Call::activation).collect()
    }

    /// The `await` of each file whose top level is suspended.
    pub fn suspended_files(&self) -> Vec<SiteId> {
        let is_file = |call: &&Call| self.sources.borrow().sites[call.function as usize].kind == SiteKind::File;
        self.stack.borrow().suspended.values().filter(is_file).map(|call| call.site).collect()
    }

    /// Resumes the call if it is suspended, or unwinds to it. False if it has ended.
    fn bring_to_top(&self, token: Token) -> rquickjs::Result<bool> {
        if self.stack.borrow().top() == Some(token) {
            return self.check_running().map(|()| true);
        }
        let suspended = self.stack.borrow_mut().suspended.remove(&token);
        if let Some(call) = suspended {
            self.name_microtask(MicrotaskKind::Await, Some(call.site));
            self.check_running()?;
            self.push(call, Event::Resumed);
            return Ok(true);
        }
        self.check_running()?;
        let on_stack = self.stack.borrow().calls.iter().any(|call| call.token == token);
        while on_stack && self.stack.borrow().top() != Some(token) {
            self.pop_returned();
        }
        Ok(on_stack)
    }

    fn push(&self, mut call: Call, event: Event) {
        if !self.is_spinning() {
            call.frame = self.record(|recorder, moment| recorder.add_frame(call.function, moment.frame));
        }
        self.stack.borrow_mut().calls.push(call);
        self.follow(call.site);
        self.record_code_step(event);
    }

    fn pop_returned(&self) {
        let Some(call) = self.stack.borrow().calls.last().copied() else { return };
        self.leave_frame(call.token);
        self.stack.borrow_mut().calls.pop();
        self.follow(self.statement().unwrap_or(call.function));
        self.record_code_step(Event::Returned(call.function));
    }

    fn move_to(&self, site: SiteId) {
        self.follow(site);
        let mut stack = self.stack.borrow_mut();
        stack.last_statement = Some(site);
        stack.calls.last_mut().expect("the call is on top").site = site;
    }

    /// False if there is no such site, as when a program calls a hook by name.
    fn charge_site(&self, site: SiteId) -> bool {
        let mut sources = self.sources.borrow_mut();
        let Some(usage) = sources.usage.get_mut(site as usize) else { return false };
        usage.runs = usage.runs.saturating_add(1);
        let hot = HOT_STATEMENT + COSTLY_PART * Nanos::from(usage.costly_parts);
        self.spend(if usage.runs < RUNS_UNTIL_HOT { COLD_STATEMENT } else { hot });
        true
    }

    /// A busy wait is one step, however much code it runs.
    fn record_code_step(&self, event: Event) {
        if !self.is_spinning() {
            self.record_step(event);
        }
    }
}
