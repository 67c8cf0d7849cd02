//! Runs a program as typed and as instrumented, and compares what the two do.

pub mod generator;

use std::cell::Cell;
use std::rc::Rc;

use hexloop_instrument::{Insight, Instrumented, Rejected, Source, instrument_for, instrument_package, typed_text};
use hexloop_trace::ModuleKind;
use rquickjs::{Context, Function, Runtime, context::EvalOptions};

const WRAPPER: &str = "(function (exports, require, module, __filename, __dirname) {";

/// Hooks that only pass values through, and a log that stamps each entry with the count of microtask hops so far.
const PRELUDE: &str = r"
    const entries = [];
    let hops = 0;
    (function hop() { if (++hops < 80) Promise.resolve().then(hop); })();
    const show = (value) => value instanceof Error ? value.name
        : typeof value === 'function' ? `function ${value.name}/${value.length}`
        : typeof value === 'string' && value.length > 8 ? 'text'
        : Object(value) === value ? 'object' : String(value);
    const log = (value) => (entries.push(`${hops}:${show(value)}`), value);
    const $hxEnter = () => 0, $hxExit = () => {}, $hxAt = () => {}, $hxReads = () => 0;
    const $hxAwait = (frame, site, value) => value, $hxPause = $hxAwait, $hxResume = $hxAwait, $hxMakes = $hxAwait;
    Function.prototype.toString = () => 'source';
    const $hxThrew = (frame, error) => error, $hxMove = () => {};
    let $hxLast;
    const $hxScope = () => 0, $hxRead = (file, mention, scope, value) => value, $hxDid = (result) => result;
    const $hxHolder = $hxAwait, $hxKey = $hxAwait;
    const $hxSample = () => 2, $hxBuilt = (value) => value, $hxClose = (value) => value;
    const $hxWork = () => 0, $hxWaits = (promise, value) => value, $hxThrows = $hxWaits;
    const $hxIsMath = () => true;
    const $hxIsNumber = (path, root = globalThis) => typeof path.reduce((it, key) => it?.[key], root) === 'number';
    const $hxCanAdd = (...numbers) => numbers.every((number) => Number.isInteger(number) && number >= 0);
    const $hxAdd = (total, addend, growth, passes) => total + passes * addend + growth * passes * (passes - 1) / 2;
    const $hxRecall = () => undefined, $hxRemember = (value) => value;
    const $hxProbe = (frame, site, compared, reads, value) => value;
    const $hxSkip = (site, counter, bound, step, inclusive) => {
        if (![counter, bound, step].every(Number.isSafeInteger) || step === 0) return counter;
        const passes = Math.floor((bound - counter - (inclusive ? 0 : Math.sign(step))) / step);
        return passes > 0 ? counter + passes * step : counter;
    };
";

#[derive(Debug, PartialEq)]
pub enum Behaviour {
    DoesNotCompile,
    /// It ran out of time, stack or memory.
    Unbounded,
    Logged(String),
}

pub fn source(text: &str, kind: ModuleKind) -> Source<'_> {
    Source { name: "main.js", text, kind, file: 0, first_site: 0, delegation_awaits_items: false }
}

/// Calls the function expression `code`, and drains the microtasks. `patience` counts the engine's interrupt polls.
pub fn behaviour(code: &str, patience: u32) -> Behaviour {
    let runtime = Runtime::new().unwrap();
    runtime.set_memory_limit(64 << 20);
    let polls = Rc::new(Cell::new(0));
    let counter = polls.clone();
    runtime.set_interrupt_handler(Some(Box::new(move || counter.replace(counter.get() + 1) >= patience)));
    let context = Context::full(&runtime).unwrap();
    let compiles = context.with(|ctx| {
        ctx.eval::<(), _>(PRELUDE).unwrap();
        let mut sloppy = EvalOptions::default();
        sloppy.strict = false;
        let call: Function = ctx.eval("(main) => { try { main(); } catch (error) { log(error); } }").unwrap();
        ctx.eval_with_options::<Function, _>(code, sloppy).map(|main| drop(call.call::<_, ()>((main,)))).is_ok()
    });
    if !compiles {
        return Behaviour::DoesNotCompile;
    }
    let drained = context.with(|ctx| ctx.drain_jobs().is_ok());
    match context.with(|ctx| ctx.eval::<String, _>("entries.join(' ')").ok()) {
        Some(log) if drained && polls.get() <= patience && !may_have_overflowed(&log) => Behaviour::Logged(log),
        _ => Behaviour::Unbounded,
    }
}

/// A recursion that catches its own overflow shows only in the length of its log.
fn may_have_overflowed(log: &str) -> bool {
    log.contains("RangeError") || log.split(' ').count() > 500
}

fn is_accepted(text: &str) -> bool {
    behaviour(&format!("{WRAPPER}{text}\n}})"), 3) != Behaviour::DoesNotCompile
}

/// Gives what `text` does, or how instrumenting it went wrong.
pub fn check(text: &str) -> Result<Behaviour, String> {
    let source = source(text, ModuleKind::CommonJs);
    check_result(text, instrument_package(&source))?;
    check_result(text, instrument_for(&source, Some(Insight::Accesses)))?;
    check_result(text, instrument_for(&source, None))
}

fn check_result(text: &str, result: Result<Instrumented, Rejected>) -> Result<Behaviour, String> {
    let code = match result {
        Ok(instrumented) => instrumented.code,
        Err(Rejected::Syntax(fault)) if fault.span.start > fault.span.end => return Err(format!("{fault:?}")),
        Err(Rejected::Syntax(fault)) if fault.message.ends_with("declared") && is_accepted(text) => {
            return Err(format!("{fault:?}"));
        }
        Err(_) => return Ok(Behaviour::DoesNotCompile),
    };
    if !typed_text(&code).starts_with(text) {
        return Err(format!("the typed text cannot be recovered from\n{code}"));
    }
    let expected = behaviour(&format!("{WRAPPER}{text}\n}})"), 3);
    if !matches!(expected, Behaviour::Logged(_)) {
        return Ok(expected);
    }
    // This is the one place where the hooks mean to differ from QuickJS, and agree with V8.
    let code = code.replace("$hxThrown=[$hxE];break", "throw $hxE");
    match behaviour(&code, 100) {
        actual if actual == expected => Ok(expected),
        actual => Err(format!(
            "expected {expected:?}\nbut got  {actual:?}\nfrom {}",
            code.replace(" /*$hx*/", "«").replace("/*hx$*/", "»")
        )),
    }
}
