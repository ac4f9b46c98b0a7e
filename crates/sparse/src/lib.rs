//! A Life engine that keeps a hash map of bit tiles on the unbounded plane.
