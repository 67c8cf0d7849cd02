//! The order of two writes in a run that may have several threads.

use super::{Firmness, Reason, ReasonKind, Why, chain};
use crate::{MAIN_THREAD, Trace};

pub(super) fn explain(trace: &Trace, first: usize, second: usize) -> Why {
    if !trace.has_threads() {
        return chain::explain(trace, first, second);
    }
    let [early, late] = [first, second].map(|write| trace.threads.authors[write]);
    let printed_by = |write: usize| {
        let author = trace.threads.authors[write];
        Reason { kind: ReasonKind::PrintedByThread { write, thread: author.thread }, step: author.step }
    };
    // One thread's stdout and stderr reach its parent separately, and so may change places.
    if early.thread == late.thread && early.step.zip(late.step).is_none_or(|(early, late)| early <= late) {
        let mut why = chain::explain(&trace.seen_by(early.thread), first, second);
        if early.thread != MAIN_THREAD {
            why.reasons.splice(..0, [first, second].map(printed_by));
        }
        return why;
    }

    let mut reasons = Vec::from([first, second].map(printed_by));
    let handed_over = [second, first].into_iter().filter(|&write| {
        let (own, written) = (trace.threads.authors[write].step, trace.output[write].step);
        own.is_some() && own != written
    });
    let handed_over =
        handed_over.map(|write| Reason { kind: ReasonKind::WrittenByParent { write }, step: trace.output[write].step });
    // If the second was printed first, the detour is what decides.
    if early.step.zip(late.step).is_some_and(|(early, late)| late < early) {
        reasons.extend(handed_over.rev());
        reasons.push(Reason { kind: ReasonKind::SideBySide, step: late.step });
    } else {
        reasons.push(
            message_between(trace, first, second).unwrap_or(Reason { kind: ReasonKind::SideBySide, step: late.step }),
        );
        reasons.extend(handed_over.rev());
    }
    Why { first, second, reasons, firmness: Firmness::Timing }
}

/// The message that leads to the second write, if the thread of the first sent it after printing.
fn message_between(trace: &Trace, first: usize, second: usize) -> Option<Reason> {
    let [early, late] = [first, second].map(|write| trace.threads.authors[write]);
    let printed = trace.step(early.step?).at;
    trace.lineage(trace.step(late.step?).task?).find_map(|task| {
        let message = trace.threads.messages.iter().find(|message| message.task == task)?;
        let kind = ReasonKind::AfterMessage { task, thread: message.from };
        (message.from == early.thread && message.sent > printed)
            .then_some(Reason { kind, step: trace.task(task).started })
    })
}
