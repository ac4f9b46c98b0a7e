//! [`Interleaving`]: all the rows of all the phases of a ship, as one sequence.
//!
//! A ship of period p moves k cells towards its front. Row y of generation t has the position
//! py + kt. Then row y of generation p is row y + k of generation 0, as it should be, and one
//! equation says all: the rows at n − 2p, n − p and n evolve into the one at n − p + k.
//!
//! ```text
//! c/3       t = 0   1   2  (3)
//! y = 0         0   1   2  (3)      the rows at 0, 3 and 6 evolve into the one at 4
//! y = 1         3   4   5  (6)
//! y = 2         6   7   8  (9)
//! ```
//!
//! If p and k have a common factor g, then g rows would share a position. So 1 is added after each
//! p/g generations, and taken back at the end of the period.
//!
//! At the speed of light the equation would have the row at n on both sides. Such a ship is built
//! from its back, as if k were −p.

use num_integer::Integer;

use super::Speed;

pub struct Interleaving {
    pub period: usize,
    /// From a position to the same row a generation later, for each position modulo the period.
    steps: Vec<isize>,
    common_factor: usize,
    pub is_from_back: bool,
}

impl Interleaving {
    pub fn new(Speed { displacement, period }: Speed) -> Self {
        let p = period as isize;
        let is_from_back = displacement == period;
        let k = if is_from_back { -p } else { displacement as isize };
        let common_factor = p.gcd(&k);
        let position = |t: isize| k * t + t % p / (p / common_factor);
        let mut steps = vec![0; period as usize];
        for t in 0..p {
            steps[position(t).rem_euclid(p) as usize] = position(t + 1) - position(t);
        }
        Self { period: period as usize, steps, common_factor: common_factor as usize, is_from_back }
    }

    /// The position of the same row a generation later.
    pub fn later(&self, position: usize) -> usize {
        position.strict_add_signed(self.steps[position % self.period])
    }

    /// The position of the same row a generation earlier, in a ship that is built from its front.
    pub fn earlier(&self, position: usize) -> usize {
        let mut candidates = position - self.period..position;
        candidates.find(|&it| self.later(it) == position).expect("every row has a past")
    }

    /// How many of the last rows decide what can follow.
    pub fn span(&self) -> usize {
        if self.is_from_back { 3 * self.period } else { 2 * self.period }
    }

    /// Positions with one phase are followed by the same steps.
    pub fn phase(&self, position: usize) -> usize {
        position % if self.common_factor == 1 { 1 } else { self.period }
    }

    /// A bit for each shorter period that `rows` have kept so far. They start at position 0.
    pub fn shorter_periods(&self, rows: &[u16]) -> u32 {
        // Rows that would share a position are then alike, whole shorter periods apart.
        let g = self.common_factor;
        let has = |&apart: &usize| {
            rows.chunks(g).all(|rows| rows.iter().zip(rows.iter().skip(apart)).all(|(a, b)| a == b))
        };
        (1..g).filter(|&apart| g.is_multiple_of(apart)).filter(has).map(|apart| 1 << apart).sum()
    }
}
