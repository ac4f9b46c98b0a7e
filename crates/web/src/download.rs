//! A pattern as the bytes of a file, which the browser saves.

use std::io::{self, Write};
use std::time::Duration;

use lifeleap::render::{self, Picture, Theme};
use lifeleap::{BigUint, Control, EngineKind, Format, FramePlan, Pattern, Result, Warning};

use crate::Settings;

/// The kinds of picture.
pub const PICTURES: [&str; 3] = ["png", "svg", "gif"];

/// The frames of a GIF of a pattern that has no period.
const FRAMES: u32 = 100;

/// How long a GIF's period is sought, and how long its frames may take to run.
const PERIOD_TIME: Duration = Duration::from_secs(1);
const FRAMES_TIME: Duration = Duration::from_secs(20);

/// The most bytes in a file, all of which the program and the page hold at once.
const MAX_BYTES: usize = 256 << 20;

/// Bytes that refuse to pass the limit.
#[derive(Default)]
struct Capped(Vec<u8>);

impl Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MAX_BYTES {
            let most = MAX_BYTES >> 20;
            let message = format!("the page saves at most {most} MiB; .mc is the smallest format");
            return Err(io::Error::other(message));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The file of `pattern` in `format`, and what that format could not hold.
pub fn file(pattern: &Pattern, format: Format) -> Result<(Vec<u8>, Vec<Warning>)> {
    let mut bytes = Capped::default();
    let warnings = pattern.write(&mut bytes, format)?;
    Ok((bytes.0, warnings))
}

/// A part of a pattern as it is shared: at the origin, with no board, and as early as it can be.
pub fn for_sharing(part: &Pattern) -> Pattern {
    let rule = part.rule().with_board(None);
    let is_odd = rule.blinks() && part.generation().bit(0);
    part.at_origin().with_rule(rule).with_generation(u8::from(is_odd))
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
    let mut universe = settings.builder(EngineKind::Auto).build(pattern)?;
    let (frames, (dx, dy)) = (plan.run(&mut universe, &within(FRAMES_TIME))?, plan.motion());
    picture.follow(dx, dy).encode_animation(&frames)
}
