//! The built-in bitmap font.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, RasterizedChar, get_raster};

/// The width of a character in pixels: exact in a PNG, and enough in an SVG.
pub(crate) const CHARACTER: u32 = 11;

/// The shades of a character, or of `?` if the font lacks it.
pub(crate) fn glyph(character: char, size: RasterHeight) -> Option<RasterizedChar> {
    let of = |character| get_raster(character, FontWeight::Regular, size);
    of(character).or_else(|| of('?'))
}
