use hexloop_trace::{Ending, SourceFile, link::LinkError};
use hexloop_web_state::{Failure, GuessAction, Notice, Trouble, accepts_file_name};

use super::*;

#[test]
fn a_syntax_error_keeps_the_last_good_run_and_its_cursor() {
    let mut state = open("console.log(1)");
    press(&mut state, Move::Last);
    let cursor = state.cursor();
    retype(&mut state, "console.log(1)\nconsole.log(2");
    assert!(matches!(&state.trouble, Some(Trouble::Syntax(fault)) if fault.span.line == 2));
    assert_eq!((printed(&state).as_str(), state.cursor()), ("1\n", cursor));

    retype(&mut state, "console.log(2)");
    assert_eq!((printed(&state).as_str(), state.cursor(), &state.trouble), ("2\n", 0, &None));
}

#[test]
fn another_programs_run_does_not_stay_under_a_broken_link() {
    let mut state = open("console.log(1)");
    act(&mut state, Action::Open(Opening::from_fragment("#code=(").unwrap().unwrap()));
    assert!(state.run.is_none() && state.trouble.is_some());
}

#[test]
fn an_answer_about_earlier_code_is_ignored() {
    let mut state = open("console.log(1)");
    let earlier = state.program.clone();
    retype(&mut state, "console.log(2)");
    state.apply(Action::Ran(earlier, Err(Failure::Unavailable)));
    assert_eq!((printed(&state).as_str(), &state.trouble), ("2\n", &None));
}

#[test]
fn an_imported_file_never_replaces_another() {
    let mut state = open("");
    for text in ["one", "two"] {
        act(&mut state, Action::Edit(Edit::Import(SourceFile::new("a.txt", text))));
    }
    assert_eq!(state.program.files[1..], [SourceFile::new("a.txt", "one"), SourceFile::new("copy-a.txt", "two")]);
    act(&mut state, Action::Edit(Edit::Remove(1)));
    assert_eq!(state.program.files[state.shown_file].text, "two");
}

#[test]
fn a_file_name_is_free_and_stays_inside_the_folder() {
    let state = open("");
    for name in ["", "main.js", "main.js/x", "../x", "/etc/x", "a//b", "a/"] {
        assert!(!accepts_file_name(&state.program, name, None), "{name}");
    }
    assert!(
        accepts_file_name(&state.program, "data/a.txt", None) && accepts_file_name(&state.program, "main.js", Some(0))
    );
}

#[test]
fn a_link_restores_the_outcome_and_the_step() {
    let mut state = open(RACE);
    survey(&mut state);
    let other = state.survey.exploration().unwrap().outcomes[1].schedule.clone();
    act(&mut state, Action::ChooseOutcome(other));
    press(&mut state, Move::To(5));

    let mut fresh = State::default();
    act(&mut fresh, Action::Open(Opening::from_fragment(&state.link("", false).unwrap()).unwrap().unwrap()));
    assert_eq!((printed(&fresh), fresh.cursor()), (printed(&state), 5));
}

#[test]
fn a_lesson_is_linked_by_name_until_it_is_changed() {
    let mut state = State::default();
    act(&mut state, Action::Open(Opening::from_fragment("#lesson=four-queues").unwrap().unwrap()));
    assert_eq!(state.link("", false).unwrap(), "#lesson=four-queues");
    retype(&mut state, "1");
    assert!(state.link("", false).unwrap().starts_with("#v1="));
}

#[test]
fn a_bad_link_names_its_fault() {
    assert_eq!(Opening::from_fragment("#v1=AAAA").err(), Some(Notice::BadLink(LinkError::Damaged)));
    assert_eq!(Opening::from_fragment("#lesson=nope").err(), Some(Notice::UnknownLesson("nope".to_owned())));
}

#[test]
fn markdown_fences_are_longer_than_any_in_the_code_or_the_output() {
    let state = open("console.log('`'.repeat(4)); // ```\n");
    let text = state.markdown("/a(b)#c");
    let code = "````js\nconsole.log('`'.repeat(4)); // ```\n````";
    assert!(text.starts_with(code) && text.contains(":\n\n`````text\n````\n`````\n\n"), "{text}");
    assert!(text.ends_with("](/a%28b%29#c)\n"), "{text}");
}

#[test]
fn no_two_files_share_an_undo_history_whatever_their_names() {
    let mut state = open("");
    let mut keys = vec![state.shown_file_key()];
    for _ in 0..2 {
        act(&mut state, Action::Open(Opening::starter()));
        keys.push(state.shown_file_key());
        for _ in 0..2 {
            act(&mut state, Action::Edit(Edit::Write(SourceFile::new("a.txt", ""))));
            keys.push(state.shown_file_key());
            act(&mut state, Action::Edit(Edit::Rename(1, "b.txt".to_owned())));
            assert_eq!(keys.last(), Some(&state.shown_file_key()));
            act(&mut state, Action::Edit(Edit::Remove(1)));
        }
    }
    assert_eq!(keys.iter().collect::<std::collections::BTreeSet<_>>().len(), keys.len());
}

#[test]
fn removed_files_can_be_brought_back_without_replacing_any() {
    let mut state = open("");
    for text in ["one", "two"] {
        act(&mut state, Action::Edit(Edit::Write(SourceFile::new("a.txt", text))));
        act(&mut state, Action::Edit(Edit::Remove(1)));
    }
    for _ in 0..3 {
        act(&mut state, Action::Edit(Edit::Restore(0)));
    }
    assert_eq!(state.program.files[1..], [SourceFile::new("a.txt", "one"), SourceFile::new("copy-a.txt", "two")]);
}

#[test]
fn code_that_does_not_parse_has_no_cards_to_guess() {
    let mut state = open("console.log(1); console.log(2);");
    act(&mut state, Action::Guess(GuessAction::Toggle));
    assert_eq!(state.guess.as_ref().unwrap().order.len(), 2);
    retype(&mut state, "console.log(");
    assert!(state.guess.as_ref().is_some_and(|guess| guess.run.is_none() && guess.order.is_empty()));
    retype(&mut state, "console.log(1); console.log(2); console.log(3);");
    assert_eq!(state.guess.as_ref().unwrap().order.len(), 3);
}

#[test]
fn a_refused_import_has_its_line() {
    let line_of_refusal = |state: &State| {
        let trace = &state.run.as_ref().unwrap().trace;
        let Ending::Refused { site, .. } = trace.ending else { panic!("{:?}", trace.ending) };
        let site = trace.site(site.unwrap());
        (trace.files[site.file as usize].clone(), site.span.line)
    };
    for declaration in ["import cluster from 'node:cluster'", "import 'left-pad'", "export * from 'v8'"] {
        let mut state = open(&format!("import fs from 'fs';\n\n{declaration};"));
        assert_eq!(line_of_refusal(&state), ("main.js".to_owned(), 3), "{declaration}");

        retype(&mut state, "import('./other.mjs');");
        act(&mut state, Action::Edit(Edit::Write(SourceFile::new("other.mjs", format!("\n{declaration};")))));
        assert_eq!(line_of_refusal(&state), ("other.mjs".to_owned(), 2), "{declaration}");
    }
}
