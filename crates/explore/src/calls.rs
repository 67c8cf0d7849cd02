//! The program's calls of Node's API in one run, read from its journal, and how to name each to a reader.

use std::collections::{HashMap, HashSet};

use hexloop_core::{Action, CallbackId, Op};
use hexloop_runtime::{Entry, Origin};
use hexloop_trace::{Cause, Effect, SiteId, SiteKind, Trace};

use crate::outcomes::Run;

/// The index of the journal entry with which a call begins. One call can queue several callbacks in turn: the trips of
/// a `readFile`, or the firings of an interval.
pub type CallId = usize;

pub struct Calls<'a> {
    trace: &'a Trace,
    entries: &'a [Entry],
    /// For each entry, the loop's callback that is running or was the last to run.
    running: Vec<Option<CallbackId>>,
    /// For each entry, the call that it belongs to.
    call_of_entry: Vec<CallId>,
    /// The entry that queued each callback.
    queued_in: HashMap<CallbackId, usize>,
}

/// Where a reader would look for a call.
#[derive(Clone, Copy)]
struct Place {
    site: Option<SiteId>,
    /// The function that is called there, if that is not the API itself.
    helper: Option<SiteId>,
}

impl<'a> Calls<'a> {
    pub fn new(run: &'a Run) -> Self {
        let entries = &run.journal.entries;
        let mut calls = Self {
            trace: &run.trace,
            entries,
            running: Vec::new(),
            call_of_entry: Vec::new(),
            queued_in: HashMap::new(),
        };
        let mut running = None;
        for (index, entry) in entries.iter().enumerate() {
            match entry {
                Entry::Next(Action::Run(id)) => running = Some(*id),
                Entry::Next(Action::BeforeExit | Action::Exit) => running = None,
                Entry::Applied { op: Op::StartTimer { id, .. } | Op::Enqueue { id, .. }, .. } => {
                    calls.queued_in.insert(*id, index);
                }
                _ => {}
            }
            let continued = running.map(|id| calls.of_callback(id)).filter(|&call| calls.continues(call, index));
            calls.running.push(running);
            calls.call_of_entry.push(continued.unwrap_or(index));
        }
        calls
    }

    pub fn of_entry(&self, entry: usize) -> CallId {
        self.call_of_entry[entry]
    }

    pub fn of_callback(&self, id: CallbackId) -> CallId {
        self.call_of_entry[self.queued_in[&id]]
    }

    /// Adds the callback that made a write, the one that queued that, and so on. `entries` came before the write.
    pub fn add_forebears(&self, entries: usize, forebears: &mut HashSet<CallbackId>) {
        let mut callback = entries.checked_sub(1).and_then(|entry| self.running[entry]);
        while let Some(id) = callback
            && forebears.insert(id)
        {
            callback = self.running[self.queued_in[&id]];
        }
    }

    pub fn cause(&self, effect: Effect, call: Option<CallId>) -> Cause {
        let unplaced = |api| Cause { effect, api, site: None, line: None, file: None, helper: None, call: None };
        let Some((call, origin)) = call.zip(call.and_then(|call| self.origin(call))) else {
            return unplaced(String::new());
        };
        let same_api = self.calls_of(&origin.api);
        let places = self.places(&same_api);
        let place = places.get(&call).copied().unwrap_or(Place { site: origin.site, helper: None });
        let Some(source) = place.site.map(|site| self.trace.source_line(site)) else {
            return unplaced(origin.api.clone());
        };
        let is_alike = |other: &CallId| {
            let other = places[other];
            other.helper == place.helper && other.site.is_some_and(|site| self.trace.source_line(site) == source)
        };
        let alike: Vec<_> = same_api.iter().copied().filter(is_alike).collect();
        let number = alike.iter().position(|&other| other == call).filter(|_| alike.len() > 1);
        Cause {
            effect,
            api: origin.api.clone(),
            site: place.site,
            line: Some(source.line),
            file: source.file,
            helper: place.helper.map(|helper| self.trace.site(helper).label.clone()),
            call: number.map(|index| (index as u32 + 1, alike.len() as u32)),
        }
    }

    fn origin(&self, entry: usize) -> Option<&'a Origin> {
        match &self.entries[entry] {
            Entry::Applied { origin, .. } => origin.as_deref(),
            Entry::Next(_) => None,
        }
    }

    /// Whether an entry is Node going on with a call, and not the program making a new one.
    fn continues(&self, call: CallId, entry: usize) -> bool {
        let (Some(earlier), Some(origin)) = (self.origin(call), self.origin(entry)) else { return false };
        origin.stack.is_empty() && origin.api == earlier.api
    }

    fn calls_of(&self, api: &str) -> Vec<CallId> {
        let begins_call = |&index: &usize| match &self.entries[index] {
            Entry::Applied { op: Op::FirstUse(_) | Op::FirstUseOrSlower { .. }, .. } | Entry::Next(_) => false,
            Entry::Applied { origin, .. } => {
                self.call_of_entry[index] == index && origin.as_ref().is_some_and(|origin| origin.api == api)
            }
        };
        (0..self.entries.len()).filter(begins_call).collect()
    }

    /// A statement that several callers reach says nothing about which call is meant, so those callers stand for it.
    fn places(&self, calls: &[CallId]) -> HashMap<CallId, Place> {
        let mut by_statement = HashMap::<_, Vec<(CallId, &Origin)>>::new();
        for &call in calls {
            if let Some(origin) = self.origin(call) {
                by_statement.entry(origin.site).or_default().push((call, origin));
            }
        }
        let mut places = HashMap::new();
        for group in by_statement.values() {
            let deepest = group.iter().map(|(_, origin)| origin.stack.len()).max().unwrap_or(0);
            let parts_at = |&depth: &usize| {
                let callers = group.iter().filter_map(|(_, origin)| origin.stack.get(depth));
                callers.collect::<HashSet<_>>().len() > 1
            };
            let parting = (1..deepest).find(parts_at);
            for &(call, origin) in group {
                let depth = parting.or_else(|| self.depth_of_promise_wrapper(origin));
                let of_caller = depth.and_then(|depth| self.place_of_caller(origin, depth));
                places.insert(call, of_caller.unwrap_or(Place { site: origin.site, helper: None }));
            }
        }
        places
    }

    /// The depth of the caller of a function like `sleep`, which returns a promise whose executor makes the call.
    fn depth_of_promise_wrapper(&self, origin: &Origin) -> Option<usize> {
        let [_executor, wrapper, _caller, ..] = origin.stack[..] else { return None };
        let statement = &self.trace.site(wrapper.at).label;
        statement.trim_start_matches("return ").starts_with("new Promise(").then_some(2)
    }

    /// None unless the function that is called at this depth has a name to show.
    fn place_of_caller(&self, origin: &Origin, depth: usize) -> Option<Place> {
        let caller = origin.stack.get(depth)?;
        let helper = origin.stack[depth - 1].function;
        let function = self.trace.site(helper);
        let is_named = function.label.chars().all(|it| it.is_alphanumeric() || matches!(it, '_' | '$' | '.' | '#'));
        (function.kind == SiteKind::Function && is_named)
            .then_some(Place { site: Some(caller.at), helper: Some(helper) })
    }
}
