//! Rules: what each of the 512 neighbourhoods becomes, and the board on which that happens.
//!
//! A neighbourhood is a nine-bit number, with these values for its cells:
//!
//! ```text
//! 256 128  64
//!  32  16   8
//!   4   2   1
//! ```

mod background;
mod display;
mod hensel;
mod names;
mod parse;
mod states;
pub(crate) mod suffix;
pub(crate) mod symmetry;

use std::hash::{Hash, Hasher};

use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

pub use background::Background;
pub(crate) use states::States;
pub(crate) use symmetry::Symmetry;

use crate::Board;

/// The bit of a neighbourhood that is the cell itself.
const CENTRE: u16 = 16;

/// The base64 of MAP rules: unpadded, and indifferent to the spare bits of its last digit.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

/// A two-state rule on the 3×3 neighbourhood, with its board if it has one.
///
/// Rules are equal if they act alike, however they were spelled.
///
/// ```
/// use lifeleap_pattern::Rule;
///
/// let rule: Rule = "highlife:t64".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23:T64,64");
/// assert_eq!("23/3".parse::<Rule>()?, Rule::LIFE);
/// # Ok::<(), lifeleap_pattern::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Rule {
    table: [u64; 8],
    board: Option<Board>,
    notation: Notation,
}

/// How a rule was spelled, and so how it prints.
#[derive(Clone, Copy)]
enum Notation {
    Counts(Neighbourhood),
    Map(Neighbourhood),
}

/// The cells of the nine that a rule looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Neighbourhood {
    Moore,
    Hexagonal,
    VonNeumann,
}

impl Neighbourhood {
    const ALL: [Self; 3] = [Self::Moore, Self::Hexagonal, Self::VonNeumann];

    /// The cells, in the order in which a MAP rule's index has them from its highest bit down.
    fn cells(self) -> &'static [u16] {
        match self {
            Self::Moore => &[256, 128, 64, 32, 16, 8, 4, 2, 1],
            Self::Hexagonal => &[2, 1, 32, 16, 8, 256, 128],
            Self::VonNeumann => &[128, 32, 16, 8, 2],
        }
    }

    /// The bits of the cells other than the centre.
    fn neighbours(self) -> u16 {
        self.cells().iter().sum::<u16>() - CENTRE
    }

    fn map_index(self, cells: u16) -> usize {
        self.cells().iter().fold(0, |index, cell| index << 1 | usize::from(cells & cell != 0))
    }
}

impl Rule {
    /// Conway's Life, B3/S23, on the unbounded plane.
    pub const LIFE: Self = {
        let mut table = [0; 8];
        let mut cells = 0u16;
        while cells < 512 {
            let neighbours = (cells & !CENTRE).count_ones();
            let alive = neighbours == 3 || (neighbours == 2 && cells & CENTRE != 0);
            table[cells as usize / 64] |= (alive as u64) << (cells % 64);
            cells += 1;
        }
        Self { table, board: None, notation: Notation::Counts(Neighbourhood::Moore) }
    };

    /// The rule in which each neighbourhood becomes what `next` says.
    pub fn from_fn(mut next: impl FnMut(u16) -> bool) -> Self {
        let mut table = [0; 8];
        for cells in (0..512).filter(|&cells| next(cells)) {
            table[usize::from(cells / 64)] |= 1 << (cells % 64);
        }
        Self { table, board: None, notation: Notation::Counts(Neighbourhood::Moore) }
    }

    /// The board, or `None` on the unbounded plane.
    pub fn board(&self) -> Option<Board> {
        self.board
    }

    /// The same rule on another board, or with `None` on the unbounded plane.
    #[must_use]
    pub fn with_board(self, board: impl Into<Option<Board>>) -> Self {
        Self { board: board.into(), ..self }
    }

    /// Whether this is B3/S23, however it was spelled and on whatever board.
    pub fn is_life(&self) -> bool {
        self.table == Self::LIFE.table
    }

    /// Whether the background is alive in odd generations and dead in even ones.
    pub fn blinks(&self) -> bool {
        self.background() == Background::Blinking
    }

    /// Whether the centre of `cells` is stored in the next generation, coming from an `odd` one.
    ///
    /// Patterns store the cells that differ from the background, which only a rule with B0 turns
    /// alive. So whatever the rule, an empty neighbourhood gives `false`.
    pub fn next(&self, cells: u16, odd: bool) -> bool {
        match self.background() {
            Background::Dead => self.lookup(cells),
            Background::Alive => !self.lookup(cells ^ 511),
            Background::Blinking if odd => self.lookup(cells ^ 511),
            Background::Blinking => !self.lookup(cells),
        }
    }

    fn lookup(&self, cells: u16) -> bool {
        self.table[usize::from(cells / 64)] >> (cells % 64) & 1 == 1
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        (self.table, self.board) == (other.table, other.board)
    }
}

impl Eq for Rule {}

impl Hash for Rule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.table, self.board).hash(state);
    }
}
