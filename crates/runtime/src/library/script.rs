//! How a library file becomes a script. The build script uses this file too.

/// Begins the file name of each library frame in the engine's stack traces.
pub const FILE_PREFIX: &str = "hexloop:";

pub fn name(path: &str) -> String {
    format!("{FILE_PREFIX}{path}")
}

pub fn wrap(source: &str) -> String {
    format!("(function (require, module, exports, binding, rules, Promise, Map, Set) {{{source}\n}})")
}
