//! The plumbing that all of lifeleap shares. It knows nothing of cells.
//!
//! This crate is internal to lifeleap, and may change in any release. The `lifeleap` crate
//! re-exports all that is stable.

mod access;
mod atomic;
mod error;
mod gzip;
mod input;
pub mod limits;
pub mod parse;
mod sets;
pub mod text;
mod watched;

pub use atomic::{abandon_writes, check_writable, rescue, write_atomically};
pub use error::{
    Error, ErrorKind, Result, check_digits, invalid, limit, quoted, too_wide, unsupported,
};
pub use input::{Input, read_text};
pub use sets::Sets;
pub use watched::Watched;

/// The usual time between checkpoints: the most work that a crash loses, against the cost of saving.
pub const CHECKPOINT_INTERVAL: std::time::Duration = std::time::Duration::from_secs(60);

/// The hash map that every crate of lifeleap uses.
pub type HashMap<K, V> = hashbrown::HashMap<K, V, ahash::RandomState>;

/// The hash set that every crate of lifeleap uses.
pub type HashSet<T> = hashbrown::HashSet<T, ahash::RandomState>;
