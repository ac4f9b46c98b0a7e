//! The tests across crates. They are one program, since each takes time to build.

mod catalog;
mod engines;
mod research;
mod stored;
