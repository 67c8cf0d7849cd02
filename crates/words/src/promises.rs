//! Names for calls, promises and chains, and hidden hops in plain words.

use hexloop_trace::{
    CallId, ChainId, Event, FrameId, Hop, HopKind, LeftWaiting, Maker, PromiseCard, PromiseId, PromiseState, SiteKind,
    StepId, TaskId, Trace, Wait, Waiter,
};

use crate::{Sentence, Words, catalogue::say};

impl Words {
    /// Such as `deposit(10)`. A function with no name is known by its code, and a file by its name.
    pub fn call_label(&self, trace: &Trace, call: CallId) -> String {
        let function = trace.site(trace.call(call).function);
        match named_call(trace, call) {
            Some(label) => label,
            None if trace.call(call).promise.is_some() => {
                let place = self.short_place(trace, trace.call(call).function);
                match trace.call(call).arguments.as_str() {
                    "" | "…" => say!(self, "promise-of-unnamed", place = place).to_string(),
                    arguments => format!("async ({arguments}) {place}"),
                }
            }
            None => function.label.clone(),
        }
    }

    /// A frame as the call stack shows it.
    pub fn frame_label(&self, trace: &Trace, frame: FrameId) -> String {
        let frame = trace.frame(frame);
        frame.call.and_then(|call| named_call(trace, call)).unwrap_or_else(|| trace.site(frame.function).label.clone())
    }

    /// Such as `P3`, in every language.
    pub fn promise_name(&self, promise: PromiseId) -> String {
        format!("P{}", promise + 1)
    }

    /// What made a promise: `buy('A')`, `Promise.all`, `.then(…)`, or the code that asked Node for it.
    pub fn promise_title(&self, trace: &Trace, id: PromiseId) -> String {
        let promise = trace.promise(id);
        if let Maker::Call(call) = promise.maker {
            return self.call_label(trace, call);
        }
        if let Some(code) = promise.maker.code() {
            return code.to_owned();
        }
        let awaits = trace.waits.iter().filter(|wait| wait.promise == Some(id));
        let awaits = awaits.filter(|wait| matches!(wait.waiter, Waiter::Await(_))).filter_map(|wait| wait.site);
        let mut in_statement = awaits.map(|site| trace.site(site)).filter(|site| {
            promise.site.is_some_and(|made| trace.site(made).file == site.file)
                && (promise.span.start..promise.span.end).contains(&site.span.start)
        });
        match (in_statement.next(), promise.site.map(|site| trace.site(site))) {
            (Some(site), _) => site.label.trim_start_matches("await ").to_owned(),
            (None, Some(site)) if site.kind != SiteKind::Function => site.label.clone(),
            _ => say!(self, "promise-of-node").to_string(),
        }
    }

    /// "L12", with the file's name if it is not the entry file. Empty for a promise that no line made.
    pub fn promise_place(&self, trace: &Trace, promise: PromiseId) -> String {
        let promise = trace.promise(promise);
        promise.site.map_or_else(String::new, |site| self.short_line(trace, trace.site(site).file, promise.span.line))
    }

    /// Such as "fulfilled: 4", "pending · 1 of 2" or "pending · paused at L7".
    pub fn promise_status(&self, trace: &Trace, card: &PromiseCard, step: StepId) -> String {
        let state = match card.state {
            PromiseState::Pending => say!(self, "promise-pending"),
            PromiseState::Fulfilled => say!(self, "promise-fulfilled"),
            PromiseState::Rejected => say!(self, "promise-rejected"),
        };
        if card.count > 1 {
            return format!("{state} × {}", card.count);
        }
        if let Some(settled) = trace.promise(card.promise).settled_by(step) {
            return format!("{state}: {}", settled.value);
        }
        let detail = match (card.paused_at, card.progress) {
            (Some(site), _) => say!(self, "promise-paused", place = self.short_place(trace, site)),
            (_, Some((heard, items))) => say!(self, "promise-progress", heard = heard, items = items),
            _ if card.is_running => say!(self, "promise-running"),
            _ => return state.to_string(),
        };
        format!("{state} · {detail}")
    }

    /// The name that stands beside a chain's colour: `buy('A')`, or "P2 chain".
    pub fn chain_name(&self, trace: &Trace, chain: ChainId) -> String {
        let head = trace.chains[chain as usize].head;
        match trace.promise(head).maker {
            Maker::Call(call) => self.call_label(trace, call),
            _ => say!(self, "promise-chain", promise = self.promise_name(head)).to_string(),
        }
    }

    /// A frame's function as the subject of a sentence, with its arguments if it has any.
    pub(crate) fn function_in(&self, trace: &Trace, frame: Option<FrameId>) -> Sentence {
        let frame = frame.map(|frame| trace.frame(frame));
        match frame.and_then(|frame| call_with_arguments(trace, frame.call?)) {
            Some(label) => say!(self, "function-named", name = label),
            None => self.function(trace, frame.map(|frame| frame.function)),
        }
    }

    /// A hop as a queue shows it.
    pub(crate) fn hop_title(&self, trace: &Trace, hop: Hop) -> Sentence {
        let id = match hop.kind {
            HopKind::Follows { .. } => "hop-title-follows",
            HopKind::Adopts | HopKind::Passes => "hop-title-takes",
            HopKind::Counts => "hop-title-counts",
            HopKind::Finishes => "hop-title-finishes",
        };
        self.about_hop(trace, id, hop)
    }

    pub(crate) fn hop_name(&self, trace: &Trace, hop: Hop) -> Sentence {
        self.about_hop(trace, "hop-name", hop)
    }

    pub(crate) fn hop_queued(&self, trace: &Trace, hop: Hop) -> Sentence {
        let id = match hop.kind {
            HopKind::Follows { .. } if hop.from.is_none() => "hop-queued-thenable",
            HopKind::Follows { returned: true } => "hop-queued-returned",
            HopKind::Follows { returned: false } => "hop-queued-resolved",
            HopKind::Adopts => "hop-queued-adopts",
            HopKind::Passes => "hop-queued-passes",
            HopKind::Counts => "hop-queued-counts",
            HopKind::Finishes => "hop-queued-finishes",
        };
        self.about_hop(trace, id, hop)
    }

    pub(crate) fn hop_started(&self, trace: &Trace, hop: Hop) -> Sentence {
        let id = match hop.kind {
            HopKind::Follows { .. } if hop.from.is_none() => "hop-started-thenable",
            HopKind::Follows { .. } => "hop-started-follows",
            HopKind::Adopts => "hop-started-adopts",
            HopKind::Passes => "hop-started-passes",
            HopKind::Counts => "hop-started-counts",
            HopKind::Finishes => "hop-started-finishes",
        };
        self.about_hop(trace, id, hop)
    }

    /// The first of the hops that make a chain longer than it looks.
    pub(crate) fn hop_as_reason(&self, trace: &Trace, hop: Hop) -> Sentence {
        let id = match hop.kind {
            HopKind::Finishes => "why-finally-hops",
            HopKind::Follows { returned: true } if hop.from.is_some() => "why-promise-returned",
            _ => "why-promise-adopted",
        };
        self.about_hop(trace, id, hop)
    }

    /// A call pauses at an `await`, at `step`.
    pub(crate) fn pauses(&self, trace: &Trace, step: StepId) -> Sentence {
        let place = self.place(trace, trace.step(step).site);
        let wait = trace.waits.iter().find(|wait| wait.from == step && matches!(wait.waiter, Waiter::Await(_)));
        let Some(&Wait { waiter: Waiter::Await(call), promise: Some(awaited), .. }) = wait else {
            return say!(self, "step-awaits", place = place);
        };
        let is_pending = trace.promise(awaited).state_at(step) == PromiseState::Pending;
        let id = if is_pending { "step-awaits-pending" } else { "step-awaits-settled" };
        say!(self, id, call = self.paused_code(trace, call), place = place, promise = self.promise_name(awaited))
    }

    /// Says which promise has made a callback or the rest of a call ready. None if that is not known.
    pub(crate) fn queued_by_promise(&self, trace: &Trace, task: TaskId) -> Option<Sentence> {
        let wait = trace.wait_ended_by(task)?;
        let promise = wait.promise?;
        let settled = trace.promise(promise).settled_by(trace.task(task).queued)?;
        let (promise, task) = (self.promise_name(promise), self.task_name(trace, task));
        Some(say!(self, "queued-by-promise", promise = promise, rejected = settled.rejected, task = task))
    }

    /// Names the call that was left waiting, and the promise that it needs.
    pub(crate) fn left_waiting(&self, trace: &Trace, left: &LeftWaiting) -> Option<Sentence> {
        let promise = trace.promise(left.root);
        let maker = left.maker.and_then(|maker| named_call(trace, maker));
        Some(say!(
            self,
            "left-waiting",
            call = self.paused_code(trace, left.call),
            place = self.place(trace, Some(left.site)),
            promise = self.promise_name(left.root),
            made = self.place_in_file(trace, trace.site(promise.site?).file, Some(promise.span.line)),
            known = maker.is_some(),
            maker = maker.unwrap_or_default()
        ))
    }

    /// Says where the call that made that promise ended, which for a lock is where it was not released.
    pub(crate) fn end_of_maker(&self, trace: &Trace, left: &LeftWaiting) -> Option<Sentence> {
        let (maker, place) = (named_call(trace, left.maker?)?, self.place(trace, trace.step(left.maker_ended?).site));
        Some(say!(self, "left-waiting-maker-ended", maker = maker, place = place))
    }

    fn paused_code(&self, trace: &Trace, call: CallId) -> Sentence {
        match named_call(trace, call) {
            Some(name) => say!(self, "name-code-of-function", name = name),
            None => self.function_as_task(trace, trace.call(call).function),
        }
    }

    fn about_hop(&self, trace: &Trace, id: &str, hop: Hop) -> Sentence {
        let from = hop.from.map_or_else(|| "…".to_owned(), |from| self.promise_name(from));
        let waiter = trace.promise(hop.to);
        let place = match (hop.kind, waiter.site) {
            (HopKind::Passes | HopKind::Counts | HopKind::Finishes, Some(site)) => {
                self.place_in_file(trace, trace.site(site).file, Some(waiter.span.line))
            }
            _ => self.place(trace, hop.site),
        };
        let code = waiter.maker.code().unwrap_or_default();
        let to = self.promise_name(hop.to);
        say!(self, id, from = from, known = hop.from.is_some(), to = to, code = code, place = place)
    }
}

/// None unless the function has a name.
pub(crate) fn named_call(trace: &Trace, call: CallId) -> Option<String> {
    let call = trace.call(call);
    Some(format!("{}({})", trace.site(call.function).name()?, call.arguments))
}

/// None where the function's name says as much.
pub(crate) fn call_with_arguments(trace: &Trace, call: CallId) -> Option<String> {
    named_call(trace, call).filter(|_| !trace.call(call).arguments.is_empty())
}

/// The paused call that a task resumes.
pub(crate) fn resumed_call(trace: &Trace, task: TaskId) -> Option<CallId> {
    let first = trace.steps.get(trace.task(task).started? as usize + 1)?;
    trace.frame(first.frame.filter(|_| first.event == Event::Resumed)?).call
}
