//! Opening and editing the program.

use std::rc::Rc;

use hexloop_lessons::Lesson;
use hexloop_trace::{Answer, Program, Settings, SourceFile, StepId, Visit};

use crate::{Notice, State};

pub type DraftId = u64;

/// A program to show, and where it came from.
#[derive(Clone, Default)]
pub struct Opening {
    pub program: Program,
    pub lesson: Option<&'static Lesson>,
    pub draft: Option<DraftId>,
    pub step: StepId,
    pub embed: bool,
    pub notice: Option<Notice>,
}

impl Opening {
    pub fn starter() -> Self {
        Self { program: hexloop_lessons::first_visit(), ..Self::default() }
    }
}

#[derive(Clone)]
pub enum Edit {
    /// The text of the file that is showing, after a keystroke.
    Type(String),
    /// Gives a file this text, making the file if need be, and shows it.
    Write(SourceFile),
    /// Adds a file from the visitor's disk, under another name if its own is taken.
    Import(SourceFile),
    Rename(usize, String),
    Remove(usize),
    ShowFile(usize),
    Configure(Settings),
    SendVisit(Visit),
    ClearVisits,
}

impl State {
    pub(crate) fn open(&mut self, opening: Opening) {
        let Opening { mut program, lesson, draft, step, embed, notice } = opening;
        // A record that is in flight makes the page send its request, which no link may do.
        program.exchanges.retain(|exchange| exchange.answer != Answer::InFlight);
        (self.program, self.lesson, self.draft, self.embed) = (Rc::new(program), lesson, draft, embed);
        (self.notice, self.dialog, self.trouble) = (notice, None, None);
        (self.edited, self.typing, self.shown_file, self.flights) = Default::default();
        self.openings += 1;
        self.code_number += 1;
        self.predicting = true;
        self.start_over();
        self.player.wanted = Some(step);
    }

    pub(crate) fn edit(&mut self, edit: Edit) {
        let shown = self.shown_file;
        match edit {
            Edit::Type(text) => {
                self.change_files()[shown].text = text;
                self.typing = true;
            }
            Edit::Write(file) => self.write(file),
            Edit::Import(mut file) => {
                while self.file_index(&file.name).is_some() {
                    file.name.insert_str(0, "copy-");
                }
                self.write(file);
            }
            Edit::Rename(index, name) => self.change_files()[index].name = name,
            Edit::Remove(0) => {}
            Edit::Remove(index) => {
                self.change_files().remove(index);
                self.shown_file = if shown >= index { shown - 1 } else { shown };
            }
            Edit::ShowFile(index) => self.shown_file = index,
            Edit::Configure(settings) => {
                let program = self.change_program();
                program.settings = settings;
                program.schedule.clear();
                self.start_over();
            }
            Edit::SendVisit(visit) => {
                self.change_program().visits.push(visit);
                self.survey.restart();
                self.player.wanted = self.run.as_ref().map(|run| run.trace.last_step().saturating_sub(1));
                self.player.playing = true;
            }
            Edit::ClearVisits => {
                self.change_program().visits.clear();
                self.start_over();
            }
        }
    }

    pub fn file_index(&self, name: &str) -> Option<usize> {
        self.program.files.iter().position(|file| file.name == name)
    }

    /// Whether the file at `index`, or a new one, may be given this name.
    pub fn accepts_file_name(&self, name: &str, index: Option<usize>) -> bool {
        let clashes = |file: &SourceFile| {
            let inside = |outer: &str, inner: &str| inner.strip_prefix(outer).is_some_and(|rest| rest.starts_with('/'));
            file.name == name || inside(name, &file.name) || inside(&file.name, name)
        };
        let mut others = self.program.files.iter().enumerate().filter(|(at, _)| Some(*at) != index);
        name.split('/').all(|part| !matches!(part, "" | "." | "..")) && !others.any(|(_, file)| clashes(file))
    }

    fn write(&mut self, file: SourceFile) {
        let index = self.file_index(&file.name);
        self.shown_file = index.unwrap_or(self.program.files.len());
        match index {
            Some(index) => self.change_files()[index] = file,
            None => self.change_files().push(file),
        }
    }

    /// Only a change to the files turns somebody else's program into a draft.
    fn change_files(&mut self) -> &mut Vec<SourceFile> {
        self.edited = true;
        self.code_number += 1;
        self.start_over();
        let program = self.change_program();
        program.schedule.clear();
        &mut program.files
    }

    pub(crate) fn change_program(&mut self) -> &mut Program {
        self.edited |= self.draft.is_some();
        (self.typing, self.predicting) = (false, true);
        self.program = Rc::new((*self.program).clone());
        Rc::get_mut(&mut self.program).expect("the program was just made")
    }

    /// Forgets all that was learnt about, or agreed for, the program as it was.
    fn start_over(&mut self) {
        self.survey.restart();
        self.approved.clear();
        self.rewind();
    }
}
