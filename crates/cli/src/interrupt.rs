//! Ctrl-C and SIGTERM. They end the program at once, until it has work that is worth saving.

use std::io::{self, Write};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use lifeleap::Control;

use crate::failure::{Result, Status};

/// A second signal ends the program only if it comes this long after the first. Programs such as
/// `timeout` send theirs twice, which must not cost the checkpoint.
const ECHO: Duration = Duration::from_secs(1);

static CAUGHT: OnceLock<Control> = OnceLock::new();

/// From now on an interrupt cancels the returned control, and the caller winds up.
pub fn catch() -> Control {
    CAUGHT.get_or_init(Control::new).clone()
}

/// As [`catch`], and the control also stops work after `time_limit`.
pub fn catch_within(time_limit: Option<Duration>) -> Control {
    time_limit.map_or_else(catch, |limit| catch().with_time_limit(limit))
}

/// A writer that fails once an interrupt is caught, to stop work that takes no [`Control`].
pub struct Interruptible<W>(pub W);

impl<W: Write> Write for Interruptible<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        catch().check().map_err(io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn on_signal() {
    static FIRST: OnceLock<Instant> = OnceLock::new();
    match CAUGHT.get() {
        Some(control) if FIRST.get_or_init(Instant::now).elapsed() < ECHO => control.cancel(),
        _ => std::process::exit(Status::Interrupted as i32),
    }
}

/// Starts to listen for signals.
#[cfg(unix)]
pub fn listen() -> Result {
    use std::io::IsTerminal;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

    // Under `nohup`, which takes standard error off the terminal, a hang-up must stay ignored.
    let hang_up = io::stderr().is_terminal().then_some(SIGHUP);
    let wanted = [SIGINT, SIGTERM, SIGXFSZ].into_iter().chain(hang_up);
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    // Once SIGXFSZ is caught, a write past the limit on file sizes fails as on a full disk.
    let watch = move || signals.forever().filter(|&it| it != SIGXFSZ).for_each(|_| on_signal());
    std::thread::Builder::new().spawn(watch)?;
    Ok(())
}

/// Starts to listen for signals.
#[cfg(not(unix))]
pub fn listen() -> Result {
    ctrlc::set_handler(on_signal).map_err(crate::failure::Failure::new)
}
