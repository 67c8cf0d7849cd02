//! The command line.

use std::{path::PathBuf, time::Duration};

use clap::{Args, Parser, Subcommand};
use hexloop_trace::{Launch, ModuleKind, NamedLimit, NodeVersion, Settings, link::module_named};

/// Node itself reads it, so it is passed on without being named.
pub const POOL_SIZE_VARIABLE: &str = "UV_THREADPOOL_SIZE";
const EXIT_CODES: &str =
    "When Hexloop itself refuses or stops a run, it exits with 125 and a line on stderr that starts with `hexloop:`.";

/// Predicts what a Node.js snippet prints, in every order it can, and why.
#[derive(Parser)]
#[command(name = "hexloop", version, after_help = EXIT_CODES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Give the snippet's stdout, stderr and exit code, as `node FILE` would
    Run {
        #[command(flatten)]
        input: Input,
    },
    /// List every outcome that timing allows, the common ones first
    Explore {
        #[command(flatten)]
        input: Input,
        /// Print JSON
        #[arg(long)]
        json: bool,
        /// Exit with 1 if there are several outcomes, and with 125 if the search could not rule that out
        #[arg(long)]
        expect_one: bool,
    },
    /// Look for a run that fails or hangs, and say why it does. Exit with 1 if there is one
    #[command(
        mut_arg("seed", |seed| seed.help("Picks the runs that are sampled: give each job of a long search its own")),
        mut_arg("schedule", |schedule| schedule.hide(true)),
        mut_arg("slack", |slack| slack.hide(true)),
    )]
    Check {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        search: Search,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// List the steps of the run as a table
    Trace {
        #[command(flatten)]
        input: Input,
        /// Print the whole trace as JSON
        #[arg(long)]
        json: bool,
    },
    /// Print the call stack, the variables and the promises just after one step, as JSON
    State {
        #[command(flatten)]
        input: Input,
        /// The step, as `trace` numbers it
        #[arg(long, value_name = "N")]
        step: u32,
    },
    /// Print a link that opens the snippet in the playground
    Link {
        #[command(flatten)]
        input: Input,
        /// The playground's address
        #[arg(long, value_name = "URL", env = "HEXLOOP_SITE", default_value = "http://127.0.0.1:8080/")]
        site: String,
        /// The step to open at
        #[arg(long, value_name = "N", default_value_t = 0)]
        step: u32,
        /// Open the compact page for an iframe
        #[arg(long)]
        embed: bool,
    },
    /// Print the licence notices of the libraries that this program contains
    Licenses,
}

#[derive(Args)]
pub struct Input {
    /// The snippet, or - for standard input
    pub file: PathBuf,
    /// The version of Node: 10, 18, 20, 22, 24 or 26
    #[arg(long, value_name = "MAJOR", default_value_t)]
    node: NodeVersion,
    /// Run it in a page, on Chromium's loop. An .html FILE implies this
    #[arg(long, conflicts_with_all = ["node", "windows"])]
    browser: bool,
    /// Give the first element that matches a real click, once the page is quiet. It may be repeated, and implies --browser
    #[arg(long = "click", value_name = "SELECTOR", conflicts_with_all = ["node", "windows"])]
    clicks: Vec<String>,
    /// Replay the outcome that `explore` or `check` gave this token for
    #[arg(long, value_name = "TOKEN", default_value = "", hide_default_value = true)]
    pub schedule: String,
    /// Feeds Math.random, random bytes and port numbers
    #[arg(long, value_name = "N", default_value_t = Settings::default().seed)]
    pub seed: u32,
    /// How much lateness the search may spread over one run
    #[arg(long, value_name = "MS", default_value_t = Settings::default().slack_ms)]
    slack: u32,
    /// Make timers wait for Windows' 15.6 ms tick (taken from libuv's source, not measured)
    #[arg(long)]
    windows: bool,
    /// How to load a file whose extension does not decide it: detect, commonjs or module
    #[arg(long, value_name = "KIND", value_parser = parse_module)]
    pub module: Option<ModuleKind>,
    #[arg(long = "limit", value_name = "NAME=VALUE", value_parser = parse_limit, help = limit_help())]
    limits: Vec<(NamedLimit, u64)>,
    /// Send the snippet's requests to real hosts, loopback included
    #[arg(long)]
    pub allow_net: bool,
    /// Give the program an environment variable. A name alone passes on its present value
    #[arg(long = "env", value_name = "NAME[=VALUE]")]
    pub variables: Vec<String>,
    /// The program's own arguments
    #[arg(last = true, value_name = "ARGUMENT")]
    arguments: Vec<String>,
}

#[derive(Args)]
pub struct Search {
    /// How long to search
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = parse_seconds)]
    pub time: Duration,
    /// Stop after this many runs, even if there is time left
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub runs: Option<u32>,
    /// Take the timeouts of this function, or of this line, for I/O that may take any time. The comment
    /// `// hexloop: io` says the same
    #[arg(long, value_name = "FUNCTION|LINE")]
    pub io: Vec<String>,
}

impl Input {
    pub fn launch(&self) -> Launch {
        let named = std::iter::once(POOL_SIZE_VARIABLE).chain(self.variables.iter().map(String::as_str));
        let environment = named.filter_map(|given| match given.split_once('=') {
            Some((name, value)) => Some((name.to_owned(), value.to_owned())),
            None => Some((given.to_owned(), std::env::var(given).ok()?)),
        });
        Launch { environment: environment.collect(), arguments: self.arguments.clone(), ..Launch::default() }
    }

    pub fn settings(&self) -> Settings {
        let mut settings = Settings {
            node: self.node,
            module: self.module.unwrap_or_default(),
            seed: self.seed,
            slack_ms: self.slack,
            windows: self.windows,
            browser: self.browser || !self.clicks.is_empty(),
            clicks: self.clicks.clone(),
            real_loopback: self.allow_net,
            detects_typescript: self.file.as_os_str() == "-",
            ..Settings::default()
        };
        for (limit, value) in &self.limits {
            limit.set(&mut settings.limits, *value);
        }
        settings
    }
}

fn parse_module(name: &str) -> Result<ModuleKind, &'static str> {
    module_named(name).ok_or("choose detect, commonjs or module")
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    const YEAR: f64 = 365.0 * 24.0 * 3600.0;
    let seconds = text.parse().ok().filter(|seconds| (0.0..=YEAR).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds, such as 5 or 0.5")
}

fn limit_names() -> String {
    NamedLimit::ALL.map(|limit| limit.name).join(", ")
}

fn limit_help() -> String {
    format!("Change a limit: {}", limit_names())
}

fn parse_limit(text: &str) -> Result<(NamedLimit, u64), String> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    let limit = NamedLimit::find(name).ok_or_else(|| format!("the limits are {}", limit_names()))?;
    let value = value.replace('_', "").parse().map_err(|_| format!("{name} takes a whole number"))?;
    Ok((limit, value))
}
