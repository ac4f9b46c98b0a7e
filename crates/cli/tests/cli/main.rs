//! The `lifeleap` program, run as a user runs it.

mod bench;
mod checkpoints;
mod common;
mod files;
mod pictures;
mod research;
mod run;
#[cfg(unix)]
mod signals;
mod states;
mod usage;
