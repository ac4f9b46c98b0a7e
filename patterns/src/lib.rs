//! Classic Life patterns, built in.
