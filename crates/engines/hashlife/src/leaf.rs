//! Leaves: 32×32 cells, in the row order of the kernel's window.
//!
//! Word 4k + j holds row 8j + k in its low half and row 8j + k + 4 in its high half, for k and j
//! from 0 to 3. So four leaves become a window, and a window's centre a leaf, word by word.
//!
//! Rules that are computed cell by cell have byte leaves in their place: 4×4 states, row by row.

use std::array;

use lifeleap_kernel::Window;
use lifeleap_tree::{Quad, Rows};

pub type Leaf = [u64; 16];

pub type ByteLeaf = [u64; 2];

pub const BYTE_LEAF_SIDE: usize = 4;

const LOW_HALF: u64 = u32::MAX as u64;

pub fn from_rows(rows: &Rows) -> Leaf {
    array::from_fn(|word| {
        let y = 8 * (word % 4) + word / 4;
        u64::from(rows[y]) | u64::from(rows[y + 4]) << 32
    })
}

pub fn to_rows(leaf: &Leaf) -> Rows {
    array::from_fn(|y| (leaf[4 * (y % 4) + y / 8] >> (32 * (y / 4 % 2))) as u32)
}

/// Fills `window` with four leaves, whose words `word` reads.
#[inline(always)]
pub fn join<L>(leaves: Quad<L>, word: impl Fn(&L, usize) -> u64, window: &mut Window) {
    for (lanes, west, east) in [(0, &leaves.nw, &leaves.ne), (4, &leaves.sw, &leaves.se)] {
        for k in 0..4 {
            for j in 0..4 {
                let (west, east) = (word(west, 4 * k + j), word(east, 4 * k + j));
                window.0[k][lanes + j] = (west & LOW_HALF) | east << 32;
                window.0[k + 4][lanes + j] = west >> 32 | (east & !LOW_HALF);
            }
        }
    }
}

/// The leaf in the middle of a window.
#[inline(always)]
pub fn centre(window: &Window) -> Leaf {
    let mut leaf = [0; 16];
    for k in 0..4 {
        for j in 0..4 {
            leaf[4 * k + j] =
                (window.0[k][j + 2] >> 16 & LOW_HALF) | (window.0[k + 4][j + 2] << 16 & !LOW_HALF);
        }
    }
    leaf
}

#[inline(always)]
pub fn to_byte_leaf(states: [u8; 16]) -> ByteLeaf {
    let states = u128::from_le_bytes(states);
    [states as u64, (states >> 64) as u64]
}

#[inline(always)]
pub fn from_byte_leaf([north, south]: ByteLeaf) -> [u8; 16] {
    (u128::from(north) | u128::from(south) << 64).to_le_bytes()
}

/// The 8×8 states of four byte leaves, row by row.
#[inline(always)]
pub fn join_byte_leaves(Quad { nw, ne, sw, se }: Quad<ByteLeaf>) -> [u8; 64] {
    let mut states = [0; 64];
    let halves = [(nw[0], ne[0]), (nw[1], ne[1]), (sw[0], se[0]), (sw[1], se[1])];
    for (rows, (west, east)) in states.chunks_mut(16).zip(halves) {
        rows.copy_from_slice(&from_byte_leaf([
            (west & LOW_HALF) | east << 32,
            west >> 32 | (east & !LOW_HALF),
        ]));
    }
    states
}

/// The 4×4 states in the middle of 8×8.
#[inline(always)]
pub fn centre_of_states(states: &[u8; 64]) -> [u8; 16] {
    // The middle begins in row 2 and column 2.
    const FIRST: usize = 2 * 8 + 2;
    array::from_fn(|i| states[FIRST + i / 4 * 8 + i % 4])
}
