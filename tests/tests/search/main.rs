//! What the search for other orders says, and what "why" says, each held against a judge of its own.
//!
//! The judges run over every recorded case and over generated programs. Pass `--nocapture` to see their counts.

mod brute_force;
mod causes;
mod completeness;
mod fixed_orders;
mod frequencies;
mod naming;
mod programs;
mod random_delays;
mod reasons;
mod reduction;
mod tokens;
mod toy_loop;
mod verdicts;

/// The statements that a judge has checked, and those that it found false.
#[derive(Default)]
struct Tally {
    checked: usize,
    faults: Vec<String>,
}

impl Tally {
    fn check(&mut self, is_true: bool, fault: impl FnOnce() -> String) {
        self.checked += 1;
        if !is_true {
            self.faults.push(fault());
        }
    }

    #[track_caller]
    fn assert_all_true(&self, statements: &str) {
        let summary = format!("{} {statements} checked, {} false", self.checked, self.faults.len());
        println!("{summary}");
        assert!(self.faults.is_empty(), "\n{}\n\n{summary}", self.faults.join("\n"));
        assert!(self.checked > 0, "{summary}");
    }
}
