//! Every engine against the plain definition, published values, and the faults that others have had.

mod boards;
mod common;
mod known_values;
mod long_runs;
mod many_workers;
mod plane;
mod states;
mod streams;
