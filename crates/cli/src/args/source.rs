//! PATTERN: a file, standard input, a built-in name, an apgcode or a line of RLE.

use std::io;
use std::path::{Path, PathBuf, is_separator};

use lifeleap::{Format, Pattern, Reader, Rule, Warning, catalog};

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
        let text = argument.to_string_lossy();
        let is_file = argument.metadata().is_ok_and(|found| !found.is_dir());
        // The catalog overlooks punctuation, but `./glider` can only be meant as a file.
        let is_name = !is_file && !text.contains(|it| is_separator(it) || it == '.');
        let (loaded, place) = if text == "-" {
            (reader.read(io::stdin().lock(), "standard input")?, "standard input")
        } else if !is_file && (text.trim_end().ends_with('!') || (is_name && is_apgcode(&text))) {
            (reader.read(text.as_bytes(), &text)?, &*text)
        } else if is_name && let Ok(pattern) = catalog::get(&text) {
            let fitted = pattern.fit_to(self.rule.unwrap_or(pattern.rule()))?;
            if fitted != pattern {
                terminal::warn(format_args!("{text}: {}", Warning::MovedOntoBoard));
            }
            return Ok(fitted);
        } else if argument.try_exists().is_ok_and(|exists| !exists) {
            return Err(not_found(argument));
        } else {
            (reader.load(argument)?, &*text)
        };
        loaded.warnings.iter().for_each(|it| terminal::warn(format_args!("{place}: {it}")));
        Ok(loaded.pattern)
    }
}

/// Whether `text` starts as an apgcode such as `xq4_153` does.
fn is_apgcode(text: &str) -> bool {
    matches!(text.as_bytes(), [b'x', b's' | b'p' | b'q', b'0'..=b'9', ..])
}

fn not_found(argument: &Path) -> Failure {
    let stem = argument.file_stem().unwrap_or_default().to_string_lossy();
    let hint = match catalog::suggestion(&stem) {
        Some(name) => format!("did you mean {name}?"),
        None => "`lifeleap patterns` lists those".to_owned(),
    };
    Failure::new(format_args!("{}: no such file or built-in pattern; {hint}", argument.display()))
}
