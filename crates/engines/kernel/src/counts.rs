//! [`Count`]: the live cells of each neighbourhood, in binary.

use crate::circuit::{TenRows, Total, add, eight, with_totals};
use crate::simd::{Bits, Logical, gate};

/// Which of the nine cells are counted. The Moore count includes the centre, since neighbourhoods
/// then share the sums of their rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Count {
    Moore,
    Hexagonal,
    VonNeumann,
}

pub(super) const CENTRE: u16 = 0b000_010_000;

impl Count {
    /// The cheapest first.
    pub const ALL: [Self; 3] = [Self::VonNeumann, Self::Hexagonal, Self::Moore];

    pub fn cells(self) -> u16 {
        match self {
            Self::Moore => 0b111_111_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }

    /// The count of one neighbourhood.
    pub fn of(self, cells: u16) -> u32 {
        (cells & self.cells()).count_ones()
    }
}

/// The adders of one [`Count`].
pub(super) trait Counter: Copy {
    const COUNT: Count;

    /// What `finish` makes of rows 1 to 8. It gets a row's index from 0, its cells, and the bits of
    /// their counts, lowest first. Only a Moore count has a fourth.
    fn with_counts<V: Bits, T>(
        self,
        source: &impl TenRows<V>,
        finish: impl FnMut(usize, V, [V; 4]) -> T,
    ) -> [T; 8];
}

#[derive(Clone, Copy)]
pub(super) struct Moore;

impl Counter for Moore {
    const COUNT: Count = Count::Moore;

    #[inline(always)]
    fn with_counts<V: Bits, T>(
        self,
        source: &impl TenRows<V>,
        mut finish: impl FnMut(usize, V, [V; 4]) -> T,
    ) -> [T; 8] {
        with_totals(
            source,
            #[inline(always)]
            |index, Total { alive, odd, a, b, c }| {
                let fours = gate!(|a, b, c| (a & b) ^ c);
                let eights = gate!(|a, b, c| a & b & c);
                finish(index, alive, [odd, a ^ b, fours, eights])
            },
        )
    }
}

/// Defines a [`Counter`] by the three bits of its count, given three rows.
macro_rules! counter {
    ($name:ident, |$above:ident, $level:ident, $below:ident| $bits:block) => {
        #[derive(Clone, Copy)]
        pub(super) struct $name;

        impl Counter for $name {
            const COUNT: Count = Count::$name;

            #[inline(always)]
            fn with_counts<V: Bits, T>(
                self,
                source: &impl TenRows<V>,
                mut finish: impl FnMut(usize, V, [V; 4]) -> T,
            ) -> [T; 8] {
                eight(
                    #[inline(always)]
                    |index| {
                        let $above = source.row(index);
                        let $level = source.row(index + 1);
                        let $below = source.row(index + 2);
                        let [ones, twos, fours] = $bits;
                        finish(index, $level.centre, [ones, twos, fours, fours])
                    },
                )
            }
        }
    };
}

/// The bits of the number of live cells among six.
#[inline(always)]
pub(super) fn hexagonal_count<V: Logical>([a, b, c]: [V; 3], [d, e, f]: [V; 3]) -> [V; 3] {
    let first = add(a, b, c);
    let second = add(d, e, f);
    let pairs = add(first.twos, second.twos, first.ones & second.ones);
    [first.ones ^ second.ones, pairs.ones, pairs.twos]
}

counter!(Hexagonal, |above, level, below| {
    hexagonal_count([above.west, above.centre, level.west], [level.east, below.centre, below.east])
});

counter!(VonNeumann, |above, level, below| {
    let three = add(level.west, level.east, above.centre);
    let carry = three.ones & below.centre;
    [three.ones ^ below.centre, three.twos ^ carry, three.twos & carry]
});
