//! All that the page knows, and the one function that changes it. Nothing here touches the browser.

mod axis;
mod document;
mod guess;
mod link;
mod player;
mod requests;
mod rows;
mod run;
mod share;
mod survey;

use std::rc::Rc;

pub use axis::{Axis, Window};
pub use document::{DraftId, Edit, Opening};
pub use guess::{Guess, GuessAction};
use hexloop_lessons::Lesson;
use hexloop_trace::{Finding, InFlight, Program, Request, SiteId, StepId, TaskId, Trace, link::LinkError};
use hexloop_words::Language;
pub use player::{Move, Player, SPEEDS};
pub use requests::{Traffic, goes_unasked};
pub use rows::{Row, Shown};
pub use run::{Failure, Run, Trouble};
pub use share::{embed_snippet, is_code, markdown};
pub use survey::{Found, Question, Survey, Variant};

#[derive(Clone, Default)]
pub struct State {
    /// What the editor and the pickers hold. A change makes a new `Rc`, which tells a stale answer from a fresh one.
    pub program: Rc<Program>,
    pub lesson: Option<&'static Lesson>,
    /// The draft that edits are saved to. A link or a lesson has none until it is edited.
    pub draft: Option<DraftId>,
    /// Whether the program holds work of the visitor's that was not there when it was opened.
    pub edited: bool,
    /// Counts the programs that have been opened.
    pub openings: u32,
    /// Changes whenever the files do, by an edit or an opening.
    pub code_number: u32,
    /// Whether the last change was a keystroke, after which more are likely.
    pub typing: bool,
    pub shown_file: usize,
    pub embed: bool,

    /// The last run that parsed.
    pub run: Option<Rc<Run>>,
    /// Whether the worker has yet to answer for the program as it now stands.
    pub predicting: bool,
    /// Why `run` is out of date.
    pub trouble: Option<Trouble>,
    pub player: Player,
    pub survey: Survey,
    pub findings: Rc<[Finding]>,
    /// The rows of output, at most two, whose order is being asked about.
    pub picks: Vec<usize>,
    pub guess: Option<Guess>,
    pub pointed: Pointed,

    flights: InFlight,
    /// Requests that the visitor has agreed to send, and that have not left yet.
    approved: Vec<Request>,

    pub language: Language,
    pub theme: Theme,
    pub dialog: Option<Dialog>,
    pub notice: Option<Notice>,
    pub cannot_save: bool,
    /// The id of a message that shows for a moment.
    pub toast: Option<&'static str>,
}

/// What the pointer is over. Everything that stands for the same task lights up, and so does its source.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pointed {
    pub task: Option<TaskId>,
    pub site: Option<SiteId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

impl Theme {
    pub const ALL: [Self; 3] = [Self::System, Self::Light, Self::Dark];

    pub fn name(self) -> &'static str {
        ["system", "light", "dark"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Lessons,
    Drafts,
    Settings,
    Compare,
    Sharing,
    Help,
    /// Names a new file, or renames the one at an index.
    FileName(Option<usize>),
    /// All of a queue that is too long for its box.
    Queue(String, Rc<[TaskId]>),
    /// All of a call stack that is too deep for its box.
    Stack,
    /// Text that the clipboard would not take.
    CopyByHand(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    BadLink(LinkError),
    UnknownLesson(String),
    TooLargeToShare,
    FileTooLarge(String),
    FileNotText(String),
    FileAddedAsData(String),
}

#[derive(Clone)]
pub enum Action {
    Open(Opening),
    Edit(Edit),
    CloseLesson,
    /// The program has been given a draft to be saved to.
    Adopted(DraftId),
    Saved(bool),
    Ran(Rc<Program>, Result<Rc<Trace>, Failure>),
    /// The answer to a background question about the survey with this number.
    Surveyed(u32, Question, Found),
    ChooseOutcome(String),
    Compare(Variant, Variant),
    Move(Move),
    Traffic(Traffic),
    /// Goes to the step that printed a row, and asks why it comes where it does.
    VisitRow(usize),
    TogglePick(usize),
    ClearPicks,
    Guess(GuessAction),
    Point(Pointed),
    SetLanguage(Language),
    SetTheme(Theme),
    Show(Option<Dialog>),
    Notify(Option<Notice>),
    Toast(Option<&'static str>),
}

impl State {
    pub fn apply(&mut self, action: Action) {
        match action {
            Action::Open(opening) => self.open(opening),
            Action::Edit(edit) => self.edit(edit),
            Action::CloseLesson => self.lesson = None,
            Action::Adopted(id) => self.draft = Some(id),
            Action::Saved(stored) => self.cannot_save = !stored,
            Action::Ran(program, result) if Rc::ptr_eq(&program, &self.program) => self.take_run(result),
            Action::Surveyed(number, question, found) if number == self.survey.number => {
                self.survey.record(question, found);
                if question == Question::Explore {
                    self.gather_findings();
                    self.judge_guess();
                }
            }
            Action::Ran(..) | Action::Surveyed(..) => {}
            Action::ChooseOutcome(schedule) => self.choose_outcome(schedule),
            Action::Compare(left, right) => {
                self.survey.sides = Some([left, right]);
                self.dialog = Some(Dialog::Compare);
            }
            Action::Move(movement) => self.make_move(movement),
            Action::Traffic(traffic) => self.handle_traffic(traffic),
            Action::VisitRow(row) => {
                if let Some(step) = self.run.as_ref().and_then(|run| run.step_of_row(row)) {
                    self.make_move(Move::To(step));
                    self.picks = vec![row];
                }
            }
            Action::TogglePick(row) => self.toggle_pick(row),
            Action::ClearPicks => self.picks.clear(),
            Action::Guess(action) => self.handle_guess(action),
            Action::Point(pointed) => self.pointed = pointed,
            Action::SetLanguage(language) => self.language = language,
            Action::SetTheme(theme) => self.theme = theme,
            Action::Show(dialog) => self.dialog = dialog,
            Action::Notify(notice) => self.notice = notice,
            Action::Toast(toast) => self.toast = toast,
        }
    }

    /// The run, if it is of the program as it now stands.
    pub fn fresh_run(&self) -> Option<&Rc<Run>> {
        self.run.as_ref().filter(|run| Rc::ptr_eq(&run.program, &self.program))
    }

    pub fn cursor(&self) -> StepId {
        self.player.cursor
    }

    /// The survey stays, since it is about every timing.
    fn choose_outcome(&mut self, schedule: String) {
        self.change_program().schedule = schedule;
        self.rewind();
    }

    /// A third pick takes the place of the second, so that one line can be held against several.
    fn toggle_pick(&mut self, row: usize) {
        if self.picks.contains(&row) {
            self.picks.retain(|&picked| picked != row);
        } else {
            self.picks.truncate(1);
            self.picks.push(row);
        }
    }

    /// The two rows to explain, the earlier first. A single pick is held against its neighbour.
    pub fn picked_pair(&self) -> Option<(usize, usize)> {
        let (first, second) = match *self.picks {
            [a, b] => (a.min(b), a.max(b)),
            [row] => (row.max(1) - 1, row.max(1)),
            _ => return None,
        };
        (second < self.run.as_ref()?.rows.len()).then_some((first, second))
    }
}
