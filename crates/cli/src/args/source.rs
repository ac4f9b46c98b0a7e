//! PATTERN: a file, standard input, a built-in name, an apgcode or a line of RLE.

use std::io;
use std::path::{Path, PathBuf};

use lifeleap::{Error, ErrorKind, Format, Pattern, Reader, Rule, catalog};

use super::format_parser;
use crate::failure::{Failure, Result};
use crate::terminal;

pub const PATTERN_HELP: &str =
    "A file, - for standard input, a built-in name such as glider, an apgcode, or a line of RLE";

#[derive(clap::Args)]
pub struct Source {
    #[arg(help = PATTERN_HELP)]
    pub pattern: PathBuf,

    #[command(flatten)]
    read: ReadArgs,
}

impl Source {
    pub fn load(&self) -> Result<Pattern> {
        self.read.load(&self.pattern)
    }
}

/// How patterns are read.
#[derive(clap::Args)]
pub struct ReadArgs {
    /// Replace the pattern's rule and board: B36/S23, highlife, B3/S23:T100,100
    #[arg(short, long)]
    pub rule: Option<Rule>,

    /// The pattern's format, for a file that could mean two things [default: by its content]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    #[arg(value_parser = format_parser(Format::READABLE))]
    input_format: Option<Format>,
}

impl ReadArgs {
    /// The pattern that an argument names. Warnings are printed.
    pub fn load(&self, argument: &Path) -> Result<Pattern> {
        let reader = Reader::new().rule(self.rule).format(self.input_format);
        let (loaded, place) = if argument == Path::new("-") {
            (reader.read(io::stdin().lock(), "standard input")?, "standard input".into())
        } else {
            (catalog::open(argument, &reader).map_err(with_advice)?, argument.to_string_lossy())
        };
        loaded.warnings.iter().for_each(|it| terminal::warn(format_args!("{place}: {it}")));
        Ok(loaded.pattern)
    }
}

fn with_advice(error: Error) -> Failure {
    match error.kind() {
        ErrorKind::Io(io::ErrorKind::NotFound) => {
            Failure::from(error).note("`lifeleap patterns` lists the built-in ones.")
        }
        _ => error.into(),
    }
}
