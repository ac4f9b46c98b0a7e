//! The one [`Error`] of every lifeleap crate, and the [`limits`] that lifeleap states.
//!
//! This crate is internal to lifeleap, and may change in any release. The `lifeleap` crate
//! re-exports all that is stable.

mod error;
pub mod limits;

pub use error::{
    Error, ErrorKind, Result, check_digits, invalid, limit, quoted, too_wide, unsupported,
};
