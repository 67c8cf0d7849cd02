//! Names for tasks, places, queues and what keeps the process alive.

use hexloop_trace::{
    Detail, Hold, HoldKind, LATE_MICROS, Micros, MicrotaskKind, ModuleKind, Phase, Queue, Role, SiteId, SiteKind,
    Stage, State, TaskId, Trace, is_name,
};

use crate::{
    Sentence, Words,
    catalogue::say,
    node::queue_key,
    promises::{call_with_arguments, named_call, resumed_call},
};

/// How many places a summary of holds lists for each kind.
const PLACES_LISTED: usize = 3;

/// The two lines of a queue item.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caption {
    /// The callback's name or source text. For a task that enters none of the user's code, what it is for.
    pub title: String,
    /// Such as "setTimeout · L10 · due in 1 ms".
    pub detail: String,
}

impl Words {
    /// A task as a queue shows it at the time `now`.
    pub fn task(&self, trace: &Trace, task: TaskId, now: Micros) -> Caption {
        let title = self.task_title(trace, task);
        let task = trace.task(task);
        if task.role == Role::Script {
            return Caption { title, detail: trace.files.first().cloned().unwrap_or_default() };
        }
        // A timer is no later for the time that its own callback takes.
        let waited_until = task.started.map_or(now, |started| now.min(trace.step(started).at));
        let status = match &task.detail {
            Detail::Timer { due, .. } => Some(self.timer_status(*due, waited_until)),
            Detail::Job(job) => job.trip.map(|(trip, trips)| say!(self, "task-trip", trip = trip, trips = trips)),
            _ => None,
        };
        let mut pieces = vec![task.api.clone()];
        pieces.extend(task.site().map(|site| self.short_place(trace, site)));
        pieces.extend(status.map(|status| status.to_string()));
        pieces.retain(|piece| !piece.is_empty());
        Caption { title, detail: pieces.join(" · ") }
    }

    fn timer_status(&self, due: Micros, now: Micros) -> Sentence {
        if now < due {
            say!(self, "task-due-in", time = self.duration(due - now))
        } else if now - due < LATE_MICROS {
            say!(self, "task-due")
        } else {
            say!(self, "task-late", time = self.duration(now - due))
        }
    }

    /// The first line of a task's [`Caption`].
    pub fn task_title(&self, trace: &Trace, id: TaskId) -> String {
        let task = trace.task(id);
        if let Some(hop) = task.hop {
            return self.hop_title(trace, hop).to_string();
        }
        if let Some(label) = resumed_call(trace, id).and_then(|call| named_call(trace, call)) {
            return label;
        }
        // Only a call's last trip through the pool reaches its callback.
        let callback = if task.job().is_some() { trace.user_code(id) } else { task.callback };
        match (callback, &task.detail) {
            _ if task.queue == Queue::Script && trace.module == ModuleKind::Module => {
                say!(self, "task-title-loader").to_string()
            }
            _ if task.queue == Queue::Script => say!(self, "task-title-script").to_string(),
            (Some(callback), _) => trace.site(callback).label.clone(),
            (None, Detail::Job(job)) => job.operation.clone(),
            (None, Detail::Response { request, .. }) => request.clone(),
            (None, Detail::Event { name }) => say!(self, "task-event", name = name).to_string(),
            (None, Detail::Microtask(MicrotaskKind::Thenable)) => say!(self, "task-title-thenable").to_string(),
            (None, Detail::Microtask(MicrotaskKind::Engine)) => say!(self, "task-title-hop").to_string(),
            (None, _) if task.queue == Queue::Tick => say!(self, "task-title-tick").to_string(),
            (None, Detail::Timer { .. }) if task.role == Role::Internal => say!(self, "task-title-timer").to_string(),
            (None, _) if task.role == Role::Internal => say!(self, "task-title-immediate").to_string(),
            (None, _) => task.api.clone(),
        }
    }

    /// A task as the subject or object of a sentence.
    pub(crate) fn task_name(&self, trace: &Trace, task: TaskId) -> Sentence {
        let code = trace.user_code(task);
        let resumed = resumed_call(trace, task).and_then(|call| call_with_arguments(trace, call));
        let task = trace.task(task);
        if let (None, Some(hop)) = (code, task.hop) {
            return self.hop_name(trace, hop);
        }
        match (code.map(|site| (site, trace.site(site))), &task.detail) {
            _ if task.queue == Queue::Script && trace.module == ModuleKind::Module => say!(self, "name-loader"),
            _ if task.queue == Queue::Script => say!(self, "name-script"),
            (Some((id, site)), _) if matches!(site.kind, SiteKind::Await | SiteKind::Yield) => {
                let keyword = if site.kind == SiteKind::Await { "await" } else { "yield" };
                let place = self.place(trace, Some(id));
                match resumed {
                    Some(call) => say!(self, "name-rest-of-call", call = call, keyword = keyword, place = place),
                    None => say!(self, "name-continuation", keyword = keyword, place = place),
                }
            }
            (Some((_, site)), _) if site.kind == SiteKind::File => say!(self, "name-module", name = &site.label),
            _ if task.queue == Queue::Render => say!(self, "name-rendering"),
            _ if task.role == Role::RejectionReport => say!(self, "name-rejection-report"),
            _ if task.queue == Queue::Process => say!(self, "name-listener", name = &task.api),
            (Some((_, site)), _) if is_name(&site.label) => say!(self, "name-function", name = &site.label),
            (Some((id, _)), Detail::Microtask(MicrotaskKind::Reaction | MicrotaskKind::Thenable)) => {
                say!(self, "name-reaction", place = self.place(trace, Some(id)))
            }
            // Node's own code takes a socket's event first, and which listener it calls in turn is not known.
            (Some((id, _)), detail) if task.role == Role::Internal || matches!(detail, Detail::Event { .. }) => {
                say!(self, "name-plain", place = self.place(trace, Some(id)))
            }
            (Some((id, _)), _) => say!(self, "name-callback", api = &task.api, place = self.place(trace, Some(id))),
            (None, _) if task.role == Role::Recovery => {
                say!(self, "name-own-immediate")
            }
            (None, _) if task.is_nodes_own_tick() => say!(self, "name-own-tick", api = &task.api),
            (None, Detail::Timer { .. }) if task.role == Role::Internal => {
                say!(self, "name-own-timer", api = &task.api)
            }
            (None, _) if task.role == Role::Internal => say!(self, "name-internal-immediate", api = &task.api),
            (None, Detail::Microtask(MicrotaskKind::Thenable | MicrotaskKind::Engine)) => say!(self, "name-hop"),
            (None, Detail::Job(job)) => say!(self, "name-trip", api = &task.api, operation = &job.operation),
            (None, Detail::Event { name }) => say!(self, "name-event", api = &task.api, name = name),
            (None, _) => say!(self, "name-internal", api = &task.api, place = self.place(trace, task.origin)),
        }
    }

    /// A function as the subject of a sentence.
    pub(crate) fn function(&self, trace: &Trace, site: Option<SiteId>) -> Sentence {
        match site.map(|site| &trace.site(site).label).filter(|label| is_name(label)) {
            Some(name) => say!(self, "function-named", name = name),
            None => say!(self, "function-unnamed", place = self.place(trace, site)),
        }
    }

    /// A function where a sentence expects the name of a task. In Russian the two differ in gender.
    pub(crate) fn function_as_task(&self, trace: &Trace, site: SiteId) -> Sentence {
        let function = trace.site(site);
        if function.kind == SiteKind::File {
            say!(self, "name-module", name = &function.label)
        } else if is_name(&function.label) {
            say!(self, "name-code-of-function", name = &function.label)
        } else {
            say!(self, "name-code-of-unnamed", place = self.place(trace, Some(site)))
        }
    }

    /// "L12", with the file's name if it is not the entry file.
    pub fn short_place(&self, trace: &Trace, site: SiteId) -> String {
        let site = trace.site(site);
        self.short_line(trace, site.file, site.span.line)
    }

    pub fn short_line(&self, trace: &Trace, file: u32, line: u32) -> String {
        if trace.is_entry_file(file) {
            return say!(self, "place-short", line = line).to_string();
        }
        format!("{}:{line}", trace.files[file as usize])
    }

    /// "on line 12", for use after a noun.
    pub(crate) fn place(&self, trace: &Trace, site: Option<SiteId>) -> Sentence {
        self.place_in_file(trace, site.map_or(0, |site| trace.site(site).file), trace.line(site))
    }

    pub(crate) fn place_in_file(&self, trace: &Trace, file: u32, line: Option<u32>) -> Sentence {
        match line {
            Some(line) if !trace.is_entry_file(file) => {
                say!(self, "place-in-file", line = line, file = &trace.files[file as usize])
            }
            _ => self.place_on_line(line),
        }
    }

    pub(crate) fn place_on_line(&self, line: Option<u32>) -> Sentence {
        line.map_or_else(|| say!(self, "place-unknown"), |line| say!(self, "place-line", line = line))
    }

    /// A phase's name is the same in every language, as it is in Node's documentation.
    pub fn phase(&self, phase: Phase) -> &'static str {
        phase.name()
    }

    pub fn stage(&self, stage: Stage) -> String {
        match stage {
            Stage::Main => say!(self, "task-title-script").to_string(),
            Stage::Loop(phase) => self.phase(phase).to_owned(),
            Stage::BeforeExit => "beforeExit".to_owned(),
            Stage::Exit => "exit".to_owned(),
        }
    }

    /// The title of a drained queue's box, from its key in the layout.
    pub fn box_title(&self, key: &str) -> String {
        self.id_for_key("box", key).map_or_else(|| key.to_owned(), |id| self.text(&id, &[]))
    }

    /// What an empty box says, from its key in the layout.
    pub fn box_hint(&self, key: &str) -> String {
        self.id_for_key("hint", key).map_or_else(String::new, |id| self.text(&id, &[]))
    }

    /// The id of the message of one family for a key of the layout. A platform need not have every message.
    pub(crate) fn id_for_key(&self, family: &str, key: &str) -> Option<String> {
        Some(format!("{family}-{key}")).filter(|id| self.has(id))
    }

    /// The short tag of a queue, as shown beside a line of output.
    pub fn queue(&self, queue: Queue) -> String {
        say!(self, "queue-tag", queue = queue_key(queue)).to_string()
    }

    /// Such as "server on port 3000 (L4)".
    pub fn hold(&self, trace: &Trace, hold: &Hold) -> String {
        self.handle(trace, hold.kind, &hold.label, hold.site)
    }

    pub(crate) fn handle(&self, trace: &Trace, kind: HoldKind, label: &str, site: Option<SiteId>) -> String {
        let name = say!(self, "hold-name", kind = hold_key(kind));
        let name = match (kind, label) {
            (_, "") => name.to_string(),
            (HoldKind::Server, port) => say!(self, "hold-server-on-port", port = port).to_string(),
            (_, label) => format!("{name} {label}"),
        };
        site.map_or_else(|| name.clone(), |site| format!("{name} ({})", self.short_place(trace, site)))
    }

    /// What keeps the process alive in a state, and which open sockets do not.
    pub fn alive(&self, trace: &Trace, state: &State) -> String {
        let holds = if state.holds.is_empty() && state.running.is_some() {
            say!(self, "hold-running-code").to_string()
        } else {
            self.holds(trace, &state.holds)
        };
        if state.idle_handles.is_empty() {
            return holds;
        }
        say!(self, "hold-with-idle", holds = holds, idle = self.holds(trace, &state.idle_handles)).to_string()
    }

    /// Such as "2 timers (L3, L10), 1 immediate (L11)".
    pub fn holds(&self, trace: &Trace, holds: &[Hold]) -> String {
        if holds.is_empty() {
            return say!(self, "hold-nothing").to_string();
        }
        let mut holds: Vec<_> = holds.iter().collect();
        holds.sort_by_key(|hold| (hold.kind, hold.site));
        let summarise = |group: &[&Hold]| {
            let sites = group.chunk_by(|a, b| a.site == b.site).filter_map(|same| same[0].site);
            let mut places: Vec<_> = sites.take(PLACES_LISTED + 1).map(|site| self.short_place(trace, site)).collect();
            if let Some(one_too_many) = places.get_mut(PLACES_LISTED) {
                "…".clone_into(one_too_many);
            }
            places.dedup();
            let count = say!(self, "hold-count", kind = hold_key(group[0].kind), count = group.len());
            if places.is_empty() { count.to_string() } else { format!("{count} ({})", places.join(", ")) }
        };
        holds.chunk_by(|a, b| a.kind == b.kind).map(summarise).collect::<Vec<_>>().join(", ")
    }
}

pub(crate) fn hold_key(kind: HoldKind) -> &'static str {
    match kind {
        HoldKind::Timer => "timer",
        HoldKind::Interval => "interval",
        HoldKind::Immediate => "immediate",
        HoldKind::Job => "job",
        HoldKind::Server => "server",
        HoldKind::Socket => "socket",
        HoldKind::Port => "port",
        HoldKind::Request => "request",
        HoldKind::Watcher => "watcher",
        HoldKind::Worker => "worker",
        HoldKind::Child => "child",
        HoldKind::Blocked => "blocked",
        HoldKind::Input => "input",
    }
}
