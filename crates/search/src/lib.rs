//! Searches: the [`census`] of what random soups leave, and with the feature `sat`, for parents.
//!
//! This crate is internal to lifeleap, and may change in any release. The `lifeleap` crate
//! re-exports all that is stable.

mod census;
#[cfg(feature = "sat")]
mod predecessor;

pub use census::{Census, SoupSearch, census, census_soup};
#[cfg(feature = "sat")]
pub use predecessor::{ParentSearch, Predecessor, predecessor};
