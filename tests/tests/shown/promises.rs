//! The program's promises against V8's.
//!
//! The nth promise that a line makes in one way is paired with the nth that V8's hook saw that line make in that way.

use std::collections::BTreeMap;

use hexloop_trace::{Maker, Promise, PromiseState, Trace};

use crate::{real_node::Print, tally::Tally};

pub fn judge(trace: &Trace, print: &Print<'_>) -> Tally {
    let mut tally = Tally::default();
    let (text, step) = (&print.pause.text, print.step);
    let Some(real_promises) = &print.pause.promises else {
        tally.count("prints left out: there are more promises than are looked at", 1);
        return tally;
    };
    tally.count("prints", 1);
    let mut pairs = BTreeMap::<_, (Vec<&Promise>, Vec<&str>)>::new();
    for promise in trace.promises.iter().filter(|promise| promise.made <= step) {
        match origin(trace, promise) {
            Some(origin) => pairs.entry(origin).or_default().0.push(promise),
            None => tally.count("left out: made by Node or by a subclass, and so judged only in a variable", 1),
        }
    }
    for real in real_promises {
        pairs.entry((real.maker.as_str(), real.line)).or_default().1.push(&real.text);
    }
    for ((maker, line), (shown, real)) in pairs {
        if real_promises.iter().any(|real| real.maker == "subclass" && real.line == line) {
            tally.count("left out: made on a line that makes promises of a subclass", shown.len());
            continue;
        }
        if shown.is_empty() && maker == "async" {
            tally.count("left out: V8 made it for an `import()`, a module or a loop", real.len());
            continue;
        }
        let counts =
            || format!("at {text:?} line {line} has made {} by `{maker}`, and in V8 {}", shown.len(), real.len());
        tally.check(shown.len() == real.len(), counts);
        for (promise, real) in shown.iter().zip(&real).filter(|_| shown.len() == real.len()) {
            let (state, value) = parse(real);
            let settled = promise.settled_by(step);
            let fault = || format!("at {text:?} the `{maker}` of line {line} is {settled:?}, and in V8 {real}");
            tally.check(promise.state_at(step) == state, fault);
            tally.count("states", 1);
            if let Some(settled) = settled.filter(|it| state != PromiseState::Pending && !it.value.contains('…'))
                && is_primitive(value)
                && !(trace.read_clock && value.contains(|character: char| character.is_ascii_digit()))
            {
                tally.check(settled.value == value, fault);
                tally.count("results", 1);
            }
        }
    }
    tally
}

/// As `probe.cjs` names it.
fn origin(trace: &Trace, promise: &Promise) -> Option<(&'static str, u32)> {
    match promise.maker {
        Maker::Call(call) => Some(("async", trace.site(trace.call(call).function).span.line)),
        Maker::New => Some(("Promise", promise.span.line)),
        maker => Some((maker.code()?.rsplit('.').next()?.trim_end_matches("(…)"), promise.span.line)),
    }
}

/// Reads what `util.inspect` gives for a promise.
fn parse(text: &str) -> (PromiseState, &str) {
    let inside = text.split_once('{').map_or(text, |(_, inside)| inside).trim_end_matches('}').trim();
    match inside.strip_prefix("<rejected> ") {
        Some(reason) => (PromiseState::Rejected, reason),
        None if inside.starts_with("<pending>") => (PromiseState::Pending, ""),
        None => (PromiseState::Fulfilled, inside),
    }
}

fn is_primitive(text: &str) -> bool {
    !text.contains(['\n', '{', '[', '<', '/', ',']) && !text.contains("Error")
}
