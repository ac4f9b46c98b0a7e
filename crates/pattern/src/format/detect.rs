//! Telling a file's format from the start of its text.

use super::text::{after, decode, tidy};
use super::{Format, rle};
use crate::Result;
use crate::error::invalid;

pub(super) fn detect(start: &[u8]) -> Result<Format> {
    for line in start.split(|&byte| byte == b'\n').map(decode) {
        match tidy(&line) {
            "" => {}
            line if after(line, "[M2]").is_some() => return Ok(Format::Macrocell),
            line if line.starts_with('#') || rle::is_header(line) || rle::looks_like_runs(line) => {
                return Ok(Format::Rle);
            }
            _ => return Err(invalid("this is not a pattern in any format that lifeleap reads")),
        }
    }
    Err(invalid("the file is empty"))
}
