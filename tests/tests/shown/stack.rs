//! The call stack against V8's debugger.
//!
//! V8 stands at a call and Hexloop at a statement. So a frame's line is true if it is V8's, or the first line of the
//! innermost statement that holds V8's position.

use hexloop_trace::{Site, SiteKind, Trace};

use crate::{
    real_node::{Pause, RealFrame, shared_prints},
    tally::Tally,
};

pub fn judge(trace: &Trace, pauses: &[Pause]) -> Tally {
    let mut tally = Tally::default();
    let prints = shared_prints(trace, pauses);
    tally.count("prints left out: Node's text or order differs", pauses.len() - prints.len());
    for print in prints {
        let real = &print.pause.frames;
        let shown = trace.state_at(print.step).stack;
        let describe = || {
            let shown = shown.iter().map(|call| (&trace.site(call.function).label, trace.line(call.at)));
            let real = real.iter().map(|frame| (&frame.name, frame.line));
            let text = &print.pause.text;
            format!("at {text:?} the stack is {:?}, and V8's {:?}", Vec::from_iter(shown), Vec::from_iter(real))
        };
        tally.check(shown.len() == real.len(), describe);
        if shown.len() != real.len() {
            continue;
        }
        for (call, frame) in shown.iter().zip(real) {
            let function = trace.site(call.function);
            let real_function = innermost(trace, frame, &[SiteKind::Function, SiteKind::File]);
            let is_same = real_function.is_some_and(|real| real.span == function.span);
            tally.check(is_same && is_in_file(trace, frame, function), describe);

            let line = trace.line(call.at);
            let statement = innermost(trace, frame, &[SiteKind::Statement]);
            let is_v8s_line = line == Some(frame.line);
            tally.check(is_v8s_line || statement.is_some_and(|site| Some(site.span.line) == line), describe);
            tally.count("lines are the first of a statement that V8 is further into", usize::from(!is_v8s_line));
        }
    }
    tally
}

fn is_in_file(trace: &Trace, frame: &RealFrame, site: &Site) -> bool {
    frame.path.ends_with(&format!("/{}", trace.files[site.file as usize]))
}

fn innermost<'a>(trace: &'a Trace, frame: &RealFrame, kinds: &[SiteKind]) -> Option<&'a Site> {
    let holds_it = |site: &&Site| {
        kinds.contains(&site.kind)
            && (site.span.start..site.span.end).contains(&frame.offset)
            && is_in_file(trace, frame, site)
    };
    trace.sites.iter().filter(holds_it).min_by_key(|site| site.span.end - site.span.start)
}
