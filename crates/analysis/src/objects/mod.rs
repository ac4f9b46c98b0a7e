//! Objects: the still lifes, oscillators and spaceships that a pattern falls apart into.
//!
//! A [`Separator`] cuts a running pattern into clusters that keep apart, and follows each on its
//! own around its [`Orbit`]. If no ship will ever come near another cluster, the pattern is
//! [`Ash`], and its whole future is known. Each cluster is then [`split`] into its objects.

mod ash;
mod board;
mod course;
mod names;
mod separator;
mod split;
mod trace;

use std::collections::BTreeMap;
use std::fmt;

use lifeleap_pattern::Rule;
use lifeleap_pattern::orbit::Cell;

pub use ash::Ash;
pub(crate) use board::{BOARD_HORIZON, objects_on_board};
pub(crate) use course::Course;
pub(crate) use lifeleap_pattern::orbit::Orbit;
pub(crate) use names::{name_of_apgcode, name_of_pattern};
pub use separator::Separator;
pub(crate) use split::split;
pub(crate) use trace::orbit_of;

/// One sort of object, and how many there are of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ObjectCount {
    apgcode: String,
    name: Option<&'static str>,
    count: u64,
}

impl ObjectCount {
    /// Catagolue's code for the object, such as `xs4_33`. An object too large to spell has `ov_s`
    /// and its population, or `ov_p` or `ov_q` and its period.
    pub fn apgcode(&self) -> &str {
        &self.apgcode
    }

    /// The common name, if the catalog has the object.
    pub fn name(&self) -> Option<&'static str> {
        self.name
    }

    /// How many there are.
    pub fn count(&self) -> u64 {
        self.count
    }
}

/// Adds up the counts of equal apgcodes, and puts the commonest first.
pub fn count_objects<S: AsRef<str> + Ord>(
    counts: impl IntoIterator<Item = (S, u64)>,
    rule: Rule,
) -> Vec<ObjectCount> {
    let mut totals = BTreeMap::new();
    for (apgcode, count) in counts {
        *totals.entry(apgcode).or_default() += count;
    }
    let named = totals.into_iter().map(|(apgcode, count): (S, u64)| {
        let apgcode = apgcode.as_ref().to_owned();
        ObjectCount { name: name_of_apgcode(&apgcode, rule), apgcode, count }
    });
    let mut list: Vec<_> = named.collect();
    list.sort_by_key(|object| std::cmp::Reverse(object.count));
    list
}

/// Prints as `8 × Block`, or with the apgcode if there is no name.
impl fmt::Display for ObjectCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} × {}", self.count, self.name.unwrap_or(&self.apgcode))
    }
}
