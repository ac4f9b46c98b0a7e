//! PATTERN: a file, standard input, a built-in name, an apgcode or a line of RLE.

use std::io;
use std::path::{Path, PathBuf};

use lifeleap::{Error, ErrorKind, Format, Pattern, catalog};

use super::{RuleArgs, format_parser};
use crate::failure::{Failure, Result};
use crate::terminal;

pub const PATTERN_HELP: &str =
    "A file, - for standard input, a built-in name such as glider, an apgcode, or a line of RLE";

#[derive(clap::Args)]
pub struct Source {
    #[arg(help = PATTERN_HELP)]
    pub pattern: PathBuf,

    #[command(flatten)]
    pub read: ReadArgs,
}

impl Source {
    pub fn load(&self) -> Result<Pattern> {
        self.read.load(&self.pattern)
    }
}

/// How patterns are read.
#[derive(clap::Args)]
pub struct ReadArgs {
    #[command(flatten)]
    pub rules: RuleArgs,

    /// The pattern's format, for a file that could mean two things [default: by its content]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    #[arg(value_parser = format_parser(Format::READABLE))]
    input_format: Option<Format>,
}

impl ReadArgs {
    /// The pattern that an argument names. Warnings are printed.
    pub fn load(&self, argument: &Path) -> Result<Pattern> {
        self.load_keeping(argument, self.rules.keep_states)
    }

    /// The same, but the pattern `keeps_marks` or not whatever the flag says.
    pub fn load_keeping(&self, argument: &Path, keeps_marks: bool) -> Result<Pattern> {
        let is_piped = argument == Path::new("-");
        let reader = self.rules.reader(Some(argument).filter(|_| !is_piped))?;
        let reader = reader.format(self.input_format);
        // A rule that is nowhere else may be one that the pattern's file brings with it.
        let rule = self.rules.read_by(&reader).or_else(|failure| {
            match (!is_piped && argument.ancestors().any(Path::is_file))
                .then(|| reader.load(argument))
            {
                Some(Ok(own)) => self.rules.read_by(&reader.clone().knowing(own.pattern.rule())),
                _ => Err(failure),
            }
        })?;
        let reader = reader.rule(rule).keep_states(keeps_marks);
        let (loaded, place) = if is_piped {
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
