//! What leaves the page as text: links, Markdown and the embed snippet.

use hexloop_trace::{
    Program, Trace,
    link::{Content, Link, LinkError},
};

use crate::State;

impl State {
    /// The program, with only the records of requests that it still makes.
    pub fn portable_program(&self) -> Program {
        let mut program = (*self.program).clone();
        if let Some(run) = &self.run {
            program.exchanges.retain(|exchange| run.trace.requests.contains(&exchange.request));
        }
        program
    }

    /// The lesson, while the program is still the lesson's own.
    pub fn unchanged_lesson(&self) -> Option<&'static hexloop_lessons::Lesson> {
        self.lesson.filter(|lesson| {
            let own = lesson.program();
            let Program { files, settings, schedule, visits, exchanges: _ } = &*self.program;
            (files, settings, schedule, visits) == (&own.files, &own.settings, &own.schedule, &own.visits)
        })
    }

    /// A link to what is on the screen.
    pub fn link(&self, page_url: &str, embed: bool) -> Result<String, LinkError> {
        let content = match self.unchanged_lesson() {
            Some(lesson) => Content::Lesson(lesson.id.to_string()),
            None => Content::Program(Box::new(self.portable_program())),
        };
        let step = self.player.wanted.unwrap_or(self.cursor());
        Ok(format!("{page_url}#{}", Link { content, step, embed }.to_fragment()?))
    }
}

/// The code, the output under `output_heading`, and a link.
pub fn markdown(program: &Program, output: Option<(&Trace, &str)>, link_text: &str, link: &str) -> String {
    let mut parts = Vec::new();
    for file in &program.files {
        if program.files.len() > 1 {
            let ticks = backticks(&file.name, 1);
            parts.push(format!("{ticks} {} {ticks}", file.name.replace(['\r', '\n'], " ")));
        }
        parts.push(fenced(if is_code(&file.name) { "js" } else { "text" }, &file.text));
    }
    if let Some((trace, heading)) = output {
        parts.push(heading.to_owned());
        parts.push(fenced("text", &trace.output.iter().map(|write| write.text.as_str()).collect::<String>()));
    }
    parts.push(format!("[{link_text}]({})\n", link.replace('(', "%28").replace(')', "%29")));
    parts.join("\n\n")
}

pub fn embed_snippet(link: &str) -> String {
    let source = link.replace('&', "&amp;").replace('"', "&quot;");
    format!(
        r#"<iframe src="{source}" title="Hexloop" width="100%" height="820" style="border:0" loading="lazy"></iframe>"#
    )
}

pub fn is_code(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    [".js", ".mjs", ".cjs"].iter().any(|extension| name.ends_with(extension))
}

fn fenced(language: &str, text: &str) -> String {
    let fence = backticks(text, 3);
    format!("{fence}{language}\n{}\n{fence}", text.strip_suffix('\n').unwrap_or(text))
}

/// A run of backticks longer than any in `text`.
fn backticks(text: &str, least: usize) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}
