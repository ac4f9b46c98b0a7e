//! Random patterns that a seed reproduces on every platform and in every release.
//!
//! All chance comes from SplitMix64, started at the seed. Rows are filled from the top, 64 cells
//! at a time with the leftmost in the lowest bit. Each cell compares a random fraction with the
//! density, digit by binary digit: one number gives the next digit of all 64 cells, and numbers
//! are drawn until every cell is decided.
//!
//! That would take long over a vast rectangle that is nearly empty. So one of over 2^30 places with
//! a density below 2^-16 draws the gaps between its cells instead, each binary digit by itself.
//!
//! A soup with an exact population starts as one of that density (or empty or full, within 1/64
//! of either), and then cells at random places are added or removed until the count is right.

use lifeleap_errors::invalid;
use lifeleap_tree::{Canvas, LEAF_SIDE};

use crate::format::row_writer::too_many_squares;
use crate::limits::MAX_SPELLED_SQUARES;
use crate::{Pattern, Result};

/// A density is counted in 2^-64, and this is 1.
const CERTAIN: u128 = 1 << 64;

/// A soup with more places than this, and a lower density than this, is drawn gap by gap.
const VAST_AREA: u64 = 1 << 30;
const THIN_DENSITY: u128 = CERTAIN >> 16;

/// Even at the lowest density, no further digit of a gap is ever set.
const GAP_DIGITS: u32 = 72;

/// A recipe for a random rectangle of cells, whose top-left is (0, 0).
///
/// ```
/// use lifeleap_pattern::Soup;
///
/// let soup = Soup::new(100, 50).cells(1234).seed(7).generate()?;
/// assert_eq!(soup.population(), 1234u32.into());
/// # Ok::<(), lifeleap_pattern::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Soup {
    width: u32,
    height: u32,
    fill: Fill,
    seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fill {
    Density(f64),
    Cells(u64),
}

impl Soup {
    /// A soup of this size, with density 0.5 and seed 0.
    pub fn new(width: u32, height: u32) -> Self {
        Self { width, height, fill: Fill::Density(0.5), seed: 0 }
    }

    /// Makes each cell alive with this probability, in place of any number of cells.
    #[must_use]
    pub fn density(self, density: f64) -> Self {
        Self { fill: Fill::Density(density), ..self }
    }

    /// Makes exactly this many cells alive, in place of any density.
    #[must_use]
    pub fn cells(self, cells: u64) -> Self {
        Self { fill: Fill::Cells(cells), ..self }
    }

    /// Picks which of all such soups this is.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Picks the soup by any text. A number stands for itself, and other text for its FNV-1a hash.
    #[must_use]
    pub fn text_seed(self, text: &str) -> Self {
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        self.seed(text.parse().unwrap_or_else(|_| text.bytes().fold(0xcbf2_9ce4_8422_2325, mix)))
    }

    /// Makes the soup, in Conway's Life on the unbounded plane.
    ///
    /// # Errors
    /// If a side is 0, the density is not from 0 to 1, there are more cells than places, or the
    /// soup passes [`MAX_SPELLED_SQUARES`].
    pub fn generate(&self) -> Result<Pattern> {
        let density = self.starting_density()?;
        let along = |side: u32| u64::from(side).div_ceil(LEAF_SIDE as u64);
        let is_thin = self.area() > VAST_AREA && density < THIN_DENSITY;
        let most_cells = match self.fill {
            Fill::Cells(cells) => cells,
            Fill::Density(_) if is_thin => (u128::from(self.area()) * density / CERTAIN) as u64,
            Fill::Density(_) => self.area(),
        };
        let squares = most_cells.min(along(self.width) * along(self.height));
        if squares > MAX_SPELLED_SQUARES as u64 {
            return Err(too_many_squares());
        }
        let (mut canvas, mut random) = (Canvas::default(), SplitMix64(self.seed));
        let population = if is_thin {
            self.scatter_by_gaps(density, &mut canvas, &mut random)
        } else {
            self.scatter(density, &mut canvas, &mut random)
        };
        if let Fill::Cells(wanted) = self.fill {
            self.correct(population, wanted, &mut canvas, &mut random);
        }
        Ok(Pattern::default().with_tree(canvas.finish()))
    }

    fn area(&self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    fn starting_density(&self) -> Result<u128> {
        let area = self.area();
        match self.fill {
            _ if area == 0 => Err(invalid("a soup needs at least one row and one column")),
            Fill::Density(density @ 0.0..=1.0) => Ok((density * CERTAIN as f64) as u128),
            Fill::Density(other) => Err(invalid(format!("a density is from 0 to 1, not {other}"))),
            Fill::Cells(cells) if cells > area => {
                Err(invalid(format!("{cells} cells do not fit in a soup of {area} places")))
            }
            Fill::Cells(cells) if cells < area / 64 => Ok(0),
            Fill::Cells(cells) if area - cells < area / 64 => Ok(CERTAIN),
            Fill::Cells(cells) => Ok(u128::from(cells) * CERTAIN / u128::from(area)),
        }
    }

    /// Paints each cell with a chance of `density`, and returns the population.
    fn scatter(&self, density: u128, canvas: &mut Canvas, random: &mut SplitMix64) -> u64 {
        let mut population = 0;
        for y in (0..self.height).take_while(|_| density > 0) {
            for x in (0..self.width).step_by(64) {
                let bits = random.bits(density) & u64::MAX >> 64u32.saturating_sub(self.width - x);
                population += u64::from(bits.count_ones());
                canvas.paint(x.into(), y.into(), bits);
            }
        }
        population
    }

    /// The same, in a time that follows the cells.
    ///
    /// The binary digits of a gap are independent. If a run of 2^k places is dead with a chance of d,
    /// digit k is set with a chance of d / (1 + d). Only sums, products and quotients are used, which
    /// every platform rounds alike.
    fn scatter_by_gaps(&self, density: u128, canvas: &mut Canvas, random: &mut SplitMix64) -> u64 {
        if density == 0 {
            return 0;
        }
        let mut chances = Vec::new();
        let mut has_cell = density as f64 / CERTAIN as f64;
        for _digit in 0..GAP_DIGITS {
            chances.push(((1.0 - has_cell) / (2.0 - has_cell) * CERTAIN as f64) as u64);
            has_cell *= 2.0 - has_cell;
        }
        let mut population = 0;
        let mut place = 0;
        loop {
            for (digit, &chance) in chances.iter().enumerate() {
                place += u128::from(random.next() < chance) << digit;
            }
            if place >= self.area().into() {
                return population;
            }
            let width = u128::from(self.width);
            canvas.paint((place % width) as i64, (place / width) as i64, 1);
            population += 1;
            place += 1;
        }
    }

    /// Adds or removes random cells. No place is favoured, so every soup stays equally likely.
    fn correct(&self, population: u64, wanted: u64, canvas: &mut Canvas, random: &mut SplitMix64) {
        let mut changes = population.abs_diff(wanted);
        while changes > 0 {
            let (x, y) = (random.below(self.width), random.below(self.height));
            changes -= u64::from(canvas.set(x, y, wanted > population));
        }
    }
}

/// The generator of Steele, Lea and Flood. It is spelled out so that no upgrade can change it.
struct SplitMix64(u64);

impl SplitMix64 {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    fn below(&mut self, end: u32) -> i64 {
        ((u128::from(self.next()) * u128::from(end)) >> 64) as i64
    }

    /// A word in which each bit is set with a chance of `density`.
    fn bits(&mut self, density: u128) -> u64 {
        let Ok(mut digits) = u64::try_from(density) else { return u64::MAX };
        let (mut set, mut undecided) = (0, u64::MAX);
        while digits != 0 && undecided != 0 {
            let decided = undecided & self.next();
            set |= decided * (digits >> 63);
            undecided ^= decided;
            digits <<= 1;
        }
        set
    }
}
