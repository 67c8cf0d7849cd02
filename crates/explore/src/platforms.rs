//! Why Node and a browser print different things. One side is given a single trait of the other, and is run again.

use hexloop_trace::{Program, VersionRule};

/// A trait of the other platform, as the text before and after the entry file's own.
pub struct Trait {
    pub rule: VersionRule,
    /// Whether it is given to the browser's side.
    pub in_browser: bool,
    pub before: &'static str,
    pub after: &'static str,
}

pub const TRAITS: [Trait; 5] = [
    Trait {
        rule: VersionRule::ZeroDelay,
        in_browser: true,
        before: "for (const name of ['setTimeout', 'setInterval']) { const set = globalThis[name]; \
            globalThis[name] = (run, ms, ...rest) => set(run, Math.max(ms | 0, 1), ...rest); }",
        after: "",
    },
    Trait {
        rule: VersionRule::NestingClamp,
        in_browser: false,
        before: "{ const set = setTimeout; let nesting = 0; globalThis.setTimeout = (run, ms, ...rest) => { \
            const own = nesting + 1; \
            return set(() => { nesting = own; run(...rest); }, own > 6 ? Math.max(ms | 0, 4) : ms); }; }",
        after: "",
    },
    Trait {
        rule: VersionRule::TimerHandles,
        in_browser: false,
        before: "{ let last = 0; const timers = new Map(); for (const kind of ['Timeout', 'Interval']) { \
            const set = globalThis['set' + kind], clear = globalThis['clear' + kind]; \
            globalThis['set' + kind] = (...given) => (timers.set(++last, set(...given)), last); \
            globalThis['clear' + kind] = (id) => clear(timers.get(id)); } }",
        after: "",
    },
    Trait { rule: VersionRule::GlobalScope, in_browser: true, before: "(function () {", after: "\n}).call({});" },
    Trait {
        rule: VersionRule::MessagesAreTasks,
        in_browser: false,
        before: "globalThis.MessageChannel = class { \
            port1 = { postMessage: (data) => setTimeout(() => this.port2.onmessage({ data })), close() {} }; \
            port2 = { postMessage: (data) => setTimeout(() => this.port1.onmessage({ data })), close() {} }; };",
        after: "",
    },
];

/// The program with text around its entry file's. No line moves, and a strict file stays strict.
pub fn with_prelude(program: &Program, before: &str, after: &str) -> Program {
    let mut program = program.clone();
    if let Some(entry) = program.files.first_mut() {
        let text = entry.text.trim_start_matches('\u{feff}');
        let is_strict = text.lines().map(str::trim).any(|line| line.trim_matches(['\'', '"', ';']) == "use strict")
            && !text.split("use strict").next().unwrap_or_default().contains('{');
        let directive = if is_strict { "'use strict';" } else { "" };
        let hides_shebang = if text.starts_with("#!") { "//" } else { "" };
        entry.text = format!("{directive}{before}{hides_shebang}{text}{after}");
    }
    program
}
