//! Standard input as the page gives it, against real Node at a terminal, as `tests/record-typing.py` records it.

use hexloop_tests::{run_recorded, run_unrecorded, typing_cases};
use hexloop_trace::{
    Ending, Note, Program, Stream, Typed,
    link::{Content, Link},
};

const QUESTIONS: &str = include_str!("../fixtures/typing/questions.js");
const READ_WHOLE: &str = include_str!("../fixtures/typing/read-whole.js");
/// What was typed for the recordings.
const INPUT: [Option<&str>; 3] = [Some("Ада"), Some(""), None];

fn typing(source: &str, input: &[Option<&str>]) -> Program {
    let mut program = Program::from_source(source);
    let typed = input.iter().map(|line| Typed { line: line.map(String::from), pause_ms: 1270 });
    program.settings.typed_input = Some(typed.collect());
    program
}

#[test]
fn typed_lines_arrive_as_they_do_from_a_terminal() {
    for case in typing_cases() {
        for node in case.versions() {
            let mut program = typing(&case.file.text, &INPUT);
            program.settings.node = node;
            let trace = run_recorded(&program);
            let agrees = case.outcomes_on(node).any(|outcome| outcome.matches(&trace));
            assert!(agrees, "{} on {node}: {}{:?}", case.path, trace.text(Stream::Stdout), trace.ending);
        }
    }
}

#[test]
fn a_program_waits_for_what_has_not_been_typed_and_that_is_no_finding() {
    for (source, blocks) in [(QUESTIONS, false), (READ_WHOLE, true)] {
        let trace = run_recorded(&typing(source, &INPUT[..1]));
        assert!(matches!(trace.ending, Ending::Waiting { .. }), "{:?}", trace.ending);
        assert_eq!((trace.awaits_input_since().is_some(), trace.is_blocked_on_input()), (true, blocks));
        assert_eq!(trace.findings(None), []);
    }
}

#[test]
fn without_typed_input_it_is_an_empty_file() {
    let mut program = Program::from_source("process.stdin.on('end', () => console.log('end')).resume()");
    assert_eq!(run_unrecorded(&program).notes, []);
    program.settings.site_url = Some("https://site.example/".into());
    let trace = run_unrecorded(&program);
    assert_eq!((trace.text(Stream::Stdout).as_str(), &trace.notes[..]), ("end\n", &[Note::EmptyInput][..]));
}

#[test]
fn a_link_keeps_the_input_and_is_one_that_the_first_release_will_not_misread() {
    let program = typing(QUESTIONS, &INPUT);
    let fragment = Link::program(program.clone()).to_fragment().unwrap();
    assert!(!fragment.starts_with("v1="));
    assert_eq!(Link::from_fragment(&fragment).unwrap().unwrap().content, Content::Program(Box::new(program)));
}

#[test]
fn loading_the_module_of_workers_leaves_the_main_thread_its_input() {
    let source = "require('worker_threads'); process.stdin.on('data', (line) => console.log(`got ${line}`));";
    assert_eq!(run_recorded(&typing(source, &[Some("a"), None])).text(Stream::Stdout), "got a\n\n");
}
