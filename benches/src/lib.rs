//! Benchmarks of lifeleap.
//!
//! The manual's Rust examples are tested from here, since a published crate holds only its own files.

#[cfg(doctest)]
#[doc = include_str!("../../docs/pictures.md")]
struct PicturesPage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct LibraryPage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/building.md")]
struct BuildingPage;
