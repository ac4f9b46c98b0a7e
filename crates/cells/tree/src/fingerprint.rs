//! [`Fingerprint`]: a hash of cells that can be added up in pieces, and moved.
//!
//! It is the sum of 2^x · B^y over the live cells, modulo a prime. So the sum along a row is just
//! its bits read as a number, a square's sum follows from those of its quarters, and moving the
//! cells is one multiplication.

use std::iter::Sum;
use std::ops::Add;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::{Level, Node, NodeMap, Quad, Rows, Tree};

/// The greatest prime of 64 bits.
const PRIME: u64 = u64::MAX - 58;

/// What a step to the right multiplies by, and a step down.
const BASES: [u64; 2] = [2, 0x9E37_79B9_7F4A_7C15];

/// For each base and each byte of an exponent, the powers for that byte's values.
static POWERS: [[[u64; 256]; 8]; 2] = [powers_of(BASES[0]), powers_of(BASES[1])];

const fn powers_of(mut base: u64) -> [[u64; 256]; 8] {
    let mut powers = [[1; 256]; 8];
    let mut at = 0;
    while at < 8 * 256 {
        let (place, value) = (at / 256, at % 256);
        let next = product(powers[place][value], base);
        if value < 255 {
            powers[place][value + 1] = next
        } else {
            base = next
        }
        at += 1;
    }
    powers
}

/// `sum` modulo the prime. 2^64 leaves a remainder of 59, so the high word counts 59 times.
#[inline(always)]
const fn reduced(sum: u128) -> u64 {
    #[inline(always)]
    const fn folded(sum: u128) -> u128 {
        (sum >> 64) * PRIME.wrapping_neg() as u128 + sum as u64 as u128
    }
    let sum = folded(folded(sum));
    (if sum >= PRIME as u128 { sum - PRIME as u128 } else { sum }) as u64
}

#[inline(always)]
const fn product(a: u64, b: u64) -> u64 {
    reduced(a as u128 * b as u128)
}

/// Equal cells in equal places have equal fingerprints, and others almost never do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Fingerprint(u64);

impl Fingerprint {
    /// The fingerprint of rows that begin at x = 0, each with its y below 64 and of up to 56 bits.
    #[inline(always)]
    pub fn of_rows(rows: impl IntoIterator<Item = (usize, u64)>) -> Self {
        let term = |(y, row): (usize, u64)| u128::from(row) * u128::from(POWERS[1][0][y]);
        Self(reduced(rows.into_iter().map(term).sum()))
    }

    /// The fingerprint of a leaf whose top left is `(0, 0)`.
    #[inline]
    pub fn of_leaf(rows: &Rows) -> Self {
        Self::of_rows(rows.iter().map(|&row| row.into()).enumerate())
    }

    /// The fingerprint of a branch of this level whose top left is `(0, 0)`.
    #[inline]
    pub fn of_branch(Quad { nw, ne, sw, se }: Quad<Self>, level: Level) -> Self {
        let half = 1u64.checked_shl(level.below().0);
        let half = half.unwrap_or_else(|| exponent(&level.below().side()));
        nw + ne.moved(half, 0) + (sw + se.moved(half, 0)).moved(0, half)
    }

    /// The fingerprint of cells with many states, given the fingerprint of each bit plane.
    /// Each plane counts as if it lay 2^60 rows below the one before.
    pub fn of_planes(planes: impl IntoIterator<Item = Self>) -> Self {
        (0..).zip(planes).map(|(plane, cells): (u64, Self)| cells.moved(0, plane << 60)).sum()
    }

    /// The fingerprint of the same cells, further right and further down.
    #[inline]
    #[must_use]
    pub fn moved(mut self, dx: u64, dy: u64) -> Self {
        for (mut exponent, powers) in [dx, dy].into_iter().zip(&POWERS) {
            // One multiplication for each byte of the exponent that is not 0.
            while exponent != 0 && self.0 != 0 {
                let place = exponent.trailing_zeros() / 8;
                let value = (exponent >> (8 * place)) as u8;
                self.0 = product(self.0, powers[place as usize][usize::from(value)]);
                exponent ^= u64::from(value) << (8 * place);
            }
        }
        self
    }

    /// The fingerprint of the same cells, moved by any amount in any direction.
    #[must_use]
    pub fn shifted(self, (dx, dy): &(BigInt, BigInt)) -> Self {
        self.moved(exponent(dx), exponent(dy))
    }
}

/// An exponent of 64 bits that gives the same powers as `distance`, by Fermat's little theorem.
fn exponent(distance: &BigInt) -> u64 {
    distance.mod_floor(&(PRIME - 1).into()).to_u64().expect("a remainder is below its divisor")
}

impl Add for Fingerprint {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let (sum, has_carried) = self.0.overflowing_add(other.0);
        Self(if has_carried || sum >= PRIME { sum.wrapping_sub(PRIME) } else { sum })
    }
}

impl Sum for Fingerprint {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Self::add)
    }
}

impl Tree {
    /// The fingerprint of the cells where they are.
    pub fn fingerprint(&self) -> Fingerprint {
        fn of(node: &Node, known: &mut NodeMap<Fingerprint>) -> Fingerprint {
            match node {
                Node::Empty => Fingerprint::default(),
                Node::Leaf(_) => Fingerprint::of_leaf(node.rows()),
                Node::Branch(branch) => known.get_or(node, |known| {
                    Fingerprint::of_branch(
                        node.children().map(|child| of(child, known)),
                        branch.level(),
                    )
                }),
            }
        }
        of(self.root(), &mut NodeMap::default()).shifted(&Self::corner(self.level()))
    }
}
