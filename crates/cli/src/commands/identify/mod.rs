//! `lifeleap identify`.

mod text;

use std::time::Duration;

use lifeleap::{Bound, Identifier};

use crate::args::{Memory, Source, Threads, parse};
use crate::failure::{Failure, Result};
use crate::progress::Progress;
use crate::{interrupt, terminal};

/// Tell what a pattern is, or what becomes of it
#[derive(clap::Args)]
#[command(after_help = "\
The kind is still-life, oscillator, spaceship, gun, grows, dies or settles. If the search reaches \
a bound first, it is unknown. Ctrl-C stops it, and prints what has been ruled out.

Examples:
  lifeleap identify glider
  lifeleap identify acorn --places --json
  lifeleap identify caterpillar.mc.gz --period 270
  lifeleap identify mystery.rle --rule highlife --time-limit 30")]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// Give up after this many generations
    #[arg(long, value_name = "N", value_parser = parse::positive::<u64>)]
    #[arg(default_value_t = Identifier::DEFAULT_MAX_GENERATIONS)]
    max_generations: u64,

    /// Give up after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse::seconds)]
    time_limit: Option<Duration>,

    /// Check only whether the pattern returns after this many generations, in one jump
    #[arg(long, value_name = "N", value_parser = parse::positive::<u64>)]
    #[arg(conflicts_with = "max_generations")]
    period: Option<u64>,

    /// List each object with its place and phase, and a ship with its direction, lane and timing
    #[arg(long)]
    places: bool,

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
    let pattern = args.source.load()?;
    let control = interrupt::wind_up_within(args.time_limit);
    let search = Identifier::new()
        .max_generations(args.max_generations)
        .max_memory(args.memory.max_memory)
        .period(args.period)
        .places(args.places)
        .answer_if_cancelled(true)
        .keep_states(args.source.read.rules.keep_states)
        .control(&control);
    let progress = Progress::of_identify(&control);
    let identity = search.run(&pattern)?;
    drop(progress);
    if args.places && identity.places().is_none() {
        terminal::warn(
            "only the objects of a periodic or settled pattern on the plane have places",
        );
    }
    if args.json {
        terminal::print(identity.to_json() + "\n")?;
    } else {
        terminal::print(text::describe(&identity, args.period))?;
    }
    if identity.bound() == Some(Bound::Cancelled) { Err(Failure::interrupted()) } else { Ok(()) }
}
