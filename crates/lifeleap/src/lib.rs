//! An exact, fast engine and research library for Conway's Game of Life and its relatives.
