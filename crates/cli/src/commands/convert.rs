//! `lifeleap convert`.

use std::path::PathBuf;

use lifeleap::Format;

use crate::args::{Destination, Source, format_parser};
use crate::failure::Result;
use crate::json;

/// Write a pattern in another format
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lifeleap convert gemini.rle gemini.mc.gz
  lifeleap convert xq4_153 glider.cells
  lifeleap convert pulsar - --format apgcode")]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// The file to write, in the format of its extension: .rle, .mc, .cells, .lif, .life, .apg,
    /// .json or .csv, and .gz after any. - is standard output
    file: PathBuf,

    /// The format to write, whatever the extension [default for standard output: rle]
    #[arg(long, value_parser = format_parser(Format::WRITABLE), ignore_case = true)]
    format: Option<Format>,

    /// Describe the pattern as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result {
    let destination = Destination::new(&args.file, args.format, args.json)?;
    let pattern = std::mem::ManuallyDrop::new(args.source.load()?);
    destination.save(&pattern)?;
    if args.json { json::print(&json::facts(&pattern)) } else { Ok(()) }
}
