//! `lifeleap bench`.

mod measure;
mod report;
mod workload;

use std::path::PathBuf;
use std::time::Duration;

use lifeleap::{BigUint, EngineKind};

use self::measure::{Comparison, measure};
use self::report::Machine;
use self::workload::Workload;
use crate::args::{Memory, ReadArgs, Threads, engine_parser, parse};
use crate::failure::{Failure, Result};
use crate::progress::Progress;
use crate::{interrupt, json, terminal};

/// Time the engines side by side, and check that they agree
#[derive(clap::Args)]
#[command(after_help = "\
The exit status is 1 if two runs end with different cells.

Examples:
  lifeleap bench
  lifeleap bench acorn breeder -g 1e4 --repeats 5
  lifeleap bench gemini.mc.gz -g 1e5 --engine hashlife,auto --time-limit 120 --json")]
#[command(mut_arg("rule", |it| it.requires("patterns")))]
#[command(mut_arg("input_format", |it| it.requires("patterns")))]
pub struct Args {
    /// Files, built-in names or apgcodes [default: a built-in set of workloads]
    #[arg(value_name = "PATTERN")]
    patterns: Vec<PathBuf>,

    /// How far to advance [default: 10,000, or each built-in workload's own]
    #[arg(short, long, value_name = "N", value_parser = parse::step)]
    generations: Option<BigUint>,

    #[command(flatten)]
    read: ReadArgs,

    /// The engines to time, with commas between [default: all that run the pattern's rule and board]
    #[arg(long, value_delimiter = ',', value_parser = engine_parser(), ignore_case = true)]
    engine: Vec<EngineKind>,

    /// How many times each engine runs each pattern
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = parse::positive::<u32>)]
    repeats: u32,

    /// Stop a run after this long, and do not repeat it
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse::seconds)]
    time_limit: Duration,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    memory: Memory,
}

pub fn run(args: &Args) -> Result {
    args.threads.start()?;
    let workloads = Workload::all(args)?;
    let machine = Machine::this_one();
    let control = interrupt::wind_up_within(None);
    if !args.json {
        terminal::print(machine.to_text())?;
    }
    let mut comparisons = Vec::new();
    for workload in workloads {
        let mut measurements = Vec::new();
        for &engine in if args.engine.is_empty() { workload.engines() } else { &args.engine } {
            let doing = lifeleap_text::words::printable(&format!("{} on {engine}", workload.name));
            let _progress = Progress::spinner(doing);
            let measurement = measure(&workload, engine, args, &control)?;
            if !args.engine.is_empty() || engine == EngineKind::Auto || !measurement.is_refused() {
                measurements.push(measurement);
            }
        }
        let comparison = Comparison { workload, measurements };
        if !args.json {
            terminal::print(report::to_text(&comparison))?;
        }
        comparisons.push(comparison);
    }
    if args.json {
        json::print(&report::to_json(&machine, &comparisons))?;
    }
    match comparisons.iter().find(|comparison| !comparison.agrees()) {
        Some(Comparison { workload, .. }) => {
            Err(Failure::new(format_args!("the runs of {} disagree: this is a bug", workload.name)))
        }
        None => Ok(()),
    }
}
