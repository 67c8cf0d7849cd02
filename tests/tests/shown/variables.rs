//! Variables against V8's debugger, and their histories against themselves.
//!
//! Each variable that V8 has in a frame must be shown there, with the text that Node's `util.inspect` gives. V8 drops
//! the variables that no code can still reach, so those are only counted.

use std::collections::BTreeMap;

use hexloop_trace::{AccessKind, AccessLog, Blocker, Event, Inspection, Note, Site, SiteKind, Trace, Variable};

use crate::{
    real_node::{Print, RealFrame},
    tally::Tally,
};

/// Node gives these to a file or a function without a declaration.
const IMPLICIT: [&str; 6] = ["exports", "require", "module", "__filename", "__dirname", "arguments"];

pub fn judge(trace: &Trace, print: &Print<'_>, inspection: &Inspection) -> Tally {
    let mut tally = Tally::default();
    let text = &print.pause.text;
    if !inspection.is_known {
        tally.count("prints left out: Hexloop says that it does not know the values", 1);
        return tally;
    }
    if inspection.stack.len() != print.pause.frames.len() {
        tally.count("prints left out: the stacks differ, which the stack's judge reports", 1);
        return tally;
    }
    tally.count("prints", 1);
    for (frame, real) in inspection.stack.iter().zip(&print.pause.frames) {
        let shown = frame.variables.iter().map(|&index| &inspection.variables[index as usize]);
        let shown: BTreeMap<_, _> = shown.map(|variable| (&variable.name, variable)).collect();
        for (name, real_text) in real.variables.iter().filter(|(name, _)| !IMPLICIT.contains(&name.as_str())) {
            match shown.get(name) {
                Some(variable) if is_yet_to_be_declared(variable, real) => {
                    tally.count("left out: it is declared further on, and V8 shows what its register last held", 1);
                }
                Some(variable) if hides_the_one_that_v8_has(trace, variable, real) => {
                    tally.count("left out: V8 has dropped it, and shows an outer one of the same name", 1);
                }
                Some(variable) => compare(trace, variable, real_text, text, &mut tally),
                None if real_text.starts_with("[class ") || real_text.contains(&format!("Function: {name}]")) => {
                    tally.count("left out: the name that a function or class expression has for itself", 1);
                }
                None => tally.check(false, || format!("at {text:?} `{name}` is not shown, and V8 has {real_text}")),
            }
        }
        let dropped = shown.keys().filter(|&&name| !real.variables.contains_key(name) && name != "this");
        tally.count("left out: V8 has dropped the variable", dropped.count());
    }
    tally
}

fn is_yet_to_be_declared(variable: &Variable, frame: &RealFrame) -> bool {
    let holds_stale_value = frame.variables[&variable.name] != "undefined";
    variable.value.is_none() && holds_stale_value && variable.mentions[0].start > frame.offset
}

/// Whether it is declared in a function that holds the frame's position, and lies inside the scope of V8's variable.
fn hides_the_one_that_v8_has(trace: &Trace, variable: &Variable, frame: &RealFrame) -> bool {
    let holds_both = |site: &Site| {
        let code = site.span.start..site.span.end;
        code.start > frame.scopes[&variable.name]
            && code.contains(&variable.mentions[0].start)
            && code.contains(&frame.offset)
    };
    let mut functions = trace.sites.iter().filter(|site| site.kind == SiteKind::Function && site.file == variable.file);
    !variable.is_definition && functions.any(holds_both)
}

fn compare(trace: &Trace, variable: &Variable, real: &str, print: &str, tally: &mut Tally) {
    // V8 gives a variable whose declaration has yet to run as undefined.
    let shown = if variable.value.is_some() { variable.text.as_str() } else { "undefined" };
    let [shown_form, real_form] = [shown, real].map(without_stacks);
    let may_vary = trace.read_clock
        || trace.notes.iter().any(|note| matches!(note, Note::RandomValues { .. } | Note::MemoryEstimated { .. }))
        || trace.holds.iter().any(|hold| !hold.label.is_empty());
    let has_spun =
        || trace.notes.iter().any(|note| matches!(note, Note::BusyWaitSkipped { .. } | Note::LoopSkipped { .. }));
    if shown_form != real_form && real == "undefined" && has_spun() {
        tally.count("left out: V8 has compiled a long loop, and dropped the variable", 1);
    } else if shown_form != real_form && real.starts_with(['\'', '"']) && real.contains("node:internal") {
        tally.count("left out: the text of a stack, which in V8 has Node's own frames", 1);
    } else if shown_form != real_form && shown.contains('…') {
        tally.count("left out: Hexloop shows only a preview, as for one of Node's own objects", 1);
    } else if shown_form != real_form && real.contains("Symbol(async_id_symbol)") {
        tally.count("left out: Node's async hooks have put their symbols on the object", 1);
    } else if shown_form != real_form && may_vary && without_digits(&shown_form) == without_digits(&real_form) {
        tally.count("left out: the numbers differ in a program that has clocks, ports or random values", 1);
    } else {
        tally.check(shown_form == real_form, || {
            format!("at {print:?} `{}` is {shown}, and in V8 {real}", variable.name)
        });
    }
}

/// A stack has Node's own frames, and its line breaks decide the layout and the brackets around an error.
fn without_stacks(text: &str) -> String {
    if !text.contains("Error") && !text.contains("\n    at ") {
        return text.to_owned();
    }
    // Node puts the faulty line of a file before its syntax error.
    let text = text.find("\nSyntaxError").map_or(text, |start| &text[start..]);
    let is_frame = |line: &&str| line.starts_with("at ") || line.starts_with("... ");
    let kept = text.lines().map(str::trim).filter(|line| !is_frame(line));
    kept.flat_map(str::chars).filter(|&character| !" []{},".contains(character)).collect()
}

fn without_digits(text: &str) -> String {
    text.chars().filter(|&character| !character.is_ascii_digit() && !" .\n".contains(character)).collect()
}

/// The second run matches the first, and each read of a variable gives what was last written to it.
pub fn judge_log(trace: &Trace, log: &AccessLog) -> Tally {
    let mut tally = Tally::default();
    let skips = |event: &Event| {
        matches!(event, Event::Blocked { by: Blocker::BusyWait | Blocker::CountedLoop | Blocker::Recursion, .. })
    };
    if trace.truncated || trace.steps.iter().any(|step| skips(&step.event)) || log.accesses.len() >= 20_000 {
        tally.count("programs left out: some of their work has no steps", 1);
        return tally;
    }
    tally.check(log.complete, || "the log is not complete".to_owned());
    let mut written = BTreeMap::new();
    for access in log.accesses.iter().filter(|access| !access.name.contains(['.', '[', '('])) {
        match written.get(&access.subject) {
            _ if access.kind != AccessKind::Read => _ = written.insert(access.subject, &access.value),
            // An object may change inside.
            Some(value) if !value.contains(['{', '[', ':']) => tally.check(**value == access.value, || {
                format!(
                    "line {} reads `{}` as {}, but {value} was written",
                    access.span.line, access.name, access.value
                )
            }),
            _ => {}
        }
    }
    tally
}
