//! [`CheckpointFile`]: the one policy for the files of runs, censuses and searches.
//!
//! 1. Work goes on from its file, if that exists.
//! 2. A file that cannot be written, or that holds other work, is refused before anything starts.
//! 3. A periodic save that fails is reported to the control, and the work goes on.
//! 4. A last save that fails is tried again in the system's temporary folder.

use std::path::{Path, PathBuf};
use std::time::Duration;

use lifeleap_engine::Control;
use lifeleap_errors::{Error, Result};
use lifeleap_platform::clock;
use lifeleap_platform::files::{check_writable, rescue};

/// A file that is replaced, whole, as long work goes on.
#[derive(Clone, Debug)]
pub struct CheckpointFile {
    path: PathBuf,
    interval: Duration,
    /// When the last save ended, so that the work goes on however long saving takes.
    saved_at: Duration,
}

impl CheckpointFile {
    /// The file at `path`, which is to be saved after each `interval`.
    pub fn new(path: impl Into<PathBuf>, interval: Duration) -> Self {
        Self { path: path.into(), interval, saved_at: clock::now() }
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What `load` makes of the file, unless it is missing, empty or a stream.
    ///
    /// # Errors
    /// If the file cannot be written, or `load` refuses it.
    pub fn open<T>(&mut self, load: impl FnOnce(&Path) -> Result<T>) -> Result<Option<T>> {
        check_writable(&self.path)?;
        let has_work = self.path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        let refusal = |cause: Error| {
            let message = format!("{cause}. The file is left as it is: remove it, or name another");
            Error::new(cause.kind(), message)
        };
        let work = if has_work { Some(load(&self.path).map_err(refusal)?) } else { None };
        self.saved_at = clock::now();
        Ok(work)
    }

    /// The time until the next periodic save.
    pub fn due_in(&self) -> Duration {
        self.interval.saturating_sub(clock::now() - self.saved_at)
    }

    /// Whether it is time for a periodic save.
    pub fn is_due(&self) -> bool {
        self.due_in().is_zero()
    }

    /// Makes a periodic save, and tells whether it has succeeded.
    pub fn save(&mut self, control: &Control, save: impl FnOnce(&Path) -> Result<()>) -> bool {
        let outcome = save(&self.path);
        if let Err(failure) = &outcome {
            control.report_failed_save(failure);
        }
        self.saved_at = clock::now();
        outcome.is_ok()
    }

    /// Makes the last save. A rescued file gets this `extension`.
    ///
    /// # Errors
    /// If the file cannot be written. The message tells where the work is instead.
    pub fn save_last(&self, extension: &str, save: impl Fn(&Path) -> Result<()>) -> Result<()> {
        save(&self.path).map_err(|failure| rescue(failure, extension, save))
    }
}
