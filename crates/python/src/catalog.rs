//! Patterns that need no file: the built-in ones, and random soups.

use lifeleap::{Rule, Soup, catalog};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::convert::{OrRaise, Spelled};
use crate::pattern::Pattern;
use crate::signals::abandonable;

/// Up to this many cells, a soup is not worth a thread that would let Ctrl-C through.
const SMALL_AREA: u64 = 1 << 18;

/// The fields of a `lifeleap.catalog.Entry`.
#[derive(IntoPyObject)]
pub struct Entry {
    name: &'static str,
    title: &'static str,
    kind: &'static str,
    description: &'static str,
    discoverer: Option<&'static str>,
    year: Option<u16>,
    pattern: Pattern,
}

/// The names of the built-in patterns.
#[pyfunction]
pub fn catalog_entries() -> Vec<&'static str> {
    catalog::entries().iter().map(catalog::Entry::name).collect()
}

/// What is known of one built-in pattern.
#[pyfunction]
pub fn catalog_entry(name: &str) -> PyResult<Entry> {
    let entry = catalog::entry(name).or_raise()?;
    Ok(Entry {
        name: entry.name(),
        title: entry.title(),
        kind: entry.kind(),
        description: entry.description(),
        discoverer: entry.discoverer(),
        year: entry.year(),
        pattern: Pattern(entry.pattern()),
    })
}

/// Make a seeded random rectangle of cells, whose top left is (0, 0).
///
/// Each cell lives with probability `density`, by default 0.5, or else exactly `cells` of them do.
/// If `rule` has a finite board, the soup is put on it.
#[pyfunction]
#[pyo3(signature = (width, height, *, density=None, cells=None, seed=0, rule=None))]
pub fn soup(
    py: Python<'_>,
    width: u32,
    height: u32,
    density: Option<f64>,
    cells: Option<u64>,
    seed: u64,
    rule: Option<Spelled<Rule>>,
) -> PyResult<Pattern> {
    let soup = Soup::new(width, height).seed(seed);
    let soup = match (density, cells) {
        (None, None) => soup,
        (Some(density), None) => soup.density(density),
        (None, Some(cells)) => soup.cells(cells),
        _ => return Err(PyValueError::new_err("give density or cells, not both")),
    };
    let generate = move || soup.generate()?.fit_to(rule.map_or(Rule::LIFE, |rule| rule.0));
    let is_small = u64::from(width) * u64::from(height) <= SMALL_AREA;
    if is_small { generate() } else { abandonable(py, generate)? }.map(Pattern).or_raise()
}
