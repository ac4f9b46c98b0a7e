//! The sizes past which lifeleap refuses, with an error of kind [`Limit`](crate::ErrorKind::Limit).

/// One call advances by at most ten to this power generations.
pub const MAX_GENERATIONS_EXPONENT: u32 = 1000;

/// A pattern spans at most two to this power cells: the deepest level of a macrocell file.
/// Light travels less than 2^3322 cells in 10^1000 generations.
pub const MAX_LEVEL: u32 = 4096;

/// The most live cells that are ever spelled out one by one, as a list or in a file such as RLE.
pub const MAX_SPELLED_CELLS: u64 = 1 << 32;
