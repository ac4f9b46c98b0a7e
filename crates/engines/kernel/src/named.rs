//! The commonest rules but Life, each in a few gates after the adders.
//!
//! The gates come from a search over small networks, so the signals between them have no meaning of
//! their own. The tests try each rule on all 512 neighbourhoods.

use std::sync::LazyLock;

use lifeleap_pattern::Rule;

use super::circuit::{Circuit, Task, TenRows, Total, with_totals};
use crate::simd::{Bits, InstructionSet, gate};
use crate::vectorize;

/// Defines [`Named`], and a [`Circuit`] for each of its variants.
macro_rules! named_rules {
    (|$($signal:ident),*| $($name:ident, $spelling:literal => $gates:block)*) => {
        named_rules!(@with Total { $($signal),* }, $($name, $spelling => $gates)*);
    };
    (@with $total:pat, $($name:ident, $spelling:literal => $gates:block)*) => {
        /// A rule that has gates of its own.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(super) enum Named {
            $($name),*
        }

        impl Named {
            pub const ALL: &[(Self, &str)] = &[$((Self::$name, $spelling)),*];

            pub fn run(self, set: InstructionSet, task: impl Task) {
                match self {
                    $(Self::$name => vectorize!(set, |simd| task.run(simd, $name))),*
                }
            }
        }

        $(
            struct $name;

            impl<V: Bits> Circuit<V> for $name {
                #[inline(always)]
                fn next(&mut self, source: &impl TenRows<V>, _odd: bool) -> [V; 8] {
                    with_totals(source, #[inline(always)] |_, $total| $gates)
                }
            }
        )*
    };
}

impl Named {
    pub fn of(rule: Rule) -> Option<Self> {
        static RULES: LazyLock<Vec<(Named, Rule)>> = LazyLock::new(|| {
            let parsed = |&(named, spelling): &(Named, &str)| Some((named, spelling.parse().ok()?));
            Named::ALL.iter().filter_map(parsed).collect()
        });
        RULES.iter().find(|(_, known)| *known == rule.with_board(None)).map(|&(named, _)| named)
    }
}

named_rules! {
    |alive, odd, a, b, c|

    HighLife, "B36/S23" => {
        let p = a & alive;
        let q = gate!(|p, c, odd| c ^ (odd | p));
        let r = gate!(|odd, alive, a| (alive & !odd) ^ a);
        gate!(|r, q, b| q & (b ^ r))
    }
    DayAndNight, "B3678/S34678" => {
        let p = gate!(|alive, a, b| a ^ b ^ alive);
        let q = gate!(|odd, a, b| (a | (b & odd)) & (b | odd));
        gate!(|q, c, p| (c | (p & q)) & (p | q))
    }
    ThreeFourLife, "B34/S34" => {
        let p = gate!(|odd, a, alive| (odd & !alive) ^ a);
        let q = gate!(|a, b, c| (b | a) ^ c);
        gate!(|q, b, p| q & !(p ^ b))
    }
    Seeds, "B2/S" => {
        let p = gate!(|a, b, alive| (b ^ a) & !alive);
        gate!(|c, p, odd| p & !(odd | c))
    }
    Morley, "B368/S245" => {
        let p = gate!(|c, a, b| (b | a) ^ c);
        let q = gate!(|odd, c, alive| (odd & !c) ^ alive);
        let r = gate!(|a, b, q| (b ^ a) | (q ^ a));
        gate!(|odd, r, p| r & !(p ^ odd))
    }
    TwoByTwo, "B36/S125" => {
        let p = gate!(|odd, alive, c| (odd | (alive & !c)) ^ c);
        gate!(|b, a, p| (a ^ b) & p)
    }
}
