//! Benchmarks of lifeleap.
