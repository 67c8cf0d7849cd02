//! Where the engine differs from V8 or saves work: depth, short cuts, the time of built-ins, and growth.

mod built_ins;
mod depth;
mod growth;
mod repetition;
mod short_cuts;

use hexloop_tests::{heavy_cases, run_unrecorded};
use hexloop_trace::{NodeVersion, Program, SiteId, Stream, Trace};

fn run(source: &str) -> Trace {
    run_unrecorded(&Program::from_source(source))
}

fn line(trace: &Trace, site: SiteId) -> u32 {
    trace.site(site).span.line
}

#[test]
fn the_heavy_cases_print_what_real_node_printed() {
    for case in heavy_cases() {
        let trace = run_unrecorded(&case.program(NodeVersion::default()));
        let agrees = case.outcomes_on(trace.node).any(|outcome| outcome.matches(&trace));
        assert!(agrees, "{} printed {:?} and ended with {:?}", case.path, trace.text(Stream::Stdout), trace.ending);
    }
}
