//! The strip below a picture that tells its generation.

use lifeleap_pattern::Pattern;
use lifeleap_text::words::brief;
use noto_sans_mono_bitmap::RasterHeight;

use crate::font::{CHARACTER, glyph};
use crate::palette::Palette;

/// The strip's height in pixels.
pub(crate) const HEIGHT: u32 = 32;

/// The pixels above the text, and at each end of it.
pub(crate) const MARGIN: u32 = 4;

pub(crate) fn text(pattern: &Pattern) -> String {
    // The font has no character for an ellipsis.
    format!("Generation {}", brief(pattern.generation()).replace('…', "..."))
}

/// The least width of a picture that has room for `text`.
pub(crate) fn width(text: &str) -> u32 {
    text.chars().count() as u32 * CHARACTER + 2 * MARGIN
}

/// The strip's pixels, row by row. The text starts at the left, so that it stands still as it grows.
pub(crate) fn draw(text: &str, width: u32, palette: &Palette) -> Vec<u8> {
    let mut pixels = vec![0; (width * HEIGHT) as usize];
    let glyphs = text.chars().filter_map(|character| glyph(character, RasterHeight::Size24));
    for (left, glyph) in (MARGIN..).step_by(CHARACTER as usize).zip(glyphs) {
        for (y, row) in (MARGIN..).zip(glyph.rows()) {
            for (x, &cover) in (left..).zip(row) {
                pixels[(y * width + x) as usize] = palette.lettering(cover);
            }
        }
    }
    pixels
}
