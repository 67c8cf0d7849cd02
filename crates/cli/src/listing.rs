//! The steps of a run and the outcomes of a search, laid out for a terminal.

use hexloop_trace::{Exploration, FindingSummary, Outcome, STOPPED_EXIT_CODE, Stream, Trace};
use hexloop_words::Words;

use crate::terminal::inert;

pub fn step_table(trace: &Trace) -> String {
    let words = Words::default();
    let mut lines =
        vec![format!("{:>5} {:>10} {:>4}  {:<17} {:<6} what happens", "step", "ms", "turn", "phase", "line")];
    for (id, step) in trace.steps_with_ids() {
        let ms = step.at as f64 / 1000.0;
        let phase = words.stage(step.stage);
        let line = step.site.map(|site| words.short_place(trace, site)).unwrap_or_default();
        let sentence = words.step(trace, id).to_string().replace(['\n', '\t'], " ");
        lines.push(format!("{id:>5} {ms:>10.3} {:>4}  {phase:<17} {line:<6} {sentence}", step.iteration));
    }
    joined(&lines)
}

/// The verdict and its caveats, each outcome, and then the findings.
pub fn outcome_list(words: Words, exploration: &Exploration, findings: &[FindingSummary]) -> String {
    let mut lines = vec![words.verdict(exploration).to_string(), words.search_scope(exploration).to_string()];
    lines.retain(|line| !line.is_empty());
    lines.extend(words.windows_warning(exploration).map(|warning| format!("{warning} To see what, pass --windows.")));
    lines.extend(words.browser_warning(exploration).map(|warning| format!("{warning} To see how, pass --browser.")));
    lines.extend(exploration.open_caveats().iter().map(|caveat| format!("Caveat: {}", words.caveat(caveat))));
    for (number, outcome) in (1..).zip(&exploration.outcomes) {
        lines.push(String::new());
        if exploration.outcomes.len() > 1 {
            let frequency = words.frequency(outcome).map(|word| format!("({word}) ")).unwrap_or_default();
            lines.push(format!("{number}. {frequency}{}", words.outcome(outcome)));
        } else if !exploration.complete {
            lines.push(format!("{number}. {}", words.outcome(outcome)));
        }
        lines.extend(outcome_details(outcome).iter().map(|line| format!("   {line}")));
    }
    for finding in findings {
        let line = finding.line.map(|line| format!(":{line}")).unwrap_or_default();
        lines.push(String::new());
        lines.push(format!("{}{line}: {}", finding.file, finding.title));
        lines.push(format!("   {}", finding.text));
        lines.push(format!("   {}", finding.fix));
    }
    joined(&lines)
}

fn outcome_details(outcome: &Outcome) -> Vec<String> {
    let mut lines = Vec::new();
    if !outcome.schedule.is_empty() {
        lines.push(format!("Replay it with --schedule {}", outcome.schedule));
    }
    for writes in outcome.output.chunk_by(|a, b| a.stream == b.stream) {
        let margin = if writes[0].stream == Stream::Stdout { '|' } else { '!' };
        let text: String = writes.iter().map(|output| output.text.as_str()).collect();
        lines.extend(text.lines().map(|line| format!("{margin} {line}")));
    }
    match outcome.exit_code {
        0 => {}
        STOPPED_EXIT_CODE => lines.push(format!("Exit code {STOPPED_EXIT_CODE}: `hexloop run` says why.")),
        code => {
            let crash = Words::default().crash_label(&outcome.stderr).map(|label| format!(" It {label}"));
            lines.push(format!("Exit code {code}.{}", crash.unwrap_or_default()));
        }
    }
    lines
}

/// Any line may quote the snippet: its output, a name in it, or an error's message.
pub fn joined(lines: &[String]) -> String {
    lines.iter().map(|line| inert(line) + "\n").collect()
}
