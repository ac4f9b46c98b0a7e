//! From density to shade.
//!
//! Zoomed out, true densities are all but nothing: a glider stream fills a millionth of its blocks.
//! So shades are relative to the densest blocks in sight, and the faintest is still plain to see.

use lifeleap_tree::Tree;

use crate::blocks::BlockRect;

/// The shade of the emptiest occupied block. More shows thin lines better, and flattens the rest.
pub(crate) const FAINTEST: f32 = 0.3;

/// One block in this many may be denser than full ink, so that a few do not dim all the others.
const OUTLIERS: u64 = 20;

/// The low bits of a density that its bin ignores. That leaves eight bins to a doubling.
const BIN_SHIFT: u32 = 20;

/// How many occupied blocks have each density.
pub(crate) struct Histogram(Vec<u64>);

impl Default for Histogram {
    fn default() -> Self {
        Self(vec![0; bin(1.0) + 1])
    }
}

fn bin(density: f32) -> usize {
    (density.to_bits() >> BIN_SHIFT) as usize
}

impl Histogram {
    /// Counts the blocks of `tree` that are in `blocks`. Single cells are all alike, and are not.
    pub fn add(&mut self, blocks: &BlockRect, tree: &Tree) {
        if blocks.zoom > 0 {
            blocks.for_each(tree, |_, _, density| self.0[bin(density)] += 1);
        }
    }

    /// The number of blocks counted.
    pub fn blocks(&self) -> u64 {
        self.0.iter().sum()
    }
}

/// A scale of shades that suits the blocks of a histogram.
#[derive(Clone, Copy)]
pub(crate) struct Tone {
    /// The reciprocal of the density that gets full ink.
    gain: f32,
}

impl Tone {
    pub fn new(histogram: &Histogram) -> Self {
        let outliers = histogram.blocks() / OUTLIERS;
        let mut denser = 0;
        let full = histogram.0.iter().rposition(|count| {
            denser += count;
            denser > outliers
        });
        Self { gain: full.map_or(1.0, |bin| f32::from_bits((bin as u32) << BIN_SHIFT).recip()) }
    }

    /// The share of ink, up to 1, for an occupied block.
    #[inline]
    pub fn shade(self, density: f32) -> f32 {
        // A power of 3/4 lifts the middle, where most structure is, and keeps the top apart.
        let root = (density * self.gain).min(1.0).sqrt();
        FAINTEST + (1.0 - FAINTEST) * root * root.sqrt()
    }
}
