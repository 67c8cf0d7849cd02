//! The timeline in Chrome's trace event format, which Perfetto and DevTools open.

use serde::Serialize;

use super::{Bar, LaneKind};
use crate::{Micros, Queue, StepId, TaskId, Trace};

const MAIN_THREAD: u32 = 1;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct File<'a> {
    display_time_unit: &'static str,
    trace_events: Vec<Entry<'a>>,
}

/// One event. The fields are named as the format names them.
#[derive(Clone, Serialize)]
struct Entry<'a> {
    ph: &'static str,
    name: String,
    cat: String,
    ts: Micros,
    pid: u32,
    tid: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    dur: Option<Micros>,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<TaskId>,
    args: Args<'a>,
}

#[derive(Clone, Serialize)]
#[serde(untagged)]
enum Args<'a> {
    None {},
    Name { name: String },
    Task { queue: Queue, api: &'a str, line: Option<u32>, step: StepId },
}

impl Entry<'_> {
    fn new(ph: &'static str, name: String, ts: Micros) -> Self {
        Self {
            ph,
            name,
            cat: "loop".to_owned(),
            ts,
            pid: 1,
            tid: MAIN_THREAD,
            dur: None,
            id: None,
            args: Args::None {},
        }
    }

    fn naming(key: &str, tid: u32, name: String) -> Self {
        Self { tid, args: Args::Name { name }, ..Self::new("M", key.to_owned(), 0) }
    }
}

impl Trace {
    /// JSON text. The two functions name the lanes and the bars.
    pub fn chrome_trace(
        &self,
        lane_name: impl Fn(LaneKind) -> String,
        bar_name: impl Fn(LaneKind, &Bar) -> String,
    ) -> String {
        let timeline = self.timeline();
        let mut events = vec![Entry::naming("process_name", MAIN_THREAD, format!("Node {} (Hexloop)", self.node))];
        for lane in &timeline.lanes {
            let thread = match lane.kind {
                LaneKind::Main => Some(MAIN_THREAD),
                LaneKind::Thread(thread) => Some(MAIN_THREAD + 1 + thread),
                LaneKind::Timers(_) | LaneKind::Requests(_) => None,
            };
            let cat = lane_name(lane.kind);
            events.extend(thread.map(|thread| Entry::naming("thread_name", thread, cat.clone())));
            for bar in &lane.bars {
                let args = bar.task.map(|task| self.task(task)).map_or(Args::None {}, |task| Args::Task {
                    queue: task.queue,
                    api: &task.api,
                    line: self.line(task.site()),
                    step: bar.first_step,
                });
                let entry = Entry { cat: cat.clone(), args, ..Entry::new("X", bar_name(lane.kind, bar), bar.from) };
                match thread {
                    Some(tid) => events.push(Entry { tid, dur: Some(bar.to - bar.from), ..entry }),
                    // Waits overlap freely, which only the format's asynchronous events may do.
                    None => {
                        let ends = [("b", bar.from), ("e", bar.to)];
                        events.extend(ends.map(|(ph, ts)| Entry { ph, ts, id: bar.task, ..entry.clone() }));
                    }
                }
            }
        }
        let marks = timeline.marks.iter();
        events.extend(marks.map(|mark| Entry::new("i", format!("iteration {}", mark.iteration), mark.at)));
        serde_json::to_string(&File { display_time_unit: "ms", trace_events: events }).expect("events are plain data")
    }
}
