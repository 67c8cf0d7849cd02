//! Opening and editing the program.

use std::rc::Rc;

use hexloop_lessons::Lesson;
use hexloop_trace::{Answer, Program, Settings, SourceFile, StepId, Visit};

use crate::{DraftId, Notice, State, Viewpoint};

/// Tells a file from every other that this page has held, whatever their names. The editor keeps one undo history for
/// each, so undo can never bring in the text of another file or program.
pub type FileKey = u32;

/// A program to show, and where it came from.
#[derive(Clone, Default)]
pub struct Opening {
    pub program: Program,
    pub lesson: Option<&'static Lesson>,
    pub draft: Option<DraftId>,
    pub step: StepId,
    pub embed: bool,
    pub notice: Option<Notice>,
    /// Whether a loopback port that the program does not listen on refuses it, instead of being the visitor's own.
    pub keeps_ports_simulated: bool,
    pub viewpoint: Viewpoint,
}

impl Opening {
    pub fn starter() -> Self {
        Self { program: hexloop_lessons::first_visit(), ..Self::default() }
    }
}

#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "one is made for each thing that the visitor does")]
pub enum Edit {
    /// The text of the file that is showing, after a keystroke.
    Type(String),
    /// Gives a file this text, making the file if need be, and shows it.
    Write(SourceFile),
    /// Adds a file from the visitor's disk, under another name if its own is taken.
    Import(SourceFile),
    Rename(usize, String),
    Remove(usize),
    /// Brings back one of [`State::removed_files`].
    Restore(usize),
    /// Gives up one of [`State::removed_files`].
    Discard(usize),
    ShowFile(usize),
    Configure(Settings),
    /// `content_type` may be empty.
    SendVisit {
        visit: Visit,
        content_type: String,
    },
    ClearVisits,
    /// Adds a real click on the element that this selector finds.
    Click(String),
    /// Lines for standard input, or its end.
    SendInput(Option<String>),
    /// Makes standard input a terminal at which nothing has been typed.
    ClearInput,
}

impl State {
    pub(crate) fn open(&mut self, opening: Opening) {
        let mut program = opening.program;
        // A record that is in flight makes the page send its request, which no link may do.
        program.exchanges.retain(|exchange| exchange.answer != Answer::InFlight);
        self.file_keys = program.files.iter().map(|_| self.new_file_key()).collect();
        self.program = Rc::new(program);
        self.saved = self.program.clone();
        self.draft = opening.draft;
        self.embed = opening.embed;
        self.notice = opening.notice;
        self.keeps_ports_simulated = opening.keeps_ports_simulated;
        self.awaited_visit = None;
        self.awaits_click = false;
        self.lesson = opening.lesson;
        self.lesson_place = Default::default();
        self.dialog = None;
        self.lanes_by_call = None;
        self.trouble = None;
        self.typing = false;
        self.predicting = true;
        self.shown_file = 0;
        self.removed_files.clear();
        self.flights = Default::default();
        self.player.breakpoints.clear();
        self.openings += 1;
        self.code_number += 1;
        self.start_over();
        self.player.wanted = Some(opening.step);
        self.adopt(opening.viewpoint);
    }

    /// Takes the editor's text. The editor can lag behind the state only if drawing has failed, and what is typed then
    /// must neither be lost nor land in another file.
    pub(crate) fn take_text(&mut self, key: FileKey, text: String) {
        match self.file_keys.iter().position(|&known| known == key) {
            Some(index) => self.shown_file = index,
            None => {
                self.open(Opening { program: Program::from_source(""), embed: self.embed, ..Opening::default() });
                self.file_keys = vec![key];
            }
        }
        self.edit(Edit::Type(text));
    }

    pub(crate) fn edit(&mut self, edit: Edit) {
        match edit {
            Edit::Type(text) => {
                self.forget_visits_if_replaced_by(&text);
                let shown = self.shown_file;
                self.change_files()[shown].text = text;
                self.typing = true;
            }
            Edit::Write(file) => self.write(file),
            Edit::Import(file) => self.add_under_free_name(file),
            Edit::Rename(index, name) => self.change_files()[index].name = name,
            Edit::Remove(index) => self.remove(index),
            Edit::Restore(index) if index < self.removed_files.len() => {
                let file = self.removed_files.remove(index);
                self.add_under_free_name(file);
            }
            Edit::Discard(index) if index < self.removed_files.len() => _ = self.removed_files.remove(index),
            Edit::Restore(_) | Edit::Discard(_) => {}
            Edit::ShowFile(index) => self.shown_file = index,
            Edit::Configure(settings) => {
                self.take_settings(settings);
                self.start_over();
            }
            Edit::SendVisit { visit, content_type } => self.send_visit(visit, content_type),
            Edit::Click(selector) => self.add_click(selector),
            Edit::SendInput(text) => self.send_input(text),
            Edit::ClearInput => {
                let program = self.change_program();
                program.settings.typed_input = Some(Vec::new());
                program.schedule.clear();
                self.start_over();
            }
            Edit::ClearVisits => {
                self.forget_visits();
                self.start_over();
            }
        }
    }

    pub fn file_index(&self, name: &str) -> Option<usize> {
        self.program.files.iter().position(|file| file.name == name)
    }

    pub fn shown_file_key(&self) -> FileKey {
        self.file_keys[self.shown_file]
    }

    fn new_file_key(&mut self) -> FileKey {
        self.last_file_key += 1;
        self.last_file_key
    }

    fn write(&mut self, file: SourceFile) {
        match self.file_index(&file.name) {
            Some(index) => {
                self.change_files()[index] = file;
                self.shown_file = index;
            }
            None => self.add_under_free_name(file),
        }
    }

    fn add_under_free_name(&mut self, mut file: SourceFile) {
        while self.file_index(&file.name).is_some() {
            file.name.insert_str(0, "copy-");
        }
        let key = self.new_file_key();
        self.file_keys.push(key);
        self.change_files().push(file);
        self.shown_file = self.file_keys.len() - 1;
    }

    /// The entry file stays.
    fn remove(&mut self, index: usize) {
        if index == 0 || index >= self.file_keys.len() {
            return;
        }
        let file = self.change_files().remove(index);
        self.removed_files.push(file);
        let key = self.file_keys.remove(index);
        self.player.breakpoints.retain(|&(file, _)| file != key);
        if self.shown_file >= index {
            self.shown_file -= 1;
        }
    }

    fn change_files(&mut self) -> &mut Vec<SourceFile> {
        self.code_number += 1;
        self.start_over();
        self.forget_revisions();
        let program = self.change_program();
        program.schedule.clear();
        &mut program.files
    }

    pub(crate) fn change_program(&mut self) -> &mut Program {
        self.typing = false;
        self.predicting = true;
        self.program = Rc::new((*self.program).clone());
        Rc::get_mut(&mut self.program).expect("the program was just made")
    }

    /// Forgets all that was learnt about, or agreed for, the program as it was.
    fn start_over(&mut self) {
        self.survey.restart();
        self.awaited = Viewpoint::default();
        self.approved.clear();
        self.rewind();
    }
}

/// Whether a name is a path inside the program's folder that no file but the one at `index` stands in the way of.
pub fn accepts_file_name(program: &Program, name: &str, index: Option<usize>) -> bool {
    let is_inside = |outer: &str, inner: &str| inner.strip_prefix(outer).is_some_and(|rest| rest.starts_with('/'));
    let clashes = |other: &str| other == name || is_inside(name, other) || is_inside(other, name);
    let mut others = program.files.iter().enumerate().filter(|(at, _)| Some(*at) != index);
    name.split('/').all(|part| !matches!(part, "" | "." | "..")) && !others.any(|(_, file)| clashes(&file.name))
}
