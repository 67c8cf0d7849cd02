//! Counts the work of packages. Their code has no steps and no frames, so all that it does belongs to the program's
//! statement that called it, as with Node's own code.

use rquickjs::Ctx;

use super::{
    Agent,
    awaiters::{Awaiter, PromiseId},
};
use crate::library;

/// How many of the engine's frames are searched for the code that called Node or a built-in.
const FRAMES_SEARCHED: isize = 12;

impl Agent {
    /// A block of a package's file runs `runs` times. Gives the promise of an async function that has just begun.
    pub fn work(&self, file: u32, block: u32, runs: u32) -> rquickjs::Result<Option<PromiseId>> {
        if self.world.is_looking.get() {
            return Err(self.engine.throw_uncatchable());
        }
        self.count_statement()?;
        let Some((file_site, cost)) = self.world.sources.borrow_mut().count_block(file, block, runs) else {
            return Ok(None);
        };
        self.spend(cost);
        self.engine.follow_stack();
        // What was meant for the function that began next must not go to one that the package calls.
        self.first_entered.update(|first| first.or(Some(file_site)));
        self.offer_receiver(None);
        self.blocking.borrow_mut().count_call(false);
        Ok(self.awaiters.borrow().newest_promise())
    }

    /// A package's code awaits `awaited`. `own` is the promise of the async function that does so, if it is in one.
    pub fn package_awaits(&self, own: Option<PromiseId>, awaited: PromiseId) {
        self.awaiters.borrow_mut().add(awaited, own.map_or(Awaiter::Several, Awaiter::Promise));
    }

    /// Whether a package's code is running, as opposed to the statement at the top of the program's stack.
    pub fn is_in_package(&self, ctx: &Ctx<'_>) -> bool {
        self.world.sources().has_packages()
            && (0..FRAMES_SEARCHED)
                .filter_map(|level| ctx.script_or_module_name(level)?.to_string().ok())
                .find(|file| !file.starts_with(library::FILE_PREFIX))
                .is_some_and(|file| file.contains("/node_modules/"))
    }
}
