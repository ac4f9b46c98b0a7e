//! Laying a plot out, in pixels.

use lifeleap_base::text::printable;

use super::Plot;
use super::axis::{Axis, Range};
use super::label::{CHARACTER, Label};
use super::points::outline;
use crate::theme::{Colour, Colours};

/// The height of a line of text.
const LINE: f64 = 24.0;

/// The space around labels.
const GAP: f64 = 10.0;

/// The length of a tick's mark.
const TICK: f64 = 6.0;

/// The least distance between the ticks of the vertical axis, and of the horizontal one.
const TICK_SPACING: [f64; 2] = [64.0, 100.0];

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
    EndingThere,
    /// Centred, and read from the bottom up.
    Upright,
}

/// All that a plot shows, in the order of drawing.
pub(super) struct Figure {
    pub size: [u32; 2],
    pub colours: Colours,
    /// Level and plumb lines, one pixel wide, from their top-left pixel to their bottom-right one.
    pub lines: Vec<(Point, Point, Colour)>,
    pub texts: Vec<Text>,
    pub curve: Vec<Point>,
    pub dots: Vec<Point>,
}

impl Figure {
    /// The figure of a plot, if that has any points.
    pub fn new(plot: &Plot) -> Option<Self> {
        let (generations, populations) =
            (plot.points.iter().map(|point| &point.0), plot.points.iter().map(|point| &point.1));
        let (min, max, is_log) =
            (generations.clone().min()?, generations.max()?, plot.log_generation);
        let across = Range { name: "Generation", min, max, is_log, is_rounded: false };
        let (min, max, is_log) =
            (populations.clone().min()?, populations.max()?, plot.log_population);
        let up = Range { name: "Population", min, max, is_log, is_rounded: true };

        let [width, height] = plot.size.map(f64::from);
        let top = if plot.title.is_some() { LINE + 3.0 * GAP } else { LINE };
        let bottom = height - (2.0 * LINE + 3.0 * GAP);
        let y = Axis::new(&up, steps(bottom - top, TICK_SPACING[0]));
        let left = LINE + 3.0 * GAP + TICK + y.label_width();
        let widest = Axis::new(&across, steps(width - left, TICK_SPACING[1])).label_width();
        let right = width - (widest / 2.0 + 2.0 * GAP).round();
        let x = Axis::new(&across, steps(right - left, TICK_SPACING[1].max(widest + 3.0 * GAP)));
        let column = |place: f64| left + place * (right - left);
        let row = |place: f64| bottom - place * (bottom - top);

        let (colours, mut lines, mut texts) = (plot.theme.colours(), Vec::new(), Vec::new());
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
            write(&shortened(title, right - left), [column(0.5), top / 2.0], Placing::Centred);
        }

        let mut points = Vec::from_iter(&plot.points);
        points.sort_by_key(|point| &point.0);
        let points =
            Vec::from_iter(points.iter().map(|at| [column(x.place(&at.0)), row(y.place(&at.1))]));
        let curve = thinned(&points);
        let dots = if points.len() <= FEW_POINTS { points } else { Vec::new() };
        Some(Self { size: plot.size, colours, lines, texts, curve, dots })
    }
}

/// How many steps between ticks there is room for. With three, a round step leaves a tick in range.
fn steps(length: f64, spacing: f64) -> u32 {
    ((length / spacing) as u32).clamp(3, 12)
}

/// A title that is cut short if it is wider than `room`.
fn shortened(title: &str, room: f64) -> Label {
    let (title, most) = (printable(title), (room / CHARACTER) as usize);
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
