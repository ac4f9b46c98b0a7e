//! `--every`: population and bounds over time, as CSV or JSON lines.

use std::fmt::Write;
use std::time::{Duration, Instant};

use lifeleap::{BigUint, Rect};
use serde_json::json;

use crate::failure::Result;
use crate::{interrupt, json};

/// The longest that a row waits to be printed, against one system call for each.
const PATIENCE: Duration = Duration::from_millis(100);

/// The most bytes of rows that wait.
const MOST_WAITING: usize = 1 << 20;

pub struct Rows {
    is_json: bool,
    waiting: String,
    printed_at: Option<Instant>,
}

impl Rows {
    pub fn new(is_json: bool) -> Self {
        let header = if is_json { "" } else { "generation,population,x_min,y_min,x_max,y_max\n" };
        Self { is_json, waiting: header.to_owned(), printed_at: None }
    }

    pub fn push(&mut self, generation: &BigUint, population: &BigUint, bounds: Option<Rect>) {
        _ = match bounds {
            _ if self.is_json => {
                let row = json!({
                    "generation": generation.to_string(),
                    "population": population.to_string(),
                    "bounds": json::bounds(bounds.as_ref()),
                });
                writeln!(self.waiting, "{row}")
            }
            Some(Rect { x_min, y_min, x_max, y_max }) => {
                writeln!(self.waiting, "{generation},{population},{x_min},{y_min},{x_max},{y_max}")
            }
            None => writeln!(self.waiting, "{generation},{population},,,,"),
        };
    }

    /// How soon [`flush`](Self::flush) is due, if any row is waiting.
    pub fn due_in(&self) -> Option<Duration> {
        if self.waiting.len() > MOST_WAITING {
            return Some(Duration::ZERO);
        }
        let left = self.printed_at.map(|then| PATIENCE.saturating_sub(then.elapsed()));
        (!self.waiting.is_empty()).then(|| left.unwrap_or_default())
    }

    pub fn flush(&mut self) -> Result {
        let outcome = interrupt::print(std::mem::take(&mut self.waiting));
        self.printed_at = Some(Instant::now());
        outcome
    }
}
