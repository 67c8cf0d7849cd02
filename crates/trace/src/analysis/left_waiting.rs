//! For a process that has run out of work: the call that was left waiting, and the promise that holds it.

use crate::{CallId, Event, Finding, FindingKind, Maker, Note, PromiseId, SiteId, StepId, Trace, Wait, Waiter};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LeftWaiting {
    pub call: CallId,
    /// Its `await`.
    pub site: SiteId,
    /// The pending promise that it needs in the end, which itself waits for nothing.
    pub root: PromiseId,
    /// The other async call during which `root` was made.
    pub maker: Option<CallId>,
    /// The step of that call's last statement, if it has ended.
    pub maker_ended: Option<StepId>,
}

impl Trace {
    /// The last to be left waiting. A call that only waits for another stuck call says less than that one.
    pub fn left_waiting(&self) -> Option<LeftWaiting> {
        let is_innermost =
            |wait: &&Wait| wait.promise.is_some_and(|it| !matches!(self.promise(it).maker, Maker::Call(_)));
        let wait = self.stuck_waits().rfind(is_innermost).filter(|_| !self.truncated)?;
        let Waiter::Await(call) = wait.waiter else { return None };
        let root = self.root_of(wait.promise?);
        let maker = self.async_call_at(self.promise(root).made.saturating_sub(1)).filter(|&maker| maker != call);
        let maker_ended = maker.and_then(|maker| self.last_statement_of(maker));
        Some(LeftWaiting { call, site: wait.site?, root, maker, maker_ended })
    }

    /// Whether a finding is about the `await` that is left waiting.
    pub fn is_about_left_waiting(&self, finding: &Finding, left: &LeftWaiting) -> bool {
        finding.kind == FindingKind::NeverResumed && self.is_on_line_of(finding, left.site)
    }

    /// Whether a finding tells only of the same root again: the promise itself, or another `await` that needs it.
    pub fn follows_from_left_waiting(&self, finding: &Finding, left: &LeftWaiting) -> bool {
        match finding.kind {
            FindingKind::NeverSettled => self.promise(left.root).site.is_some_and(|it| self.is_on_line_of(finding, it)),
            FindingKind::NeverResumed if !self.is_on_line_of(finding, left.site) => {
                let last = self.stuck_waits().rfind(|wait| wait.site.is_some_and(|it| self.is_on_line_of(finding, it)));
                last.and_then(|wait| wait.promise).is_some_and(|promise| self.root_of(promise) == left.root)
            }
            _ => false,
        }
    }

    fn stuck_waits(&self) -> impl DoubleEndedIterator<Item = &Wait> {
        self.waits.iter().filter(|wait| {
            wait.until.is_none() && wait.site.is_some_and(|site| self.notes.contains(&Note::NeverResumed { site }))
        })
    }

    fn is_on_line_of(&self, finding: &Finding, site: SiteId) -> bool {
        let site = self.site(site);
        (finding.file, finding.line) == (site.file, Some(site.span.line))
    }

    fn last_statement_of(&self, call: CallId) -> Option<StepId> {
        (self.call(call).began..=self.call(call).ended?).rfind(|&id| {
            let step = self.steps.get(id as usize).filter(|step| step.event == Event::Statement);
            step.and_then(|step| step.frame).is_some_and(|frame| self.frame(frame).call == Some(call))
        })
    }
}
