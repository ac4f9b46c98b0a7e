//! Operations that make patterns from patterns.

/// One of the eight rotations and reflections of the square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Orientation {
    /// No change.
    Identity,
}
