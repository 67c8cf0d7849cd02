//! What threads send each other, as arrows between their lanes.

use hexloop_trace::{Detail, ThreadMessage};
use yew::prelude::*;

use super::drawing::{GRAIN, Painter, line};

impl Painter<'_> {
    /// `middles` has the height of each thread's lane. An arrow too close to the last one on its way is left out.
    pub(super) fn messages(&self, middles: &[f64]) -> Vec<Html> {
        let trace = &self.run.trace;
        let mut drawn = Vec::new();
        let arrow = |message: &ThreadMessage| {
            let (task, to) = (trace.task(message.task), trace.thread_of_task(message.task));
            let Detail::Event { name } = &task.detail else { return None };
            // Of what Node sends for itself, only a thread's output and its end say much.
            let is_heard = trace.user_code(message.task).is_some() && !trace.is_top_level(message.task);
            if !is_heard && !matches!(name.as_str(), "exit" | "stdout" | "stderr") {
                return None;
            }
            let [y1, y2] = [*middles.get(message.from as usize)?, *middles.get(to as usize)?].map(|y| y.round() as i32);
            let x1 = self.x(self.axis.time(message.sent));
            let x2 = self.x(self.axis.step(task.started.unwrap_or(task.queued)));
            let way = (message.from, to, x2 / (2 * GRAIN));
            if x2 < 0 || x1 > self.width as i32 || drawn.contains(&way) {
                return None;
            }
            drawn.push(way);
            let [from, to] = [message.from, to].map(|thread| self.words.thread(trace.thread_name(thread)).into());
            let tip = self.words.text("thread-message", &[("event", name.into()), ("from", from), ("to", to)]);
            Some(html! {
                <g class="message" data-task={message.task.to_string()}>
                    <title>{tip}</title>
                    {line("", x1, y1, x2, y2)}
                    <circle cx={x2.to_string()} cy={y2.to_string()} r="2.5" />
                </g>
            })
        };
        trace.threads.messages.iter().filter_map(arrow).collect()
    }
}
