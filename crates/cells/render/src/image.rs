//! Pixels, and their encoding as PNG.

use std::io::Write;

use lifeleap_pattern::{Error, ErrorKind, Result};

/// The longest side of a picture, in pixels.
const MAX_SIDE: u64 = 1 << 15;

/// The most pixels in a picture.
const MAX_PIXELS: u64 = 1 << 28;

/// Checks that a picture of this size can be drawn.
pub(crate) fn check_size(width: u64, height: u64) -> Result<()> {
    if width == 0 || height == 0 {
        let message = format!("a picture of {width}×{height} pixels is empty");
        return Err(Error::new(ErrorKind::Invalid, message));
    }
    if width.max(height) > MAX_SIDE || width * height > MAX_PIXELS {
        let message = format!(
            "the picture is too large: the limit is {MAX_SIDE} pixels a side and {MAX_PIXELS} in all"
        );
        return Err(Error::new(ErrorKind::Limit, message));
    }
    Ok(())
}

/// Writes rows of `pixels`: indices into `palette` if there is one, and red, green and blue if not.
pub(crate) fn write_png(
    [width, height]: [u32; 2],
    pixels: &[u8],
    palette: Option<&[u8]>,
    writer: impl Write,
) -> Result<()> {
    let mut encoder = png::Encoder::new(writer, width, height);
    encoder.set_color(if palette.is_some() {
        png::ColorType::Indexed
    } else {
        png::ColorType::Rgb
    });
    if let Some(palette) = palette {
        encoder.set_palette(palette);
    }
    // The quickest level that still finds repeats; higher ones save little on such plain pictures.
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::NoFilter);
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(pixels)?;
        writer.finish()
    });
    written.map_err(|error| match error {
        png::EncodingError::IoError(error) => error.into(),
        other => Error::new(ErrorKind::Invalid, other.to_string()),
    })
}
