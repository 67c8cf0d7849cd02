//! Defines the hooks that instrumented code calls. `hexloop_instrument` documents them.

use std::rc::Rc;

use hexloop_instrument::MOST_RECALLED_ARGUMENTS;
use rquickjs::{Ctx, Function, Object};

use crate::{
    engine::{self, Arguments, Returned},
    session::Session,
};

type Hook = fn(&Session, Arguments<'_>) -> rquickjs::Result<Returned>;

const HOOKS: [(&str, Hook); 10] = [
    ("enter", |session, args| Ok(session.enter(args.id(0))?.map_or(Returned::StackOverflow, number))),
    ("exit", |session, args| session.exit(args.id(0)).map(|()| Returned::Undefined)),
    ("at", |session, args| session.at(args.id(0), args.id(1)).map(|()| Returned::Undefined)),
    ("pause", |session, args| session.pause(args.id(0), args.id(1)).map(|()| Returned::Argument(2))),
    ("resume", |session, args| session.resume(args.id(0)).map(|()| Returned::Argument(2))),
    ("reads", |session, _| Ok(number(session.clock_reads()))),
    ("probe", |session, args| {
        session.probe(args.id(0), args.id(1), args.flag(2), args.id(3)).map(|()| Returned::Argument(4))
    }),
    ("skip", |session, args| {
        let numbers = args.number(1).zip(args.number(2)).zip(args.number(3));
        let last = numbers.and_then(|((counter, bound), step)| session.skip_passes(counter, bound, step, args.flag(4)));
        Ok(last.map_or(Returned::Argument(1), Returned::Number))
    }),
    ("recall", |session, args| {
        let mut bits = [0; MOST_RECALLED_ARGUMENTS];
        let read = |(slot, index): (&mut u64, usize)| args.number(index).map(|number| *slot = number.to_bits());
        let question = bits.iter_mut().zip(1..args.count()).try_for_each(read).map(|()| (args.id(0), bits));
        Ok(session.recall(question)?.map_or(Returned::Undefined, Returned::Number))
    }),
    ("remember", |session, args| {
        args.number(0).into_iter().for_each(|answer| session.remember(answer));
        Ok(Returned::Argument(0))
    }),
];

/// Constants in the global lexical scope are not properties of `globalThis`, so a program cannot list them.
const DECLARATIONS: &str = "const { enter: $hxEnter, exit: $hxExit, at: $hxAt, await: $hxAwait, pause: $hxPause, \
    resume: $hxResume, reads: $hxReads, probe: $hxProbe, skip: $hxSkip, recall: $hxRecall, \
    remember: $hxRemember } = globalThis.hooks; delete globalThis.hooks; let $hxLast, $hxImport, $hxCanAdd, $hxAdd, $hxDelegate;";

/// Node 10's `await` resolves a new promise with its operand, even if that is a promise already.
const WRAPPING_AWAIT: &str =
    "((Native) => (frame, site, value) => $hxPause(frame, site, new Native((resolve) => resolve(value))))(Promise)";

fn number(id: u32) -> Returned {
    Returned::Number(id.into())
}

pub fn install(ctx: &Ctx<'_>, session: &Rc<Session>) -> rquickjs::Result<()> {
    let hooks = Object::new(ctx.clone())?;
    for (name, hook) in HOOKS {
        let session = session.clone();
        hooks.set(name, engine::fast_function(ctx, move |args| hook(&session, args))?)?;
    }
    let before_await: Function<'_> = if session.rules.await_wraps_promise {
        engine::evaluate_cached(ctx, "hexloop:await", || Ok(WRAPPING_AWAIT.to_owned()))?.get()?
    } else {
        hooks.get("pause")?
    };
    hooks.set("await", before_await)?;
    ctx.globals().set("hooks", hooks)?;
    engine::evaluate_cached(ctx, "hexloop:hooks", || Ok(DECLARATIONS.to_owned())).map(drop)
}
