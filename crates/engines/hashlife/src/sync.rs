//! What threads share tables and offers through. The model in `tests/loom.rs` puts its own in their
//! place.

pub use std::sync::Mutex;
pub use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, AtomicUsize};

pub use lifeleap_kernel::hardware::prefetch;
pub use lifeleap_platform::Pages;
pub use lifeleap_platform::workers::wait_for;
