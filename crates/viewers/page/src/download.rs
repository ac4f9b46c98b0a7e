//! A pattern as the bytes of a file, which the browser saves.

use std::io::{self, Write};
use std::time::Duration;

use lifeleap::render::{self, Picture, Theme};
use lifeleap::{Animator, BigUint, Control, EngineKind, Format, Pattern, Result, Warning};
use lifeleap_text::Watched;

use crate::Settings;

/// The kinds of picture.
pub const PICTURES: [&str; 3] = ["png", "svg", "gif"];

/// How long a GIF's period is sought.
const PERIOD_TIME: Duration = Duration::from_secs(1);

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

/// The bytes of a file, and what its format could not hold.
pub type File = (Vec<u8>, Vec<Warning>);

/// The file of `pattern` in `format`.
pub fn file(pattern: &Pattern, format: Format, control: &Control) -> Result<File> {
    let mut bytes = Capped::default();
    let warnings = pattern.write(Watched::new(&mut bytes, || !control.is_cancelled()), format)?;
    Ok((bytes.0, warnings))
}

/// A part of a pattern as it is shared: at the origin, with no board, and as early as it can be.
pub fn for_sharing(part: &Pattern) -> Pattern {
    let rule = part.rule().with_board(None);
    let is_odd = rule.blinks() && part.generation().bit(0);
    part.at_origin().with_rule(rule).with_generation(u8::from(is_odd))
}

/// A file that is to be made.
pub struct Order {
    pub pattern: Pattern,
    pub extension: String,
    pub theme: Theme,
    /// The generations between a GIF's frames, unless it can show one period.
    pub step: BigUint,
}

impl Order {
    pub fn make(self, settings: &Settings, control: &Control) -> Result<File> {
        let picture = Picture::new().theme(self.theme);
        let bytes = match self.extension.parse() {
            Ok(render::Format::Gif) => self.animate(picture, settings, control)?,
            Ok(format) => picture.encode(&self.pattern, format)?,
            Err(_) => return file(&self.pattern, self.extension.parse()?, control),
        };
        Ok((bytes, Vec::new()))
    }

    fn animate(self, picture: Picture, settings: &Settings, control: &Control) -> Result<Vec<u8>> {
        let animator = Animator::new()
            .identifier(settings.identifier())
            .search_time(PERIOD_TIME)
            .step_without_loop(self.step);
        let mut universe = settings.builder(EngineKind::Auto).build(&self.pattern)?;
        let animation = animator.run(&mut universe, control)?;
        let (dx, dy) = animation.follow.unwrap_or_default();
        picture.follow(dx, dy).encode_animation(&animation.frames)
    }
}
