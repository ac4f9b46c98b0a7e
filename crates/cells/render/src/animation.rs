//! Animated GIF. After the first frame, only the band of rows that changed is stored.

use std::io::Write;
use std::time::Duration;

use lifeleap_pattern::{Error, ErrorKind, Result};

use crate::palette::Palette;
use crate::raster::{Frame, Rasterizer};

/// The most pixels in all the frames together: about a minute's work.
const MAX_PIXELS: u64 = 1 << 33;

/// The shortest delay, in hundredths of a second. Browsers play anything shorter slowly.
const LEAST_DELAY: u128 = 2;

/// Writes `frames`, which are all of one size, as an endless loop.
pub(crate) fn write_gif(
    frames: &[Frame],
    palette: &Palette,
    time: Duration,
    writer: impl Write,
) -> Result<()> {
    let Some([width, height]) = frames.first().map(|frame| frame.size().map(|side| side as u16))
    else {
        return Err(Error::new(ErrorKind::Invalid, "an animation needs at least one frame"));
    };
    let most = MAX_PIXELS / (u64::from(width) * u64::from(height));
    if frames.len() as u64 > most {
        let message = format!("an animation of {width}×{height} pixels has at most {most} frames");
        return Err(Error::new(ErrorKind::Limit, message));
    }
    let delay = ((time.as_millis() + 5) / 10).clamp(LEAST_DELAY, u16::MAX.into()) as u16;
    let mut encoder =
        gif::Encoder::new(writer, width, height, &palette.to_bytes()).map_err(error)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(error)?;
    let rasterizer = Rasterizer::new(frames);
    let stride = usize::from(width);
    let mut shown = Vec::new();
    for frame in frames {
        let pixels = rasterizer.draw(frame, palette);
        let row = |y: usize| y * stride..(y + 1) * stride;
        let mut changed = (0..height.into()).filter(|&y| shown.get(row(y)) != pixels.get(row(y)));
        let top = changed.next().unwrap_or(0);
        let bottom = changed.next_back().unwrap_or(top);
        let band = gif::Frame {
            delay,
            dispose: gif::DisposalMethod::Keep,
            top: top as u16,
            width,
            height: (bottom + 1 - top) as u16,
            buffer: pixels[row(top).start..row(bottom).end].into(),
            ..gif::Frame::default()
        };
        encoder.write_frame(&band).map_err(error)?;
        shown = pixels;
    }
    encoder.into_inner().map(drop).map_err(error)
}

fn error(error: gif::EncodingError) -> Error {
    match error {
        gif::EncodingError::Io(error) => error.into(),
        other => Error::new(ErrorKind::Invalid, other.to_string()),
    }
}
