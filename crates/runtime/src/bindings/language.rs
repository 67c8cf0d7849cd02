//! What `js/language/` needs to make the engine act as V8: stack frames, the time of built-ins, and memory.

use std::rc::Rc;

use hexloop_core::Nanos;
use hexloop_instrument::{Fact, PURE_MATH, function_site};
use hexloop_trace::Note;
use rquickjs::{
    Array, Ctx, Exception, Function, Object, Value,
    function::{Args, Rest, This},
};

use super::natives;
use crate::{
    agent::{Agent, Awaiter, Call, Caller},
    engine::{self, Kept, Text, introspect},
    library,
};

/// A call that handles fewer items is covered by the cost of its statement.
const FEWEST_CHARGED_ITEMS: usize = 100;
/// V8's time for as much backtracking as the engine does between two interrupts.
const NANOS_PER_REGEXP_INTERRUPT: f64 = 60_000.0;
/// Counting the heap costs as much as one statement for this many objects.
const OBJECTS_PER_STATEMENT: u64 = 10;

pub fn install<'js>(exports: &Object<'js>, agent: &Rc<Agent>) -> rquickjs::Result<()> {
    exports.set("pureMath", PURE_MATH.to_vec())?;
    natives!(exports, agent, {
        "callers" => move |ctx: Ctx<'js>| -> rquickjs::Result<Vec<Object<'js>>> {
            agent.callers().into_iter().map(|caller| describe_caller(&ctx, &agent, caller)).collect()
        },
        "functionName" => move |site| match agent.world.sources().fact(site).cloned() {
            Some(Fact::Function(fact)) => fact.name,
            _ => None,
        },
        "offerReceiver" => move |receiver: Value<'js>| {
            agent.offer_receiver(receiver.is_object().then(|| agent.engine.keep(&receiver)));
        },
        "isLooking" => move || agent.world.is_looking.get(),
        "noteOverflow" => move || agent.note_overflow(),
        "stopIfStackIsSmall" => move |depth| agent.stop_if_stack_is_small(depth),
        "withHalfTheStack" => move |run: Function<'js>| agent.engine.with_half_the_stack(|| run.call::<_, Value<'js>>(())),
        "seenArguments" => move |generated: Text| match agent.world.sources().fact(function_site(&generated.0)?).cloned()? {
            Fact::Function(fact) => fact.seen_arguments,
            _ => None,
        },
        "discardedCall" => move |ctx: Ctx<'js>| match agent.world.sources().fact(agent.statement()?).cloned()? {
            Fact::DiscardedCall(name) if !agent.is_in_package(&ctx) => Some(name),
            _ => None,
        },
        "chargeBuiltIn" => move |name: String, nanos: f64| agent.charge_built_in(&name, nanos as Nanos),
        "timed" => move |original: Function<'js>, name: String, items: String, nanos_per_item: f64, matches: bool| {
            let items = Items::named(&items).ok_or_else(|| Exception::throw_internal(original.ctx(), "no such size"))?;
            timed(&agent, &original, Cost { name, items, nanos_per_item, matches })
        },
        "followed" => move |original: Function<'js>, name: Option<String>| followed(&agent, &original, name),
        "measureHeap" => move |ctx: Ctx<'js>| -> rquickjs::Result<Vec<f64>> {
            let heap = introspect::measure_heap(&ctx);
            agent.world.note(Note::MemoryEstimated { site: agent.site() });
            agent.charge_work(heap.objects / OBJECTS_PER_STATEMENT)?;
            Ok(vec![heap.bytes as f64, heap.buffer_bytes as f64])
        },
    });
    Ok(())
}

fn describe_caller<'js>(ctx: &Ctx<'js>, agent: &Agent, caller: Caller) -> rquickjs::Result<Object<'js>> {
    let described = Object::new(ctx.clone())?;
    let describe_call = |call: Call| {
        described.set("function", call.function)?;
        described.set("receiver", call.receiver.map(|receiver| agent.engine.kept(ctx, receiver)))
    };
    match caller {
        Caller::Running(call) => describe_call(call)?,
        Caller::Awaiting(call) => {
            describe_call(call)?;
            described.set("awaitsAt", call.site)?;
        }
        Caller::Combinator { name, index } => {
            described.set("combinator", name)?;
            described.set("index", index)?;
        }
    }
    Ok(described)
}

/// What a built-in's work grows with.
#[derive(Clone, Copy)]
enum Items {
    Receiver,
    Argument,
    Result,
    /// The receiver's, up to the index that was found.
    Searched,
    /// The receiver's, from its end back to the index that was found.
    SearchedBackwards,
    /// The comparisons that sorting the receiver takes.
    Sorted,
}

impl Items {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "receiver" => Self::Receiver,
            "argument" => Self::Argument,
            "result" => Self::Result,
            "searched" => Self::Searched,
            "searchedBackwards" => Self::SearchedBackwards,
            "sorted" => Self::Sorted,
            _ => return None,
        })
    }

    fn count<'js>(self, receiver: &Value<'js>, arguments: &[Value<'js>], result: &Value<'js>) -> usize {
        let length = introspect::length(match self {
            Self::Argument => arguments.first().unwrap_or(result),
            Self::Result => result,
            _ => receiver,
        });
        let found = || result.as_int().and_then(|index| usize::try_from(index).ok());
        match self {
            // `includes` does not say where it found the item.
            Self::Searched if result.as_bool() == Some(true) => length / 2,
            Self::Searched => found().unwrap_or(length),
            Self::SearchedBackwards => length.saturating_sub(found().unwrap_or(0)),
            Self::Sorted => length.saturating_mul(length.max(1).ilog2() as usize),
            _ => length,
        }
    }
}

struct Cost {
    name: String,
    items: Items,
    nanos_per_item: f64,
    /// Whether it can run a regular expression.
    matches: bool,
}

/// A function that calls `original`, and charges the program for the work.
fn timed<'js>(agent: &Rc<Agent>, original: &Function<'js>, cost: Cost) -> rquickjs::Result<Function<'js>> {
    let (agent, kept) = (agent.clone(), agent.engine.keep(original));
    Function::new(original.ctx().clone(), move |ctx: Ctx<'js>, This(receiver), Rest(arguments)| {
        agent.world.budget.borrow_mut().take_unhooked_interrupts();
        let result = forward(&agent, kept, &receiver, &arguments)?;
        let interrupts = if cost.matches { agent.world.budget.borrow_mut().take_unhooked_interrupts() } else { 0 };
        let items = cost.items.count(&receiver, &arguments, &result);
        // The library stands for Node's own code, whose time is charged where that is modelled.
        if (items >= FEWEST_CHARGED_ITEMS || interrupts > 0) && !library::is_at_level(&ctx, 0) {
            let nanos = items as f64 * cost.nanos_per_item + interrupts as f64 * NANOS_PER_REGEXP_INTERRUPT;
            agent.charge_built_in(&cost.name, nanos as Nanos)?;
        }
        rquickjs::Result::Ok(result)
    })
}

/// A function that calls a combinator such as `Promise.all`, and notes which promises it waits for. A stack trace shows
/// it by `name`, or passes through it if there is none.
fn followed<'js>(agent: &Rc<Agent>, original: &Function<'js>, name: Option<String>) -> rquickjs::Result<Function<'js>> {
    let (agent, kept) = (agent.clone(), agent.engine.keep(original));
    Function::new(original.ctx().clone(), move |This(receiver), Rest::<Value<'js>>(arguments)| {
        let combined = agent.combining(|| forward(&agent, kept, &receiver, &arguments))?;
        let result = engine::identity(&combined);
        let items = arguments.first().filter(|items| !items.is_proxy()).and_then(Value::as_array);
        for (index, item) in items.into_iter().flat_map(Array::iter::<Value<'js>>).enumerate() {
            let awaiter = match &name {
                Some(name) => Awaiter::Combinator { name: name.clone(), index, result },
                None => Awaiter::Promise(result),
            };
            let item = item?;
            if item.is_promise() {
                agent.promise_combined(engine::identity(&item), awaiter);
            }
        }
        rquickjs::Result::Ok(combined)
    })
}

fn forward<'js>(
    agent: &Agent,
    function: Kept,
    receiver: &Value<'js>,
    arguments: &[Value<'js>],
) -> rquickjs::Result<Value<'js>> {
    let ctx = receiver.ctx();
    let mut call = Args::new(ctx.clone(), arguments.len());
    call.this(receiver)?;
    call.push_args(arguments)?;
    agent.engine.kept(ctx, function).get::<Function<'js>>()?.call_arg(call)
}
