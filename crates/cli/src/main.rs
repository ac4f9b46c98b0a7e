//! The `lifeleap` program.

fn main() {}
