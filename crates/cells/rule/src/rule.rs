//! [`Rule`]: what each neighbourhood becomes, and the board on which that happens.
//!
//! A neighbourhood of two states is a nine-bit number, with these values for its cells:
//!
//! ```text
//! 256 128  64
//!  32  16   8
//!   4   2   1
//! ```

use std::hash::{Hash, Hasher};

use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use crate::{Background, Board, Family};

/// The bit of a neighbourhood that is the cell itself.
pub(crate) const CENTRE: u16 = 16;

/// The base64 of MAP rules: unpadded, and indifferent to the spare bits of its last digit.
pub(crate) const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

/// A rule of any family, with its board if it has one.
///
/// Two-state rules on the 3×3 neighbourhood are equal if they act alike, however they were spelled.
/// Long-range rules are equal if they print alike, and rule files if they have the same name,
/// transitions and colours.
///
/// ```
/// use lifeleap_rule::Rule;
///
/// let rule: Rule = "highlife:t64".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23:T64,64");
/// assert_eq!("23/3".parse::<Rule>()?, Rule::LIFE);
/// # Ok::<(), lifeleap_errors::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Rule {
    /// The two-state rule that the family builds on. Of a long-range rule it tells only what becomes
    /// of an empty neighbourhood and of a full one.
    table: [u64; 8],
    board: Option<Board>,
    /// The length to which a board's sides are raised, in a rule that is spelled with a range.
    least_side: u32,
    pub(crate) family: Family,
    pub(crate) notation: Notation,
}

/// How a rule was spelled, and so how it prints.
#[derive(Clone, Copy)]
pub(crate) enum Notation {
    Counts(Neighbourhood),
    Map(Neighbourhood),
    Wolfram,
    /// A rule file that came inside a pattern's file, and so is saved inside the next.
    Carried,
}

/// The cells of the nine that a rule looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Neighbourhood {
    Moore,
    Hexagonal,
    VonNeumann,
}

impl Neighbourhood {
    pub const ALL: [Self; 3] = [Self::Moore, Self::Hexagonal, Self::VonNeumann];

    /// The cells, in the order in which a MAP rule's index has them from its highest bit down.
    pub fn cells(self) -> &'static [u16] {
        match self {
            Self::Moore => &[256, 128, 64, 32, 16, 8, 4, 2, 1],
            Self::Hexagonal => &[2, 1, 32, 16, 8, 256, 128],
            Self::VonNeumann => &[128, 32, 16, 8, 2],
        }
    }

    /// The bits of the cells other than the centre.
    pub fn neighbours(self) -> u16 {
        self.cells().iter().sum::<u16>() - CENTRE
    }

    pub fn map_index(self, cells: u16) -> usize {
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
        Self::of_table(table)
    };

    const fn of_table(table: [u64; 8]) -> Self {
        let notation = Notation::Counts(Neighbourhood::Moore);
        Self { table, board: None, least_side: 0, family: Family::LifeLike, notation }
    }

    /// The same table and board under another family.
    pub(crate) fn in_family(self, family: Family) -> Self {
        Self { family, ..self }
    }

    /// The same rule, as one that was spelled with this range.
    pub(crate) fn spelled_with_range(self, range: u32) -> Self {
        Self { least_side: 2 * range, ..self }
    }

    pub(crate) fn spelled(self, notation: Notation) -> Self {
        Self { notation, ..self }
    }

    /// The two-state rule in which each neighbourhood becomes what `next` says.
    pub fn from_fn(mut next: impl FnMut(u16) -> bool) -> Self {
        let mut table = [0; 8];
        for cells in (0..512).filter(|&cells| next(cells)) {
            table[usize::from(cells / 64)] |= 1 << (cells % 64);
        }
        Self::of_table(table)
    }

    /// The board, or `None` on the unbounded plane.
    pub fn board(&self) -> Option<Board> {
        self.board
    }

    /// The same rule on another board, or with `None` on the unbounded plane.
    ///
    /// As in Golly, a rule that is spelled with a range, even of 1, raises a side that is under twice
    /// that range, or infinite, to that length.
    #[must_use]
    pub fn with_board(self, board: impl Into<Option<Board>>) -> Self {
        let least = self.least_side;
        let raised = |board: Board| {
            let (width, height) = (board.width().max(least), board.height().max(least));
            Board::new(board.topology(), width, height).unwrap_or(board)
        };
        Self { board: board.into().map(raised), ..self }
    }

    /// Whether this is B3/S23, however it was spelled and on whatever board.
    pub fn is_life(&self) -> bool {
        self.table == Self::LIFE.table && self.family == Family::LifeLike
    }

    /// Whether the background is alive in odd generations and dead in even ones.
    pub fn blinks(&self) -> bool {
        self.background() == Background::Blinking
    }

    /// Whether the centre of `cells` is stored in the next generation, coming from an `odd` one.
    ///
    /// Patterns store the cells that differ from the background, which only a rule with B0 turns
    /// alive. So whatever the rule, an empty neighbourhood gives `false`.
    ///
    /// This is for rules of two states and range 1. [`next_state`](Self::next_state) is for all.
    /// Only the nine lowest bits of `cells` count.
    pub fn next(&self, cells: u16, odd: bool) -> bool {
        let cells = cells & 511;
        match self.background() {
            Background::Dead => self.lookup(cells),
            Background::Alive => !self.lookup(cells ^ 511),
            Background::Blinking if odd => self.lookup(cells ^ 511),
            Background::Blinking => !self.lookup(cells),
        }
    }

    pub(crate) fn lookup(&self, cells: u16) -> bool {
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
        (self.table, self.board, self.family) == (other.table, other.board, other.family)
    }
}

impl Eq for Rule {}

impl Hash for Rule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.table, self.board, self.family).hash(state);
    }
}

#[test]
fn only_nine_bits_are_a_neighbourhood() {
    assert!(!Rule::LIFE.next(512, false));
    assert!(Rule::LIFE.next(0xfe07, true));
}
