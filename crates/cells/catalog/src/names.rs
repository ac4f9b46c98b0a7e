//! The names of common objects.

/// The name and apgcode of each common object of Life that has no [`Entry`](crate::Entry).
///
/// ```
/// assert!(lifeleap_catalog::names().any(|it| it == ("Mango", "xs8_69ic")));
/// ```
pub fn names() -> impl Iterator<Item = (&'static str, &'static str)> {
    let rows = include_str!("../names.txt").lines().filter(|line| !line.starts_with('#'));
    rows.filter_map(|row| row.split_once(' ')).map(|(apgcode, name)| (name.trim(), apgcode))
}
