//! The command line of the differential tester.

use std::{ffi::OsString, ops::Range, path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::Parser;
use hexloop_differential::{
    RealNode, Script,
    ordered::{Judge, Verdict},
    racy::Tally,
    threads,
};
use hexloop_trace::NodeVersion;

/// The percentage of real runs of racy programs that the explorer must list.
const RACY_TARGET: f64 = 99.0;
/// The percentage whose order it must label common.
const COMMON_TARGET: f64 = 90.0;
const PROGRESS_EVERY: u64 = 100;

/// Runs generated programs on Hexloop and on real Node. Exits with 1 if they disagree.
#[derive(Parser)]
struct Options {
    /// The Node binary to compare with
    #[arg(long, default_value = "node")]
    node: OsString,
    /// The seed of the first program; each later one has the next
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// How many programs to generate
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// Generate racy programs, and check the explorer's list of orders
    #[arg(long)]
    racy: bool,
    /// Make the programs enter, leave and print the stores of `AsyncLocalStorage` too
    #[arg(long, conflicts_with = "racy")]
    stores: bool,
    /// Generate programs with workers and ports, which must print the default order or a listed one
    #[arg(long, conflicts_with_all = ["racy", "stores", "rules", "cache"])]
    threads: bool,
    /// How many times Node runs each racy program
    #[arg(long, default_value_t = 10, requires = "racy", value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Predict with another version's rules, to see the tester catch a difference
    #[arg(long, value_name = "VERSION", conflicts_with = "racy")]
    rules: Option<NodeVersion>,
    /// How many disagreements to shrink and show; the rest are listed by seed
    #[arg(long, value_name = "COUNT", default_value_t = 3, conflicts_with = "racy")]
    shrink: usize,
    /// Keep Node's outputs in this folder, and reuse those that are there
    #[arg(long, value_name = "FOLDER")]
    cache: Option<PathBuf>,
    /// Only run Node, to fill the cache
    #[arg(long, requires = "cache")]
    fill: bool,
    /// Print the programs and run nothing
    #[arg(long)]
    print: bool,
}

impl Options {
    fn seeds(&self) -> Range<u64> {
        u64::from(self.seed)..u64::from(self.seed) + u64::from(self.count)
    }

    fn script(&self, seed: u64) -> Script {
        if self.stores {
            return Script::with_stores(seed);
        }
        if self.racy { Script::racy(seed) } else { Script::ordered(seed) }
    }

    fn at_milestone(&self, seed: u64) -> bool {
        (seed + 1).is_multiple_of(PROGRESS_EVERY) && seed + 1 < self.seeds().end
    }
}

fn check_ordered(options: &Options, node: &RealNode) -> Result<bool> {
    let judge = Judge { node, rules: options.rules.unwrap_or(node.version) };
    let mut disagreed = Vec::new();
    let mut listed = Vec::new();
    let mut varied = Vec::new();
    let mut collected = Vec::new();
    for seed in options.seeds() {
        match judge.check(options.script(seed))? {
            Verdict::Agrees => {}
            Verdict::NodeVaries(found) => {
                println!("Seed {seed}: Node varies\n// Once:  {}\n// Later: {}\n", found.real, found.predicted);
                varied.push(seed);
            }
            Verdict::EngineTasksDiffer => listed.push(seed),
            Verdict::CollectorIntervenes => collected.push(seed),
            Verdict::Disagrees(found) => {
                if disagreed.len() < options.shrink {
                    println!("Seed {seed} shrinks to:\n{}\n", judge.shrink(found)?);
                }
                disagreed.push(seed);
            }
        }
        if options.at_milestone(seed) {
            eprintln!("Up to seed {seed}, these disagree: {disagreed:?}");
        }
    }
    println!("{} programs on Node {}", options.count, node.version);
    println!("{} disagree: {disagreed:?}", disagreed.len());
    println!("{} print another order that is listed for V8's own tasks: {listed:?}", listed.len());
    println!("{} agree only in a repeated run of Node: {varied:?}", varied.len());
    println!("{} agree only without V8's collector tasks: {collected:?}", collected.len());
    Ok(disagreed.is_empty())
}

fn check_racy(options: &Options, node: &RealNode) -> Result<bool> {
    let mut tally = Tally::default();
    for seed in options.seeds() {
        for miss in tally.check(node, &Script::racy(seed), options.runs)? {
            println!("Seed {seed}: {:?} in {} of {} runs: {}", miss.cause, miss.runs, options.runs, miss.order);
        }
        if options.at_milestone(seed) {
            eprintln!("{tally}");
        }
    }
    println!("{tally}");
    Ok(tally.percent_listed() >= RACY_TARGET && tally.percent_common() >= COMMON_TARGET)
}

fn check_threads(options: &Options, node: &RealNode) -> Result<bool> {
    let (mut listed, mut unlisted) = (0, Vec::new());
    for seed in options.seeds() {
        match threads::check(node, &threads::generate(seed))? {
            threads::Verdict::Agrees => {}
            threads::Verdict::Listed => listed += 1,
            threads::Verdict::Unlisted { real, predicted } => {
                println!("Seed {seed}:\n// Node:    {real}\n// Hexloop: {predicted}");
                unlisted.push(seed);
            }
        }
    }
    println!("{} programs with workers on Node {}", options.count, node.version);
    println!("{listed} print another order that is listed");
    println!("{} print an order that is not listed: {unlisted:?}", unlisted.len());
    Ok(unlisted.is_empty())
}

fn main() -> Result<ExitCode> {
    let options = Options::parse();
    if options.print {
        for seed in options.seeds() {
            let file = if options.threads { threads::generate(seed) } else { options.script(seed).file() };
            print!("// {}, seed {seed}\n{}", file.name, file.text);
        }
        return Ok(ExitCode::SUCCESS);
    }
    let mut node = RealNode::find(&options.node)?;
    node.cache.clone_from(&options.cache);
    if options.fill {
        let runs = if options.racy { options.runs } else { 1 };
        options.seeds().try_for_each(|seed| node.sample(&options.script(seed), runs).map(drop))?;
        return Ok(ExitCode::SUCCESS);
    }
    let passed = match options {
        Options { threads: true, .. } => check_threads(&options, &node)?,
        Options { racy: true, .. } => check_racy(&options, &node)?,
        _ => check_ordered(&options, &node)?,
    };
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
