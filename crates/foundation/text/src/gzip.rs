//! Reading gzip, as the program of that name does: one stream after another, and padding after them.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use flate2::bufread::GzDecoder;

const SIGNATURE: &[u8] = b"\x1f\x8b";

/// The bytes of `source`, unzipped if they are zipped.
pub fn unzipped<'a>(source: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut source: Box<dyn Read + 'a> = Box::new(source);
    // Browsers sometimes zip a zipped download again.
    for _ in 0..2 {
        let mut start = Vec::new();
        source.by_ref().take(SIGNATURE.len() as u64).read_to_end(&mut start)?;
        let is_zipped = start == SIGNATURE;
        source = Box::new(Cursor::new(start).chain(source));
        if !is_zipped {
            break;
        }
        source = Box::new(Streams(Some(GzDecoder::new(BufReader::with_capacity(1 << 15, source)))));
    }
    Ok(source)
}

/// The stream that is being read, until the last has ended.
struct Streams<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for Streams<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while let Some(stream) = &mut self.0 {
            let count = stream.read(out)?;
            if count > 0 || out.is_empty() {
                return Ok(count);
            }
            let source = stream.get_mut();
            match source.fill_buf()?.first() {
                None => self.0 = None,
                Some(&byte) if byte == 0 || byte.is_ascii_whitespace() => source.consume(1),
                Some(_) => self.0 = self.0.take().map(|ended| GzDecoder::new(ended.into_inner())),
            }
        }
        Ok(0)
    }
}
