//! A lesson that is written in the snippet itself, as `//?` comments.

mod comments;

use std::ops::Range;

use comments::MARK;
pub use comments::note_comments;
use hexloop_lessons::PlacedNote;
use hexloop_trace::{Program, SourceFile, Stride, Trace};

use crate::{LessonPlace, State, breakpoints::Stops, is_code, is_html};

/// A longer first note is no title.
const LONGEST_TITLE: usize = 80;
/// Later notes are only comments, since placing each takes a pass over the run.
const MOST_NOTES: usize = 200;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct OwnNotes {
    pub title: Option<String>,
    pub notes: Vec<OwnNote>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OwnNote {
    /// An index into the program's files.
    pub file: usize,
    /// The line that it is about: its own if that has code, or else the next that has.
    pub line: u32,
    pub text: String,
}

impl OwnNotes {
    pub fn of(program: &Program) -> Self {
        let mut found = Self::default();
        for (index, file) in program.files.iter().enumerate() {
            found.add(index, &file.text, comments_of(index, file));
        }
        found
    }

    fn add(&mut self, file: usize, source: &str, comments: Vec<Range<usize>>) {
        let is_blank = |text: &str| text.trim_start_matches('\u{feff}').trim().is_empty();
        for comment in comments.into_iter().take(MOST_NOTES) {
            let (before, after) = (&source[..comment.start], &source[comment.end..]);
            let text = source[comment][MARK.len()..].trim();
            if text.is_empty() {
                continue;
            }
            if file == 0 && is_blank(before) && text.chars().count() <= LONGEST_TITLE {
                self.title = Some(text.to_owned());
                continue;
            }
            let mut line = before.split('\n').count();
            if before.rsplit('\n').next().is_some_and(is_blank) {
                line += 1 + after
                    .lines()
                    .skip(1)
                    .take_while(|line| is_blank(line) || line.trim().starts_with("//"))
                    .count();
            }
            match self.notes.last_mut().filter(|last| last.file == file && last.line == line as u32) {
                Some(last) => last.text += &format!(" {text}"),
                None => self.notes.push(OwnNote { file, line: line as u32, text: text.to_owned() }),
            }
        }
    }

    /// A note comes up where a breakpoint on its line would stop, and one with no code after it at the end. A line that
    /// runs again in the same callback, with no other note between, does not bring its note up again.
    pub(crate) fn place(&self, program: &Program, trace: &Trace) -> Vec<PlacedNote> {
        let mut hits = Vec::new();
        for (index, note) in self.notes.iter().enumerate() {
            let file = &program.files[note.file];
            if note.line as usize > file.text.lines().count() {
                hits.push((trace.last_step(), index));
                continue;
            }
            let mut stops = Stops::default();
            stops.add(trace, &file.name, &file.text, note.line);
            let steps = std::iter::successors(stops.next_after(trace, 0), |&step| stops.next_after(trace, step));
            hits.extend(steps.map(|step| (step, index)));
        }
        hits.sort_unstable();
        let task_at = |step: u32| trace.steps.get(step as usize).map(|step| step.task);
        hits.dedup_by_key(|&mut (step, index)| (index, task_at(step)));
        let at_stop = |(step, index): (u32, usize)| PlacedNote {
            index,
            step: trace.next_stop(step.saturating_sub(1), Stride::Line),
        };
        let mut placed: Vec<_> = hits.into_iter().map(at_stop).collect();
        placed.dedup();
        placed
    }
}

/// The entry file is code whatever its name, and a page has its notes in its scripts.
fn comments_of(index: usize, file: &SourceFile) -> Vec<Range<usize>> {
    let is_page = is_html(&file.name) || file.text.trim_start_matches('\u{feff}').trim_start().starts_with('<');
    if !is_page {
        return if index == 0 || is_code(&file.name) { note_comments(&file.text) } else { Vec::new() };
    }
    let markup = file.text.to_ascii_lowercase();
    let mut comments = Vec::new();
    let mut end = 0;
    let after = |text: &str, from: usize| Some(from + markup[from..].find(text)? + text.len());
    while let Some(start) = after("<script", end).and_then(|name| after(">", name)) {
        end = markup[start..].find("</script").map_or(markup.len(), |length| start + length);
        comments.extend(note_comments(&file.text[start..end]).into_iter().map(|it| start + it.start..start + it.end));
    }
    comments
}

/// A file's text without the notes that would give a quiz away. Its line numbers stay.
pub(crate) fn without_notes(index: usize, file: &SourceFile) -> String {
    let mut text = file.text.clone();
    for comment in comments_of(index, file).into_iter().rev() {
        let code_end = text[..comment.start].trim_end_matches([' ', '\t']).len();
        text.replace_range(code_end..comment.end, "");
    }
    text
}

impl State {
    /// The notes of the run on the screen, and how far the cursor is among them.
    pub fn own_notes(&self) -> Option<(&OwnNotes, LessonPlace)> {
        let run = self.run.as_ref().filter(|run| run.own_notes != OwnNotes::default())?;
        Some((&run.own_notes, LessonPlace::among(&run.placed_own_notes, &run.trace, self.cursor())))
    }
}
