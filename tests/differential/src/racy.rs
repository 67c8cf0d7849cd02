//! Programs whose order depends on timing: each real run should print an order that the explorer lists.

use std::{collections::BTreeMap, fmt};

use anyhow::Result;
use hexloop_runtime::Host;

use crate::{Printed, RealNode, Script, run::program};

/// The slack with which a missed order is looked for again. It covers a stall of the real process.
const STALL_MS: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// The search said that it was incomplete.
    SearchLimit,
    /// The order is listed with more slack.
    BeyondSlack,
    /// The order is not found with more slack either, but that search is incomplete.
    Undecided,
    /// A complete search with more slack does not list it.
    NotModelled,
}

pub struct Miss {
    pub order: Printed,
    pub runs: u32,
    pub cause: Cause,
}

/// Totals over the programs checked so far.
#[derive(Default)]
pub struct Tally {
    programs: u32,
    varied: u32,
    incomplete: u32,
    runs: u32,
    missed: BTreeMap<Cause, u32>,
    listed: usize,
    never_seen: usize,
}

fn explore(script: &Script, node: &RealNode, slack_ms: Option<u32>) -> (Vec<Printed>, bool) {
    let mut program = program(script, node.version);
    program.settings.slack_ms = slack_ms.unwrap_or(program.settings.slack_ms);
    let found = hexloop_explore::explore(&program, Host::default());
    let orders = found.outcomes.into_iter().map(|each| Printed { stdout: each.stdout, exit_code: each.exit_code });
    (orders.collect(), found.complete)
}

impl Tally {
    /// Runs the program `runs` times on Node, and returns the orders that the explorer did not list.
    pub fn check(&mut self, node: &RealNode, script: &Script, runs: u32) -> Result<Vec<Miss>> {
        let mut seen = BTreeMap::new();
        for order in node.sample(script, runs)? {
            *seen.entry(order).or_insert(0) += 1;
        }
        let (listed, complete) = explore(script, node, None);
        self.programs += 1;
        self.runs += runs;
        self.varied += u32::from(seen.len() > 1);
        self.incomplete += u32::from(!complete);
        self.listed += listed.len();
        self.never_seen += listed.iter().filter(|order| !seen.contains_key(order)).count();

        let mut wider = None;
        let mut misses = Vec::new();
        for (order, runs) in seen.into_iter().filter(|(order, _)| !listed.contains(order)) {
            let cause = if complete {
                match wider.get_or_insert_with(|| explore(script, node, Some(STALL_MS))) {
                    (orders, _) if orders.contains(&order) => Cause::BeyondSlack,
                    (_, true) => Cause::NotModelled,
                    (_, false) => Cause::Undecided,
                }
            } else {
                Cause::SearchLimit
            };
            *self.missed.entry(cause).or_insert(0) += runs;
            misses.push(Miss { order, runs, cause });
        }
        Ok(misses)
    }

    /// The percentage of real runs whose order was listed.
    pub fn percent_listed(&self) -> f64 {
        100.0 * f64::from(self.runs - self.missed.values().sum::<u32>()) / f64::from(self.runs)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { programs, varied, incomplete, runs, missed, listed, never_seen } = self;
        writeln!(f, "{programs} programs: Node varied on {varied}, and the search was incomplete on {incomplete}")?;
        writeln!(
            f,
            "{:.2}% of {runs} real runs were listed; runs missed, by cause: {missed:?}",
            self.percent_listed()
        )?;
        write!(f, "{never_seen} of {listed} listed orders were never seen")
    }
}
