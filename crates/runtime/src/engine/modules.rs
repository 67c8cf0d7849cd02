//! Connects QuickJS's ES module loader to the one in the JavaScript library.

use rquickjs::{
    Ctx, Exception, Function, JsLifetime, Module, Object,
    function::IntoArgs,
    loader::{ImportAttributes, Loader, Resolver},
};

use super::Text;

/// An object with the functions `resolve`, `codeOf` and `fillMeta`.
pub struct ModuleHooks<'js>(pub Object<'js>);

// SAFETY: the only lifetime is that of the object.
unsafe impl<'js> JsLifetime<'js> for ModuleHooks<'js> {
    type Changed<'to> = ModuleHooks<'to>;
}

/// Asks the hooks that are stored as the context's user data.
pub(super) struct HookedLoader;

fn ask<'js, R: rquickjs::FromJs<'js>>(ctx: &Ctx<'js>, name: &str, args: impl IntoArgs<'js>) -> rquickjs::Result<R> {
    let hooks = ctx.userdata::<ModuleHooks<'js>>().map(|hooks| hooks.0.clone());
    let hooks = hooks.ok_or_else(|| Exception::throw_internal(ctx, "no module loader is set"))?;
    hooks.get::<_, Function<'js>>(name)?.call(args)
}

impl Resolver for HookedLoader {
    fn resolve<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        base: &str,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> rquickjs::Result<String> {
        ask(ctx, "resolve", (base, name))
    }
}

impl Loader for HookedLoader {
    fn load<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> rquickjs::Result<Module<'js>> {
        let code: Text = ask(ctx, "codeOf", (name,))?;
        let module = Module::declare(ctx.clone(), name, code.0)?;
        ask::<()>(ctx, "fillMeta", (name, module.meta()?))?;
        Ok(module)
    }
}
