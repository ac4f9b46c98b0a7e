//! [`Launcher`]: a private file that leads the browser to the page.
//!
//! Every user of a machine can read a command line, so the one that starts the browser must not have
//! the address with its token. It has this file's name instead.

use std::io::Write;
use std::path::Path;

use lifeleap::{Error, Result};
use tempfile::{Builder, TempPath};

/// A file that only its owner can read, and that is deleted when this is dropped.
pub struct Launcher(TempPath);

impl Launcher {
    /// The `address` has no character that HTML would need escaped.
    pub fn new(address: &str) -> Result<Self> {
        let write = || {
            let mut builder = Builder::new();
            builder.prefix("lifeleap-").suffix(".html");
            // Browsers that are packaged as snaps, as Ubuntu's are, see neither the system's
            // temporary folder nor hidden ones in the home folder.
            let home = std::env::home_dir().filter(|home| home.join("snap").is_dir());
            let mut file = builder.tempfile_in(home.unwrap_or_else(std::env::temp_dir))?;
            writeln!(
                file,
                "<!doctype html>\n<title>lifeleap</title>\n\
                 <meta http-equiv=\"refresh\" content=\"0; url={address}\">\n\
                 <a href=\"{address}\">Open the viewer</a>"
            )?;
            Ok(Self(file.into_temp_path()))
        };
        write().map_err(|error: Error| error.at("cannot write the file that opens the page"))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}
