//! [`Outcomes`]: one generation of a two-state rule, spelled out.

use lifeleap_pattern::Rule;

/// For each 3×3 neighbourhood, whether its centre lives next. The north-west cell is the highest of
/// a neighbourhood's nine bits.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Outcomes([bool; 512]);

impl Outcomes {
    /// Those of even and of odd generations.
    pub fn of(rule: Rule) -> [Self; 2] {
        let of = |odd| Self(std::array::from_fn(|cells| rule.next(cells as u16, odd)));
        let even = of(false);
        let odd = if rule.blinks() { of(true) } else { even.clone() };
        [even, odd]
    }

    #[inline]
    pub fn lives(&self, cells: u16) -> bool {
        self.0[usize::from(cells)]
    }
}
