//! Laying a plot out, in pixels.

use lifeleap_pattern::{Error, ErrorKind, Result};
use lifeleap_text::words::printable;

use super::Plot;
use super::axis::{Axis, Range};
use super::label::Label;
use super::points::outline;
use crate::font::CHARACTER;
use crate::theme::{Colour, Colours};

/// The height of a line of text.
const LINE: f64 = 24.0;

/// The space around labels.
const GAP: f64 = 10.0;

/// The length of a tick's mark.
const TICK: f64 = 6.0;

/// The least distance between the ticks of the vertical axis, and of the horizontal one.
const TICK_SPACING: [f64; 2] = [64.0, 100.0];

/// The length of a curve's sample in the legend.
const SAMPLE: f64 = 24.0;

/// Up to this many points are each marked with a dot.
const FEW_POINTS: usize = 40;

/// The curve's width.
pub(super) const STROKE: f64 = 2.0;

/// A dot's radius.
pub(super) const DOT: f64 = 3.5;

/// An `[x, y]` in pixels.
pub(super) type Point = [f64; 2];

/// A label in its place.
pub(super) struct Text {
    pub label: Label,
    pub at: Point,
    pub placing: Placing,
}

/// How a text lies about its point.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Placing {
    Centred,
    StartingThere,
    EndingThere,
    /// Centred, and read from the bottom up.
    Upright,
}

/// A line through some points.
pub(super) struct Curve {
    pub points: Vec<Point>,
    pub dots: Vec<Point>,
    pub colour: Colour,
}

/// All that a plot shows, in the order of drawing.
pub(super) struct Figure {
    pub size: [u32; 2],
    pub colours: Colours,
    /// Level and plumb lines, one pixel wide, from their top-left pixel to their bottom-right one.
    pub lines: Vec<(Point, Point, Colour)>,
    pub texts: Vec<Text>,
    pub curves: Vec<Curve>,
}

impl Figure {
    pub fn new(plot: &Plot) -> Result<Self> {
        let invalid = |cause| Error::new(ErrorKind::Invalid, cause);
        let points = plot.series.iter().flat_map(|series| &series.points);
        let generations = points.clone().map(|it| &it.0);
        let populations = points.map(|it| &it.1);
        let ((first, last), (min, max)) = (generations.clone().min().zip(generations.max()))
            .zip(populations.clone().min().zip(populations.max()))
            .ok_or_else(|| invalid("a plot needs at least one point"))?;
        let is_log = plot.log_generation;
        let across =
            Range { name: plot.axis_names[0], min: first, max: last, is_log, is_rounded: false };
        let up = Range {
            name: plot.axis_names[1],
            min,
            max,
            is_log: plot.log_population,
            is_rounded: true,
        };

        let [width, height] = plot.size.map(f64::from);
        let heading = if plot.title.is_some() { LINE + 3.0 * GAP } else { LINE };
        let (mut texts, mut curves, legend_height) = legend(plot, heading - GAP);
        if legend_height > height / 3.0 {
            return Err(invalid(
                "the legend does not fit: make the plot larger, or name fewer series",
            ));
        }
        let (top, bottom) = (heading + legend_height, height - (2.0 * LINE + 3.0 * GAP));
        let y = Axis::new(&up, steps(bottom - top, TICK_SPACING[0]));
        let left = LINE + 3.0 * GAP + TICK + y.label_width();
        let widest = Axis::new(&across, steps(width - left, TICK_SPACING[1])).label_width();
        let right = width - (widest / 2.0 + 2.0 * GAP).round();
        let x = Axis::new(&across, steps(right - left, TICK_SPACING[1].max(widest + 3.0 * GAP)));
        let column = |place: f64| left + place * (right - left);
        let row = |place: f64| bottom - place * (bottom - top);

        let colours = plot.theme.colours();
        let mut lines = Vec::new();
        let mut write =
            |label: &Label, at, placing| texts.push(Text { label: label.clone(), at, placing });
        for (place, label) in &x.ticks {
            let x = column(*place).round();
            lines.push(([x, top], [x, bottom], colours.grid));
            lines.push(([x, bottom], [x, bottom + TICK], colours.ink));
            write(label, [x, bottom + GAP + LINE / 2.0], Placing::Centred);
        }
        for (place, label) in &y.ticks {
            let y = row(*place).round();
            lines.push(([left, y], [right, y], colours.grid));
            lines.push(([left - TICK, y], [left, y], colours.ink));
            write(label, [left - TICK - GAP / 2.0, y], Placing::EndingThere);
        }
        lines.push(([left, top], [left, bottom], colours.ink));
        lines.push(([left, bottom], [right, bottom], colours.ink));
        // A title that tells where its axis counts from may not fit, and cut off it would mislead.
        let title = |axis: &Axis, name: &str, room: f64| {
            if axis.title.width() <= room { axis.title.clone() } else { Label::plain(name) }
        };
        write(
            &title(&x, across.name, 2.0 * (width - column(0.5))),
            [column(0.5), height - GAP - LINE / 2.0],
            Placing::Centred,
        );
        write(&title(&y, up.name, 2.0 * row(0.5)), [GAP + LINE / 2.0, row(0.5)], Placing::Upright);
        if let Some(title) = &plot.title {
            write(&shortened(title, right - left), [column(0.5), heading / 2.0], Placing::Centred);
        }

        for (index, series) in plot.series.iter().enumerate() {
            let mut all = Vec::from_iter(&series.points);
            all.sort_by_key(|point| &point.0);
            let all =
                Vec::from_iter(all.iter().map(|at| [column(x.place(&at.0)), row(y.place(&at.1))]));
            let points = thinned(&all);
            let dots = if all.len() <= FEW_POINTS { all } else { Vec::new() };
            curves.push(Curve { points, dots, colour: colours.series(index) });
        }
        Ok(Self { size: plot.size, colours, lines, texts, curves })
    }
}

/// The names of the series and a sample of each, in centred lines below `top`. Also their height.
fn legend(plot: &Plot, top: f64) -> (Vec<Text>, Vec<Curve>, f64) {
    let room = f64::from(plot.size[0]);
    let extra = SAMPLE + 3.0 * GAP;
    let width = |line: &[(usize, Label)]| line.iter().map(|it| it.1.width() + extra).sum::<f64>();
    let mut lines = Vec::<Vec<(usize, Label)>>::new();
    for (index, series) in plot.series.iter().enumerate().filter(|(_, it)| !it.name.is_empty()) {
        let label = shortened(&series.name, room - extra);
        match lines.last_mut() {
            Some(line) if width(line) + label.width() + extra <= room => line.push((index, label)),
            _ => lines.push(vec![(index, label)]),
        }
    }
    let mut texts = Vec::new();
    let mut samples = Vec::new();
    let mut y = top + LINE / 2.0;
    for line in &lines {
        let mut x = ((room - width(line)) / 2.0 + GAP).round();
        for (index, label) in line {
            let colour = plot.theme.colours().series(*index);
            samples.push(Curve { points: vec![[x, y], [x + SAMPLE, y]], dots: Vec::new(), colour });
            let at = [x + SAMPLE + GAP, y];
            texts.push(Text { label: label.clone(), at, placing: Placing::StartingThere });
            x += label.width() + extra;
        }
        y += LINE;
    }
    (texts, samples, lines.len() as f64 * LINE)
}

/// How many steps between ticks there is room for. With three, a round step leaves a tick in range.
fn steps(length: f64, spacing: f64) -> u32 {
    ((length / spacing) as u32).clamp(3, 12)
}

/// A title that is cut short if it is wider than `room`.
fn shortened(title: &str, room: f64) -> Label {
    let title = printable(title);
    let most = (room / f64::from(CHARACTER)) as usize;
    if title.chars().count() <= most {
        return Label::plain(title);
    }
    Label::plain(String::from_iter(title.chars().take(most.saturating_sub(3))) + "...")
}

/// The [`outline`] of each column of pixels.
fn thinned(points: &[Point]) -> Vec<Point> {
    let mut kept = Vec::new();
    for column in points.chunk_by(|a, b| a[0] as u32 == b[0] as u32) {
        if column.len() <= 2 {
            kept.extend(column);
            continue;
        }
        // On one upright line, they fill the column evenly.
        let x = column[0][0].floor();
        kept.extend(outline(column, |a, b| a[1].total_cmp(&b[1])).map(|point| [x, point[1]]));
    }
    kept.dedup();
    kept
}
