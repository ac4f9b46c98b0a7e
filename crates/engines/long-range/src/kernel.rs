//! One generation of one rectangle of cells.
//!
//! The rectangle and its margin are laid out row after row, so a step in any direction is one offset.
//! Sums wrap round in the narrowest integer that tells them apart, and go 64 at a time.

use bytemuck::Pod;
use lifeleap_kernel::simd::InstructionSet;
use lifeleap_kernel::vectorize;
use lifeleap_pattern::{Background, Rule};
use lifeleap_rule::LongRange;
use num_traits::{AsPrimitive, WrappingAdd, WrappingMul, WrappingSub};

use crate::grid::{Grid, Spans, padded, size};
use crate::stencil::{MAX_PASSES, Offset, Stencil};

/// The cells that are worked on together.
pub const LANES: usize = 64;

/// An unsigned integer for sums.
trait Sum: Pod + Ord + From<u8> + WrappingAdd + WrappingSub + WrappingMul {
    fn wrapped(value: i64) -> Self;
}

impl<T: Pod + Ord + From<u8> + WrappingAdd + WrappingSub + WrappingMul> Sum for T
where
    i64: AsPrimitive<T>,
{
    #[inline(always)]
    fn wrapped(value: i64) -> Self {
        value.as_()
    }
}

/// One thread's buffers, which are reused from one rectangle to the next.
#[derive(Default)]
pub struct Scratch {
    states: Vec<u8>,
    sums: Vec<u32>,
    flipped: Vec<u8>,
}

/// A long-range rule, ready to run on this processor.
pub struct LongRangeKernel {
    rule: &'static LongRange,
    states: u16,
    background: Background,
    pub reach: usize,
    /// On a grid of triangles, a second stencil is for the cells whose x + y is odd.
    stencils: Vec<Stencil>,
    /// The least and the greatest sum that there can be.
    extremes: [i64; 2],
    set: InstructionSet,
}

/// The layout of the states around a rectangle.
#[derive(Clone, Copy)]
struct RowLayout {
    /// The rectangle's size, with its width rounded up to whole vectors.
    width: usize,
    height: usize,
    stride: usize,
    /// The index of its first cell.
    first: usize,
}

impl RowLayout {
    fn offset(self, (dx, dy): Offset) -> isize {
        dy * self.stride as isize + dx
    }
}

#[inline(always)]
fn lanes<T>(all: &[T], at: usize) -> &[T; LANES] {
    all[at..].first_chunk().expect("the buffers end in a margin")
}

/// Sets each lane of `to` to what `combine` makes of it and the same lane of `from`.
#[inline(always)]
fn update<T: Copy, U: Copy>(to: &mut [T; LANES], from: &[U; LANES], combine: impl Fn(T, U) -> T) {
    // This works on copies, since the compiler does not vectorize a loop over arrays that may
    // overlap.
    let mut all = *to;
    let from = *from;
    for (lane, &from) in all.iter_mut().zip(&from) {
        *lane = combine(*lane, from);
    }
    *to = all;
}

impl LongRangeKernel {
    pub fn new(whole: Rule, rule: &'static LongRange) -> Self {
        let reach = rule.reach() as usize;
        let weight =
            |dx, dy| rule.weight(dx, dy) + if (dx, dy) == (0, 0) { rule.extra_centre } else { 0 };
        let ways_up = [1, -1].into_iter().take(1 + usize::from(rule.is_triangular));
        let stencils =
            ways_up.map(|down| Stencil::new(reach, |dx, dy| weight(dx, down * dy))).collect();
        let span = -(reach as i64)..=reach as i64;
        let greatest_value = rule.values.iter().copied().fold(0, i64::max);
        let weights =
            span.clone().flat_map(|dy| span.clone().map(move |dx| weight(dx, dy) * greatest_value));
        let extremes =
            weights.fold([0, 0], |[least, most], term| [least + term.min(0), most + term.max(0)]);
        let states = whole.states();
        let background = whole.background();
        Self { rule, states, background, reach, stencils, extremes, set: InstructionSet::best() }
    }

    /// The most bytes that a [`Scratch`] takes for a rectangle of this `side`.
    pub fn scratch_bytes(&self, side: usize) -> usize {
        6 * (side + 2 * self.reach + LANES).pow(2)
    }

    /// Finds the `next` states of `area`, in rows of whole vectors, from an `odd` generation or an even one.
    /// Returns the bounds, counted from its top left, of the cells that keep their neighbours awake.
    pub fn step(
        &self,
        grid: &Grid,
        area: &Spans,
        odd: bool,
        scratch: &mut Scratch,
        next: &mut Vec<u8>,
    ) -> Option<Spans> {
        let [columns, height] = size(area);
        let Scratch { states, sums, flipped } = scratch;
        let width = columns.next_multiple_of(LANES);
        // A running sum may only reach back to a vector that is finished.
        let stride = (columns + 2 * self.reach).max(LANES + 1);
        let front = MAX_PASSES * (stride + LANES);
        let layout = RowLayout { width, height, stride, first: front + self.reach * (stride + 1) };
        states.clear();
        states.resize(
            (front + stride * (height + 2 * self.reach) + 2 * LANES).next_multiple_of(LANES),
            0,
        );
        grid.read(&padded(area, self.reach), &mut states[front..], stride);

        let mut apply = |stencil, next: &mut Vec<u8>| {
            next.resize(width * height, 0);
            vectorize!(self.set, |_simd| match self.extremes[1] - self.extremes[0] {
                ..=0xFF => self.apply::<u8>(stencil, layout, states, sums, odd, next),
                0x100..=0xFFFF => self.apply::<u16>(stencil, layout, states, sums, odd, next),
                _ => self.apply::<u32>(stencil, layout, states, sums, odd, next),
            });
        };
        apply(&self.stencils[0], next);
        if let Some(upside_down) = self.stencils.get(1) {
            apply(upside_down, flipped);
            for y in 0..height {
                // The first column of this row in which x + y is odd.
                let first_odd = (area[0].start + area[1].start + y as i64 + 1) as usize & 1;
                for x in (first_odd..width).step_by(2) {
                    next[y * width + x] = flipped[y * width + x];
                }
            }
        }
        vectorize!(self.set, |_simd| self.changed_area(layout, columns, states, next))
    }

    #[inline(always)]
    fn apply<T: Sum>(
        &self,
        stencil: &Stencil,
        layout: RowLayout,
        states: &[u8],
        sums: &mut Vec<u32>,
        odd: bool,
        next: &mut [u8],
    ) {
        let [before, after] = [odd, !odd].map(|odd| u8::from(self.background.is_alive(odd)));
        sums.resize(states.len() * size_of::<T>() / 4, 0);
        let sums: &mut [T] = bytemuck::cast_slice_mut(sums);
        self.find_values(states, before, sums);
        for &step in &stencil.passes {
            accumulate(sums, layout.offset(step) as usize);
        }
        // Adding and subtracting have loops of their own, which keeps the total in registers.
        let terms = |is_wanted: fn(i64) -> bool| {
            let wanted = stencil.terms.iter().filter(|(_, weight)| is_wanted(*weight));
            Vec::from_iter(
                wanted.map(|&(place, weight)| (layout.offset(place), T::wrapped(weight))),
            )
        };
        let added = terms(|weight| weight == 1);
        let subtracted = terms(|weight| weight == -1);
        let scaled = terms(|weight| weight.abs() > 1);
        for (y, row) in next.chunks_exact_mut(layout.width).enumerate() {
            for (x, next) in (0..).step_by(LANES).zip(row.as_chunks_mut::<LANES>().0) {
                let at = layout.first + y * layout.stride + x;
                let mut total = [T::from(0); LANES];
                let term = |offset| lanes(sums, at.wrapping_add_signed(offset));
                for &(offset, _) in &added {
                    update(&mut total, term(offset), |total, sum| total.wrapping_add(&sum));
                }
                for &(offset, _) in &subtracted {
                    update(&mut total, term(offset), |total, sum| total.wrapping_sub(&sum));
                }
                for (offset, weight) in &scaled {
                    update(&mut total, term(*offset), |total, sum| {
                        total.wrapping_add(&sum.wrapping_mul(weight))
                    });
                }
                *next = self.decide(&total, lanes(states, at), before, after);
            }
        }
    }

    /// Finds what each of `states` adds to a sum. The states are stored xor-ed with the
    /// `background`.
    #[inline(always)]
    fn find_values<T: Sum>(&self, states: &[u8], background: u8, values: &mut [T]) {
        let counts_only_state_1 = |(state, &value): (usize, &i64)| value == i64::from(state == 1);
        let is_plain = self.rule.values.iter().enumerate().all(counts_only_state_1);
        for (values, states) in
            values.as_chunks_mut::<LANES>().0.iter_mut().zip(states.as_chunks().0)
        {
            if is_plain {
                update(values, states, |_, state| u8::from(state ^ background == 1).into());
            } else {
                update(values, states, |_, state| {
                    T::wrapped(self.rule.values[usize::from(state ^ background)])
                });
            }
        }
    }

    /// The next states of cells with these `totals`, as the background goes from `before` to `after`.
    #[inline(always)]
    fn decide<T: Sum>(
        &self,
        totals: &[T; LANES],
        states: &[u8; LANES],
        before: u8,
        after: u8,
    ) -> [u8; LANES] {
        // The bits of `lives`: whether a cell would be born from state 0, and survive in state 1.
        const BORN: u8 = 1;
        const SURVIVES: u8 = 2;
        let mut lives = [0u8; LANES];
        for (bit, ranges) in [BORN, SURVIVES].into_iter().zip(&self.rule.sums) {
            for range in ranges {
                let (low, high) =
                    (*range.start().max(&self.extremes[0]), *range.end().min(&self.extremes[1]));
                if low <= high {
                    let (low, span) = (T::wrapped(low), T::wrapped(high - low));
                    // A total below `low` wraps round to a large number, so one comparison tests
                    // both ends.
                    update(&mut lives, totals, |lives, total| {
                        if total.wrapping_sub(&low) <= span { lives | bit } else { lives }
                    });
                }
            }
        }
        let last = (self.states - 1) as u8;
        update(&mut lives, states, |lives, state| {
            let state = state ^ before;
            // `&` and `|` do not branch as `&&` and `||` may, so the loop is vectorized.
            let is_alive =
                (state == 0) & (lives & BORN != 0) | (state == 1) & (lives & SURVIVES != 0);
            let aged = if (state == 0) | (state == last) { 0 } else { state.wrapping_add(1) };
            (if is_alive { 1 } else { aged }) ^ after
        });
        lives
    }

    /// The bounds of the cells in the first so many `columns` that have changed. Where the background
    /// blinks, the rule itself changes, so all live cells count.
    #[inline(always)]
    fn changed_area(
        &self,
        layout: RowLayout,
        columns: usize,
        states: &[u8],
        next: &[u8],
    ) -> Option<Spans> {
        let compared = if self.background == Background::Blinking { 0 } else { u8::MAX };
        let [mut across, mut down] = [const { None::<std::ops::Range<i64>> }; 2];
        let include = |span: &mut Option<std::ops::Range<i64>>, at: usize| {
            let at = at as i64;
            let known = span.get_or_insert(at..at);
            *known = known.start.min(at)..known.end.max(at + 1);
        };
        for x in (0..layout.width).step_by(LANES) {
            let inside: [u8; LANES] =
                std::array::from_fn(|i| if x + i < columns { u8::MAX } else { 0 });
            let mut any = [0; LANES];
            for y in 0..layout.height {
                let mut changes = *lanes(next, y * layout.width + x);
                update(
                    &mut changes,
                    lanes(states, layout.first + y * layout.stride + x),
                    |new, old| new ^ old & compared,
                );
                update(&mut changes, &inside, |change, inside| change & inside);
                update(&mut any, &changes, |any, change| any | change);
                let words: [u64; 8] = bytemuck::cast(changes);
                if words.iter().fold(0, |all, word| all | word) != 0 {
                    include(&mut down, y);
                }
            }
            if let Some(first) = any.iter().position(|&change| change != 0) {
                include(&mut across, x + first);
            }
            if let Some(last) = any.iter().rposition(|&change| change != 0) {
                include(&mut across, x + last);
            }
        }
        Some([across?, down?])
    }
}

/// Adds to each of `sums` the one that is `offset` before it, from the first on.
///
/// The first few are left out. They are in the front margin, whose content cancels out of every total.
#[inline(always)]
fn accumulate<T: Sum>(sums: &mut [T], offset: usize) {
    if offset == 1 {
        let mut total = T::from(0);
        for sum in sums {
            total = total.wrapping_add(sum);
            *sum = total;
        }
        return;
    }
    for at in (offset.next_multiple_of(LANES)..sums.len()).step_by(LANES) {
        let (earlier, later) = sums.split_at_mut(at);
        let later = later.first_chunk_mut().expect("the buffers are whole vectors");
        update(later, lanes(earlier, at - offset), |sum, earlier| sum.wrapping_add(&earlier));
    }
}
