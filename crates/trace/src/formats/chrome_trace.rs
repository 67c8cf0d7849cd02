//! The timeline in Chrome's trace event format, which Perfetto and DevTools open.
//!
//! Of a trace that Chrome did not record, DevTools draws only threads. So iterations, timers and requests are written
//! as threads too, each with bars that do not overlap.

use serde::Serialize;

use crate::{Bar, LaneKind, Micros, Queue, StepId, Trace};

const PROCESS: u32 = 1;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct File<'a> {
    display_time_unit: &'static str,
    trace_events: Vec<Entry<'a>>,
}

/// One event. The fields are named as the format names them.
#[derive(Serialize)]
struct Entry<'a> {
    ph: &'static str,
    name: String,
    cat: String,
    ts: Micros,
    pid: u32,
    tid: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    dur: Option<Micros>,
    args: Args<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Args<'a> {
    Name { name: String },
    Step { step: StepId },
    Task { queue: Queue, api: &'a str, line: Option<u32>, step: StepId },
}

/// Writes one thread after another.
struct Writer<'a> {
    events: Vec<Entry<'a>>,
    thread: u32,
    thread_name: String,
}

impl<'a> Writer<'a> {
    fn name(&mut self, key: &str, name: String) {
        self.events.push(Entry {
            ph: "M",
            name: key.to_owned(),
            cat: "__metadata".to_owned(),
            ts: 0,
            pid: PROCESS,
            tid: self.thread,
            dur: None,
            args: Args::Name { name },
        });
    }

    fn begin_thread(&mut self, name: String) {
        self.thread += 1;
        self.name("thread_name", name.clone());
        self.thread_name = name;
    }

    fn bar(&mut self, name: String, from: Micros, to: Micros, args: Args<'a>) {
        let cat = self.thread_name.clone();
        let dur = Some(to - from);
        self.events.push(Entry { ph: "X", name, cat, ts: from, pid: PROCESS, tid: self.thread, dur, args });
    }
}

impl Trace {
    /// JSON text. The two functions name the lanes and the bars.
    pub fn chrome_trace(
        &self,
        lane_name: impl Fn(LaneKind) -> String,
        bar_name: impl Fn(LaneKind, &Bar) -> String,
    ) -> String {
        let timeline = self.timeline_with_rows(u32::MAX);
        let mut writer = Writer { events: Vec::new(), thread: 0, thread_name: String::new() };
        let platform = if self.ran_in_browser() { "Browser".to_owned() } else { format!("Node {}", self.node) };
        writer.name("process_name", format!("{platform} (Hexloop)"));
        for lane in &timeline.lanes {
            writer.begin_thread(lane_name(lane.kind));
            for bar in &lane.bars {
                writer.bar(bar_name(lane.kind, bar), bar.from, bar.to, self.args_of(bar));
            }
        }
        if !timeline.marks.is_empty() {
            writer.begin_thread("iterations".to_owned());
        }
        for (index, mark) in timeline.marks.iter().enumerate() {
            let end = timeline.marks.get(index + 1).map_or(timeline.duration, |next| next.at);
            writer.bar(format!("iteration {}", mark.iteration), mark.at, end, Args::Step { step: mark.step });
        }
        let file = File { display_time_unit: "ms", trace_events: writer.events };
        serde_json::to_string(&file).expect("events are plain data")
    }

    fn args_of(&self, bar: &Bar) -> Args<'_> {
        let step = bar.first_step;
        match bar.task.map(|task| self.task(task)) {
            Some(task) => Args::Task { queue: task.queue, api: &task.api, line: self.line(task.site()), step },
            None => Args::Step { step },
        }
    }
}
