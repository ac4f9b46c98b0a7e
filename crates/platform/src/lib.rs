//! All that lifeleap asks of the operating system, and so all that a port to another one touches.
//!
//! This crate is internal to lifeleap, and may change in any release. The `lifeleap` crate
//! re-exports all that is stable.

pub mod clock;
#[allow(unsafe_code)]
pub mod memory;
#[allow(unsafe_code)]
mod pages;
#[cfg(unix)]
#[allow(unsafe_code)]
pub mod signals;
pub mod workers;

pub use pages::Pages;

/// Runs one level of a deep recursion, on a longer stack if this one is nearly used up.
#[inline]
pub fn deep<T>(recurse: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(128 << 10, 4 << 20, recurse)
}
