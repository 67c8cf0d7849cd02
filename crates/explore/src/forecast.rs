//! Whether a browser would print a Node program differently, found without the browser's library.
//!
//! The program runs with Node's library on the browser's loop. That is faithful only for a program that schedules with
//! timers and promises alone, so nothing is said of any other.

use hexloop_core::{BrowserLoop, Loop};
use hexloop_runtime::{Host, run_on};
use hexloop_trace::{Ending, ModuleKind, Note, Program, Schedule, Stream, Trace, without_readings};

use crate::platforms::with_prelude;

/// What a browser lacks, or has in another form.
const NOT_SHARED: [&str; 22] = [
    "AbortSignal",
    "Buffer",
    "MessageChannel",
    "__dirname",
    "__filename",
    "addEventListener",
    "clearImmediate",
    "crypto",
    "exports",
    "fetch",
    "global",
    "hasRef",
    "import",
    "module",
    "performance",
    "process",
    "ref",
    "refresh",
    "require",
    "setImmediate",
    "this",
    "unref",
];

/// Node raises a delay of 0 to 1, so each is passed on one higher and the loop takes that off. An error ends no page.
const AS_IN_A_PAGE: &str = "for (const name of ['setTimeout', 'setInterval']) { const set = globalThis[name]; \
    globalThis[name] = (run, ms, ...rest) => set(run, Math.max(ms | 0, 0) + 1, ...rest); } \
    process.on('uncaughtException', () => {}).on('unhandledRejection', () => {});";

/// `likely` is the program's own likely run.
pub fn differs_in_browser(program: &Program, likely: &Trace, host: Host) -> bool {
    if !can_be_foreseen(program, likely) {
        return false;
    }
    let event_loop = Box::new(Loop::Browser(BrowserLoop::with_delay_excess(1)));
    let (in_browser, _) = run_on(event_loop, &with_prelude(program, AS_IN_A_PAGE, ""), &Schedule::default(), host);
    if in_browser.caveats().withhold_verdict() {
        return false;
    }
    let lines = without_readings(&[&likely.output, &in_browser.output], likely.read_clock);
    let printed = |side: usize| lines[side].iter().filter(|write| write.stream == Stream::Stdout).map(|it| &it.text);
    !printed(0).eq(printed(1))
}

fn can_be_foreseen(program: &Program, likely: &Trace) -> bool {
    let Some(entry) = program.files.first() else { return false };
    let words = || entry.text.split(|character: char| !character.is_alphanumeric() && character != '_');
    let has_timers = words().any(|word| matches!(word, "setTimeout" | "setInterval"));
    let misses_browser = likely.notes.iter().any(|note| matches!(note, Note::BrowserGlobal { .. }));
    let is_plain_script = !entry.name.ends_with("ts") && likely.module == ModuleKind::CommonJs;
    has_timers
        && is_plain_script
        && !program.runs_in_browser()
        && program.node().rules().drains_after_each_callback
        && matches!(likely.ending, Ending::Exited { .. })
        && !likely.caveats().withhold_verdict()
        && !misses_browser
        && !words().any(|word| NOT_SHARED.contains(&word))
}
