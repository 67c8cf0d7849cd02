//! From a link to what is on the screen, and back.

use hexloop_lessons::{Course, Lesson};
use hexloop_trace::{
    Program, StepId,
    link::{self, Content, Link, LinkError},
};

use crate::{Embedding, Notice, Opening, State, Viewpoint};

/// Discord takes no longer message, and other chats take little more.
pub const LONGEST_CHAT_LINK: usize = 2000;

impl Opening {
    /// None for a fragment that names no program. Lessons come from the embedded course.
    pub fn from_fragment(fragment: &str) -> Result<Option<Self>, Notice> {
        Self::from_fragment_in(fragment, Some(Course::embedded()))
    }

    /// Whether a fragment names a lesson or a puzzle.
    pub fn needs_course(fragment: &str) -> bool {
        lesson_named(fragment).is_some()
    }

    /// `course` is None if it has not been downloaded. A program that only takes its notes from it still opens.
    pub fn from_fragment_in(fragment: &str, course: Option<&'static Course>) -> Result<Option<Self>, Notice> {
        let Some(Link { content, step, embed }) = Link::from_fragment(fragment).map_err(Notice::BadLink)? else {
            return Ok(None);
        };
        let (program, lesson) = match content {
            Content::Program(program) => (*program, lesson_named(fragment).and_then(|id| course?.find(id))),
            Content::Lesson(id) => {
                let lesson = course.ok_or(Notice::CourseUnavailable)?.find(&id).ok_or(Notice::UnknownLesson(id))?;
                (lesson.program(), Some(lesson))
            }
        };
        Ok(Some(Self {
            program,
            lesson,
            step,
            embed,
            notice: (course.is_none() && Self::needs_course(fragment)).then_some(Notice::CourseUnavailable),
            keeps_ports_simulated: is_packed(fragment),
            viewpoint: Viewpoint::from_options(&link::options(fragment)),
            ..Self::default()
        }))
    }
}

/// Whether Share wrote the program, and not a person.
fn is_packed(fragment: &str) -> bool {
    let fragment = fragment.trim_start_matches('#');
    fragment.starts_with("v1=") || fragment.starts_with("v2=")
}

fn lesson_named(fragment: &str) -> Option<&str> {
    link::options(fragment).into_iter().find(|(key, _)| matches!(*key, "lesson" | "puzzle")).map(|(_, id)| id)
}

/// The fragment that opens a lesson or a puzzle as it was written, or that names it after a packed program.
pub fn lesson_fragment(lesson: &Lesson) -> String {
    format!("{}={}", if lesson.is_puzzle { "puzzle" } else { "lesson" }, lesson.id)
}

impl State {
    /// The program, with only the records of requests that it still makes, and the versions of its packages.
    pub fn portable_program(&self) -> Program {
        let mut program = (*self.program).clone();
        if let Some(run) = &self.run {
            program.exchanges.retain(|exchange| run.trace.requests.contains(&exchange.request));
            program.settings.packages = run.trace.packages();
        }
        program
    }

    /// The lesson, while the files and the settings are still its own.
    pub fn unchanged_lesson(&self) -> Option<&'static Lesson> {
        self.lesson.filter(|lesson| {
            let own = lesson.program();
            own.files == self.program.files && own.settings == self.program.settings
        })
    }

    /// A link to what is on the screen.
    pub fn link(&self, page_url: &str, embed: bool) -> Result<String, LinkError> {
        let (step, viewpoint) = self.viewpoint(self.shares_as_quiz());
        self.link_to(page_url, step, &viewpoint, embed)
    }

    /// One that plays by itself starts from the first step.
    pub fn embed_link(&self, page_url: &str, embedding: &Embedding) -> Result<String, LinkError> {
        let (step, viewpoint) = self.viewpoint(embedding.is_quiz);
        let plays = embedding.plays && !embedding.is_quiz;
        let viewpoint = Viewpoint { plays, panes: embedding.panes.clone(), ..viewpoint };
        self.link_to(page_url, if plays { 0 } else { step }, &viewpoint, true)
    }

    fn link_to(&self, page_url: &str, step: StepId, viewpoint: &Viewpoint, embed: bool) -> Result<String, LinkError> {
        let is_as_written = self.program.schedule.is_empty() && self.program.visits.is_empty();
        let mut fragment = match self.unchanged_lesson().filter(|_| is_as_written) {
            Some(lesson) if step > 0 => format!("{}&step={step}", lesson_fragment(lesson)),
            Some(lesson) => lesson_fragment(lesson),
            None => {
                let packed = Link { step, ..Link::program(self.portable_program()) }.to_fragment()?;
                // A lesson that has been changed matters only for the note that is still showing.
                match self.unchanged_lesson().or(self.lesson.filter(|_| viewpoint.note.is_some())) {
                    Some(lesson) => format!("{packed}&{}", lesson_fragment(lesson)),
                    None => packed,
                }
            }
        };
        if embed {
            fragment += "&embed=1";
        }
        fragment += &viewpoint.to_options();
        if fragment.len() > link::MAX_LINK_BYTES {
            Err(LinkError::TooLarge)
        } else {
            Ok(format!("{page_url}#{fragment}"))
        }
    }
}
