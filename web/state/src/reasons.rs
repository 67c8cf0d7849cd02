//! The explanations that are open on the page, as Markdown.

use hexloop_trace::{Check, Ending, ModuleKind, Trace, Why, Witness};
use hexloop_words::{Sentence, Words};

use crate::{
    Dialog, Found, Question, Run, State,
    share::{output, prose},
};

impl State {
    /// The failure or the mistake whose run is on the screen.
    pub fn shown_witness(&self) -> Option<&Witness> {
        witnesses(self.survey.check()?).find(|witness| witness.schedule == self.program.schedule)
    }

    pub(crate) fn open_reasons(&self, words: Words, run: &Run) -> Vec<String> {
        let trace = &*run.trace;
        let words = words.about(trace);
        let mut parts = Vec::new();
        if let (&[row], Some(shared)) = (&self.picks[..], &self.values.shared) {
            for late in run.rows.get(row).map(|row| shared.late_reads(trace, row.writes.start)).unwrap_or_default() {
                parts.extend([heading(&words.late_read_title(&late)), prose(&words.late_read(trace, &late))]);
            }
        }
        let writes = self.picked_pair().map(|(first, second)| [first, second].map(|row| run.rows[row].writes.start));
        if let Some(why) = writes.and_then(|[first, second]| trace.why(first, second)) {
            let exploration = self.survey.exploration().map(|exploration| &**exploration);
            parts.extend(chain(words, trace, &why));
            parts.push(prose(&words.swap(why.swap(trace, exploration), exploration)));
        }
        parts.extend(self.comparison(words).unwrap_or_default());
        parts.extend(self.survey.check().map(|check| stories(words, check)).unwrap_or_default());
        parts
    }

    fn comparison(&self, words: Words) -> Option<Vec<String>> {
        let sides = self.survey.sides.filter(|_| self.dialog == Some(Dialog::Compare))?;
        let [left, right] = [self.survey.trace(sides[0], true)?, self.survey.trace(sides[1], true)?];
        let Some(difference) = left.compare(right) else { return Some(vec![prose(&words.sameness(left, right).text)]) };
        let mut parts = vec![heading(&words.difference(left, right, &difference))];
        parts.extend(self.survey.answer(Question::Explain(sides)).map(|cause| match cause {
            Found::Cause(Some(rule)) => prose(&words.version_rule(*rule)),
            _ => prose(&words.version_rule(difference.rule)),
        }));
        for (index, trace) in [left, right].into_iter().enumerate() {
            let words = words.about(trace);
            parts.extend(one_run(words, trace));
            parts.extend(trace.caveats().iter().map(|caveat| format!("> {}", prose(&words.caveat(caveat)))));
            parts.extend(difference.whys.iter().flat_map(|whys| chain(words, trace, &whys[index])));
        }
        Some(parts)
    }
}

/// Such as "Node 24, as CommonJS".
pub(crate) fn setting(words: Words, trace: &Trace) -> String {
    let is_module = trace.module == ModuleKind::Module;
    words.about(trace).text("markdown-setting", &[("node", trace.node.major().into()), ("module", is_module.into())])
}

/// The message `id`, which names how a run was made.
pub(crate) fn with_setting(words: Words, id: &str, trace: &Trace) -> String {
    words.text(id, &[("setting", setting(words, trace).into())])
}

/// What one run printed, and how it ended if that is news.
pub(crate) fn one_run(words: Words, trace: &Trace) -> Vec<String> {
    let is_cut_short = trace.caveats().cut_run_short();
    let id = if is_cut_short { "markdown-partial" } else { "markdown-output" };
    let mut parts = vec![with_setting(words, id, trace), output(&trace.output)];
    if !matches!(trace.ending, Ending::Exited { code: 0, .. }) && !is_cut_short {
        parts.push(prose(&words.ending(trace)));
    }
    parts
}

/// A failure that every run has, with no story to it, is told by the run's own ending.
fn witnesses(check: &Check) -> impl Iterator<Item = &Witness> {
    check.failure.iter().filter(|failure| failure.others_pass || !failure.story.is_empty()).chain(&check.hazards)
}

fn stories(words: Words, check: &Check) -> Vec<String> {
    let mut parts = Vec::new();
    for witness in witnesses(check) {
        let story = (!witness.story.is_empty()).then(|| numbered(witness.story.iter().map(|beat| words.beat(beat))));
        if check.failure.as_ref() == Some(witness) {
            parts.push(prose(&words.check_verdict(check)));
            parts.extend(story);
        } else {
            let advice = words.hazard(witness);
            parts.push(prose(&advice.text));
            parts.extend(story);
            parts.push(prose(&advice.fix));
        }
    }
    parts
}

fn chain(words: Words, trace: &Trace, why: &Why) -> [String; 2] {
    let reasons = why.deciding_first().into_iter().map(|reason| words.reason(trace, reason));
    [heading(&words.why_title(trace, why)), numbered(reasons)]
}

fn heading(sentence: &Sentence) -> String {
    format!("### {}", prose(sentence))
}

fn numbered(items: impl Iterator<Item = Sentence>) -> String {
    (1..).zip(items).map(|(number, item)| format!("{number}. {}", prose(&item))).collect::<Vec<_>>().join("\n")
}
