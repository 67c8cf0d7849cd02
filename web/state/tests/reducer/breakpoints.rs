//! Where a breakpoint stops, on lines that start no statement.

use hexloop_trace::SourceFile;

use super::*;

/// The line that is running at each stop of a breakpoint.
fn stops(state: &mut State) -> Vec<u32> {
    let trace = state.run.as_ref().unwrap().trace.clone();
    let mut lines = Vec::new();
    press(state, Move::First);
    press(state, Move::NextBreakpoint);
    while state.cursor() < trace.last_step() {
        lines.push(trace.line(trace.step(state.cursor()).site).unwrap_or(0));
        press(state, Move::NextBreakpoint);
    }
    lines
}

const PROGRAM: &str = "// 👋👋👋👋👋👋👋👋👋👋👋👋
function f() {
  console.log('f');
}
Promise.resolve()
  .then(() => {
    f();
  })
  .catch(() => {
    console.log('never');
  });
try {
  console.log('one',
    'two');
  f();
} catch {
  console.log('never');
} finally {
  [1, 2].map(
    (n) => n,
  );
}
if (f.name === 'g' &&
    f.length === 0) {
  try {
    console.log('never');
  } finally {}
} else {
  // A comment.
  console.log('else');
}";

#[test]
fn a_breakpoint_stops_when_the_code_of_its_line_runs_and_at_no_other_time() {
    let expected: [(u32, &[u32]); 12] = [
        (2, &[2, 2]),
        (6, &[6]),
        (9, &[]),
        (12, &[13]),
        (14, &[13]),
        (16, &[]),
        (18, &[19]),
        (21, &[19]),
        (24, &[23]),
        (25, &[]),
        (28, &[30]),
        (29, &[30]),
    ];
    for source in [PROGRAM.to_owned(), format!("\u{feff}{}", PROGRAM.replace('\n', "\r\n"))] {
        let mut state = open(&source);
        for (line, lines) in expected {
            press(&mut state, Move::SetBreakpoints(vec![line]));
            assert_eq!(stops(&mut state), lines, "line {line}");
        }
        press(&mut state, Move::SetBreakpoints(vec![4]));
        assert_eq!(stops(&mut state).len(), 2, "a function's last brace stops at each return");
    }
}

#[test]
fn breakpoints_follow_a_renamed_file_and_stay_behind_with_their_program() {
    let mut state = open("require('./b.js');");
    act(&mut state, Action::Edit(Edit::Write(SourceFile::new("a.js", "\nconsole.log(1);"))));
    press(&mut state, Move::SetBreakpoints(vec![2]));
    act(&mut state, Action::Edit(Edit::Rename(1, "b.js".to_owned())));
    assert_eq!(stops(&mut state), [2]);

    act(&mut state, Action::Open(Opening::starter()));
    assert_eq!(state.player.breakpoints, []);
}
