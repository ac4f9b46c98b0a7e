//! A pattern as the bytes of a file, which the browser saves.

use std::time::Duration;

use lifeleap::render::{self, Picture, Theme};
use lifeleap::{BigUint, Control, Format, FramePlan, Pattern, Result, Warning};
use lifeleap_base::limit;

use crate::Settings;

/// The kinds of picture.
pub const PICTURES: [&str; 3] = ["png", "svg", "gif"];

/// The frames of a GIF of a pattern that has no period.
const FRAMES: u32 = 100;

/// How long a GIF's period is sought, and how long its frames may take to run.
const PERIOD_TIME: Duration = Duration::from_secs(1);
const FRAMES_TIME: Duration = Duration::from_secs(20);

/// The file of `pattern` in `format`, unless that is longer than a message may be.
pub fn file(pattern: &Pattern, format: Format, most: usize) -> Result<(Vec<u8>, Vec<Warning>)> {
    // Pages of zeros take no memory until they are written to.
    let mut bytes = vec![0; most];
    let mut room = &mut bytes[..];
    let outcome = pattern.write(&mut room, format);
    let length = most - room.len();
    bytes.truncate(length);
    match outcome {
        Ok(warnings) => Ok((bytes, warnings)),
        Err(_) if length == most => Err(limit(format!(
            "as .{} this is over {} MiB, the most that the page takes; .mc is the smallest format",
            format.extension(),
            most >> 20
        ))),
        Err(error) => Err(error),
    }
}

/// A picture of `pattern`. A GIF shows one period, or else some frames that are a `step` apart.
pub fn picture(
    pattern: &Pattern,
    format: render::Format,
    theme: Theme,
    step: BigUint,
    settings: &Settings,
) -> Result<Vec<u8>> {
    let picture = Picture::new().theme(theme);
    if format != render::Format::Gif {
        return picture.encode(pattern, format);
    }
    let within = |time| Control::new().with_time_limit(time);
    let identity = settings.identifier(&within(PERIOD_TIME)).run(pattern)?;
    let plan = FramePlan::looping(&identity, None).unwrap_or_else(|| FramePlan::new(FRAMES, step));
    let mut universe = settings.builder.engine(Default::default()).build(pattern)?;
    let (frames, (dx, dy)) = (plan.run(&mut universe, &within(FRAMES_TIME))?, plan.motion());
    picture.follow(dx, dy).encode_animation(&frames)
}
