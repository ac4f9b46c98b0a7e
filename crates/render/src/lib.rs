//! Pictures, animations and plots of Life patterns.
