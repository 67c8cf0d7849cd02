//! What leaves the page as text: Markdown and the embed snippet.

use hexloop_trace::{Output, Trace};
use hexloop_words::{Part, Sentence, Words};

use crate::{
    Pane, State, Trouble, Viewpoint,
    notes::without_notes,
    reasons::{one_run, with_setting},
};

impl State {
    /// The code, the prediction with all that qualifies it, the open reasons, and a link. A quiz keeps its answer.
    pub fn markdown(&self, link: &str) -> String {
        let words = Words::new(self.language);
        let files = &self.program.files;
        let mut parts = Vec::new();
        for (index, file) in files.iter().enumerate() {
            if files.len() > 1 {
                parts.push(code_span(&file.name));
            }
            let text = if self.shares_as_quiz() { without_notes(index, file) } else { file.text.clone() };
            parts.push(fenced(language_of(&file.name), &text));
        }
        parts.extend(self.visitors_part(words));
        match self.fresh_run() {
            Some(run) if self.shares_as_quiz() => parts.push(with_setting(words, "markdown-quiz", &run.trace)),
            Some(run) => {
                parts.extend(self.prediction(words, &run.trace));
                parts.extend(self.open_reasons(words, run));
            }
            None => {
                if let Some(Trouble::Syntax(fault)) = &self.trouble {
                    parts.push(prose(&words.syntax_fault(fault)));
                }
            }
        }
        let address = link.replace('(', "%28").replace(')', "%29");
        parts.push(format!("[{}]({address})\n", words.text("markdown-link", &[])));
        parts.join("\n\n")
    }

    /// The clicks and the typed lines, without which the code prints something else.
    fn visitors_part(&self, words: Words) -> Vec<String> {
        let settings = &self.program.settings;
        let mut parts = Vec::new();
        if self.program.runs_in_browser() && !settings.clicks.is_empty() {
            let selectors: Vec<_> = settings.clicks.iter().map(|selector| code_span(selector)).collect();
            parts.push(format!("{} {}", words.text("markdown-clicks", &[]), selectors.join(", ")));
        }
        if let Some(typed) = settings.typed_input.as_ref().filter(|typed| !typed.is_empty()) {
            let lines: Vec<_> = typed.iter().map(|typed| typed.line.as_deref().unwrap_or("^D")).collect();
            parts.extend([words.text("markdown-typed", &[]), fenced("text", &(lines.join("\n") + "\n"))]);
        }
        parts
    }

    fn prediction(&self, words: Words, trace: &Trace) -> Vec<String> {
        let words = words.about(trace);
        let exploration = self.survey.exploration();
        let caveats = trace.caveats_beside(exploration.map(AsRef::as_ref));
        let mut parts = Vec::new();
        match exploration.filter(|exploration| exploration.outcomes.len() > 1) {
            Some(race) => {
                parts.push(format!(
                    "{} {}",
                    with_setting(words, "markdown-orders", trace),
                    prose(&words.verdict(race))
                ));
                for outcome in &race.outcomes {
                    let frequency = words.frequency(outcome).map(|word| format!("({word}) ")).unwrap_or_default();
                    parts.push(frequency + &prose(&words.outcome(outcome)));
                    parts.push(output(&outcome.output));
                }
                parts.push(prose(&words.search_scope(race)));
            }
            None => {
                parts.extend(one_run(words, trace));
                let may_race = self.can_survey() && exploration.is_none_or(|it| !it.complete);
                if may_race && !caveats.withhold_verdict() {
                    parts.push(words.text("markdown-not-searched", &[]));
                }
                if let Some(only) = exploration.filter(|found| found.complete) {
                    let verdict = [words.orders_found(only), words.search_scope(only)].map(|it| prose(&it));
                    parts.push(verdict.join(" ").trim_end().to_owned());
                } else if self.program.settings.windows {
                    parts.push(prose(&words.sentence("scope-windows", &[])));
                }
            }
        }
        parts.extend(exploration.and_then(|it| words.windows_warning(it)).as_ref().map(prose));
        parts.extend(exploration.and_then(|it| words.browser_warning(it)).as_ref().map(prose));
        parts.extend(caveats.iter().map(|caveat| format!("> {}", prose(&words.caveat(caveat)))));
        parts
    }
}

/// Without the loop, an embed needs less height.
pub fn embed_snippet(link: &str) -> String {
    let options = hexloop_trace::link::options(link.split_once('#').map_or("", |(_, fragment)| fragment));
    let height = if Pane::Loop.is_embedded_with(&Viewpoint::from_options(&options).panes) { 820 } else { 480 };
    let source = link.replace('&', "&amp;").replace('"', "&quot;");
    let look = format!(r#"width="100%" height="{height}" style="border:0" loading="lazy""#);
    format!(r#"<iframe src="{source}" title="Hexloop" allow="clipboard-write" {look}></iframe>"#)
}

pub fn is_code(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    [".js", ".mjs", ".cjs", ".ts", ".mts", ".cts"].iter().any(|extension| name.ends_with(extension))
}

pub fn is_html(name: &str) -> bool {
    [".html", ".htm"].iter().any(|extension| name.to_ascii_lowercase().ends_with(extension))
}

fn language_of(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("ts" | "mts" | "cts") => "ts",
        _ if is_html(name) => "html",
        _ if is_code(name) => "js",
        _ => "text",
    }
}

pub(crate) fn output(writes: &[Output]) -> String {
    fenced("text", &writes.iter().map(|write| write.text.as_str()).collect::<String>())
}

/// A sentence may quote the program, whose text must not become markup.
pub(crate) fn prose(sentence: &Sentence) -> String {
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
