//! [`Plot`]: population against generation.
//!
//! The points are laid out once as a [`Figure`] of lines and labels, which either format draws.

mod axis;
mod figure;
mod label;
mod png;
mod points;
mod svg;

use std::io::{BufWriter, Write};
use std::path::Path;

use lifeleap_pattern::{BigUint, Error, ErrorKind, Result};
use lifeleap_platform::files::write_atomically;

use self::figure::Figure;
use crate::image::check_size;
use crate::{Format, Theme};

/// The smallest plot that has room for its labels.
const LEAST_SIZE: [u32; 2] = [400, 240];

/// A line chart of population against generation, as PNG or SVG.
///
/// Values may be of any size, and the plot and its file stay small however many points there are.
///
/// ```
/// use lifeleap_render::{Format, Plot};
///
/// let mut plot = Plot::new().title("Squares").log_population(true);
/// plot.extend((0..1000u32).map(|generation| (generation, generation * generation)));
/// assert!(plot.encode(Format::Svg)?.starts_with(b"<svg"));
/// # Ok::<(), lifeleap_pattern::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Plot {
    series: Vec<Series>,
    size: [u32; 2],
    title: Option<String>,
    axis_names: [&'static str; 2],
    theme: Theme,
    log_generation: bool,
    log_population: bool,
}

/// The points of one curve.
#[derive(Clone, Debug, Default)]
struct Series {
    name: String,
    points: Vec<(BigUint, BigUint)>,
}

impl Default for Plot {
    fn default() -> Self {
        Self::new()
    }
}

impl Plot {
    /// A plot with no points yet: 1,200×750 pixels, light, with linear axes.
    pub fn new() -> Self {
        Self {
            series: vec![Series::default()],
            size: [1200, 750],
            title: None,
            axis_names: ["Generation", "Population"],
            theme: Theme::Light,
            log_generation: false,
            log_population: false,
        }
    }

    /// Makes the plot this many pixels.
    #[must_use]
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { size: [width, height], ..self }
    }

    /// Puts a title on top. A PNG shows `?` for characters beyond Latin-1.
    #[must_use]
    pub fn title(self, title: &str) -> Self {
        Self { title: (!title.is_empty()).then(|| title.into()), ..self }
    }

    /// Names the axes, for a plot of something else than population against generation.
    #[must_use]
    pub fn axis_names(self, across: &'static str, up: &'static str) -> Self {
        Self { axis_names: [across, up], ..self }
    }

    /// Chooses the colours.
    #[must_use]
    pub fn theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// Makes the population's axis logarithmic. Zero gets a tick of its own, before 1.
    #[must_use]
    pub fn log_population(self, log_population: bool) -> Self {
        Self { log_population, ..self }
    }

    /// Makes the generation's axis logarithmic. Zero gets a tick of its own, before 1.
    #[must_use]
    pub fn log_generation(self, log_generation: bool) -> Self {
        Self { log_generation, ..self }
    }

    /// Starts another curve, in the next of eight colours. Later points are added to it, and the
    /// legend shows its `name` unless that is empty.
    pub fn start_series(&mut self, name: &str) {
        self.series.pop_if(|last| last.points.is_empty());
        self.series.push(Series { name: name.into(), points: Vec::new() });
    }

    /// Adds a point. They may come in any order.
    pub fn push(&mut self, generation: impl Into<BigUint>, population: impl Into<BigUint>) {
        let points = &mut self.series.last_mut().expect("a plot starts with one series").points;
        points.push((generation.into(), population.into()));
        if points.len() >= points::MOST_POINTS {
            points::thin(points);
        }
    }

    /// The generation and population of each point of the latest curve. Of very many points, only
    /// those that show are kept.
    pub fn points(&self) -> &[(BigUint, BigUint)] {
        &self.series.last().expect("a plot starts with one series").points
    }

    /// The generations after `start`, up to `end`, whose points would draw a true curve: about a
    /// thousand, evenly spread along the generation's axis as it is now.
    pub fn generations(
        &self,
        start: BigUint,
        end: BigUint,
    ) -> impl Iterator<Item = BigUint> + use<> {
        points::spread(start, end, self.log_generation)
    }

    /// The bytes of the plot's file.
    ///
    /// # Errors
    /// If there are no points, the format is GIF, the legend takes over a third of the height, or
    /// the size is under 400×240 or more than a [`Picture`](crate::Picture) may have.
    pub fn encode(&self, format: Format) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.write(format, &mut bytes).map(|()| bytes)
    }

    /// Writes the plot's file to `writer`.
    ///
    /// # Errors
    /// As [`encode`](Self::encode), or if `writer` fails.
    pub fn write(&self, format: Format, writer: impl Write) -> Result<()> {
        let [width, height] = self.size;
        let [least_width, least_height] = LEAST_SIZE;
        if width < least_width || height < least_height {
            let message = format!("a plot needs at least {least_width}×{least_height} pixels");
            return Err(Error::new(ErrorKind::Invalid, message));
        }
        check_size(width.into(), height.into())?;
        let figure = Figure::new(self)?;
        let mut writer = BufWriter::new(writer);
        match format {
            Format::Png => png::write(&figure, &mut writer)?,
            Format::Svg => svg::write(&figure, self.title.as_deref(), &mut writer)?,
            Format::Gif => {
                return Err(Error::new(
                    ErrorKind::Unsupported,
                    "a plot can be png or svg, not gif",
                ));
            }
        }
        Ok(writer.flush()?)
    }

    /// Saves the plot in the format that the extension names. A failure leaves any old file as is.
    ///
    /// # Errors
    /// As [`encode`](Self::encode), or if the extension is unknown or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let format = Format::from_path(&path)?;
        write_atomically(path.as_ref(), |file| self.write(format, file))
    }
}

/// Adds `(generation, population)` points.
impl<G: Into<BigUint>, P: Into<BigUint>> Extend<(G, P)> for Plot {
    fn extend<I: IntoIterator<Item = (G, P)>>(&mut self, points: I) {
        points.into_iter().for_each(|(generation, population)| self.push(generation, population));
    }
}
