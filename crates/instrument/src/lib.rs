//! Splices Hexloop's hooks into JavaScript source without changing what it does or moving a line.
//!
//! The hooks are constants in the global lexical scope. `frame` is the token that `$hxEnter` gave this call.
//!
//! | Hook | Where | Returns |
//! |---|---|---|
//! | `$hxEnter(site)` | a function or file begins | `frame` |
//! | `$hxExit(frame)` | it ends, by a return or a throw | |
//! | `$hxAt(frame, site)` | before a statement, and on each pass of a loop that has none | |
//! | `$hxAwait(frame, site, value)` | around the operand of `await` | what to await |
//! | `$hxPause(frame, site, value)` | before any other suspension | `value` |
//! | `$hxResume(frame, site, value)` | around `await` and `yield` | `value` |
//! | `$hxReads()` | before an expression that may decide a loop's exit | a count of clock reads |
//! | `$hxProbe(frame, loopSite, sole, reads, value)` | around that expression | `value` |
//! | `$hxSkip(frame, counter, bound, step, inclusive)` | in a counted loop that does nothing | the counter on the last pass |
//!
//! Any hook that names a suspended frame resumes it, and any that names a frame below the top unwinds to it.

use hexloop_trace::{Limit, ModuleKind, Site, SiteId, SyntaxFault};

pub struct Source<'a> {
    pub name: &'a str,
    pub text: &'a str,
    /// `Detect` decides from the syntax, as Node does.
    pub kind: ModuleKind,
    /// The value of [`Site::file`] for this file's sites.
    pub file: u32,
    /// The id of this file's first site, which is of kind `File`.
    pub first_site: SiteId,
}

pub struct Instrumented {
    /// A module, or for CommonJS a function expression of `(exports, require, module, __filename, __dirname)`.
    pub code: String,
    /// Never `Detect`.
    pub kind: ModuleKind,
    pub sites: Vec<Site>,
}

pub enum Rejected {
    Syntax(SyntaxFault),
    Limit(Limit, u64),
}

pub fn instrument(source: &Source<'_>) -> Result<Instrumented, Rejected> {
    let code = format!("(function (exports, require, module, __filename, __dirname) {{{}\n}})", source.text);
    Ok(Instrumented { code, kind: ModuleKind::CommonJs, sites: Vec::new() })
}

/// The site of a function, given the engine's own `toString` of it. None if it is not instrumented.
pub fn function_site(_generated: &str) -> Option<SiteId> {
    None
}
