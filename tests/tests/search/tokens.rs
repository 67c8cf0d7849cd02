//! Stored tokens keep their meaning.

use hexloop_tests::{cases_matching, run_unrecorded};
use hexloop_trace::{NodeVersion, Note, Program, Stream};
use serde::Deserialize;

/// What the first release of the CLI listed for a recorded case, or for a program given in full.
#[derive(Deserialize)]
struct Stored {
    case: Option<String>,
    source: Option<String>,
    node: NodeVersion,
    token: String,
    stdout: String,
}

#[test]
fn a_token_of_the_first_release_replays_the_order_that_it_was_listed_for() {
    let stored: Vec<Stored> = serde_json::from_str(include_str!("fixtures/s1-tokens.json")).unwrap();
    for Stored { case, source, node, token, stdout } in stored {
        let text = source.unwrap_or_else(|| cases_matching(case.as_ref().unwrap()).remove(0).file.text);
        let mut program = Program { schedule: token, ..Program::from_source(&text) };
        program.settings.node = node;
        if case.is_some_and(|path| path.ends_with(".mjs")) {
            program.files[0].name = "main.mjs".to_owned();
        }
        let trace = run_unrecorded(&program);
        assert!(!trace.notes.iter().any(|note| matches!(note, Note::ScheduleIgnored(_))), "it is stale:\n{text}");
        assert_eq!(trace.text(Stream::Stdout), stdout, "{text}");
    }
}
