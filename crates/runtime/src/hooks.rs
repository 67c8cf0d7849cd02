//! Implements the hooks that instrumented code calls. [`Hook`] documents them.

use std::rc::Rc;

use hexloop_instrument::{Hook, LAST_VALUE, MOST_RECALLED_ARGUMENTS};
use rquickjs::{Ctx, Object};

use crate::{
    agent::{Agent, CountedLoop, Question},
    engine::{self, Arguments, Returned},
    inspection,
};

pub type Native = fn(&Agent, Arguments<'_>) -> rquickjs::Result<Returned>;

/// None for a hook that `js/language/hooks.js` implements, under the same name.
fn native(hook: Hook, agent: &Agent) -> Option<Native> {
    Some(match hook {
        Hook::Enter => |agent, args| {
            let token =
                agent.enter(args.id(0), || args.keep_object(1, &agent.engine), || argument_list(agent, &args))?;
            Ok(token.map_or(Returned::StackOverflow, number))
        },
        Hook::Exit => |agent, args| agent.exit(args.id(0)).map(|()| Returned::Undefined),
        Hook::Threw => |agent, args| agent.threw(args.id(0)).map(|()| Returned::Argument(1)),
        Hook::Move => |agent, args| {
            agent.return_to(args.id(0), args.id(1));
            Ok(Returned::Undefined)
        },
        Hook::At => |agent, args| agent.at(args.id(0), args.id(1)).map(|()| Returned::Undefined),
        Hook::Sample => |agent, args| agent.sample(args.id(0), args.id(1)).map(number),
        Hook::Await if agent.world.rules.await_wraps_promise => return None,
        Hook::Await => |agent, args| {
            let promise = args.promise_identity(2);
            agent.pause(args.id(0), args.id(1), promise)?;
            if promise.is_none() && args.is_object(2) {
                agent.expect_iterator(args.id(0));
            }
            Ok(Returned::Argument(2))
        },
        Hook::Pause => |agent, args| {
            agent.pause(args.id(0), args.id(1), args.promise_identity(3))?;
            if !args.is_array(2) {
                agent.expect_iterator(args.id(0));
            }
            Ok(Returned::Argument(2))
        },
        Hook::Resume => |agent, args| agent.resume(args.id(0)).map(|()| Returned::Argument(2)),
        Hook::Makes => |agent, args| {
            agent.announce_promise(args.id(0), args.id(1), args.promise_identity(2).is_some());
            Ok(Returned::Argument(2))
        },
        Hook::Reads => |agent, _| Ok(number(agent.clock_reads())),
        Hook::Probe => |agent, args| {
            let is_comparison = args.is_true(2) || args.is_boolean(4);
            agent.probe(args.id(0), args.id(1), is_comparison, args.id(3)).map(|()| Returned::Argument(4))
        },
        Hook::Skip => |agent, args| {
            let last = counted_loop(&args).and_then(|counted| agent.skip_passes(args.id(0), counted));
            Ok(last.map_or(Returned::Argument(1), Returned::Number))
        },
        Hook::Recall => |agent, args| Ok(agent.recall(question(&args))?.map_or(Returned::Undefined, Returned::Number)),
        Hook::Remember => |agent, args| {
            if let Some(answer) = args.number(0) {
                agent.remember(answer);
            }
            Ok(Returned::Argument(0))
        },
        Hook::Work => |agent, args| {
            let promise = agent.work(args.id(0), args.id(1), args.id(2))?;
            Ok(Returned::Number(promise.unwrap_or(0) as f64))
        },
        Hook::Waits => |agent, args| {
            if let Some(awaited) = args.promise_identity(1) {
                agent.package_awaits(args.number(0).map(|own| own as usize).filter(|&own| own != 0), awaited);
            }
            Ok(Returned::Argument(1))
        },
        Hook::Scope | Hook::Read | Hook::Holder | Hook::Key | Hook::Did => return inspection::native_hook(hook),
        Hook::IsNumber
        | Hook::IsMath
        | Hook::CanAdd
        | Hook::Add
        | Hook::Built
        | Hook::Delegate
        | Hook::Close
        | Hook::Throws
        | Hook::Import => return None,
    })
}

/// The arguments that [`Hook::Enter`] was given, as they stand in the call's name.
fn argument_list(agent: &Agent, args: &Arguments<'_>) -> String {
    const FIRST: usize = 3;
    const ROOM: usize = 14;
    if args.count() < FIRST {
        return String::new();
    }
    let mut shown: Vec<_> = agent.engine.with_ctx(|ctx| {
        (FIRST..args.count())
            .map(|index| agent.world.sources().previewer.argument(&args.value(index, &ctx), ROOM))
            .collect()
    });
    if args.is_true(2) {
        shown.push("…".to_owned());
    }
    // An argument that was not given would only lengthen the name.
    while shown.pop_if(|last| last == "undefined").is_some() {}
    shown.dedup_by(|one, other| one == "…" && other == "…");
    shown.join(", ")
}

fn number(id: u32) -> Returned {
    Returned::Number(id.into())
}

/// None unless the counter, the bound and the step are numbers.
fn counted_loop(args: &Arguments<'_>) -> Option<CountedLoop> {
    let inclusive = args.is_true(4);
    Some(CountedLoop { counter: args.number(1)?, bound: args.number(2)?, step: args.number(3)?, inclusive })
}

/// None unless every argument of the call is a number.
fn question(args: &Arguments<'_>) -> Option<Question> {
    let mut arguments = [0; MOST_RECALLED_ARGUMENTS];
    for index in 1..args.count() {
        *arguments.get_mut(index - 1)? = args.number(index)?.to_bits();
    }
    Some(Question { function: args.id(0), arguments })
}

/// `scripted` is what `js/language/hooks.js` exports.
pub fn install<'js>(ctx: &Ctx<'js>, agent: &Rc<Agent>, scripted: &Object<'js>) -> rquickjs::Result<()> {
    let functions = rquickjs::Array::new(ctx.clone())?;
    for (index, &hook) in Hook::ALL.iter().enumerate() {
        let owner = agent.clone();
        let function = match native(hook, agent) {
            Some(native) => engine::fast_function(ctx, move |args| native(&owner, args))?,
            None => scripted.get::<_, rquickjs::Function<'js>>(format!("{hook:?}"))?.into_value(),
        };
        functions.set(index, function)?;
    }
    ctx.globals().set("hooks", functions)?;
    engine::evaluate_cached(ctx, "hexloop:hooks", || Ok(declarations())).map(drop)
}

/// Constants in the global lexical scope are not properties of `globalThis`, so a program cannot list them.
fn declarations() -> String {
    // With `join` over this many names, Rust 1.95's optimiser does not finish a release build.
    let names: String = Hook::ALL.iter().map(|hook| format!("{hook}, ")).collect();
    format!("const [{names}] = globalThis.hooks; delete globalThis.hooks; let {LAST_VALUE};")
}
