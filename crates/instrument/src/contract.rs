//! The hooks that instrumented code calls: the whole contract between this crate and the runtime.

use std::fmt;

macro_rules! hooks {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// A constant in the global lexical scope, named `$hx` and the variant's name.
        ///
        /// `frame` is the token that [`Hook::Enter`] gave the call. A hook that names a suspended frame resumes it, and
        /// one that names a frame below the top unwinds to it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Hook {
            $($(#[$doc])* $name,)*
        }

        impl Hook {
            pub const ALL: &[Self] = &[$(Self::$name,)*];
        }
    };
}

hooks! {
    /// `(site, receiver?, hasMore?, arguments…)`: a function or file begins. The first few arguments name the call, and
    /// `hasMore` says that it takes others. Returns `frame`.
    Enter,
    /// `(frame)`: the call ends, by a return or a throw.
    Exit,
    /// `(frame, error)`: an exception is about to end the call. Returns `error`.
    Threw,
    /// `(frame, site)`: the call is back at the head of its loop, which may call other code. It is no step.
    Move,
    /// `(frame, site)`: a statement begins, or a pass of a loop that has none.
    At,
    /// `(frame, site)`: as `At`, for a statement that calls nothing. Returns in how many statements of that kind
    /// the next hook is due, which the code counts down in a variable of its file.
    Sample,
    /// `(frame, site, value)`: around the operand of `await`. Returns what to await.
    Await,
    /// `(frame, site, value, awaited?)`: before any other suspension. Returns `value`.
    Pause,
    /// `(frame, site, value)`: around `await` and `yield`. Returns `value`.
    Resume,
    /// `(file, index, value)`: around the last thing that is evaluated before a call that may make a promise. `index`
    /// is into [`Instrumented::makers`](crate::Instrumented::makers). Returns `value`.
    Makes,
    /// `()`: before an expression that may decide a loop's exit. Returns a count of clock reads.
    Reads,
    /// `(frame, loopSite, compared, reads, value)`: around that expression. `compared` says that the loop compares the
    /// value with another. Returns `value`.
    Probe,
    /// `(path, root?)`: whether the properties in `path` lead from `root`, or from the global object, to a number,
    /// with no getter or proxy on the way.
    IsNumber,
    /// `(name)`: whether that function of `Math` is still the language's own.
    IsMath,
    /// `(loopSite, counter, bound, step, inclusive)`: in a loop that only counts. Returns the last pass's counter.
    Skip,
    /// `(total, addend, growth)`: whether `Add` can compute such a total.
    CanAdd,
    /// `(total, addend, growth, passes)`: returns the total after the skipped passes.
    Add,
    /// `(site, arguments…)`: a recursion that only does arithmetic begins. Returns its result, if that is known.
    Recall,
    /// `(value)`: around what such a recursion returns. Returns `value`.
    Remember,
    /// `(collection)`: around a spread into an array, or a new `Map` or `Set`, whose time grows with its size. Returns
    /// `collection`.
    Built,
    /// `(iterable)`: in a loop that stands for `yield*`. Returns an iterable with `send` and `raise`.
    Delegate,
    /// `(iterable)`: around the operand of `yield*` in an async generator. Returns an iterable that throws this hook
    /// itself where the generator is to return with no further `await`.
    Close,
    /// `(file, specifier, options)`: in place of `import()`. Returns its promise.
    Import,
    /// `(file, block, runs)`: a package's file or function begins, or its loops have made `runs` passes. `block` is an
    /// index into [`Instrumented::blocks`](crate::Instrumented::blocks). Returns a number that stands for the promise
    /// of an async function.
    Work,
    /// `(promise, value)`: around the operand of a package's `await`. `promise` is what `Work` gave the function, or 0.
    /// Returns `value`.
    Waits,
    /// `(site, value)`: around the operand of a package's `throw`. Returns `value`.
    Throws,
    /// `(file, plan, parent, reader, frame)`: a scope opens. `reader` gives the variable with any index. Returns the scope's
    /// token. Only code that was instrumented for an [`Insight`](crate::Insight) has this hook and those below.
    Scope,
    /// `(file, mention, scope, value)`: around a read of a variable. Returns `value`.
    Read,
    /// `(file, mention, object)`: around the object whose member is about to be reached. Returns `object`.
    Holder,
    /// `(file, mention, key)`: around a computed key, or the key that a collection's method is given. Returns `key`.
    Key,
    /// `(result, file, [mention, scope, value]…)`: around what assigns, or calls a collection's method. `scope` and
    /// `value` count only for a variable. Returns `result`.
    Did,
}

/// A variable in the global lexical scope. It is given a value that V8 would name if the next operation failed.
pub const LAST_VALUE: &str = "$hxLast";

impl fmt::Display for Hook {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "$hx{self:?}")
    }
}
