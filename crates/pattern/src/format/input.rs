//! A file's text, streamed: unzipped, out of UTF-16, with `\n` for every kind of line end.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use flate2::read::MultiGzDecoder;
use memchr::{memchr, memchr_iter};

use crate::Result;
use crate::error::{invalid, limit};
use crate::limits::{MAX_FILE_BYTES, MAX_LINE_BYTES};

/// The bytes read at a time, and looked ahead at. More would save calls, and leave the cache.
const CHUNK: usize = 1 << 16;

type Source<'a> = Box<dyn Read + 'a>;

/// Text to be taken by the line or by the chunk.
pub(super) struct Input<'a> {
    source: Source<'a>,
    buffer: Vec<u8>,
    /// How much of the buffer has been taken.
    taken: usize,
    /// The line ends in the text that has left the buffer.
    lines_gone: usize,
    bytes_read: u64,
    after_return: bool,
    ended: bool,
}

impl<'a> Input<'a> {
    pub fn new(source: impl Read + 'a) -> Result<Self> {
        let (mut start, mut source) = sniff(Box::new(source))?;
        // Browsers sometimes zip a zipped download again.
        for _ in 0..2 {
            if start.starts_with(b"\x1f\x8b") {
                let zipped = Cursor::new(start).chain(source);
                (start, source) = sniff(Box::new(MultiGzDecoder::new(zipped)))?;
            }
        }
        let (mark, utf16): (usize, Option<Unit>) = match start[..] {
            [0xef, 0xbb, 0xbf, ..] => (3, None),
            [0xff, 0xfe, ..] => (2, Some(u16::from_le_bytes)),
            [0xfe, 0xff, ..] => (2, Some(u16::from_be_bytes)),
            [1..=127, 0, _, _] => (0, Some(u16::from_le_bytes)),
            [0, 1..=127, _, _] => (0, Some(u16::from_be_bytes)),
            _ => (0, None),
        };
        source = Box::new(Cursor::new(start.split_off(mark)).chain(source));
        if let Some(unit) = utf16 {
            source =
                Box::new(Utf16 { source: BufReader::new(source), unit, text: Cursor::default() });
        }
        Ok(Self {
            source,
            buffer: Vec::new(),
            taken: 0,
            lines_gone: 0,
            bytes_read: 0,
            after_return: false,
            ended: false,
        })
    }

    /// The next stretch of text, which is empty only at the end. It stays until it is taken.
    pub fn ahead(&mut self) -> Result<&[u8]> {
        while self.buffer.len() - self.taken < CHUNK / 2 && self.refill()? {}
        Ok(&self.buffer[self.taken..])
    }

    /// Moves past the first `count` bytes of what is [`ahead`](Self::ahead).
    pub fn take(&mut self, count: usize) {
        self.taken += count;
    }

    /// Hands the text to `feed` in stretches, until it ends or `feed` returns `false`. `feed` cuts
    /// what it has used off the front of each stretch.
    pub fn stream(&mut self, mut feed: impl FnMut(&mut &[u8]) -> Result<bool>) -> Result<()> {
        loop {
            let mut rest = self.ahead()?;
            let length = rest.len();
            let wants_more = feed(&mut rest);
            self.taken += length - rest.len();
            if !wants_more? || length == 0 {
                return Ok(());
            }
        }
    }

    /// Takes the rest of the current line, and returns it without its end.
    #[inline]
    pub fn line(&mut self) -> Result<Option<&[u8]>> {
        let mut searched = 0;
        let length = loop {
            let rest = &self.buffer[self.taken..];
            let end = memchr(b'\n', &rest[searched..]).map(|at| searched + at);
            searched = end.unwrap_or(rest.len());
            if searched > MAX_LINE_BYTES {
                self.taken += 1;
                return Err(limit(format!("a line has at most {MAX_LINE_BYTES} bytes")));
            }
            if end.is_some() || !self.refill()? {
                break searched;
            }
        };
        let start = self.taken;
        self.taken = self.buffer.len().min(start + length + 1);
        Ok((self.taken > start).then(|| &self.buffer[start..start + length]))
    }

    /// The number of the line of the byte last taken.
    pub fn line_number(&self) -> usize {
        let before = &self.buffer[..self.taken.saturating_sub(1)];
        self.lines_gone + memchr_iter(b'\n', before).count() + 1
    }

    /// Adds a chunk to the buffer, unless the text has ended.
    fn refill(&mut self) -> Result<bool> {
        if self.ended {
            return Ok(false);
        }
        let gone = self.taken.saturating_sub(1);
        self.lines_gone = self.line_number() - 1;
        self.buffer.drain(..gone);
        self.taken -= gone;

        let start = self.buffer.len();
        let mut chunk = self.source.by_ref().take(CHUNK as u64);
        let count = chunk.read_to_end(&mut self.buffer).map_err(damaged)?;
        self.ended = count < CHUNK;
        self.bytes_read += count as u64;
        if self.bytes_read > MAX_FILE_BYTES {
            return Err(limit(format!("a file has at most {MAX_FILE_BYTES} bytes, unzipped")));
        }
        if self.after_return || memchr(b'\r', &self.buffer[start..]).is_some() {
            self.unify_line_ends(start);
        }
        Ok(count > 0)
    }

    fn unify_line_ends(&mut self, start: usize) {
        let mut end = start;
        for at in start..self.buffer.len() {
            let byte = self.buffer[at];
            self.buffer[end] = if byte == b'\r' { b'\n' } else { byte };
            end += usize::from(!(self.after_return && byte == b'\n'));
            self.after_return = byte == b'\r';
        }
        self.buffer.truncate(end);
    }
}

/// Takes the first four bytes, which tell the compression and the encoding.
fn sniff(mut source: Source<'_>) -> Result<(Vec<u8>, Source<'_>)> {
    let mut start = Vec::new();
    source.by_ref().take(4).read_to_end(&mut start).map_err(damaged)?;
    Ok((start, source))
}

/// Tells a decoder's complaint about the data from a failure of the system.
fn damaged(error: io::Error) -> crate::Error {
    use io::ErrorKind::{InvalidData, InvalidInput, UnexpectedEof};
    match error.kind() {
        InvalidData | InvalidInput | UnexpectedEof if error.raw_os_error().is_none() => {
            invalid(format!("the file is damaged or cut short: {error}"))
        }
        _ => error.into(),
    }
}

/// Makes a UTF-16 code unit of two bytes.
type Unit = fn([u8; 2]) -> u16;

/// Turns UTF-16 into UTF-8.
struct Utf16<'a> {
    source: BufReader<Source<'a>>,
    unit: Unit,
    text: Cursor<String>,
}

impl Read for Utf16<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.text.fill_buf()?.is_empty() {
            let mut units = Vec::new();
            let wants_more = |units: &[u16]| {
                let splits_pair = matches!(units.last(), Some(0xd800..0xdc00));
                units.len() < CHUNK + usize::from(splits_pair)
            };
            while wants_more(&units) && !self.source.fill_buf()?.is_empty() {
                let mut bytes = [0; 2];
                self.source.read_exact(&mut bytes)?;
                units.push((self.unit)(bytes));
            }
            self.text = Cursor::new(String::from_utf16_lossy(&units));
        }
        self.text.read(out)
    }
}
