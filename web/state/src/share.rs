//! What leaves the page as text: Markdown and the embed snippet.

use hexloop_trace::{Ending, ModuleKind, Output, Trace};
use hexloop_words::{Part, Sentence, Words};

use crate::State;

/// How many outcomes of a race are written out.
const OUTCOMES_LISTED: usize = 6;

impl State {
    /// The code, the prediction with all that qualifies it, and a link.
    pub fn markdown(&self, link: &str) -> String {
        let words = Words::new(self.language);
        let files = &self.program.files;
        let mut parts = Vec::new();
        for file in files {
            if files.len() > 1 {
                parts.push(code_span(&file.name));
            }
            parts.push(fenced(if is_code(&file.name) { "js" } else { "text" }, &file.text));
        }
        if let Some(run) = self.fresh_run().filter(|_| !self.output_hidden()) {
            parts.extend(self.prediction(words, &run.trace));
        }
        let address = link.replace('(', "%28").replace(')', "%29");
        parts.push(format!("[{}]({address})\n", words.text("markdown-link", &[])));
        parts.join("\n\n")
    }

    fn prediction(&self, words: Words, trace: &Trace) -> Vec<String> {
        let exploration = self.survey.exploration();
        let mut caveats = trace.caveats();
        if let Some(exploration) = exploration {
            caveats.merge(exploration.caveats.clone());
        }
        let heading = |id| {
            let is_module = trace.module == ModuleKind::Module;
            let setting =
                words.text("markdown-setting", &[("node", trace.node.major().into()), ("module", is_module.into())]);
            words.text(id, &[("setting", setting.into())])
        };

        let mut parts = Vec::new();
        match exploration.filter(|exploration| exploration.outcomes.len() > 1) {
            Some(race) => {
                parts.push(format!("{} {}", heading("markdown-orders"), prose(&words.verdict(race))));
                for outcome in race.outcomes.iter().take(OUTCOMES_LISTED) {
                    let frequency = words.frequency(outcome).map(|word| format!("({word}) ")).unwrap_or_default();
                    parts.push(frequency + &prose(&words.outcome(outcome)));
                    parts.push(output(&outcome.output));
                }
                if race.outcomes.len() > OUTCOMES_LISTED {
                    parts.push(words.text("markdown-more-orders", &[]));
                }
                parts.push(prose(&words.search_scope(race)));
            }
            None => {
                parts.push(heading(if trace.caveats().cut_run_short() {
                    "markdown-partial"
                } else {
                    "markdown-output"
                }));
                parts.push(output(&trace.output));
                if !matches!(trace.ending, Ending::Exited { code: 0, .. }) && !trace.caveats().cut_run_short() {
                    parts.push(prose(&words.ending(trace)));
                }
                let may_race = self.can_survey() && exploration.is_none_or(|it| !it.complete);
                if may_race && !caveats.withhold_verdict() {
                    parts.push(words.text("markdown-not-searched", &[]));
                }
                if self.program.settings.windows {
                    parts.push(prose(&words.sentence("scope-windows", &[])));
                }
            }
        }
        parts.extend(exploration.and_then(|it| words.windows_warning(it)).as_ref().map(prose));
        parts.extend(caveats.iter().map(|caveat| format!("> {}", prose(&words.caveat(caveat)))));
        parts
    }
}

pub fn embed_snippet(link: &str) -> String {
    let source = link.replace('&', "&amp;").replace('"', "&quot;");
    let look = r#"width="100%" height="820" style="border:0" loading="lazy""#;
    format!(r#"<iframe src="{source}" title="Hexloop" allow="clipboard-write" {look}></iframe>"#)
}

pub fn is_code(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    [".js", ".mjs", ".cjs", ".ts", ".mts", ".cts"].iter().any(|extension| name.ends_with(extension))
}

fn output(writes: &[Output]) -> String {
    fenced("text", &writes.iter().map(|write| write.text.as_str()).collect::<String>())
}

/// A sentence may quote the program, whose text must not become markup.
fn prose(sentence: &Sentence) -> String {
    let mut markdown = String::new();
    for part in &sentence.parts {
        match part {
            Part::Code(code) => markdown += &code_span(code),
            Part::Text(text) => {
                for character in text.replace(['\r', '\n'], " ").chars() {
                    if "\\`*_[]<>&~".contains(character) {
                        markdown.push('\\');
                    }
                    markdown.push(character);
                }
            }
        }
    }
    markdown
}

fn code_span(code: &str) -> String {
    let ticks = backticks(code, 1);
    let padding = if code.contains('`') { " " } else { "" };
    format!("{ticks}{padding}{}{padding}{ticks}", code.replace(['\r', '\n'], " "))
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
