//! Many small runs, on all cores.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use lifeleap_engine::Control;
use lifeleap_pattern::{BigInt, ErrorKind, Pattern, Result};
use lifeleap_platform::workers;

use crate::Universe;

/// The patterns are shared out in about so many lots for each thread. More even out the threads'
/// work, and fewer reuse the scratch space for longer.
const LOTS_PER_THREAD: usize = 32;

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
    let generations = generations.into();
    // Threads that all reported to one control would wait for each other.
    let control = control.without_reports();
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
    let failed = AtomicBool::new(false);
    let work_on_lot = |(first, lot): (usize, &[Pattern])| {
        let mut scratch = Scratch::default();
        let mut results = Vec::with_capacity(lot.len());
        for (index, pattern) in (first..).zip(lot).take_while(|_| !failed.load(Relaxed)) {
            match work(&mut scratch, pattern) {
                Ok(result) => results.push(result),
                Err(error) => {
                    failed.store(true, Relaxed);
                    let is_stop =
                        matches!(error.kind(), ErrorKind::Cancelled | ErrorKind::TimedOut);
                    return Err(if is_stop {
                        error
                    } else {
                        error.at(format_args!("pattern {index}"))
                    });
                }
            }
        }
        Ok(results)
    };
    let lots = workers::in_pool(|threads| {
        let size = patterns.len().div_ceil(LOTS_PER_THREAD * threads).max(1);
        workers::map((0..).step_by(size).zip(patterns.chunks(size)), work_on_lot)
    });
    let lots: Vec<Vec<T>> = lots.into_iter().collect::<Result<_>>()?;
    Ok(lots.into_iter().flatten().collect())
}
