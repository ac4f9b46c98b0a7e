//! The blocks in sight, as bytes for the page.
//!
//! They go row by row. A block is its state in a rule of over two, and otherwise its shade. Most
//! are empty, so a 0 is followed by the number of empty blocks that it stands for:
//!
//! ```text
//! blocks   0 0 0 255 90 0 17
//! bytes    0 3   255 90 0 1 17
//! ```

use lifeleap::limits::MAX_LEVEL;
use lifeleap::render::{shades, states};
use lifeleap::{Pattern, Result};
use lifeleap_errors::limit;
use lifeleap_viewer::Point;

/// The most blocks in a frame, which is enough for a screen of 8K.
const MAX_BLOCKS: u64 = 1 << 25;

/// So many columns and rows of blocks, each 2^`level` cells wide, from this top-left cell.
pub fn look(pattern: &Pattern, [left, top]: &Point, level: u32, size: [u32; 2]) -> Result<Vec<u8>> {
    let [columns, rows] = size;
    if level > MAX_LEVEL || u64::from(columns) * u64::from(rows) > MAX_BLOCKS {
        return Err(limit("the view is too large"));
    }
    let sample = if pattern.rule().states() > 2 { states } else { shades };
    Ok(packed(&sample(pattern, left, top, level, columns, rows)?))
}

fn packed(blocks: &[u8]) -> Vec<u8> {
    const LONGEST: [u8; 255] = [0; 255];
    let mut rest = blocks;
    let mut bytes = Vec::new();
    while let Some(&first) = rest.first() {
        // One comparison of many bytes is far quicker than a search through them.
        let empty = if first == 0 && rest.starts_with(&LONGEST) {
            LONGEST.len()
        } else {
            rest.iter().take_while(|&&block| block == 0).count()
        };
        match empty {
            0 => bytes.push(first),
            _ => bytes.extend([0, empty as u8]),
        }
        rest = &rest[empty.max(1)..];
    }
    bytes
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn unpacked(bytes: &[u8]) -> Vec<u8> {
        match bytes {
            [] => Vec::new(),
            [0, empty, rest @ ..] => [vec![0; (*empty).into()], unpacked(rest)].concat(),
            [block, rest @ ..] => [vec![*block], unpacked(rest)].concat(),
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn packing_loses_nothing(
            runs in prop::collection::vec((prop_oneof![0..3usize, 253..258usize], 0..3u8), 0..20),
        ) {
            let blocks = Vec::from_iter(runs.iter().flat_map(|&(n, it)| [vec![0; n], vec![it]].concat()));
            prop_assert_eq!(unpacked(&packed(&blocks)), blocks);
        }
    }
}
