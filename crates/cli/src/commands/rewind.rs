//! `lifeleap rewind`.

use std::time::Duration;

use lifeleap::{BigUint, Identifier};

use crate::args::{OutputArgs, Source, parse};
use crate::failure::Result;
use crate::progress::Progress;
use crate::{interrupt, json};

/// Run oscillators, spaceships and salvos backwards
#[derive(clap::Args)]
#[command(after_help = "\
The pattern must be periodic as a whole, or made of separate periodic objects. The result is run \
forwards to check it, and printed as RLE unless --output or --json is given.

Examples:
  lifeleap rewind glider -g 1e9
  lifeleap rewind synthesis.rle -g 100 -o earlier.rle")]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// How far to go back
    #[arg(short, long, value_name = "N", value_parser = parse::count)]
    generations: BigUint,

    /// Give up after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse::seconds)]
    time_limit: Option<Duration>,

    #[command(flatten)]
    output: OutputArgs,

    /// Describe the result as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result {
    let destination = args.output.destination_or_standard_output(args.json)?;
    let pattern = args.source.load()?;
    let progress = Progress::spinner("rewinding");
    let earlier = Identifier::new()
        .keep_states(args.source.read.rules.keep_states)
        .control(&interrupt::wind_up_within(args.time_limit))
        .rewind(&pattern, args.generations.clone())?;
    drop(progress);
    if let Some(destination) = &destination {
        destination.save(&earlier)?;
    }
    if args.json { json::print(&json::facts(&earlier)) } else { Ok(()) }
}
