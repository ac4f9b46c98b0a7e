//! What threads share a table through. The model in `tests/loom.rs` puts its own in their place.

pub use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

pub use lifeleap_kernel::hardware::prefetch;
pub use lifeleap_platform::Pages;
