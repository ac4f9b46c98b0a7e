//! The `lifeleap` program: arguments in, reports out. The library does the work.

mod args;
mod commands;
mod failure;
mod human;
mod interrupt;
mod json;
mod progress;
mod shell;
mod terminal;
mod view;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;

/// An exact, fast engine for Conway's Game of Life and its relatives
#[derive(Parser)]
#[command(name = "lifeleap", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  lifeleap run gosper-gun -g 1e9
  lifeleap identify acorn
  lifeleap render pulsar -o pulsar.gif
  lifeleap help run

Exit status: 0 done, 1 bad input or a limit reached, 2 wrong usage, 130 interrupted.";

fn main() -> ExitCode {
    lifeleap_platform::memory::spare_addresses();
    match Cli::try_parse() {
        Ok(cli) => cli.command.run().map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS),
        Err(error) => failure::report_arguments(&error),
    }
}
