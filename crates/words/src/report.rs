//! Results with their sentences, as the CLI's JSON and the JavaScript API give them.

use hexloop_trace::{CaveatSummary, Caveats, Exploration, ExplorationReport, Finding, FindingSummary, Trace};

use crate::Words;

impl Words {
    /// `likely` is the likely run, with its steps.
    pub fn exploration_report<'a>(&self, exploration: &'a Exploration, likely: &Trace) -> ExplorationReport<'a> {
        let (words, findings) = (self.about(likely), likely.findings(Some(exploration)));
        ExplorationReport {
            summary: exploration.summary(|outcome| self.outcome(outcome).to_string()),
            findings: findings.iter().map(|finding| words.finding_summary(likely, finding)).collect(),
            caveats: words.caveat_summaries(&exploration.open_caveats()),
        }
    }

    pub fn caveat_summaries(&self, caveats: &Caveats) -> Vec<CaveatSummary> {
        caveats.iter().map(|it| CaveatSummary { kind: it.kind.name(), text: self.caveat(it).to_string() }).collect()
    }

    fn finding_summary(&self, trace: &Trace, finding: &Finding) -> FindingSummary {
        let advice = self.finding(trace, finding);
        FindingSummary {
            kind: finding.kind.name(),
            file: trace.files.get(finding.file as usize).cloned().unwrap_or_default(),
            line: finding.line,
            title: advice.title,
            text: advice.text.to_string(),
            fix: advice.fix.to_string(),
        }
    }
}
