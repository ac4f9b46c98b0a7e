//! What lifeleap's own engines share while they run: the cap on [`memory`], the [`threads`], and the
//! search for [`periods`].
//!
//! This crate is internal to lifeleap, and may change in any release. The `lifeleap` crate
//! re-exports all that is stable.

mod clock;
pub mod memory;
pub mod periods;
pub mod threads;

use lifeleap_pattern::limits::MAX_LEVEL;
use lifeleap_pattern::{Error, ErrorKind};

pub use clock::{Clock, approximately};

/// The error for a pattern that would span more than the stated limit.
pub fn too_wide() -> Error {
    Error::new(ErrorKind::Limit, format!("a pattern spans at most 2^{MAX_LEVEL} cells"))
}
