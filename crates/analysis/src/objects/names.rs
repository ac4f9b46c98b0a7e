//! Common names, from the catalog. They are Life's: the same cells in another rule have none.

use std::sync::LazyLock;

use lifeleap_base::HashMap;
use lifeleap_catalog::{Entry, entries};
use lifeleap_engine::Control;
use lifeleap_pattern::{Pattern, Rule};

use super::orbit_of;

/// No periodic pattern of the catalog takes longer to return.
const LONGEST_PERIOD: u64 = 1 << 10;

/// The name of the object with this apgcode.
pub fn name_of_apgcode(apgcode: &str, rule: Rule) -> Option<&'static str> {
    static NAMES: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
        let is_periodic =
            |it: &&Entry| matches!(it.kind(), "still-life" | "oscillator" | "spaceship");
        let named = |entry: &Entry| {
            let orbit = orbit_of(&entry.pattern(), LONGEST_PERIOD, &Control::new()).ok()??;
            Some((orbit.apgcode()?, entry.title()))
        };
        entries().iter().filter(is_periodic).filter_map(named).collect()
    });
    rule.is_life().then(|| NAMES.get(apgcode).copied())?
}

/// The name of just these cells, in any position and orientation.
pub fn name_of_pattern(pattern: &Pattern) -> Option<&'static str> {
    static PATTERNS: LazyLock<Vec<Pattern>> =
        LazyLock::new(|| entries().iter().map(Entry::pattern).collect());
    let population = pattern.rule().is_life().then(|| pattern.population())?;
    let is_same =
        |it: &Pattern| it.population() == population && it.canonical() == pattern.canonical();
    PATTERNS.iter().position(is_same).map(|index| entries()[index].title())
}
