//! The model of an interactive viewer. The terminal and the page share it, and it knows neither.
//!
//! ```text
//! front end ── Commands ──▶ Worker, with a Simulation on its own thread
//!     ▲                        │
//!     └──────── Reports ───────┘
//! ```
//!
//! A report holds an immutable pattern, so a [`Camera`] pans and zooms without waiting for an engine.
//!
//! This crate is internal to lifeleap, and may change in any release. The `lifeleap` crate
//! re-exports all that is stable.

mod camera;
mod history;
mod messages;
mod scene;
mod simulation;
mod stage;
pub mod words;
mod worker;

pub use camera::{CELLS, Camera, Pixel, Point};
pub use messages::{Activity, Command, Edit, Notice, Report, Snapshot, Tempo};
pub use simulation::Simulation;
pub use stage::Stage;
pub use worker::{Worker, WorkerOptions};
