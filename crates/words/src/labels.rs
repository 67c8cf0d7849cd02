//! A few words for each order of a race, which say how it differs from the likely one. No two are the same.

use std::collections::{BTreeMap, BTreeSet};

use hexloop_trace::{Contrast, Exploration, Outcome, Output, Trace};

use crate::{Words, catalogue::say};

/// How many lines a label quotes, and how much of each.
const LINES_QUOTED: usize = 5;
const CHARACTERS_QUOTED: usize = 18;
/// How many characters it also quotes on each side of a later place that tells two lines apart.
const CONTEXT: usize = 6;

impl Words {
    /// One for each outcome. `trace` is any run of the program.
    pub fn outcome_labels(&self, exploration: &Exploration, trace: &Trace) -> Vec<String> {
        let quoter = Quoter::new(exploration);
        let mut labels = vec![say!(self, "label-likely").to_string()];
        for (outcome, contrast) in exploration.outcomes.iter().skip(1).zip(exploration.contrasts(trace)) {
            labels.push(self.label(outcome, contrast, &exploration.outcomes[0], &quoter));
        }
        // Where only some orders crash, that says more than how their lines move.
        if exploration.outcomes.iter().any(|outcome| outcome.exit_code == 0) {
            for (label, outcome) in labels.iter_mut().zip(&exploration.outcomes) {
                if let Some(crash) = self.crash_label(&outcome.stderr) {
                    *label = crash.to_string();
                }
            }
        }
        let mut by_label = BTreeMap::<_, Vec<_>>::new();
        for (index, label) in labels.iter().enumerate() {
            by_label.entry(label.clone()).or_default().push(index);
        }
        for twins in by_label.values() {
            self.tell_apart(twins, exploration, &quoter, &mut labels);
        }
        labels
    }

    fn label(&self, outcome: &Outcome, contrast: Contrast, likely: &Outcome, quoter: &Quoter) -> String {
        let line = |write: usize| quoter.excerpt(&outcome.output[write]);
        let label = match contrast {
            Contrast::Advances(writes) => {
                say!(self, "label-before", moved = line(writes.start), other = line(writes.start + 1))
            }
            Contrast::Delays(writes) => {
                say!(self, "label-after", moved = line(writes.end - 1), other = line(writes.end - 2))
            }
            Contrast::Reorders(writes) => {
                let more = (writes.len() > LINES_QUOTED).then(|| "…".to_owned());
                return writes.take(LINES_QUOTED).map(line).chain(more).collect::<Vec<_>>().join(" → ");
            }
            Contrast::Adds(write) => say!(self, "label-adds", text = line(write)),
            Contrast::Omits(write) => say!(self, "label-omits", text = quoter.excerpt(&likely.output[write])),
            Contrast::ExitCode => say!(self, "label-exit-code", code = outcome.exit_code),
        };
        label.to_string()
    }

    /// Adds to equal labels what each outcome has at the first place where they part, until all differ.
    fn tell_apart(&self, twins: &[usize], exploration: &Exploration, quoter: &Quoter, labels: &mut [String]) {
        if twins.len() < 2 {
            return;
        }
        let outputs: Vec<_> =
            twins.iter().map(|&twin| exploration.readings.blank(&exploration.outcomes[twin].output)).collect();
        let text_at = |output: &[Output], place: usize| output.get(place).map(|write| write.text.clone());
        let longest = outputs.iter().map(|output| output.len()).max().unwrap_or(0);
        let parts_at = |&place: &usize| outputs.iter().any(|it| text_at(it, place) != text_at(&outputs[0], place));
        let Some(place) = (0..longest).find(parts_at) else {
            for &twin in twins {
                let code = exploration.outcomes[twin].exit_code;
                labels[twin] = say!(self, "label-with-exit-code", label = &labels[twin], code = code).to_string();
            }
            return;
        };
        let mut by_text = BTreeMap::<_, Vec<_>>::new();
        for (&twin, output) in twins.iter().zip(&outputs) {
            let label = &labels[twin];
            let longer = match exploration.outcomes[twin].output.get(place) {
                Some(write) => {
                    say!(self, "label-with-line", label = label, number = place + 1, text = quoter.excerpt(write))
                }
                None => say!(self, "label-without-line", label = label, number = place + 1),
            };
            labels[twin] = longer.to_string();
            by_text.entry(text_at(output, place)).or_default().push(twin);
        }
        for still_twins in by_text.values() {
            self.tell_apart(still_twins, exploration, quoter, labels);
        }
    }
}

/// Shortens a line so that it still differs from the program's other lines.
struct Quoter<'a> {
    lines: BTreeSet<&'a str>,
}

impl<'a> Quoter<'a> {
    fn new(exploration: &'a Exploration) -> Self {
        let writes = exploration.outcomes.iter().flat_map(|outcome| &outcome.output);
        Self { lines: writes.map(|write| write.text.trim()).collect() }
    }

    /// The start of the line, and each later place at which it parts from another line, with "…" for the rest.
    fn excerpt(&self, write: &Output) -> String {
        let text = write.text.trim();
        let shared = |other: &&str| text.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
        let partings: BTreeSet<_> = self.lines.iter().filter(|&&other| other != text).map(shared).collect();
        let is_shown = |place: usize| {
            let mut near = partings.range(place.saturating_sub(CONTEXT)..=place + CONTEXT);
            place < CHARACTERS_QUOTED || near.any(|&parting| parting >= CHARACTERS_QUOTED)
        };
        let mut excerpt = String::new();
        for (place, character) in text.chars().enumerate() {
            if is_shown(place) {
                excerpt.push(if character.is_whitespace() { ' ' } else { character });
            } else if is_shown(place - 1) {
                excerpt = format!("{}…", excerpt.trim_end());
            }
        }
        excerpt
    }
}
