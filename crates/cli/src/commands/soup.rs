//! `lifeleap soup`.

use std::path::Path;

use lifeleap::Soup;

use crate::args::{Destination, OutputArgs, RuleArgs, parse};
use crate::failure::Result;
use crate::json;

/// Make a random pattern, the same for a seed on every platform
#[derive(clap::Args)]
#[command(after_help = "\
Without --output, the soup goes to standard output.

Examples:
  lifeleap soup 16x16 --seed 7
  lifeleap soup 100x100 --cells 1000 -o soup.rle
  lifeleap soup 512x512 --density 0.3 --rule B3/S23:T512,512 | lifeleap run - -g 1e6")]
pub struct Args {
    /// The width and the height
    #[arg(value_name = "WxH", value_parser = parse::dimensions)]
    size: (u32, u32),

    /// The chance that a cell is alive, from 0 to 1
    #[arg(long, default_value_t = 0.5, value_parser = density)]
    density: f64,

    /// Make exactly this many cells alive
    #[arg(long, value_name = "N", conflicts_with = "density", value_parser = parse::word::<u64>)]
    cells: Option<u64>,

    /// Which soup: a number, or any text
    #[arg(long, default_value = "0")]
    seed: String,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    output: OutputArgs,

    /// Describe the soup as one JSON object, which holds its RLE if there is no --output
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result {
    let destination = match args.output.output {
        None if !args.json => Some(Destination::new(Path::new("-"), args.output.format, false)?),
        _ => args.output.destination(args.json)?,
    };
    let rule = args.rules.rule()?;
    let soup = Soup::new(args.size.0, args.size.1).text_seed(&args.seed).density(args.density);
    let soup = args.cells.map_or(soup, |cells| soup.cells(cells)).generate()?;
    let soup = match rule {
        Some(rule) => soup.fit_to(rule)?,
        None => soup,
    };
    if let Some(destination) = &destination {
        destination.save(&soup)?;
    }
    if args.json {
        let mut report = json::facts(&soup);
        if destination.is_none() {
            report["rle"] = soup.to_string().into();
        }
        json::print(&report)?;
    }
    Ok(())
}

fn density(text: &str) -> Result<f64, &'static str> {
    let density = text.parse().ok().filter(|density| (0.0..=1.0).contains(density));
    density.ok_or("expected a number from 0 to 1, such as 0.35")
}
