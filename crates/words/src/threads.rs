//! Workers and child processes: their names, their steps, and how their timing departs from the usual.

use hexloop_trace::{Event, MAIN_THREAD, Micros, Role, Stage, StepId, ThreadId, ThreadName, Trace};

use crate::{Sentence, Words, catalogue::say, steps::shorten};

/// How much of an error's message a step quotes.
const MESSAGE_LENGTH: usize = 80;

impl Words {
    /// Such as "worker 2".
    pub fn thread(&self, name: ThreadName) -> String {
        let name = match name {
            ThreadName::Main => say!(self, "lane-main"),
            ThreadName::Worker(number) => say!(self, "thread-worker", number = number),
            ThreadName::Child(number) => say!(self, "thread-child", number = number),
        };
        name.to_string()
    }

    /// A step as its own thread sees it, under that thread's name.
    pub(crate) fn step_among_threads(&self, trace: &Trace, id: StepId) -> Sentence {
        if trace.is_end_of_run(id) {
            return self.ending(trace).capitalised();
        }
        let thread = trace.thread_of_step(id);
        let own = self.step_of_thread(trace, id, thread);
        let sentence = own.unwrap_or_else(|| self.event(&trace.seen_by(thread), id, trace.step(id)));
        let name = self.thread(trace.thread_name(thread));
        let sentence = say!(self, "step-in-thread", thread = name, sentence = sentence.capitalised()).capitalised();
        let is_last =
            || trace.next_step_of(thread, id + 1).is_none_or(|next| trace.step(next).event == Event::Finished);
        if trace.threads.all[thread as usize].truncated && trace.step(id).event != Event::Finished && is_last() {
            return Sentence::join([sentence, say!(self, "step-thread-truncated")], " ");
        }
        sentence
    }

    /// The steps that would be told wrongly in the words for a single thread.
    fn step_of_thread(&self, trace: &Trace, id: StepId, thread: ThreadId) -> Option<Sentence> {
        let step = trace.step(id);
        let is_worker = matches!(trace.thread_name(thread), ThreadName::Worker(_));
        let name = |thread| self.thread_in_clause(trace.thread_name(thread));
        let sender = |task| trace.threads.messages.iter().find(|message| message.task == task).map(|it| name(it.from));
        let event_of = |task| match &trace.task(task).detail {
            hexloop_trace::Detail::Event { name } => name.as_str(),
            _ => "",
        };
        Some(match &step.event {
            Event::Finished => match trace.threads.all[thread as usize].exit_code {
                Some(code) => say!(self, "step-thread-ended", code = code),
                None => say!(self, "step-thread-stopped"),
            },
            Event::Queued(task) => say!(self, "step-thread-heard", event = event_of(*task), thread = sender(*task)?),
            Event::Printed(write) if trace.thread_of_write(*write as usize) != thread => {
                let (text, author) = (self.write(trace, *write as usize), name(trace.thread_of_write(*write as usize)));
                say!(self, "step-thread-relayed", text = text, thread = author)
            }
            _ if thread == MAIN_THREAD => return None,
            Event::Started(task) if is_worker && trace.task(*task).role == Role::Script => {
                say!(self, "step-thread-starts")
            }
            Event::Ended(task) if is_worker && trace.task(*task).role == Role::Script => {
                say!(self, "step-thread-online")
            }
            Event::StageEntered if is_worker && matches!(step.stage, Stage::BeforeExit | Stage::Exit) => {
                say!(self, "step-thread-idle", exit = step.stage == Stage::Exit)
            }
            Event::Blocked { micros, by } => {
                say!(self, "step-thread-blocked", blocker = self.blocker(by), time = self.duration(*micros))
            }
            Event::Uncaught { message, handled: false, .. } if is_worker => {
                say!(self, "step-thread-crashed", message = shorten(message, MESSAGE_LENGTH))
            }
            _ => return None,
        })
    }

    /// A clause for a cause, in the past, or for a twist, in the `present`.
    pub(crate) fn thread_held_up(
        &self,
        thread: ThreadName,
        micros: Micros,
        api: &str,
        place: Option<Sentence>,
        present: bool,
    ) -> Sentence {
        let at = match place {
            Some(_) if is_start(api) => "start",
            Some(_) => "place",
            None => "nowhere",
        };
        let id = if present { "twist-thread-late" } else { "cause-thread-late" };
        say!(
            self,
            id,
            thread = self.thread_in_clause(thread),
            time = self.duration(micros),
            at = at,
            place = place.unwrap_or_default()
        )
    }

    pub(crate) fn thread_hurried(&self, thread: ThreadName, api: &str) -> Sentence {
        say!(self, "cause-thread-sooner", thread = self.thread_in_clause(thread), start = is_start(api))
    }

    pub(crate) fn thread_in_clause(&self, name: ThreadName) -> String {
        if name == ThreadName::Main { say!(self, "thread-the-main").to_string() } else { self.thread(name) }
    }
}

/// Whether a choice was made as a thread was asked for, by the caption that the runtime gives it.
fn is_start(api: &str) -> bool {
    matches!(api, "new Worker" | "child_process")
}
