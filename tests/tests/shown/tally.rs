//! What a judge has checked, left out and found false.

use std::collections::BTreeMap;

#[derive(Default)]
pub struct Tally {
    pub checked: usize,
    pub faults: Vec<String>,
    /// Other counts, by what they count: above all what was left out, and why.
    counts: BTreeMap<&'static str, usize>,
}

impl Tally {
    pub fn check(&mut self, is_true: bool, fault: impl FnOnce() -> String) {
        self.checked += 1;
        if !is_true {
            self.faults.push(fault());
        }
    }

    pub fn count(&mut self, what: &'static str, count: usize) {
        if count > 0 {
            *self.counts.entry(what).or_default() += count;
        }
    }

    pub fn add(&mut self, program: &str, other: Self) {
        self.merge(Self { faults: other.faults.iter().map(|fault| format!("{program}: {fault}")).collect(), ..other });
    }

    pub fn merge(&mut self, other: Self) {
        self.checked += other.checked;
        self.faults.extend(other.faults);
        for (what, count) in other.counts {
            self.count(what, count);
        }
    }

    /// Prints the counts, and fails on any false statement, or if fewer than `least` were checked.
    pub fn conclude(&self, judge: &str, least: usize) {
        println!("{judge}: {} statements checked, {} false", self.checked, self.faults.len());
        for (what, count) in &self.counts {
            println!("    {count} {what}");
        }
        assert!(self.faults.is_empty(), "\n{}", self.faults.join("\n"));
        assert!(self.checked >= least, "the judge has stopped looking");
    }
}
