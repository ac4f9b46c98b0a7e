//! `--plot`: population against generation, as a picture.

use std::path::Path;

use lifeleap::BigUint;
use lifeleap::render::Plot;
use lifeleap_universe::Point;

use super::args::{Args, Axes};
use crate::args::check_plot_file;
use crate::failure::Result;

pub struct Chart<'a> {
    plot: Plot,
    path: &'a Path,
    /// Whether it chooses generations to take points at, besides those of any rows.
    has_own_points: bool,
}

impl<'a> Chart<'a> {
    /// The plot that `args` ask for, if its file can be written.
    pub fn new(args: &'a Args) -> Result<Option<Self>> {
        let Some(path) = args.plot.as_deref() else { return Ok(None) };
        check_plot_file(path)?;
        let is_log = matches!(args.log, Some(Axes::Generation | Axes::Both));
        let plot = Plot::new()
            .log_population(matches!(args.log, Some(Axes::Population | Axes::Both)))
            .log_generation(is_log);
        // Rows are too far apart at the start of a logarithmic axis.
        Ok(Some(Self { plot, path, has_own_points: is_log || args.every.is_none() }))
    }

    /// Gives the plot its title, and the points that an earlier part of the run has taken.
    pub fn begin(&mut self, title: &str, earlier_points: &[Point]) {
        self.plot = self.plot.clone().title(title);
        self.plot.extend(earlier_points.iter().cloned());
    }

    /// The points so far.
    pub fn points(&self) -> &[Point] {
        self.plot.points()
    }

    /// The generations, besides those of rows, at which it wants points.
    pub fn stops(&self, start: &BigUint, end: &BigUint) -> impl Iterator<Item = BigUint> + use<> {
        let end = if self.has_own_points { end } else { start };
        self.plot.generations(start.clone(), end.clone())
    }

    pub fn push(&mut self, generation: BigUint, population: BigUint) {
        let is_repeat = self.points().last().is_some_and(|(last, _)| *last == generation);
        if !is_repeat {
            self.plot.push(generation, population);
        }
    }

    pub fn save(&self) -> lifeleap::Result<()> {
        self.plot.save(self.path)
    }
}
