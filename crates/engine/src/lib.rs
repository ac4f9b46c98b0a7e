//! What lifeleap's engines share: the [`Engine`] trait, run [`Control`], and the SIMD kernel.
//!
//! This crate knows no particular engine. Most programs use it through the `lifeleap` crate.

mod clock;
mod control;
mod engine;

#[doc(hidden)]
#[allow(unsafe_code)]
pub mod hardware;
#[doc(hidden)]
pub mod kernel;
#[doc(hidden)]
pub mod memory;
#[doc(hidden)]
pub mod periods;
#[doc(hidden)]
pub mod simd;
#[doc(hidden)]
pub mod threads;

#[doc(hidden)]
pub use clock::{Clock, approximately};
pub use control::{Control, Progress};
pub use engine::Engine;
#[doc(hidden)]
pub use engine::{check_generations, check_unbounded, too_wide};
