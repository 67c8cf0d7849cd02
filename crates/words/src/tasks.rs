//! Names for tasks, places, queues and what keeps the process alive.

use hexloop_trace::{
    Detail, Hold, HoldKind, Micros, MicrotaskKind, ModuleKind, Phase, Queue, Role, SiteId, SiteKind, Stage, TaskId,
    Trace,
};

use crate::{Sentence, Words, catalogue::say};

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
        let status = match &task.detail {
            Detail::Timer { due, .. } if *due > now => Some(say!(self, "task-due-in", time = self.duration(due - now))),
            Detail::Timer { due, .. } if now - due >= 2000 => {
                Some(say!(self, "task-late", time = self.duration(now - due)))
            }
            Detail::Timer { .. } => Some(say!(self, "task-due")),
            Detail::Job(job) => job.trip.map(|(trip, trips)| say!(self, "task-trip", trip = trip, trips = trips)),
            Detail::Event { name } if task.callback.is_some() => Some(say!(self, "task-event", name = name)),
            _ => None,
        };
        let place = task.site().map(|site| self.short_place(trace, site));
        let source = if task.queue == Queue::Script { trace.files.first().cloned() } else { Some(task.api.clone()) };
        let pieces = [source, place.filter(|_| task.queue != Queue::Script), status.map(|status| status.to_string())];
        let pieces: Vec<_> = pieces.into_iter().flatten().filter(|piece| !piece.is_empty()).collect();
        Caption { title, detail: pieces.join(" · ") }
    }

    /// The first line of a task's [`Caption`].
    pub fn task_title(&self, trace: &Trace, id: TaskId) -> String {
        let task = trace.task(id);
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
            (None, _) => task.api.clone(),
        }
    }

    /// A task as the subject or object of a sentence.
    pub(crate) fn task_name(&self, trace: &Trace, task: TaskId) -> Sentence {
        let (code, task) = (trace.user_code(task), trace.task(task));
        match (code.map(|site| (site, trace.site(site))), &task.detail) {
            _ if task.queue == Queue::Script && trace.module == ModuleKind::Module => say!(self, "name-loader"),
            _ if task.queue == Queue::Script => say!(self, "name-script"),
            (Some((id, site)), _) if matches!(site.kind, SiteKind::Await | SiteKind::Yield) => {
                let keyword = if site.kind == SiteKind::Await { "await" } else { "yield" };
                say!(self, "name-continuation", keyword = keyword, place = self.place(trace, Some(id)))
            }
            (Some((_, site)), _) if site.kind == SiteKind::File => say!(self, "name-module", name = &site.label),
            _ if task.role == Role::RejectionReport => say!(self, "name-rejection-report"),
            _ if task.queue == Queue::Process => say!(self, "name-listener", name = &task.api),
            (Some((_, site)), _) if is_name(&site.label) => say!(self, "name-function", name = &site.label),
            (Some((id, _)), Detail::Microtask(MicrotaskKind::Reaction | MicrotaskKind::Thenable)) => {
                say!(self, "name-reaction", place = self.place(trace, Some(id)))
            }
            (Some((id, _)), Detail::Event { name }) => {
                say!(self, "name-event-listener", name = name, place = self.place(trace, Some(id)))
            }
            (Some((id, _)), _) if task.is_nodes_own_tick() => {
                say!(self, "name-plain", place = self.place(trace, Some(id)))
            }
            (Some((id, _)), _) => say!(self, "name-callback", api = &task.api, place = self.place(trace, Some(id))),
            (None, _) if task.role == Role::Recovery => {
                say!(self, "name-own-immediate")
            }
            (None, _) if task.is_nodes_own_tick() => say!(self, "name-own-tick", api = &task.api),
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

    /// "L12", with the file's name if it is not the entry file.
    pub fn short_place(&self, trace: &Trace, site: SiteId) -> String {
        let site = trace.site(site);
        match site.file {
            0 => say!(self, "place-short", line = site.span.line).to_string(),
            file => format!("{}:{}", trace.files[file as usize], site.span.line),
        }
    }

    /// "on line 12", for use after a noun.
    pub(crate) fn place(&self, trace: &Trace, site: Option<SiteId>) -> Sentence {
        self.place_in_file(trace, site.map_or(0, |site| trace.site(site).file), trace.line(site))
    }

    pub(crate) fn place_in_file(&self, trace: &Trace, file: u32, line: Option<u32>) -> Sentence {
        match line {
            Some(line) if file != 0 => say!(self, "place-in-file", line = line, file = &trace.files[file as usize]),
            _ => self.place_on_line(line),
        }
    }

    pub(crate) fn place_on_line(&self, line: Option<u32>) -> Sentence {
        line.map_or_else(|| say!(self, "place-unknown"), |line| say!(self, "place-line", line = line))
    }

    /// A phase's name is the same in every language, as it is in Node's documentation.
    pub fn phase(&self, phase: Phase) -> &'static str {
        match phase {
            Phase::Timers => "timers",
            Phase::Pending => "pending callbacks",
            Phase::IdlePrepare => "idle, prepare",
            Phase::Poll => "poll",
            Phase::Check => "check",
            Phase::Close => "close callbacks",
        }
    }

    pub fn stage(&self, stage: Stage) -> String {
        match stage {
            Stage::Main => say!(self, "task-title-script").to_string(),
            Stage::Loop(phase) => self.phase(phase).to_owned(),
            Stage::BeforeExit => "beforeExit".to_owned(),
            Stage::Exit => "exit".to_owned(),
        }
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

    /// Such as "2 timers (L3, L10), 1 immediate (L11)".
    pub fn holds(&self, trace: &Trace, holds: &[Hold]) -> String {
        if holds.is_empty() {
            return say!(self, "hold-nothing").to_string();
        }
        let mut holds: Vec<_> = holds.iter().collect();
        holds.sort_by_key(|hold| (hold.kind, hold.site));
        let summarise = |group: &[&Hold]| {
            let mut places = Vec::new();
            let sites = group.chunk_by(|a, b| a.site == b.site).filter_map(|same| same[0].site);
            places.extend(sites.take(PLACES_LISTED + 1).map(|site| self.short_place(trace, site)));
            places.iter_mut().skip(PLACES_LISTED).for_each(|place| "…".clone_into(place));
            places.dedup();
            let count = say!(self, "hold-count", kind = hold_key(group[0].kind), count = group.len());
            if places.is_empty() { count.to_string() } else { format!("{count} ({})", places.join(", ")) }
        };
        holds.chunk_by(|a, b| a.kind == b.kind).map(summarise).collect::<Vec<_>>().join(", ")
    }
}

/// Whether a function's label is its name, not the start of its source.
fn is_name(label: &str) -> bool {
    label.chars().all(|character| character.is_alphanumeric() || matches!(character, '_' | '$' | '.' | '#'))
}

pub(crate) fn queue_key(queue: Queue) -> &'static str {
    match queue {
        Queue::Script => "script",
        Queue::Tick => "tick",
        Queue::Microtask => "microtask",
        Queue::Timers => "timers",
        Queue::Pending => "pending",
        Queue::Poll => "poll",
        Queue::Check => "check",
        Queue::Close => "close",
        Queue::Process => "process",
    }
}

fn hold_key(kind: HoldKind) -> &'static str {
    match kind {
        HoldKind::Timer => "timer",
        HoldKind::Interval => "interval",
        HoldKind::Immediate => "immediate",
        HoldKind::Job => "job",
        HoldKind::Server => "server",
        HoldKind::Socket => "socket",
        HoldKind::Port => "port",
        HoldKind::Request => "request",
    }
}
