//! Programs whose order depends on timing: each real run should print an order that the explorer lists.

use std::{collections::BTreeMap, fmt};

use anyhow::Result;
use hexloop_runtime::Host;
use hexloop_trace::Frequency;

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
    common_runs: u32,
    /// The orders that are labelled common, in the programs for which several are listed.
    common: usize,
    common_seen: usize,
    rare: usize,
    rare_seen: usize,
}

/// What the explorer lists for one program.
struct Listing {
    orders: Vec<Printed>,
    frequencies: Vec<Option<Frequency>>,
    complete: bool,
}

fn explore(script: &Script, node: &RealNode, slack_ms: Option<u32>) -> Listing {
    let mut program = program(script, node.version);
    program.settings.slack_ms = slack_ms.unwrap_or(program.settings.slack_ms);
    let found = hexloop_explore::explore(&program, Host::default());
    let frequencies = found.outcomes.iter().map(|each| each.frequency).collect();
    let orders = found.outcomes.into_iter().map(|each| Printed { stdout: each.stdout, exit_code: each.exit_code });
    Listing { orders: orders.collect(), frequencies, complete: found.complete }
}

impl Tally {
    /// Runs the program `runs` times on Node, and returns the orders that the explorer did not list.
    pub fn check(&mut self, node: &RealNode, script: &Script, runs: u32) -> Result<Vec<Miss>> {
        let mut seen = BTreeMap::new();
        for order in node.sample(script, runs)? {
            *seen.entry(order).or_insert(0) += 1;
        }
        let listing = explore(script, node, None);
        self.count_labels(&listing, &seen);
        let Listing { orders: listed, complete, .. } = listing;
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
                    Listing { orders, .. } if orders.contains(&order) => Cause::BeyondSlack,
                    Listing { complete: true, .. } => Cause::NotModelled,
                    Listing { complete: false, .. } => Cause::Undecided,
                }
            } else {
                Cause::SearchLimit
            };
            *self.missed.entry(cause).or_insert(0) += runs;
            misses.push(Miss { order, runs, cause });
        }
        Ok(misses)
    }

    /// `seen` says how many real runs printed each order.
    fn count_labels(&mut self, listing: &Listing, seen: &BTreeMap<Printed, u32>) {
        for (order, frequency) in listing.orders.iter().zip(&listing.frequencies) {
            let runs = seen.get(order).copied().unwrap_or(0);
            let (orders, orders_seen) = match frequency {
                Some(Frequency::Common) => {
                    self.common_runs += runs;
                    (&mut self.common, &mut self.common_seen)
                }
                Some(Frequency::Rare) => (&mut self.rare, &mut self.rare_seen),
                None => continue,
            };
            if listing.orders.len() > 1 {
                *orders += 1;
                *orders_seen += usize::from(runs > 0);
            }
        }
    }

    /// The percentage of real runs whose order was labelled common.
    pub fn percent_common(&self) -> f64 {
        100.0 * f64::from(self.common_runs) / f64::from(self.runs)
    }

    /// The percentage of real runs whose order was listed.
    pub fn percent_listed(&self) -> f64 {
        100.0 * f64::from(self.runs - self.missed.values().sum::<u32>()) / f64::from(self.runs)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { programs, varied, incomplete, runs, missed, listed, never_seen, .. } = self;
        writeln!(f, "{programs} programs: Node varied on {varied}, and the search was incomplete on {incomplete}")?;
        writeln!(
            f,
            "{:.2}% of {runs} real runs were listed; runs missed, by cause: {missed:?}",
            self.percent_listed()
        )?;
        writeln!(f, "{:.2}% printed an order that is labelled common", self.percent_common())?;
        writeln!(f, "{never_seen} of {listed} listed orders were never seen")?;
        let Self { common, common_seen, rare, rare_seen, .. } = self;
        write!(
            f,
            "Where several are listed, Node showed {common_seen} of {common} common orders and {rare_seen} of {rare} rare ones"
        )
    }
}
