//! The kinds of picture file.

use std::path::Path;
use std::str::FromStr;

use lifeleap_pattern::{Error, ErrorKind, Result};
use lifeleap_text::words::printable;

/// A kind of picture file. It parses from its extension, such as `"png"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Pixels.
    Png,
    /// Shapes, which stay sharp at any size.
    Svg,
    /// Pixels, and the one format for animations.
    Gif,
}

impl Format {
    /// The format that a file's extension names.
    ///
    /// # Errors
    /// If the extension is not `png`, `svg` or `gif`, in either case.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        extension.parse().map_err(|error: Error| error.at(printable(&path.to_string_lossy())))
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "png" => Ok(Self::Png),
            "svg" => Ok(Self::Svg),
            "gif" => Ok(Self::Gif),
            _ => {
                let message = format!("{name:?} is not a picture format: use png, svg or gif");
                Err(Error::new(ErrorKind::Invalid, message))
            }
        }
    }
}
