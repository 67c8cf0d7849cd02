//! From a link to what is on the screen, and back.

use hexloop_lessons::Lesson;
use hexloop_trace::{
    Program,
    link::{Content, Link, LinkError},
};

use crate::{Notice, Opening, State};

/// After a packed program, names the lesson whose notes go with it.
const LESSON_OPTION: &str = "lesson=";

impl Opening {
    /// None for a fragment that names no program.
    pub fn from_fragment(fragment: &str) -> Result<Option<Self>, Notice> {
        let Some(Link { content, step, embed }) = Link::from_fragment(fragment).map_err(Notice::BadLink)? else {
            return Ok(None);
        };
        let (program, lesson) = match content {
            Content::Program(program) => (*program, lesson_beside_program(fragment)),
            Content::Lesson(id) => {
                let lesson = hexloop_lessons::find(&id).ok_or(Notice::UnknownLesson(id))?;
                (lesson.program(), Some(lesson))
            }
        };
        let keeps_ports_simulated = packed_options(fragment).is_some();
        Ok(Some(Self { program, lesson, step, embed, keeps_ports_simulated, ..Self::default() }))
    }
}

/// The payload and options of a link that Share wrote. None for one that was written by hand, or names a lesson.
fn packed_options(fragment: &str) -> Option<&str> {
    let fragment = fragment.trim_start_matches('#');
    fragment.strip_prefix("v1=").or_else(|| fragment.strip_prefix("v2="))
}

fn lesson_beside_program(fragment: &str) -> Option<&'static Lesson> {
    let options = packed_options(fragment)?;
    hexloop_lessons::find(options.split('&').find_map(|option| option.strip_prefix(LESSON_OPTION))?)
}

impl State {
    /// The program, with only the records of requests that it still makes.
    pub fn portable_program(&self) -> Program {
        let mut program = (*self.program).clone();
        if let Some(run) = &self.run {
            program.exchanges.retain(|exchange| run.trace.requests.contains(&exchange.request));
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
        let step = self.player.wanted.unwrap_or(self.cursor());
        let fragment_of = |content| Link { content, step, embed }.to_fragment();
        let packed = || fragment_of(Content::Program(Box::new(self.portable_program())));
        let fragment = match self.unchanged_lesson() {
            Some(lesson) if self.program.schedule.is_empty() && self.program.visits.is_empty() => {
                fragment_of(Content::Lesson(lesson.id.clone()))?
            }
            Some(lesson) => format!("{}&{LESSON_OPTION}{}", packed()?, lesson.id),
            None => packed()?,
        };
        Ok(format!("{page_url}#{fragment}"))
    }
}
