//! The points of a plot: where to take them, and which to keep.

use std::cmp::Ordering;

use lifeleap_pattern::BigUint;

use super::axis::{leading, log10};

/// About how many points make a true curve: one for each column of pixels.
const POINTS: u64 = 1000;

/// The columns in which points are thinned, on a linear axis and on a logarithmic one.
const COLUMNS: f64 = 4096.0;

/// A plot thins its points when it has this many, which is twice as many as can be left.
pub(super) const MOST_POINTS: usize = 16 * COLUMNS as usize;

/// Generations after `start`, up to `end`, that are evenly spread along the axis.
pub(super) fn spread(start: BigUint, end: BigUint, is_log: bool) -> impl Iterator<Item = BigUint> {
    let length = if start < end { &end - &start } else { BigUint::ZERO };
    let even_step = length / POINTS;
    let doublings = end.bits().saturating_sub(start.bits());
    let points_per_doubling = (POINTS / doublings.max(1)).max(2);
    let next = move |last: &BigUint| {
        // Steps that are powers of two cost HashLife least.
        let exponent = last.bits().saturating_sub(1 + u64::from(points_per_doubling.ilog2()));
        let step = if is_log && doublings > 1 {
            BigUint::from(1u8) << exponent
        } else {
            even_step.clone().max(1u8.into())
        };
        (*last < end).then(|| (last + step).min(end.clone()))
    };
    std::iter::successors(Some(start), next).skip(1)
}

/// The first, highest, lowest and last point of a column, in order. They look the same as all.
pub(super) fn outline<T>(
    column: &[T],
    by_height: impl Fn(&T, &T) -> Ordering,
) -> impl Iterator<Item = &T> {
    let (all, order) =
        (|| 0..column.len(), |&a: &usize, &b: &usize| by_height(&column[a], &column[b]));
    let mut picks = [all().next(), all().min_by(order), all().max_by(order), all().next_back()];
    picks.sort_unstable();
    picks.into_iter().flatten().map(|at| &column[at])
}

/// Keeps the [`outline`] of each column.
pub(super) fn thin(points: &mut Vec<(BigUint, BigUint)>) {
    points.sort_by(|a, b| a.0.cmp(&b.0));
    let (Some((first, _)), Some((last, _))) = (points.first(), points.last()) else { return };
    let span = last - first;
    let log = |value: &BigUint| log10(value).max(-1.0);
    let dropped = span.bits().saturating_sub(u64::BITS.into());
    let columns = |generation: &BigUint| {
        let linear = leading(&(generation - first), dropped) / leading(&span, dropped);
        let logarithmic = (log(generation) - log(first)) / (log(last) - log(first));
        [linear, logarithmic].map(|place| (place * (COLUMNS - 1.0)) as u32)
    };
    let columns = Vec::from_iter(points.iter().map(|point| columns(&point.0)).enumerate());
    let mut is_kept = vec![false; points.len()];
    for column in columns.chunk_by(|a, b| a.1 == b.1) {
        outline(column, |a, b| points[a.0].1.cmp(&points[b.0].1))
            .for_each(|it| is_kept[it.0] = true);
    }
    let mut is_kept = is_kept.into_iter();
    points.retain(|_| is_kept.next() == Some(true));
}

#[cfg(test)]
mod tests {
    use crate::{Format, Plot};

    #[test]
    fn a_long_series_takes_little_room_and_keeps_its_spikes() {
        let population = |generation: u32| match generation {
            123_456 => 900u32,
            7 => 1,
            _ => 50 + generation % 3,
        };
        let mut plot = Plot::new();
        plot.extend((0..300_000).map(|generation| (generation, population(generation))));
        assert!(plot.series[0].points.len() < super::MOST_POINTS);
        for generation in [0, 7, 123_456, 299_999] {
            assert!(
                plot.series[0].points.contains(&(generation.into(), population(generation).into()))
            );
        }
        plot.encode(Format::Svg).unwrap();
    }
}
