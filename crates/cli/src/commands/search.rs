//! `lifeleap search`.

use std::path::PathBuf;
use std::time::Duration;

use lifeleap::{Bound, BoxSearch, Control, Finding, Mirror, Pattern, ShipSearch, Speed};
use lifeleap_platform::files::CHECKPOINT_INTERVAL;
use serde_json::{Value, json};

use crate::args::{Destination, Memory, OutputArgs, RuleArgs, Threads, check_own_file, parse};
use crate::failure::{Failure, Result};
use crate::interrupt::Response;
use crate::progress::Progress;
use crate::{interrupt, json, terminal};

/// The options of a search in a box.
const BOX: [&str; 3] = ["period", "size", "displacement"];

/// Search for a spaceship or an oscillator
#[derive(clap::Args)]
#[command(after_help = "\
With a speed, the search goes row by row for an orthogonal ship of any length. With --period and \
--box, a SAT solver seeks an oscillator, or a ship in any direction.

The result is found, none or unknown. Every find has been run, and none means that the search was \
exhaustive.

Examples:
  lifeleap search c/4 --width 7 --symmetry odd
  lifeleap search c/10 --width 5 --symmetry even --checkpoint c10.json -o copperhead.rle
  lifeleap search --period 3 --box 8x8
  lifeleap search --period 4 --box 5x5 --displacement 1,1 --rule highlife")]
#[command(mut_arg("rule", |it| it.help("The rule: B36/S23, highlife [default: B3/S23]")))]
#[command(mut_arg("max_memory", |it| it.conflicts_with_all(BOX)))]
pub struct Args {
    /// The displacement and the period, unreduced: c/4, 2c/5, 2c/4
    #[arg(required_unless_present_any = ["period", "size"], requires = "width")]
    #[arg(conflicts_with_all = BOX)]
    speed: Option<Speed>,

    /// The columns to search, on one side of any mirror: up to 14
    #[arg(long, value_name = "W", conflicts_with_all = BOX)]
    width: Option<u32>,

    /// The mirror: odd (2W-1 columns in all), even (2W), gutter (2W+1) or none (W)
    #[arg(long, value_name = "NAME", default_value = "none", conflicts_with_all = BOX)]
    symmetry: Mirror,

    /// The generations after which what is in the box first returns
    #[arg(long, value_name = "P", requires = "size")]
    period: Option<u32>,

    /// The box that holds all the phases
    #[arg(long = "box", value_name = "WxH", value_parser = parse::dimensions, requires = "period")]
    size: Option<(u32, u32)>,

    /// How far it moves in a period, to the east and to the south [default: 0,0]
    #[arg(long, value_name = "DX,DY", value_parser = displacement, requires = "size")]
    #[arg(allow_hyphen_values = true)]
    displacement: Option<(i32, i32)>,

    #[command(flatten)]
    rules: RuleArgs,

    /// Give up after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse::seconds)]
    time_limit: Option<Duration>,

    /// Save the search here as it goes, and go on from this file if it exists
    #[arg(long, value_name = "FILE", conflicts_with_all = BOX)]
    checkpoint: Option<PathBuf>,

    /// The time between saves of the checkpoint [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = parse::seconds, requires = "checkpoint")]
    checkpoint_seconds: Option<Duration>,

    #[command(flatten)]
    output: OutputArgs,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    memory: Memory,
}

pub fn run(args: &Args) -> Result {
    let destination = args.output.destination(args.json)?;
    if let Some(path) = &args.checkpoint {
        check_own_file("--checkpoint", path, &args.output.output)?;
    }
    args.threads.start()?;
    let response = if args.checkpoint.is_some() { Response::Save } else { Response::WindUp };
    let control =
        interrupt::long_work("the search does not depend on it", response, args.time_limit);
    let finding = match args.speed.zip(args.width) {
        Some((speed, width)) => {
            by_rows(args, ShipSearch::new(speed, width, args.symmetry), &control)?
        }
        None => in_box(args, &control)?,
    };
    let partial = control.progress().partial.unwrap_or_default();

    // A full disk must not lose the find, nor a closed pipe the file.
    let saved = destination.as_ref().zip(finding.pattern()).map(|(destination, found)| {
        destination.save(found).map_err(|failure| failure.with_rescue_of(found))
    });
    if destination.is_some() && saved.is_none() {
        terminal::warn(format_args!("nothing was written: {finding}"));
    }
    interrupt::respond(Response::WindUp);
    let printed = if args.json {
        json::print(&to_json(&finding, &partial))
    } else if destination.as_ref().is_some_and(Destination::is_standard_output) {
        Ok(())
    } else {
        interrupt::print(to_text(args, &finding, &partial, matches!(saved, Some(Ok(()))))?)
    };
    saved.transpose()?;
    if finding.bound() == Some(Bound::Cancelled) { Err(Failure::interrupted()) } else { printed }
}

fn by_rows(args: &Args, search: ShipSearch, control: &Control) -> Result<Finding> {
    let rule = args.rules.rule()?.unwrap_or_default();
    let mut search = search.rule(rule).max_memory(args.memory.max_memory).control(control);
    if let Some(path) = &args.checkpoint {
        search = search.checkpoint(path, args.checkpoint_seconds.unwrap_or(CHECKPOINT_INTERVAL));
    }
    let _spinner = Progress::of_ship_search(control);
    Ok(search.run()?)
}

fn in_box(args: &Args, control: &Control) -> Result<Finding> {
    let (width, height) = args.size.unwrap_or_default();
    let (dx, dy) = args.displacement.unwrap_or_default();
    let search =
        BoxSearch::new(args.period.unwrap_or_default(), width, height).displacement(dx, dy);
    let search = search.rule(args.rules.rule()?.unwrap_or_default()).control(control);
    let _spinner = Progress::spinner("searching the box");
    Ok(search.run()?)
}

fn to_json(finding: &Finding, partial: &Pattern) -> Value {
    let has_partial = finding.pattern().is_none() && !partial.is_empty();
    json::without_nulls(json!({
        "result": finding.result(),
        "bound": finding.bound().map(Bound::name),
        "rle": finding.pattern().map(ToString::to_string),
        "apgcode": finding.apgcode(),
        "partial": has_partial.then(|| partial.to_string()),
    }))
}

fn to_text(args: &Args, finding: &Finding, partial: &Pattern, is_saved: bool) -> Result<String> {
    if let Some(found) = finding.pattern() {
        let text = format!("{}{finding}\n", terminal::drawing(found));
        return Ok(if is_saved {
            text
        } else {
            format!("{text}\n{}\n", terminal::safe_for_output(found)?)
        });
    }
    let advice = match finding.bound() {
        None if args.size.is_some() => "A larger --box may hold one.",
        None => "A larger --width or another --symmetry may hold one.",
        Some(Bound::Size) => "It needs a higher --max-memory.",
        Some(_) if args.checkpoint.is_some() => "The same command goes on from the checkpoint.",
        Some(_) if args.size.is_some() => "A smaller --box is searched sooner.",
        Some(_) => "With --checkpoint, a search can go on where it stopped.",
    };
    let mut text = format!("{finding}\n{advice}\n");
    if !partial.is_empty() {
        let partial = terminal::safe_for_output(partial)?;
        text += &format!("\nThe longest partial ship:\n{}{partial}\n", terminal::drawing(&partial));
    }
    Ok(text)
}

fn displacement(text: &str) -> Result<(i32, i32), &'static str> {
    let number = |digits: &str| digits.trim().replace('−', "-").parse().ok();
    let pair = text.trim().trim_matches(['(', ')']).split_once(',');
    pair.and_then(|(dx, dy)| number(dx).zip(number(dy)))
        .ok_or("expected two whole numbers, such as 1,1 or 0,-2")
}
