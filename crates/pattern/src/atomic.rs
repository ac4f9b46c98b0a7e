//! Files written whole or not at all: into a temporary file, which is synced and then renamed.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::{Error, ErrorKind, Result};

/// Symbolic links are followed this far, as Linux does.
const MAX_LINKS: usize = 40;

/// Writes the file at `path` with `write`. If that fails, any earlier file there stays intact.
///
/// A symbolic link is written through. A device or a pipe is written directly.
#[doc(hidden)]
pub fn write_atomically<T>(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    let path = path.as_ref();
    let fill = |file: &File| {
        let mut out = BufWriter::with_capacity(1 << 16, file);
        let value = write(&mut out)?;
        out.flush()?;
        Ok(value)
    };
    let replace = || {
        let Some(target) = regular_file(path)? else {
            return fill(&OpenOptions::new().append(true).open(path)?);
        };
        let temporary = temporary_beside(&target)?;
        let value = fill(temporary.as_file())?;
        temporary.as_file().sync_all()?;
        temporary.persist(&target).map_err(io::Error::from)?;
        // Not every system can sync a folder, and the file is whole either way.
        _ = File::open(folder_of(&target)).and_then(|folder| folder.sync_all());
        Ok(value)
    };
    replace().map_err(|error| naming(path, error))
}

/// Checks that a file could be saved at `path`, and changes nothing. Call it before a long run.
///
/// # Errors
/// If the folder is missing or closed to writing, or `path` is a folder or a read-only file.
#[doc(hidden)]
pub fn check_writable(path: impl AsRef<Path>) -> Result<()> {
    let path = path.as_ref();
    let trial = regular_file(path).and_then(|it| it.as_deref().map(temporary_beside).transpose());
    trial.map(drop).map_err(|error| naming(path, error.into()))
}

fn naming(path: &Path, error: Error) -> Error {
    match error.kind() {
        ErrorKind::Io(_) => error.at(format_args!("cannot write {}", path.display())),
        _ => error,
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The file, present or not, that `path` leads to, or `None` if it is a stream.
fn regular_file(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        // An open descriptor may lead to a file, which its owner would lose hold of in a rename.
        if path.starts_with("/dev/fd") || path.starts_with("/proc") {
            return fs::metadata(path).map(|_| None);
        }
        let names_folder = path.file_name().is_none() || path.to_string_lossy().ends_with('/');
        match fs::symlink_metadata(&path) {
            _ if names_folder => return Err(io::ErrorKind::IsADirectory.into()),
            Ok(found) if found.is_symlink() => path = folder_of(&path).join(fs::read_link(&path)?),
            Ok(found) if found.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Ok(found) => return Ok(found.is_file().then_some(path)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Some(path)),
            Err(error) => return Err(error),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// An empty file in the folder of `target`, with the permissions that `target` has or would get.
fn temporary_beside(target: &Path) -> io::Result<NamedTempFile> {
    let create = |path: &Path| File::create_new(path);
    let mut builder = tempfile::Builder::new();
    let temporary = builder.prefix(".lifeleap-").make_in(folder_of(target), create)?;
    match OpenOptions::new().write(true).open(target) {
        // Some file systems have no permissions to set.
        Ok(old) => _ = temporary.as_file().set_permissions(old.metadata()?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => return Err(error),
    }
    Ok(temporary)
}
