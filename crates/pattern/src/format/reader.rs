//! The ways in: from a path, a stream or a string.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use lifeleap_base::Input;

use super::detect::detect;
use super::draft::Draft;
use super::{Format, Warning, apgcode, json, life, macrocell, mcell, rle, typed};
use crate::{Error, ErrorKind, Pattern, Result, Rule};

/// Reads patterns with their warnings, and if asked under another rule than their own.
///
/// ```
/// use lifeleap_pattern::{Reader, Rule, Warning};
///
/// let highlife: Rule = "B36/S23".parse()?;
/// let loaded = Reader::new().rule(highlife).read("bo$2bo$3o".as_bytes(), "the clipboard")?;
/// assert_eq!(loaded.pattern.rule(), highlife);
/// assert_eq!(loaded.warnings, [Warning::CutShort]);
/// # Ok::<(), lifeleap_pattern::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    rule: Option<Rule>,
    format: Option<Format>,
}

/// What a [`Reader`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The pattern.
    pub pattern: Pattern,
    /// The format that it was in.
    pub format: Format,
    /// What its user should be told.
    pub warnings: Vec<Warning>,
}

impl Reader {
    /// A reader that keeps each file's own rule.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the file's rule and board, so that even a file in a refused rule loads if it has
    /// two states. The pattern is put on the new board as by [`Pattern::fit_to`].
    #[must_use]
    pub fn rule(mut self, rule: impl Into<Option<Rule>>) -> Self {
        self.rule = rule.into();
        self
    }

    /// Reads files in this format alone, which settles one that could mean two things.
    #[must_use]
    pub fn format(mut self, format: impl Into<Option<Format>>) -> Self {
        self.format = format.into();
        self
    }

    /// Reads the file at `path`, in any format, gzipped or not.
    ///
    /// # Errors
    /// If it cannot be read, is not a valid pattern, has a rule that lifeleap does not run, or
    /// passes one of the [`limits`](crate::limits). The message names the file and the line.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Loaded> {
        let name = path.as_ref().display();
        self.read(File::open(&path).map_err(|error| Error::from(error).at(&name))?, &name)
    }

    /// Reads `source` to its end. It needs no buffer, and errors call it `name`.
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    pub fn read(&self, mut source: impl Read, name: impl Display) -> Result<Loaded> {
        self.read_unnamed(&mut source).map_err(|error| error.at(name))
    }

    fn read_unnamed(&self, source: &mut dyn Read) -> Result<Loaded> {
        let mut input = Input::new(source)?;
        let mut draft = Draft::new(self.rule);
        let start = input.lines_ahead()?;
        let format = self.format.map_or_else(|| detect(start), Ok)?;
        let read = match format {
            Format::Rle => rle::read,
            Format::Macrocell => macrocell::read,
            Format::Plaintext => typed::read_picture,
            Format::Csv => typed::read_grid,
            Format::Coordinates => typed::read_coordinates,
            Format::Life105 | Format::Life106 => life::read,
            Format::Apgcode => apgcode::read,
            Format::Json => json::read,
            Format::MCell => mcell::read,
        };
        let tree = read(&mut input, &mut draft).map_err(|error| match error.kind() {
            ErrorKind::Io(_) => error,
            _ => error.at(format_args!("line {}", input.line_number())),
        })?;
        draft.finish(tree, format)
    }
}

impl Pattern {
    /// Reads the file at `path`, in any format, gzipped or not. A [`Reader`] gives warnings too.
    ///
    /// # Errors
    /// As for [`Reader::load`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Ok(Reader::new().load(path)?.pattern)
    }
}

impl FromStr for Pattern {
    type Err = Error;

    /// Reads the text of a file in any format, such as `bo$2bo$3o!` or the apgcode `xq4_153`.
    fn from_str(text: &str) -> Result<Self> {
        Ok(Reader::new().read_unnamed(&mut text.as_bytes())?.pattern)
    }
}
