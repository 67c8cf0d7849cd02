//! Compiles the program's own files.

use std::rc::Rc;

use hexloop_instrument::Rejected;
use hexloop_trace::{Ending, ModuleKind, WORKING_DIRECTORY};
use rquickjs::{Ctx, Function, Object, context::EvalOptions};

use super::natives;
use crate::{engine::Text, session::Session};

pub fn install<'js>(exports: &Object<'js>, session: &Rc<Session>) -> rquickjs::Result<()> {
    natives!(exports, session, {
        "compileCommonJs" => move |ctx: Ctx<'js>, name: Text, text: Text| compile(&ctx, &session, &name.0, &text.0),
    });
    Ok(())
}

fn compile<'js>(ctx: &Ctx<'js>, session: &Session, name: &str, text: &str) -> rquickjs::Result<Function<'js>> {
    let instrumented = session.instrument(name, text, ModuleKind::CommonJs).map_err(|rejected| {
        session.stop(match rejected {
            Rejected::Syntax(fault) => Ending::SyntaxError(fault),
            Rejected::Limit(limit, value) => Ending::LimitReached { limit, value, site: None },
        })
    })?;
    let mut options = EvalOptions::default();
    options.strict = false;
    options.filename = Some(format!("{WORKING_DIRECTORY}/{name}"));
    ctx.eval_with_options(instrumented.code, options)
}
