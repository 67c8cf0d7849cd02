//! An async call as a lane: a bar while it runs, and a dotted line while it waits at an `await`.

use hexloop_trace::{AccessKind, Bar, CallLane, Stretch};
use yew::prelude::*;

use super::drawing::{GRAIN, LETTER_WIDTH, Painter, Rect, fit, line, text};
use crate::view::chain_class;

/// The most letters that the column of names holds.
const NAME_LETTERS: usize = 17;

impl Painter<'_> {
    pub(super) fn call_name(&self, lane: &CallLane, baseline: i32) -> Html {
        let name = self.words.call_label(&self.run.trace, lane.call);
        let class = classes!("call", chain_class(self.run, lane.chain));
        html! { <g {class}><title>{&name}</title>{text(0, baseline, fit(&name, NAME_LETTERS))}</g> }
    }

    pub(super) fn call_stretches(&self, lane: &CallLane, y: f64, height: f64) -> Vec<Html> {
        let mut shapes = Vec::new();
        let mut free_from = 0;
        for stretch in &lane.stretches {
            let &Stretch { from, to, first_step, last_step, .. } = stretch;
            let (from, to) = self.axis.bar(&Bar { task: None, from, to, first_step, last_step });
            let (left, right) = (self.x(from), self.x(to));
            if left > self.width as i32 {
                break;
            }
            let is_wait = stretch.waits_at.is_some();
            if right >= free_from + GRAIN || (left >= free_from && !is_wait) {
                let x = left.max(free_from);
                let width = (right - x - 1).max(GRAIN - 1);
                shapes.push(self.stretch(lane, stretch, Rect { x, y, width, height }));
                free_from = x + width + 1;
            }
        }
        shapes
    }

    fn stretch(&self, lane: &CallLane, stretch: &Stretch, rect: Rect) -> Html {
        let trace = &self.run.trace;
        let label = match stretch.waits_at {
            Some(site) => trace.site(site).label.clone(),
            None => self.deed(lane, stretch).unwrap_or_default(),
        };
        let middle = (rect.y + rect.height / 2.0).round() as i32;
        let room = ((rect.width - 8) / LETTER_WIDTH).max(0) as usize;
        let is_wait = stretch.waits_at.is_some();
        let caption = (room >= 4 && rect.height >= 11.0).then(|| fit(&label, room));
        let class = classes!("span", "tone-main", chain_class(self.run, lane.chain), is_wait.then_some("wait paused"));
        html! {
            <g {class} data-site={stretch.waits_at.map(|site| site.to_string())}>
                <title>{format!("{}\n{label}", self.words.call_label(trace, lane.call))}</title>
                {rect.view("")}
                {is_wait.then(|| line("", rect.x, middle, rect.x + rect.width, middle))}
                {caption.map(|caption| text(rect.x + if is_wait { rect.width / 2 } else { 5 }, middle + 4, caption))}
            </g>
        }
    }

    /// What a stretch is known by: its last write of something shared, or what it prints, or its read of something
    /// that is written elsewhere.
    fn deed(&self, lane: &CallLane, stretch: &Stretch) -> Option<String> {
        let steps = stretch.first_step..stretch.last_step;
        // What an async call does before its first `await` belongs to its own lane, not to its caller's.
        let is_own = |step| self.run.trace.async_call_at(step).is_none_or(|call| call == lane.call);
        let all = self.shared.map_or(&[][..], |log| &log.accesses);
        let own = all[all.partition_point(|it| it.step < steps.start)..].iter().take_while(|it| it.step < steps.end);
        let own = own.filter(|access| is_own(access.step));
        if let Some(write) = own.clone().filter(|access| access.kind == AccessKind::Write).last() {
            return Some(format!("{} ← {}", write.name, write.value));
        }
        let output = &self.run.trace.output;
        let earlier = output.partition_point(|write| write.step.is_some_and(|step| step < steps.start));
        if let Some(write) =
            output.get(earlier).filter(|write| write.step.is_some_and(|step| steps.contains(&step) && is_own(step)))
        {
            return Some(write.text.trim().to_owned());
        }
        let is_written = |subject| all.iter().any(|it| it.subject == subject && it.kind == AccessKind::Write);
        let read =
            own.filter(|access| access.kind == AccessKind::Read).take(8).find(|read| is_written(read.subject))?;
        Some(self.words.text("timeline-reads", &[("name", (&read.name).into()), ("value", (&read.value).into())]))
    }
}
