//! What to do about a refusal. The advice goes by the name of what was refused.

use crate::{Sentence, Words, catalogue::say};

/// Node's own modules that may be refused as a whole. Any other module that is refused is a package.
const NODES_MODULES: &str = "cluster constants dgram domain http2 inspector path punycode repl sys tls \
    trace_events v8 vm wasi";

/// A part of a name with the advice for it. The first that matches is given.
const ADVICE: [(&str, &str); 18] = [
    ("printing ", "refused-printing"),
    ("inspecting ", "refused-printing"),
    ("native addon", "refused-addon"),
    ("the system path", "refused-file"),
    ("under samples/", "refused-sample"),
    ("in a browser", "refused-in-browser"),
    ("this version", "refused-version"),
    ("for the locale", "refused-locale"),
    ("Intl.", "refused-locale"),
    ("toLocale", "refused-locale"),
    ("TLS to", "refused-tls"),
    ("https.createServer", "refused-tls"),
    ("raw socket", "refused-socket"),
    ("Unix domain socket", "refused-socket"),
    ("async_hooks.", "refused-hooks"),
    ("tty.", "refused-terminal"),
    ("on a terminal", "refused-terminal"),
    (" option", "refused-option"),
];

impl Words {
    /// What the reader can do about the refusal of `what`.
    pub fn next_step(&self, what: &str) -> Sentence {
        let id = match module_in(what) {
            Some(module) if is_package(module) => "refused-package",
            Some(_) => "refused-module",
            None => ADVICE.iter().find(|(part, _)| what.contains(part)).map_or("refused-other", |(_, id)| id),
        };
        say!(self, id)
    }
}

fn module_in(what: &str) -> Option<&str> {
    let quoted = what.strip_prefix("require('").or_else(|| what.strip_prefix("import '"))?;
    quoted.split(['\'', '/']).next()
}

fn is_package(module: &str) -> bool {
    !module.contains(':') && !NODES_MODULES.split(' ').any(|name| name == module)
}
