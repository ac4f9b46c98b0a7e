//! PATTERN: a file, standard input, a built-in name, an apgcode or a line of RLE.

use std::io;
use std::path::{Path, PathBuf, is_separator};

use lifeleap::{Pattern, Reader, Rule, Warning, catalog};

use crate::failure::{Failure, Result};
use crate::terminal;

pub const PATTERN_HELP: &str =
    "A file, - for standard input, a built-in name such as glider, an apgcode, or a line of RLE";

pub const RULE_HELP: &str =
    "Replace the pattern's rule and board: B36/S23, highlife, B3/S23:T100,100";

#[derive(clap::Args)]
pub struct Source {
    #[arg(help = PATTERN_HELP)]
    pub pattern: PathBuf,

    #[arg(short, long, help = RULE_HELP)]
    pub rule: Option<Rule>,
}

impl Source {
    pub fn load(&self) -> Result<Pattern> {
        load(&self.pattern, self.rule)
    }
}

/// The pattern that an argument names, under `rule` if there is one. Warnings are printed.
pub fn load(argument: &Path, rule: Option<Rule>) -> Result<Pattern> {
    let (reader, text) = (Reader::new().rule(rule), argument.to_string_lossy());
    let is_file = argument.metadata().is_ok_and(|found| !found.is_dir());
    // The catalog overlooks punctuation, but `./glider` can only be meant as a file.
    let is_name = !is_file && !text.contains(|it| is_separator(it) || it == '.');
    let (loaded, place) = if text == "-" {
        (reader.read(io::stdin().lock(), "standard input")?, "standard input")
    } else if is_name && spells_cells(&text) {
        (reader.read(text.as_bytes(), &text)?, &*text)
    } else if is_name && let Ok(pattern) = catalog::get(&text) {
        let fitted = pattern.fit_to(rule.unwrap_or(pattern.rule()))?;
        if fitted != pattern {
            terminal::warn(format_args!("{text}: {}", Warning::MovedOntoBoard));
        }
        return Ok(fitted);
    } else if argument.try_exists().is_ok_and(|exists| !exists) {
        return Err(not_found(argument));
    } else {
        (reader.load(argument)?, &*text)
    };
    loaded.warnings.iter().for_each(|warning| terminal::warn(format_args!("{place}: {warning}")));
    Ok(loaded.pattern)
}

/// Whether `text` looks like an apgcode, such as `xq4_153`, or like RLE, such as `3o!`.
fn spells_cells(text: &str) -> bool {
    let is_apgcode = matches!(text.as_bytes(), [b'x', b's' | b'p' | b'q', b'0'..=b'9', ..]);
    is_apgcode || text.ends_with('!')
}

fn not_found(argument: &Path) -> Failure {
    let stem = argument.file_stem().unwrap_or_default().to_string_lossy();
    let hint = match catalog::suggestion(&stem) {
        Some(name) => format!("did you mean {name}?"),
        None => "`lifeleap patterns` lists those".to_owned(),
    };
    Failure::new(format_args!("{}: no such file or built-in pattern; {hint}", argument.display()))
}
