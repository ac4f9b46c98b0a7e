//! Life patterns as shared quadtrees, with their rules, boards and file formats.
//!
//! This crate knows no engine. Most programs use it through the `lifeleap` crate.
//!
//! ```
//! use lifeleap_pattern::{Pattern, Rect};
//!
//! let blinker = Pattern::from_cells([(0, 0), (1, 0), (2, 0)]);
//! assert_eq!(blinker.population(), 3u8.into());
//! assert_eq!(blinker.bounds(), Some(Rect::new(0, 0, 2, 0)));
//! ```

mod algebra;
mod atomic;
mod board;
mod error;
mod fit;
mod format;
pub mod limits;
mod matrix;
mod pattern;
mod rect;
mod rule;
mod soup;

#[doc(hidden)]
pub mod orbit;
#[doc(hidden)]
pub mod plain;
#[doc(hidden)]
pub mod tree;

pub use algebra::Orientation;
pub use atomic::{abandon_writes, check_writable, write_atomically};
pub use board::{Axis, Board, Topology};
pub use error::{Error, ErrorKind, Result};
pub use format::{Format, Loaded, Reader, Warning, read_text, wechsler};
pub use num_bigint::{BigInt, BigUint};
pub use pattern::{Digest, Pattern};
pub use rect::Rect;
pub use rule::{Background, Rule};
pub use soup::Soup;

/// The hash map that every crate of lifeleap uses.
#[doc(hidden)]
pub type HashMap<K, V> = hashbrown::HashMap<K, V, ahash::RandomState>;

/// The hash set that every crate of lifeleap uses.
#[doc(hidden)]
pub type HashSet<T> = hashbrown::HashSet<T, ahash::RandomState>;
