//! Searches: the [`census`] of what random soups leave, and with the feature `sat`, for parents.
//!
//! This crate is internal to lifeleap, and may change in any release. The `lifeleap` crate
//! re-exports all that is stable.

#[cfg(feature = "sat")]
mod boxed;
mod census;
mod finding;
#[cfg(feature = "sat")]
mod predecessor;
#[cfg(feature = "sat")]
mod sat;
mod ships;
mod stored;

#[cfg(feature = "sat")]
pub use boxed::BoxSearch;
pub use census::{Census, SoupSearch, Symmetry, census, census_soup};
pub use finding::Finding;
#[cfg(feature = "sat")]
pub use predecessor::{ParentSearch, Predecessor, predecessor};
pub use ships::{Mirror, ShipProgress, ShipSearch, Speed};
