//! Hexloop from a terminal.

mod args;
mod checking;
mod commands;
mod folder;
mod listing;
mod network;
mod predictor;
mod project;
mod replay;
mod search;
mod terminal;
mod watchdog;

use std::{fmt::Display, path::Path, process};

use clap::{Parser, error::ErrorKind};
use hexloop_trace::STOPPED_EXIT_CODE;

/// Why Hexloop itself refused or stopped.
pub struct Failure(String);

impl Failure {
    fn unreadable(path: &Path, error: &dyn Display) -> Self {
        Self(format!("cannot read {}: {error}", path.display()))
    }
}

fn main() {
    let result = match args::Cli::try_parse() {
        Ok(cli) => watchdog::supervise(|watchdog| commands::execute(cli.command, watchdog)),
        Err(help) if !help.use_stderr() || help.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            help.exit()
        }
        Err(error) => Err(Failure(error.to_string().trim_start_matches("error: ").trim_end().to_owned())),
    };
    process::exit(result.unwrap_or_else(|Failure(message)| {
        let _ = terminal::complain(&message);
        STOPPED_EXIT_CODE
    }));
}
