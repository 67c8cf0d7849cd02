//! All that the page knows, and the one function that changes it. Nothing here touches the browser.

mod axis;
mod board;
mod breakpoints;
mod browser_rules;
mod chains;
mod clicks;
mod document;
mod drafts;
mod guess;
mod input;
mod lanes;
mod lesson;
mod link;
mod notes;
mod panes;
mod picks;
mod player;
mod puzzles;
mod reasons;
mod requests;
mod rows;
mod run;
mod share;
mod slides;
mod storage;
mod survey;
mod threads;
mod usage;
mod values;
mod viewpoint;
mod visits;
mod watched_name;

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

pub use axis::{Axis, Window};
pub use board::{Board, BoardPlan, CardId, Cell, arrows};
pub use browser_rules::{goes_unasked, is_withheld_header, loopback_port, why_blocked};
pub use chains::ChainColours;
pub use clicks::Screen;
pub use document::{Edit, FileKey, Opening, accepts_file_name};
pub use drafts::{Draft, DraftId, DraftSummary, Drafts, Imported};
pub use guess::{Guess, GuessAction};
use hexloop_lessons::Lesson;
use hexloop_trace::{
    Callbacks, Finding, InFlight, Program, PromiseId, Request, SiteId, SourceFile, StepId, TaskId, Trace,
    link::LinkError,
};
use hexloop_words::Language;
pub use lanes::Band;
pub use lesson::LessonPlace;
pub use link::{LONGEST_CHAT_LINK, lesson_fragment};
pub use notes::{OwnNote, OwnNotes, note_comments};
pub use panes::{Arrange, Pane, Panes};
pub use player::{Move, Player, SPEEDS};
pub use puzzles::Attempt;
pub use requests::Traffic;
pub use rows::{Row, Shown};
pub use run::{Failure, Run, Trouble};
pub use share::{embed_snippet, is_code, is_html};
pub use slides::{MOST_SLIDES, Slide, Slides};
pub use storage::Storage;
pub use survey::{Found, Question, Survey, Variant};
pub use threads::{Activity, ThreadGlance, thread_glances};
pub use usage::{Usage, is_listed, is_socket};
pub use values::{LineEnd, Look, Scope, Seen, ValueAction, ValuePath, ValueRow, Values, Watched, is_entry_file};
pub use viewpoint::{Embedding, Viewpoint};
pub use watched_name::WatchedName;

#[derive(Clone, Default)]
pub struct State {
    /// What the editor and the pickers hold. A change makes a new `Rc`, which tells a stale answer from a fresh one.
    pub program: Rc<Program>,
    /// One for each of the program's files.
    file_keys: Vec<FileKey>,
    last_file_key: FileKey,
    /// Files that were removed from the program, and can still be brought back.
    pub removed_files: Vec<SourceFile>,
    /// The lesson or the puzzle that the program came from.
    pub lesson: Option<&'static Lesson>,
    pub lesson_place: LessonPlace,
    /// The ids of the lessons that have been read to their end.
    pub finished_lessons: BTreeSet<String>,
    /// By the id of each puzzle that has been guessed.
    pub attempts: BTreeMap<String, Attempt>,
    /// The draft that edits are saved to. A link or a lesson has none until it is edited.
    pub draft: Option<DraftId>,
    /// The program as this tab opened it or last saved it.
    saved: Rc<Program>,
    /// Whether the address names a lesson or a puzzle that is still being downloaded.
    pub awaits_course: bool,
    /// Counts the programs that have been opened.
    pub openings: u32,
    /// Changes whenever the files do, by an edit or an opening.
    pub code_number: u32,
    /// Whether the last change was a keystroke, after which more are likely.
    pub typing: bool,
    pub shown_file: usize,
    pub embed: bool,
    /// See [`Viewpoint::panes`].
    embedded_panes: Vec<Pane>,
    /// What the link that was opened asks for, and the worker has yet to give. A change of the program ends it.
    awaited: Viewpoint,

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
    /// Whether the link that was opened asked about two rows, and they have been picked.
    pub reached_reason: bool,
    pub guess: Option<Guess>,
    /// Whether the link or the puzzle that was opened asked for the guess.
    pub opened_as_quiz: bool,
    pub pointed: Pointed,
    pub values: Values,
    /// How a link names the value that was last watched.
    watched_name: Option<WatchedName>,
    /// Whether the timeline has a lane for each async call. None until the visitor has chosen, for this program.
    lanes_by_call: Option<bool>,

    flights: InFlight,
    /// Requests that the visitor has agreed to send, and that have not left yet.
    approved: Vec<Request>,
    /// See [`Opening::keeps_ports_simulated`]. An edit ends it.
    keeps_ports_simulated: bool,
    /// The index of a visit that has been sent and has not been seen in a run yet.
    awaited_visit: Option<u32>,
    /// The same for a click.
    awaits_click: bool,

    pub language: Language,
    pub theme: Theme,
    pub panes: Panes,
    /// Whether Node's internal callbacks are stepped through and listed.
    pub callbacks: Callbacks,
    /// Whether the page is set in large type, for a projector.
    pub presenting: bool,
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
    pub promise: Option<PromiseId>,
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
        match self {
            Self::System => "system",
            Self::Light => "light",
            Self::Dark => "dark",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Lessons,
    Puzzles,
    Drafts,
    Settings,
    Panes,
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
    /// The lessons and the puzzles could not be downloaded.
    CourseUnavailable,
    TooLargeToShare,
    /// The link that was just copied has this many characters, which is too many for some chats.
    LongLink(usize),
    PictureFailed,
    FileTooLarge(String),
    FileNotText(String),
    FileAddedAsData(String),
}

#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "one is made for each thing that the visitor does")]
pub enum Action {
    Open(Opening),
    Edit(Edit),
    /// The text of a file in the editor, after a keystroke.
    Typed(FileKey, String),
    CloseLesson,
    AwaitCourse(bool),
    /// A draft was written, or could not be, by other means than an edit.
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
    Values(ValueAction),
    ShowCallLanes(bool),
    SetLanguage(Language),
    SetTheme(Theme),
    Arrange(Arrange),
    ShowCallbacks(Callbacks),
    Present(bool),
    Show(Option<Dialog>),
    Notify(Option<Notice>),
    Toast(Option<&'static str>),
}

impl State {
    pub fn apply(&mut self, action: Action) {
        match action {
            Action::Open(opening) => self.open(opening),
            Action::Edit(edit) => self.edit(edit),
            Action::Typed(key, text) => self.take_text(key, text),
            Action::CloseLesson => self.lesson = None,
            Action::AwaitCourse(awaits) => self.awaits_course = awaits,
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
            Action::VisitRow(row) => self.visit_row(row),
            Action::TogglePick(row) => self.toggle_pick(row),
            Action::ClearPicks => self.picks.clear(),
            Action::Guess(action) => self.handle_guess(action),
            Action::Point(pointed) => self.pointed = pointed,
            Action::Values(action) => {
                self.follow_watched_name(&action);
                self.handle_values(action);
            }
            Action::ShowCallLanes(by_call) => self.lanes_by_call = Some(by_call),
            Action::SetLanguage(language) => self.language = language,
            Action::SetTheme(theme) => self.theme = theme,
            Action::Arrange(change) => self.panes.arrange(change),
            Action::ShowCallbacks(callbacks) => self.callbacks = callbacks,
            Action::Present(presenting) => self.presenting = presenting,
            Action::Show(dialog) => self.dialog = dialog,
            Action::Notify(notice) => self.notice = notice,
            Action::Toast(toast) => self.toast = toast,
        }
        self.follow_lesson();
        self.follow_puzzle();
    }

    /// The run, if it is of the program as it now stands.
    pub fn fresh_run(&self) -> Option<&Rc<Run>> {
        self.run.as_ref().filter(|run| Rc::ptr_eq(&run.program, &self.program))
    }

    pub fn cursor(&self) -> StepId {
        self.player.cursor
    }

    /// An embed has no way to bring a pane back, and so goes by its link alone. A guess is made in the output.
    pub fn hides(&self, pane: Pane) -> bool {
        let is_hidden =
            if self.embed { !pane.is_embedded_with(&self.embedded_panes) } else { self.panes.is_hidden(pane) };
        is_hidden && !(pane == Pane::Result && self.output_hidden())
    }

    /// Whether the code is still that of a first visit.
    pub fn shows_first_program(&self) -> bool {
        !self.embed && self.program.files == hexloop_lessons::first_visit().files
    }

    /// The survey stays, since it is about every timing.
    fn choose_outcome(&mut self, schedule: String) {
        self.change_program().schedule = schedule;
        self.rewind();
    }
}
