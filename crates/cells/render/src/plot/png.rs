//! A figure as PNG, lettered in a built-in bitmap font.

use std::io::Write;

use lifeleap_pattern::Result;
use noto_sans_mono_bitmap::RasterHeight;

use super::figure::{Curve, DOT, Figure, Placing, Point, STROKE, Text};
use crate::font::glyph;
use crate::image::write_png;
use crate::theme::Colour;

/// The font of labels, and how far below their middle its top is.
const TEXT: (RasterHeight, i64) = (RasterHeight::Size24, -12);

/// The same for exponents.
const EXPONENT: (RasterHeight, i64) = (RasterHeight::Size20, -17);

pub(super) fn write(figure: &Figure, out: impl Write) -> Result<()> {
    let [width, height] = figure.size.map(|side| side as usize);
    let mut sheet = Sheet { pixels: vec![figure.colours.paper.0; width * height], width, height };
    for &([left, top], [right, bottom], colour) in &figure.lines {
        for y in top as i64..=bottom as i64 {
            (left as i64..=right as i64).for_each(|x| sheet.paint(x, y, colour, 1.0));
        }
    }
    figure.texts.iter().for_each(|text| sheet.letter(text, figure.colours.ink));
    figure.curves.iter().for_each(|curve| sheet.trace(curve));
    write_png(figure.size, sheet.pixels.as_flattened(), None, out)
}

struct Sheet {
    pixels: Vec<[u8; 3]>,
    width: usize,
    height: usize,
}

impl Sheet {
    fn index(&self, x: i64, y: i64) -> Option<usize> {
        let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }

    fn paint(&mut self, x: i64, y: i64, colour: Colour, cover: f32) {
        if let Some(index) = self.index(x, y) {
            self.pixels[index] = Colour(self.pixels[index]).mix(colour, cover).0;
        }
    }

    fn trace(&mut self, Curve { points, dots, colour }: &Curve) {
        // Strokes overlap, so each pixel takes the most that any one covers, and is painted once.
        let mut cover = vec![0.0; self.pixels.len()];
        let segments = points.windows(2).map(|pair| (pair[0], pair[1], STROKE / 2.0));
        for (from, to, radius) in segments.chain(dots.iter().map(|&dot| (dot, dot, DOT))) {
            self.stroke(from, to, radius, &mut cover);
        }
        for (pixel, cover) in self.pixels.iter_mut().zip(cover).filter(|(_, cover)| *cover > 0.0) {
            *pixel = Colour(*pixel).mix(*colour, cover).0;
        }
    }

    fn letter(&mut self, Text { label, at, placing }: &Text, colour: Colour) {
        let characters = label.text.chars().map(|character| (character, TEXT));
        let characters = characters.chain(label.exponent.chars().map(|digit| (digit, EXPONENT)));
        let glyphs = Vec::from_iter(
            characters.filter_map(|(character, (size, top))| Some((glyph(character, size)?, top))),
        );
        let length: i64 = glyphs.iter().map(|(glyph, _)| glyph.width() as i64).sum();
        let mut start = match placing {
            Placing::StartingThere => 0,
            Placing::EndingThere => -length,
            Placing::Centred | Placing::Upright => -length / 2,
        };
        let [x, y] = at.map(|at| at as i64);
        for (glyph, top) in glyphs {
            for (down, row) in (top..).zip(glyph.rows()) {
                for (along, &cover) in (start..).zip(row) {
                    let (dx, dy) =
                        if *placing == Placing::Upright { (down, -along) } else { (along, down) };
                    self.paint(x + dx, y + dy, colour, f32::from(cover) / 255.0);
                }
            }
            start += glyph.width() as i64;
        }
    }

    /// Raises `cover` for the pixels within `radius` of the line between two points.
    fn stroke(&self, from: Point, to: Point, radius: f64, cover: &mut [f32]) {
        let near = |axis: usize| {
            (from[axis].min(to[axis]) - radius) as i64
                ..=(from[axis].max(to[axis]) + radius) as i64 + 1
        };
        let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
        let length_squared = (dx * dx + dy * dy).max(f64::MIN_POSITIVE);
        for (x, y) in near(1).flat_map(|y| near(0).map(move |x| (x, y))) {
            let Some(index) = self.index(x, y) else { continue };
            let (x, y) = (x as f64 - from[0], y as f64 - from[1]);
            let along = ((x * dx + y * dy) / length_squared).clamp(0.0, 1.0);
            let distance = ((x - along * dx).powi(2) + (y - along * dy).powi(2)).sqrt();
            cover[index] = cover[index].max((radius + 0.5 - distance).min(1.0) as f32);
        }
    }
}
