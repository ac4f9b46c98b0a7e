//! The ways out: to a path, a stream or a string.

use std::fmt;
use std::io::{BufWriter, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::{Format, Warning, macrocell, rle};
use crate::error::limit;
use crate::limits::{MAX_LEVEL, MAX_RUN_SQUARES};
use crate::{Pattern, Result, write_atomically};

/// Higher levels take several times as long, for files a few percent smaller.
const GZIP_LEVEL: u32 = 3;

impl Pattern {
    /// Writes the file at `path`, whole or not at all, in the format that its extension names, and
    /// gzipped if it ends in `.gz`. The warnings say what that format could not hold.
    ///
    /// # Errors
    /// If the extension names no format, the pattern is too large for that format, or the file
    /// cannot be written. Any earlier file at `path` is then intact.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<Warning>> {
        self.save_as(&path, Format::from_path(&path)?)
    }

    /// Like [`save`](Self::save), but in `format` whatever the extension.
    ///
    /// # Errors
    /// If the pattern is too large for the format, or the file cannot be written.
    pub fn save_as(&self, path: impl AsRef<Path>, format: Format) -> Result<Vec<Warning>> {
        let path = path.as_ref();
        write_atomically(path, |out| {
            if !path.extension().is_some_and(|it| it.eq_ignore_ascii_case("gz")) {
                return self.write_to(out, format);
            }
            let mut zipped = GzEncoder::new(out, Compression::new(GZIP_LEVEL));
            let warnings = self.write(&mut zipped, format)?;
            zipped.finish()?;
            Ok(warnings)
        })
    }

    /// Writes to `out`, which needs no buffer. The warnings say what `format` could not hold.
    ///
    /// # Errors
    /// If `out` fails, or, before anything is written, if the pattern is too large for the format.
    pub fn write(&self, mut out: impl Write, format: Format) -> Result<Vec<Warning>> {
        let mut out = BufWriter::with_capacity(1 << 16, &mut out as &mut dyn Write);
        let warnings = self.write_to(&mut out, format)?;
        out.flush()?;
        Ok(warnings)
    }

    fn write_to(&self, out: &mut dyn Write, format: Format) -> Result<Vec<Warning>> {
        if self.tree().level().0 > MAX_LEVEL {
            return Err(limit(format!("a file spans at most 2^{MAX_LEVEL} cells")));
        }
        match format {
            Format::Rle => rle::write(self, out).map(|()| Vec::new()),
            Format::Macrocell => macrocell::write(self, out).map(|()| Vec::new()),
        }
    }
}

impl fmt::Display for Pattern {
    /// Writes RLE, or macrocell if that would be huge. Either parses back to the same pattern.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        let is_small = self.tree().root().leaves() <= MAX_RUN_SQUARES as u64;
        if !is_small || rle::write(self, &mut text).is_err() {
            macrocell::write(self, &mut text).map_err(|_| fmt::Error)?;
        }
        f.write_str(String::from_utf8_lossy(&text).trim_end())
    }
}
