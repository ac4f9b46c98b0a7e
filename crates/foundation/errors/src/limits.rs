//! The sizes past which lifeleap refuses, with an error of kind [`Limit`](crate::ErrorKind::Limit).

/// One call advances by at most ten to this power generations.
pub const MAX_GENERATIONS_EXPONENT: u32 = 1000;

/// A pattern spans at most two to this power cells: the deepest level of a macrocell file.
/// Light travels less than 2^3322 cells in 10^1000 generations.
pub const MAX_LEVEL: u32 = 4096;

/// The most live cells that are ever spelled out one by one, as a list or in a file such as RLE.
pub const MAX_SPELLED_CELLS: u64 = 1 << 32;

/// The most bytes of text in a pattern file, after any decompression.
pub const MAX_FILE_BYTES: u64 = 1 << 34;

/// The most bytes in one line. The cells of RLE and JSON files are exempt, as they are streamed.
pub const MAX_LINE_BYTES: usize = 1 << 24;

/// The most memory that a file's comments take, in bytes.
pub const MAX_COMMENT_BYTES: usize = 1 << 26;

/// The most digits in a file's generation or position, whether it is read or written.
pub const MAX_DIGITS: usize = 20_000;

/// The most squares of 32×32 cells that a soup, or a file other than macrocell, has live cells in.
pub const MAX_SPELLED_SQUARES: usize = 1 << 24;

/// The most of those squares that long runs, such as `1000000o`, may open. This bounds the memory
/// that a short file can claim.
pub const MAX_RUN_SQUARES: usize = 1 << 20;

/// The most nodes in a macrocell file.
pub const MAX_NODES: usize = 1 << 28;

/// The most live cells, summed over the generations, that are stepped to write an apgcode file.
pub const MAX_APGCODE_WORK: u64 = 100_000;

/// The widest and tallest pattern that is written as an apgcode file.
pub const MAX_APGCODE_SIDE: u32 = 1000;

/// The most bytes in a zip archive, and in all its files once unpacked.
pub const MAX_ARCHIVE_BYTES: u64 = 1 << 28;

/// The most bytes in a rule file.
pub const MAX_RULE_BYTES: u64 = 1 << 26;

/// The most transitions that a rule table has, once its bound variables, rotations and reflections
/// are spelled out.
pub const MAX_TRANSITIONS: usize = 1 << 20;

/// The most steps that are spent on compiling a rule table. A step is a comparison, or a byte of
/// memory. A table that needs more is not refused, but runs without being compiled.
pub const MAX_TABLE_WORK: usize = 1 << 26;
