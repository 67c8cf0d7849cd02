//! Leaves out of stderr what cannot be the same in Hexloop. `docs/testing.md` gives the list.

/// Node puts one of these in place of frames that two stacks share. Which they are depends on its own frames.
const SHORTENINGS: [&str; 2] =
    ["[... lines matching original stack trace ...]", "lines matching cause stack trace ..."];

/// None if the two agree, and otherwise both as they were compared.
pub fn disagreement(real: &str, predicted: &str) -> Option<String> {
    let is_shortened = real.lines().any(is_shortening);
    let [real, predicted] = [real, predicted].map(|stderr| {
        let lines = comparable(stderr);
        if is_shortened { with_only_top_frames(lines) } else { lines }
    });
    (real != predicted).then(|| format!("--- Node\n{}\n--- Hexloop\n{}", real.join("\n"), predicted.join("\n")))
}

pub fn comparable(stderr: &str) -> Vec<String> {
    let lines: Vec<_> = stderr.lines().collect();
    let mut kept: Vec<String> = Vec::new();
    let mut index = 0;
    while index < lines.len() {
        let line = lines[index];
        if let Some(length) = excerpt_of_node_source(&lines[index..]) {
            if kept.last().is_some_and(String::is_empty) {
                kept.pop();
            }
            index += length;
            continue;
        }
        if is_node_frame(&lines[index..]) {
            // An error's properties, or the next item of a list, follow its last frame on the same line.
            let ending = [" {", ","].into_iter().find(|ending| line.ends_with(ending));
            if let Some((previous, ending)) = kept.last_mut().zip(ending) {
                previous.push_str(ending);
            }
        } else {
            kept.push(without_pid(without_minor_version(line)));
        }
        index += 1;
    }
    kept
}

/// How many lines quote Node's own source, if `lines` start with that: the place, the line, carets and a gap.
fn excerpt_of_node_source(lines: &[&str]) -> Option<usize> {
    match lines {
        [place, _, carets, rest @ ..] if place.starts_with("node:") && carets.trim_start().starts_with('^') => {
            Some(if rest.first() == Some(&"") { 4 } else { 3 })
        }
        // After Node has thrown an error again, V8 may have no place for it.
        ["<anonymous_script>:0" | "undefined:0", rest @ ..] => {
            Some(1 + rest.iter().take_while(|line| line.is_empty()).count())
        }
        _ => None,
    }
}

fn is_shortening(line: &str) -> bool {
    SHORTENINGS.iter().any(|shortening| line.contains(shortening))
}

fn with_only_top_frames(lines: Vec<String>) -> Vec<String> {
    let is_frame = |line: &str| line.trim_start().starts_with("at ") || is_shortening(line);
    let mut kept: Vec<String> = Vec::new();
    for line in lines {
        if !(is_frame(&line) && kept.last().is_some_and(|previous| is_frame(previous))) {
            kept.push(line.trim_end_matches(" {").to_owned());
        }
    }
    kept
}

/// Whether the first line is a frame in Node's own source, or of a built-in that Node called.
fn is_node_frame(lines: &[&str]) -> bool {
    let Some(frame) = lines.first().and_then(|line| line.trim_start().strip_prefix("at ")) else { return false };
    let is_built_in = frame.contains("(<anonymous>)");
    frame.starts_with("node:")
        || frame.starts_with("async node:")
        || frame.contains("(node:")
        || (is_built_in && is_node_frame(&lines[1..]))
}

fn without_pid(line: &str) -> String {
    match line.strip_prefix("(node:").and_then(|rest| rest.split_once(") ")) {
        Some((_, warning)) => format!("(node:PID) {warning}"),
        None => line.to_owned(),
    }
}

fn without_minor_version(line: &str) -> &str {
    match line.match_indices('.').nth(1) {
        Some((dot, _)) if line.starts_with("Node.js v") => &line[..dot],
        _ => line,
    }
}
