//! [`Watched`]: a stream that can be stopped from outside.

use std::io::{self, Read, Write};

/// A stream that asks before each read or write whether it is still wanted, and fails if not.
pub struct Watched<S, F> {
    stream: S,
    is_wanted: F,
}

impl<S, F: FnMut() -> bool> Watched<S, F> {
    /// Wraps `stream`.
    pub fn new(stream: S, is_wanted: F) -> Self {
        Self { stream, is_wanted }
    }

    fn stream(&mut self) -> io::Result<&mut S> {
        if (self.is_wanted)() {
            Ok(&mut self.stream)
        } else {
            Err(io::Error::other("it was stopped"))
        }
    }
}

impl<S: Read, F: FnMut() -> bool> Read for Watched<S, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream()?.read(buffer)
    }
}

impl<S: Write, F: FnMut() -> bool> Write for Watched<S, F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream()?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}
