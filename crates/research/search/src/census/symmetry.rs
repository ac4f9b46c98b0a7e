//! [`Symmetry`]: Catagolue's twenty ways to make a soup of a seed.
//!
//! The SHA-256 of the seed fills a rectangle, row by row. The soup is a few copies of that, each
//! perhaps folded along its diagonal, and reflected.

use std::fmt;
use std::str::FromStr;

use lifeleap_errors::{invalid, quoted};
use lifeleap_pattern::orbit::Cell;
use lifeleap_pattern::{Error, Pattern, Result};
use lifeleap_tree::ones;
use sha2::{Digest, Sha256};

/// The symmetry and the shape of a census's soups, by Catagolue's name: `C1`, `D2_+1` or `8x32`, say.
///
/// ```
/// let symmetry: lifeleap::Symmetry = "D8_1".parse()?;
/// assert_eq!(symmetry.soup("k_test0").population(), 520u16.into());
/// # Ok::<(), lifeleap::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Symmetry {
    name: &'static str,
    /// The width of the rectangle of 256 bits.
    width: i64,
    copies: &'static [(Fold, Flip)],
    /// Along x and y, 0 if the mirror runs through the rectangle's first cells, and 1 if beside them.
    offset: Cell,
}

/// What becomes of the rectangle's two sides of the diagonal.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fold {
    Keep,
    Swap,
    /// The side above the diagonal, and its image.
    Upper,
    Lower,
}

/// Whether x is reflected, and whether y is.
type Flip = (bool, bool);

const SAME: Flip = (false, false);
const ACROSS: Flip = (true, false);
const DOWN: Flip = (false, true);
const BOTH: Flip = (true, true);

use Fold::{Keep, Lower, Swap, Upper};

const C1: &[(Fold, Flip)] = &[(Keep, SAME)];
const C2: &[(Fold, Flip)] = &[(Keep, SAME), (Keep, BOTH)];
const C2_SWAPPED: &[(Fold, Flip)] = &[(Swap, SAME), (Swap, BOTH)];
const C4: &[(Fold, Flip)] = &[(Keep, SAME), (Keep, BOTH), (Swap, ACROSS), (Swap, DOWN)];
const D2: &[(Fold, Flip)] = &[(Keep, SAME), (Keep, DOWN)];
const D2_DIAGONAL: &[(Fold, Flip)] = &[(Upper, SAME)];
const D4: &[(Fold, Flip)] = &[(Keep, SAME), (Keep, BOTH), (Keep, ACROSS), (Keep, DOWN)];
const D4_DIAGONAL: &[(Fold, Flip)] =
    &[(Upper, SAME), (Upper, BOTH), (Lower, ACROSS), (Lower, DOWN)];
const D8: &[(Fold, Flip)] = &[(Upper, SAME), (Upper, BOTH), (Upper, ACROSS), (Upper, DOWN)];

impl Symmetry {
    /// A 16×16 soup with no symmetry.
    pub const C1: Self = Self::square("C1", C1, (0, 0));

    /// All twenty.
    pub const ALL: &[Self] = &[
        Self::C1,
        Self::square("C2_1", C2, (0, 0)),
        Self::square("C2_2", C2_SWAPPED, (1, 0)),
        Self::square("C2_4", C2, (1, 1)),
        Self::square("C4_1", C4, (0, 0)),
        Self::square("C4_4", C4, (1, 1)),
        Self::square("D2_+1", D2, (0, 0)),
        Self::square("D2_+2", D2, (0, 1)),
        Self::square("D2_x", D2_DIAGONAL, (0, 0)),
        Self::square("D4_+1", D4, (0, 0)),
        Self::square("D4_+2", D4, (1, 0)),
        Self::square("D4_+4", D4, (1, 1)),
        Self::square("D4_x1", D4_DIAGONAL, (0, 0)),
        Self::square("D4_x4", D4_DIAGONAL, (1, 1)),
        Self::square("D8_1", D8, (0, 0)),
        Self::square("D8_4", D8, (1, 1)),
        Self { name: "8x32", width: 32, ..Self::C1 },
        Self { name: "4x64", width: 64, ..Self::C1 },
        Self { name: "2x128", width: 128, ..Self::C1 },
        Self { name: "1x256", width: 256, ..Self::C1 },
    ];

    const fn square(name: &'static str, copies: &'static [(Fold, Flip)], offset: Cell) -> Self {
        Self { name, width: 16, copies, offset }
    }

    /// Catagolue's name.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The soup that Catagolue makes from a whole `seed`, in Conway's Life. The top-left of the
    /// rectangle that it is drawn in is (0, 0).
    pub fn soup(self, seed: &str) -> Pattern {
        let mut cells = Vec::new();
        self.for_each_cell(seed, |cell| cells.push(cell));
        Pattern::from_cells(cells)
    }

    /// The width of the rectangle before it is reflected, which the soup is at most twice.
    pub(super) fn width(self) -> i64 {
        self.width
    }

    /// Visits the soup's cells, some of them twice.
    pub(super) fn for_each_cell(self, seed: &str, mut visit: impl FnMut(Cell)) {
        // Catagolue keeps an older recipe for these seeds.
        let copies =
            if self.copies == C2_SWAPPED && seed.starts_with("l_") { C2 } else { self.copies };
        let (a, b) = self.offset;
        let top = if copies.iter().any(|(_, (_, down))| *down) { -b - 15 } else { 0 };
        let hash = Sha256::digest(seed);
        let words = hash.as_chunks().0;
        let exponent = self.width.ilog2();
        for &(fold, (across, down)) in copies {
            let mut place = |x: i64, y: i64| {
                let (x, y) = (if across { -a - x } else { x }, if down { -b - y } else { y });
                // Catagolue shows the whole from behind.
                visit((self.width - 1 - x, y - top));
            };
            for (first, &word) in (0..).step_by(64).zip(words) {
                for n in ones(u64::from_be_bytes(word).reverse_bits()).map(|bit| first + bit as i64)
                {
                    let (x, y) = (n & (self.width - 1), n >> exponent);
                    match fold {
                        Keep => place(x, y),
                        Swap => place(y, x),
                        Upper if x < y => {}
                        Lower if x > y => {}
                        Upper | Lower => {
                            place(x, y);
                            place(y, x);
                        }
                    }
                }
            }
        }
    }
}

impl Default for Symmetry {
    fn default() -> Self {
        Self::C1
    }
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let spelled = text.trim().replace('×', "x");
        let known = Self::ALL.iter().find(|it| it.name.eq_ignore_ascii_case(&spelled));
        known.copied().ok_or_else(|| {
            let names = Vec::from_iter(Self::ALL.iter().map(|it| it.name)).join(", ");
            invalid(format!("{} is no symmetry of soups: those are {names}", quoted(text)))
        })
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
