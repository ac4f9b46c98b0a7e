//! RLE: comments, a header, and rows as runs of dead and live cells.
//!
//! ```text
//! #CXRLE Pos=-1,-1 Gen=4
//! #N Glider
//! x = 3, y = 3, rule = B3/S23
//! bo$2bo$3o!
//! ```

mod header;
mod read;
mod runs;
mod write;

pub(super) use header::is_header;
pub(super) use read::{is_one_row, is_start, read};
pub(super) use write::write;
