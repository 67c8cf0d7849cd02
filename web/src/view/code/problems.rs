//! What the editor underlines in one file.

use hexloop_trace::{Ending, ExitCause, Finding, SiteId, SyntaxFault, Trace};
use hexloop_words::Words;

use crate::browser::editor::Problem;

const MOST_WARNINGS: usize = 50;

pub fn of_syntax_fault(words: Words, fault: &SyntaxFault) -> Problem {
    let span = fault.span;
    Problem {
        line: span.line,
        column: span.column,
        length: span.end.saturating_sub(span.start),
        is_error: true,
        message: words.syntax_fault(fault).to_string(),
    }
}

/// The line that stopped the run, and those of the findings.
pub fn of_run(words: Words, trace: &Trace, findings: &[Finding], file_name: &str) -> Vec<Problem> {
    let whole_line = |line, is_error, message| Problem { line, column: 0, length: 0, is_error, message };
    let mut problems = Vec::new();
    let stopped_at = match &trace.ending {
        Ending::Exited { cause: ExitCause::Crashed { place: Some((file, line)), .. }, .. } if file == file_name => {
            Some(*line)
        }
        Ending::Refused { site, .. } | Ending::LimitReached { site, .. } => line_in(trace, *site, file_name),
        _ => None,
    };
    if let Some(line) = stopped_at {
        problems.push(whole_line(line, true, words.ending(trace).to_string()));
    }
    let is_here = |finding: &&Finding| trace.files.get(finding.file as usize).is_some_and(|file| file == file_name);
    for finding in findings.iter().filter(is_here).take(MOST_WARNINGS) {
        if let Some(line) = finding.line {
            let advice = words.finding(trace, finding);
            problems.push(whole_line(line, false, format!("{} {}", advice.text, advice.fix)));
        }
    }
    problems
}

/// The line of a site, if it is in this file.
pub fn line_in(trace: &Trace, site: Option<SiteId>, file_name: &str) -> Option<u32> {
    let site = trace.sites.get(site? as usize)?;
    (trace.files[site.file as usize] == file_name).then_some(site.span.line)
}
