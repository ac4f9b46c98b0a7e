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
mod signs;
mod write;

pub(super) use header::is_header;
pub(super) use read::read;
pub(super) use signs::{end_of_runs, is_one_row, is_start};
pub(super) use write::write;
