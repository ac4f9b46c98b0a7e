//! The arguments `rule`, `keep_states` and `rules`.

use std::path::{Path, PathBuf};

use lifeleap::{Reader, Rule, catalog};
use pyo3::exceptions::PyNotADirectoryError;
use pyo3::prelude::*;

use crate::convert::OrRaise;

/// The folders of rule files: one path, or a sequence of them.
#[derive(FromPyObject)]
pub enum Folders {
    #[pyo3(annotation = "a path")]
    One(PathBuf),
    #[pyo3(annotation = "a sequence of paths")]
    Many(Vec<PathBuf>),
}

/// The reader for the pattern at `path`, or for one that is no file.
pub fn reader(path: Option<&Path>, keep_states: bool, rules: Option<Folders>) -> PyResult<Reader> {
    let folders = match rules {
        None => Vec::new(),
        Some(Folders::One(folder)) => vec![folder],
        Some(Folders::Many(folders)) => folders,
    };
    if let Some(path) = folders.iter().find(|path| !path.is_dir()) {
        return Err(PyNotADirectoryError::new_err(format!("{}: no such folder", path.display())));
    }
    let reader = folders.into_iter().fold(Reader::new(), Reader::rules).keep_states(keep_states);
    Ok(catalog::reader_for(path.unwrap_or(Path::new("")), &reader))
}

/// The rule that `text` spells or names, if there is any text.
pub fn parse(text: Option<&str>, reader: &Reader) -> PyResult<Option<Rule>> {
    text.map(|text| reader.parse_rule(text)).transpose().or_raise()
}
