//! A pattern as shades of grey, for a viewer to draw in its own way.

use lifeleap_pattern::{BigInt, Pattern, Rect, Result};
use lifeleap_tree::Level;

use crate::blocks::BlockRect;
use crate::image::check_size;
use crate::tone::{Histogram, Tone};

/// The shade of each of `width`×`height` pixels, row by row, where a pixel is 2^`zoom` cells a side
/// and the first has its top-left cell at `(left, top)`.
///
/// A pixel is 0 just if it has no live cell, and the densest in sight are 255. From a zoom of 6
/// up, the corner moves by up to half a pixel to meet the tree's squares, which start at (0, 1).
///
/// # Errors
/// If there are more pixels than a picture may have.
pub fn shades(
    pattern: &Pattern,
    left: &BigInt,
    top: &BigInt,
    zoom: u32,
    width: u32,
    height: u32,
) -> Result<Vec<u8>> {
    check_size(width.max(1).into(), height.max(1).into())?;
    let size = [width as usize, height as usize];
    let (pattern, first) = if (1..=Level::LEAF.0).contains(&zoom) {
        // There are no more leaves in sight than pixels, so it is cheap to move them into line.
        let last = |first: &BigInt, pixels: u32| first + (i64::from(pixels) << zoom) - 1;
        let sight = Rect::new(left.clone(), top.clone(), last(left, width), last(top, height));
        (pattern.crop(&sight).shift(-left, 1 - top), [BigInt::ZERO; 2])
    } else {
        let nearest = |at: BigInt| if zoom == 0 { at } else { ((at >> (zoom - 1)) + 1) >> 1 };
        (pattern.clone(), [left.clone(), top - 1].map(nearest))
    };
    let blocks = BlockRect { zoom, first, size };
    let mut histogram = Histogram::default();
    histogram.add(&blocks, pattern.tree());
    let tone = Tone::new(&histogram);
    let mut shades = vec![0; size[0] * size[1]];
    blocks.for_each(pattern.tree(), |x, y, density| {
        shades[y * size[0] + x] = (tone.shade(density) * 255.0 + 0.5) as u8;
    });
    Ok(shades)
}
