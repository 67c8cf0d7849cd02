//! Collects the distinct outcomes. Outputs that differ only in printed clock readings are one.
//!
//! A number is known for a reading by experiment: two runs had the same callbacks in the same order, and it differed.
//! So `timer 1` and `timer 2` stay distinct even in a program that reads the clock.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    hash::{DefaultHasher, Hash, Hasher},
};

use hexloop_core::Reply;
use hexloop_runtime::Entry;
use hexloop_trace::{Outcome, Output, SiteId};

#[derive(Default)]
pub struct Outcomes {
    distinct: Vec<Outcome>,
    keys: HashSet<u64>,
    /// The first output of each order of callbacks, among the runs that read the clock.
    by_order: HashMap<u64, Vec<Output>>,
    /// Each as the statement that prints it and its place among the numbers of that write.
    readings: BTreeSet<(Option<SiteId>, usize)>,
}

impl Outcomes {
    pub fn count(&self) -> usize {
        self.distinct.len()
    }

    pub fn into_list(self) -> Vec<Outcome> {
        self.distinct
    }

    pub fn add(&mut self, outcome: Outcome, journal: &[Entry]) {
        if self.learn_readings(&outcome.output, journal) {
            self.keys.clear();
            std::mem::take(&mut self.distinct).into_iter().for_each(|earlier| self.keep_if_new(earlier));
        }
        self.keep_if_new(outcome);
    }

    fn keep_if_new(&mut self, outcome: Outcome) {
        let mut key = DefaultHasher::new();
        outcome.exit_code.hash(&mut key);
        for write in &outcome.output {
            write.stream.hash(&mut key);
            for (place, (words, number)) in pieces(&write.text).enumerate() {
                (words, (!self.readings.contains(&(write.site, place))).then_some(number)).hash(&mut key);
            }
        }
        if self.keys.insert(key.finish()) {
            self.distinct.push(outcome);
        }
    }

    /// Whether it found a new one.
    fn learn_readings(&mut self, output: &[Output], journal: &[Entry]) -> bool {
        let Some(order) = order_if_clock_was_read(journal) else { return false };
        let known = self.readings.len();
        let first = self.by_order.entry(order).or_insert_with(|| output.to_vec());
        for (one, other) in first.iter().zip(output).take_while(|(one, other)| one.site == other.site) {
            let pairs = pieces(&one.text).zip(pieces(&other.text)).take_while(|(one, other)| one.0 == other.0);
            let differing = pairs.enumerate().filter(|(_, (one, other))| one.1 != other.1);
            self.readings.extend(differing.map(|(place, _)| (one.site, place)));
        }
        self.readings.len() > known
    }
}

fn order_if_clock_was_read(journal: &[Entry]) -> Option<u64> {
    let (mut order, mut read) = (DefaultHasher::new(), false);
    for entry in journal {
        match entry {
            Entry::Next(action) => action.hash(&mut order),
            Entry::Applied { reply: Reply::Jobs(jobs), .. } => jobs.hash(&mut order),
            Entry::Applied { reply, .. } => read |= matches!(reply, Reply::Time(_)),
        }
    }
    read.then(|| order.finish())
}

/// Splits text into pairs of words and the number after them, with its sign and fraction. The last may be empty.
fn pieces(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    std::iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let first = text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len());
        let mut end = first + digits(&text[first..]);
        end += text[end..].strip_prefix('.').map(digits).filter(|&count| count > 0).map_or(0, |count| count + 1);
        let start = if end > first && text[..first].ends_with('-') { first - 1 } else { first };
        let piece = (&text[..start], &text[start..end]);
        text = &text[end..];
        Some(piece)
    })
}

#[cfg(test)]
mod tests {
    use super::pieces;

    #[test]
    fn a_number_takes_its_sign_and_fraction_but_not_a_full_stop() {
        let split: Vec<_> = pieces("é -1.25ms, run 3. Done-").collect();
        assert_eq!(split, [("é ", "-1.25"), ("ms, run ", "3"), (". Done-", "")]);
    }
}
