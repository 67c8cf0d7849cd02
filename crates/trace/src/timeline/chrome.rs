//! The timeline in Chrome's trace event format, which Perfetto and DevTools open.

use serde_json::{Value, json};

use super::{Bar, LaneKind};
use crate::Trace;

const PROCESS: u32 = 1;
const MAIN_THREAD: u32 = 1;

impl Trace {
    /// JSON text. The two functions name the lanes and the bars.
    pub fn chrome_trace(
        &self,
        lane_name: impl Fn(LaneKind) -> String,
        bar_name: impl Fn(LaneKind, &Bar) -> String,
    ) -> String {
        let timeline = self.timeline();
        let metadata = |key: &str, thread: u32, name: String| json!({ "ph": "M", "name": key, "pid": PROCESS, "tid": thread, "args": { "name": name } });
        let mut events = vec![metadata("process_name", MAIN_THREAD, format!("Node {} (Hexloop)", self.node))];
        for lane in &timeline.lanes {
            let thread = match lane.kind {
                LaneKind::Main => Some(MAIN_THREAD),
                LaneKind::Thread(thread) => Some(MAIN_THREAD + 1 + thread),
                LaneKind::Timers(_) | LaneKind::Requests(_) => None,
            };
            events.extend(thread.map(|thread| metadata("thread_name", thread, lane_name(lane.kind))));
            let category = lane_name(lane.kind);
            for bar in &lane.bars {
                let task = bar.task.map(|task| self.task(task));
                let args = task.map_or(json!({}), |task| {
                    json!({ "queue": task.queue, "api": task.api, "line": self.line(task.site()), "step": bar.first_step })
                });
                let event = |phase: &str, time, extra: (&str, Value)| {
                    json!({
                        "ph": phase, "name": bar_name(lane.kind, bar), "cat": category, "ts": time, extra.0: extra.1,
                        "pid": PROCESS, "tid": thread.unwrap_or(MAIN_THREAD), "args": args,
                    })
                };
                // Waits overlap freely, which only the format's asynchronous events may do.
                match thread {
                    Some(_) => events.push(event("X", bar.from, ("dur", json!(bar.to - bar.from)))),
                    None => events.extend(
                        [("b", bar.from), ("e", bar.to)]
                            .map(|(phase, time)| event(phase, time, ("id", json!(bar.task)))),
                    ),
                }
            }
        }
        events.extend(timeline.marks.iter().map(|mark| {
            let name = format!("iteration {}", mark.iteration);
            json!({ "ph": "i", "s": "t", "name": name, "cat": "loop", "ts": mark.at, "pid": PROCESS, "tid": MAIN_THREAD })
        }));
        json!({ "displayTimeUnit": "ms", "traceEvents": events }).to_string()
    }
}
