//! What leaves the page as text: Markdown and the embed snippet.

use hexloop_trace::{Program, Trace};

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
