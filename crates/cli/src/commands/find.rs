//! `lifeleap find`.

use std::path::PathBuf;

use lifeleap::{BigUint, Finder, Match};
use serde_json::{Value, json};

use crate::args::{Destination, OutputArgs, Source};
use crate::failure::Result;
use crate::progress::Progress;
use crate::{human, interrupt, json, terminal};

/// More matches than this are only counted.
const MOST_LISTED: u32 = 100_000;

/// Find or replace an object, in every phase and orientation
#[derive(clap::Args)]
#[command(after_help = "\
A match is SOUGHT advanced by its phase, turned to its orientation, and shifted by dx and dy. \
--output saves the cells of the matches, or with --replace the changed pattern.

Examples:
  lifeleap find stream.rle glider
  lifeleap find circuit.mc snark --json
  lifeleap find ash.rle blinker --replace 'b!' -o still.rle")]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// The object to look for: a file, a built-in name, an apgcode or a line of RLE
    sought: PathBuf,

    /// How many dead cells a match has all around its bounds
    #[arg(long, value_name = "CELLS", default_value_t = 1)]
    margin: u32,

    /// Look only for the phase that is given
    #[arg(long)]
    same_phase: bool,

    /// Look only for the orientation that is given
    #[arg(long)]
    same_orientation: bool,

    /// Put this pattern in the place of every match, advanced, turned and shifted alike
    #[arg(long, value_name = "PATTERN", requires = "output")]
    replace: Option<PathBuf>,

    #[command(flatten)]
    output: OutputArgs,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result {
    let destination = args.output.destination(args.json)?;
    let pattern = args.source.load()?;
    let load = |argument: &PathBuf| args.source.read.load_beside(argument, &pattern);
    let sought = load(&args.sought)?;
    let new = args.replace.as_ref().map(load).transpose()?;
    let finder = Finder::new(&sought)
        .margin(args.margin)
        .phases(!args.same_phase)
        .orientations(!args.same_orientation)
        .keep_states(args.source.read.rules.keep_states)
        .control(&interrupt::wind_up_within(None));

    let progress = Progress::spinner("searching");
    let count = finder.count(&pattern)?;
    let is_listed = new.is_none() && count <= MOST_LISTED.into();
    let matches = is_listed.then(|| finder.find(&pattern)).transpose()?;
    let result =
        || new.map_or_else(|| finder.cells(&pattern), |new| finder.replace(&pattern, &new));
    let result = destination.is_some().then(result).transpose()?;
    drop(progress);

    destination
        .iter()
        .zip(&result)
        .try_for_each(|(destination, result)| destination.save(result))?;
    if args.json {
        let matches = matches.map(|all| Vec::from_iter(all.iter().map(to_json)));
        json::print(&json::without_nulls(json!({"count": count.to_string(), "matches": matches})))
    } else if destination.as_ref().is_some_and(Destination::is_standard_output) {
        Ok(())
    } else {
        terminal::print(to_text(&count, &matches.unwrap_or_default()))
    }
}

fn to_json(found: &Match) -> Value {
    json!({
        "phase": found.phase,
        "orientation": found.orientation.name(),
        "offset": [found.offset.0.to_string(), found.offset.1.to_string()],
        "bounds": json::bounds(found.pattern.bounds().as_ref()),
    })
}

fn to_text(count: &BigUint, matches: &[Match]) -> String {
    let row = |Match { phase, orientation, offset: (dx, dy), .. }: &Match| {
        [phase.to_string(), orientation.name().to_owned(), human::number(dx), human::number(dy)]
    };
    let head = matches.first().map(|_| ["phase", "orientation", "dx", "dy"].map(String::from));
    let table = human::table("><>>", head.into_iter().chain(matches.iter().map(row)));
    format!("{table}found {}\n", human::counted(count, "time"))
}
