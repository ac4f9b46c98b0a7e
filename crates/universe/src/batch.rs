//! Many small runs, on all cores.

use lifeleap_engine::Control;
use lifeleap_pattern::{BigInt, ErrorKind, Pattern, Result};
use lifeleap_runtime::threads;
use rayon::prelude::*;

use crate::Universe;

/// What each of many `patterns` is after `generations`, worked out on all the threads of the
/// current rayon pool.
///
/// ```
/// use lifeleap::{Control, Pattern, advance_all};
///
/// let rows = Vec::from_iter((1..=4).map(|n| Pattern::from_cells((0..n).map(|x| (x, 0)))));
/// let later = advance_all(&rows, 100, &Control::new())?;
/// assert!(later.iter().map(Pattern::population).eq([0u8, 0, 3, 6].map(Into::into)));
/// # Ok::<(), lifeleap::Error>(())
/// ```
///
/// # Errors
/// As [`Universe::new`] and [`Universe::advance_with`]. The message has the index of a pattern that
/// is at fault.
pub fn advance_all(
    patterns: &[Pattern],
    generations: impl Into<BigInt>,
    control: &Control,
) -> Result<Vec<Pattern>> {
    // Threads that all reported to one control would wait for each other.
    let (generations, control) = (generations.into(), control.without_reports());
    in_parallel(patterns, |universe: &mut Option<Universe>, pattern| {
        let universe = match universe {
            Some(universe) => universe.load(pattern).map(|()| universe)?,
            None => universe.insert(Universe::new(pattern)?),
        };
        universe.advance_with(generations.clone(), &control)?;
        Ok(universe.pattern())
    })
}

/// Does `work` on each pattern, with a scratch space that lasts from one to the next on a thread.
pub fn in_parallel<Scratch: Default, T: Send>(
    patterns: &[Pattern],
    work: impl Fn(&mut Scratch, &Pattern) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let one = |scratch: &mut Scratch, (index, pattern)| {
        work(scratch, pattern).map_err(|error| match error.kind() {
            ErrorKind::Cancelled | ErrorKind::TimedOut => error,
            _ => error.at(format_args!("pattern {index}")),
        })
    };
    threads::in_pool(|_| patterns.par_iter().enumerate().map_init(Scratch::default, one).collect())
}
