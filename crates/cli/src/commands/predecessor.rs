//! `lifeleap predecessor`.

use std::time::Duration;

use lifeleap::{Bound, ParentSearch, Predecessor};
use serde_json::json;

use crate::args::{Destination, OutputArgs, Source, parse};
use crate::failure::Result;
use crate::progress::Progress;
use crate::{human, interrupt, json, terminal};

/// Find a parent of a pattern, or prove that it is a Garden of Eden
#[derive(clap::Args)]
#[command(after_help = "\
The result is found, garden-of-eden or unknown. Only garden-of-eden is a proof that no parent \
exists: unknown means that none turned up within the bounds.

Examples:
  lifeleap predecessor glider
  lifeleap predecessor pulsar --margin 2 -o parent.rle
  lifeleap predecessor garden-of-eden --time-limit 60 --json")]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// Look for a parent up to this far beyond the pattern's bounds
    #[arg(long, value_name = "CELLS", default_value_t = ParentSearch::DEFAULT_MARGIN)]
    margin: u32,

    /// Give up after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse::seconds)]
    time_limit: Option<Duration>,

    /// Give up after this many conflicts of the SAT solver, which is the same on every machine
    #[arg(long, value_name = "N", value_parser = parse::word::<u64>)]
    #[arg(default_value_t = ParentSearch::DEFAULT_MAX_CONFLICTS)]
    max_conflicts: u64,

    #[command(flatten)]
    output: OutputArgs,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result {
    let destination = args.output.destination(args.json)?;
    let pattern = args.source.load()?;
    let search = ParentSearch::new()
        .margin(args.margin)
        .max_conflicts(args.max_conflicts)
        .keep_states(args.source.read.rules.keep_states)
        .control(&interrupt::wind_up_within(args.time_limit));
    let progress = Progress::spinner("searching for a parent");
    let answer = search.run(&pattern)?;
    drop(progress);

    match (&destination, answer.parent()) {
        (Some(destination), Some(parent)) => destination.save(parent)?,
        (Some(_), None) => terminal::warn(format_args!("nothing was written: {answer}")),
        (None, _) => {}
    }
    if args.json {
        let parent = answer.parent().map(|parent| {
            let mut facts = json::facts(parent);
            facts["rle"] = parent.to_string().into();
            facts
        });
        let bound = answer.bound().map(Bound::name);
        json::print(&json::without_nulls(
            json!({"result": answer.result(), "bound": bound, "parent": parent}),
        ))
    } else if destination.as_ref().is_some_and(Destination::is_standard_output) {
        Ok(())
    } else {
        terminal::print(to_text(&answer, destination.is_some())?)
    }
}

fn to_text(answer: &Predecessor, is_saved: bool) -> Result<String> {
    let Some(parent) = answer.parent() else {
        let advice = match answer.bound() {
            Some(Bound::Margin) => "A wider --margin may settle it.\n",
            Some(Bound::Time) => "A longer --time-limit may settle it.\n",
            Some(Bound::Conflicts) => "A higher --max-conflicts may settle it.\n",
            _ => "",
        };
        return Ok(format!("{answer}\n{advice}"));
    };
    let cells = human::counted(parent.population(), "cell");
    let text = format!("{}found a parent of {cells}\n", terminal::drawing(parent));
    Ok(if is_saved { text } else { format!("{text}\n{}\n", terminal::safe_for_output(parent)?) })
}
