//! Zip archives, which bring patterns together with their rule files. Nothing is unpacked to disk.

use std::io::{Cursor, Read};

use lifeleap_base::text::before;
use lifeleap_base::{invalid, limit, quoted, read_text};
use lifeleap_rule::Source;
use zip::ZipArchive;
use zip::result::ZipError;

use super::Format;
use crate::limits::{MAX_ARCHIVE_BYTES, MAX_RULE_BYTES};
use crate::{Error, Result};

pub(super) const SIGNATURE: &[u8] = b"PK\x03\x04";

/// The most patterns that a message names.
const MOST_LISTED: usize = 12;

pub(super) struct Archive {
    zip: ZipArchive<Cursor<Vec<u8>>>,
    /// The files, without folders and without those that macOS hides in an archive.
    names: Vec<String>,
}

fn too_large() -> Error {
    limit(format!("an archive has at most {MAX_ARCHIVE_BYTES} bytes, packed or unpacked"))
}

fn damaged(error: impl std::fmt::Display) -> Error {
    invalid(format!("the archive cannot be read: {error}"))
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

fn rule_name(path: &str) -> Option<&str> {
    before(file_name(path), ".rule")
}

/// The extension of a file, or of what it holds if it is gzipped.
fn extension(path: &str) -> Option<&str> {
    let name = file_name(path);
    before(name, ".gz").unwrap_or(name).rsplit_once('.').map(|(_, extension)| extension)
}

impl Archive {
    pub fn new(source: impl Read) -> Result<Self> {
        let mut bytes = Vec::new();
        if source.take(MAX_ARCHIVE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_ARCHIVE_BYTES {
            return Err(too_large());
        }
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let sizes = (0..zip.len()).map(|i| Ok(u128::from(zip.by_index_raw(i)?.size())));
        if sizes.sum::<Result<u128, ZipError>>().map_err(damaged)? > MAX_ARCHIVE_BYTES.into() {
            return Err(too_large());
        }
        let is_shown = |path: &&str| file_name(path).starts_with(|first| first != '.');
        let names = zip.file_names().filter(is_shown);
        Ok(Self { names: names.map(str::to_owned).collect(), zip })
    }

    /// The content of a file, which may be no longer than the archive says.
    pub fn content(&mut self, name: &str) -> Result<Vec<u8>> {
        let (file, mut bytes) = (self.zip.by_name(name).map_err(damaged)?, Vec::new());
        let size = file.size();
        match file.take(size + 1).read_to_end(&mut bytes).map_err(damaged)? as u64 == size {
            true => Ok(bytes),
            false => Err(damaged("a file is not of its stated size")),
        }
    }

    /// The rule files, which together may be as long as one.
    pub fn rule_files(&mut self) -> Result<Vec<Source>> {
        let (mut sources, mut room) = (Vec::new(), MAX_RULE_BYTES);
        for path in self.names.clone() {
            let Some(name) = rule_name(&path).map(str::to_owned) else { continue };
            let (place, content) = (quoted(&path), self.content(&path)?);
            let text = read_text(&content[..], room).map_err(|error| error.at(&place))?;
            room = room.saturating_sub(text.len() as u64);
            sources.push(Source { name, place: Some(place), first_line: 1, text: text.into() });
        }
        Ok(sources)
    }

    /// The files with a pattern's extension. If all but one file are rules, that one needs none.
    fn patterns(&self) -> Vec<&String> {
        let mut files = Vec::from_iter(self.names.iter().filter(|it| rule_name(it).is_none()));
        let is_alone = files.len() == 1;
        files.retain(|path| match extension(path) {
            None | Some("txt") => is_alone,
            Some(extension) => Format::named(extension, Format::READABLE).is_some(),
        });
        files
    }

    /// The name of the pattern that is `wanted`, or else of the only one.
    pub fn choose(&self, wanted: Option<&str>) -> Result<String> {
        let patterns = self.patterns();
        let listed = Vec::from_iter(patterns.iter().take(MOST_LISTED).map(|it| quoted(it)));
        let rest = if patterns.len() > MOST_LISTED { " and more" } else { "" };
        let listed = listed.join(", ") + rest;
        match (wanted, &patterns[..]) {
            (Some(name), _) if self.names.iter().any(|it| it == name) => Ok(name.to_owned()),
            (None, [only]) => Ok(only.to_string()),
            (_, []) => Err(invalid(
                "this is a zip archive with no pattern file in it; if it is a workbook, save its \
                 sheet as CSV",
            )),
            (Some(name), _) => {
                Err(invalid(format!("the archive has no {}, but has {listed}", quoted(name))))
            }
            (None, _) => Err(invalid(format!(
                "the archive has {listed}; choose one as if the archive were a folder, as in \
                 all.zip/one.rle"
            ))),
        }
    }
}
