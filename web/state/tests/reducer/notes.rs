//! `//?` notes.

use std::{fs, path::Path};

use hexloop_web_state::{GuessAction, note_comments};
use oxc_allocator::Allocator;
use oxc_parser::Parser;
use oxc_span::SourceType;

use super::*;

const LESSON: &str = "//? Who goes `first`?
setTimeout(() => {
  //? The timer
  //? is <b>last</b>.

  console.log('timer');
});
Promise.resolve()
  .then(() => console.log('then')); //? A microtask.
console.log('//? not a note');
if (false) {
  console.log('never'); //? Never shown.
}
//? The end.";

/// Each note that comes up, with the line that is lit and how many lines have been printed.
fn read(state: &mut State) -> Vec<(String, Option<u32>, usize)> {
    let mut read = Vec::new();
    while let Some(step) = state.own_notes().unwrap().1.next {
        press(state, Move::To(step));
        let ((own, place), run) = (state.own_notes().unwrap(), state.run.as_ref().unwrap());
        let (line, printed) = (run.trace.line(run.trace.lit_site(step)), run.rows_reached(step));
        read.extend(place.showing.iter().map(|&index| (own.notes[index].text.clone(), line, printed)));
    }
    read
}

#[test]
fn a_note_shows_when_its_line_runs_however_the_file_was_saved() {
    for source in [LESSON.to_owned(), format!("\u{feff}{}\r\n", LESSON.replace('\n', "\r\n"))] {
        let mut state = open(&source);
        let (own, place) = state.own_notes().unwrap();
        assert_eq!((own.title.as_deref(), place.showing), (Some("Who goes `first`?"), vec![]));
        let expected = [("A microtask.", Some(9), 2), ("The timer is <b>last</b>.", Some(6), 3), ("The end.", None, 3)];
        assert_eq!(read(&mut state), expected.map(|(text, line, printed)| (text.to_owned(), line, printed)));
    }
}

#[test]
fn a_loop_brings_its_note_up_once_and_a_callback_brings_it_up_again() {
    assert_eq!(read(&mut open("for (let i = 0; i < 3; i++) {\n  console.log(i); //? Again.\n}")).len(), 1);
    let printed: Vec<_> =
        read(&mut open("setTimeout(() => console.log(1)); //? Twice.")).iter().map(|it| it.2).collect();
    assert_eq!(printed, [0, 1]);
    assert!(open("console.log(1); // ? A plain comment.").own_notes().is_none());
}

#[test]
fn a_quiz_leaves_the_page_without_its_notes() {
    let mut state = open(LESSON);
    assert!(state.markdown("").contains("//? A microtask."));
    act(&mut state, Action::Guess(GuessAction::Toggle));
    for text in [state.markdown(""), state.animation().unwrap().to_json()] {
        assert!(!text.contains("A microtask") && text.contains("//? not a note"), "{text}");
    }
    assert!(!state.markdown("").contains("```text"));
}

fn scripts_under(path: &Path) -> Vec<String> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| scripts_under(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|end| end == "js") => vec![fs::read_to_string(path).unwrap()],
        Err(_) => Vec::new(),
    }
}

#[test]
fn the_notes_are_the_comments_that_a_real_parser_finds() {
    let tricky = [
        "a = b / c; d = '/' / 2;\ni++ / 2; x = `a\n${`b\n${{ c: 1 }.c}`}\n`;\n/* x\n*/",
        "if (a) /['`]/.test(b);\nx = /[/`]\\//;\nx.return / 2; y = '`';\nf = () => { return /`/; };",
    ];
    let corpus = scripts_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/conformance"));
    let (mut notes, mut others) = (0, 0);
    for source in tricky.map(str::to_owned).into_iter().chain(corpus) {
        let source = source.replace('\n', " //? note'\n");
        let allocator = Allocator::default();
        let parsed = Parser::new(&allocator, &source, SourceType::cjs()).parse();
        if parsed.panicked {
            continue;
        }
        let comments = parsed.program.comments.iter().map(|it| it.span.start as usize..it.span.end as usize);
        let expected: Vec<_> = comments.filter(|comment| source[comment.clone()].starts_with("//?")).collect();
        assert_eq!(note_comments(&source), expected, "{source}");
        notes += expected.len();
        others += source.matches("//?").count() - expected.len();
    }
    assert!(notes > 1000 && others > 100, "{notes} notes, {others} in strings and other comments");
}

#[test]
fn a_page_has_its_notes_in_its_scripts_alone() {
    let page = "<p>It's //? text</p>\n<SCRIPT>\nconsole.log(1); //? One.\n</SCRIPT>\n<script>console.log(2); //? Two.</script>";
    let mut state = super::lessons::follow(&format!("#node=browser&code={}", hexloop_trace::link::encode_value(page)));
    assert_eq!(read(&mut state), [("One.".to_owned(), Some(3), 1), ("Two.".to_owned(), Some(5), 2)]);
    assert!(state.picture().unwrap().caption == "Chromium" && !state.markdown("").contains("Node"));
}
