//! `--plot`: population against generation, as a picture.

use std::path::Path;

use lifeleap::check_writable;
use lifeleap::render::{Format, Plot};

use super::args::{Args, Axes};
use crate::failure::{Failure, Result};

pub struct Chart<'a> {
    pub plot: Plot,
    path: &'a Path,
}

impl<'a> Chart<'a> {
    /// The plot that `args` ask for, if its file can be written.
    pub fn new(args: &'a Args) -> Result<Option<Self>> {
        let Some(path) = args.plot.as_deref() else { return Ok(None) };
        if !matches!(Format::from_path(path), Ok(Format::Png | Format::Svg)) {
            return Err(Failure::new(format_args!("{}: a plot is .svg or .png", path.display())));
        }
        check_writable(path)?;
        let plot = Plot::new()
            .log_population(matches!(args.log, Some(Axes::Population | Axes::Both)))
            .log_generation(matches!(args.log, Some(Axes::Generation | Axes::Both)));
        Ok(Some(Self { plot, path }))
    }

    pub fn titled(self, title: &str) -> Self {
        Self { plot: self.plot.title(title), ..self }
    }

    pub fn save(&self) -> lifeleap::Result<()> {
        self.plot.save(self.path)
    }
}
