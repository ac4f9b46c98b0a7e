//! A pattern's live cells in reading order, for the formats that spell them out.

use lifeleap_errors::limit;
use lifeleap_tree::{BitPlanes, LEAF_SIDE, Level, Node, ones, value_of_plane};
use num_bigint::BigInt;

use crate::limits::{MAX_LINE_BYTES, MAX_SPELLED_CELLS};
use crate::{Error, Pattern, Rect, Result};

/// The widest and tallest rectangle that is spelled out. Twice this still fits a coordinate.
pub(super) const MAX_SPAN: u64 = 1 << 62;

/// A rectangle of a pattern, whose live cells are few enough to spell out.
pub(crate) struct SpelledRect {
    /// The pattern, moved if it is too far out for machine words.
    tree: BitPlanes,
    /// The rectangle's top-left cell in `tree`.
    left: i128,
    top: i128,
    pub width: u64,
    pub height: u64,
}

/// Live cells side by side, counted from the top-left of a [`SpelledRect`].
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub x: u64,
    pub y: u64,
    pub length: u64,
}

/// The pattern's bounds, or no cells at the origin if it has none.
pub(crate) fn extent(pattern: &Pattern) -> Rect {
    pattern.bounds().unwrap_or_else(|| Rect::new(0, 0, -1, -1))
}

pub(super) fn too_large(what: impl std::fmt::Display) -> Error {
    limit(format!("{what} are too many to spell out; save the pattern as macrocell (.mc)"))
}

impl SpelledRect {
    /// All of `rect`, which holds all the live cells.
    pub fn new(pattern: &Pattern, rect: &Rect) -> Result<Self> {
        if pattern.tree().root().population() > MAX_SPELLED_CELLS {
            return Err(too_large(format_args!("{} cells", pattern.population())));
        }
        let span = |side| u64::try_from(side).ok().filter(|&side| side <= MAX_SPAN);
        let (width, height) = (span(rect.width()).zip(span(rect.height())))
            .ok_or_else(|| too_large("more than 2^62 columns or rows"))?;
        let word = |at: &BigInt| i64::try_from(at).ok().map(i128::from);
        let (tree, (left, top)) = match word(&rect.x_min).zip(word(&rect.y_min)) {
            Some(corner) => (pattern.tree().clone(), corner),
            None => {
                let on_plane = pattern.with_rule(pattern.rule().with_board(None));
                (on_plane.shift(-&rect.x_min, -&rect.y_min).tree().clone(), (0, 0))
            }
        };
        Ok(Self { tree, left, top, width, height })
    }

    /// The same rectangle, or one cell in place of none, if its dead cells are few enough too.
    pub fn into_dense(self) -> Result<DenseRect> {
        let (width, height) = (self.width.max(1), self.height.max(1));
        if width.max(height) > MAX_LINE_BYTES as u64 || width * height > MAX_SPELLED_CELLS {
            return Err(too_large(format_args!("{width}×{height} places")));
        }
        Ok(DenseRect(Self { width, height, ..self }))
    }

    /// Visits the runs, each as long as it can be, from left to right and from the top down.
    pub fn for_each_run(&self, mut visit: impl FnMut(Run) -> Result<()>) -> Result<()> {
        let mut open = Run { x: 0, y: 0, length: 0 };
        let half = 1 << self.tree.level().below().0;
        let band = [(-half - self.left, self.tree.root())];
        walk(&band, self.tree.level(), 1 - half - self.top, &mut |run| {
            if (run.x, run.y) == (open.x + open.length, open.y) {
                open.length += run.length;
                return Ok(());
            }
            let closed = std::mem::replace(&mut open, run);
            if closed.length > 0 { visit(closed) } else { Ok(()) }
        })?;
        if open.length > 0 { visit(open) } else { Ok(()) }
    }

    /// Does the same for runs of cells in one state, which it gives too.
    #[inline]
    pub fn for_each_state_run(&self, mut visit: impl FnMut(Run, u8) -> Result<()>) -> Result<()> {
        if self.tree.bits().is_empty() {
            return self.for_each_run(|run| visit(run, 1));
        }
        let (mut place, mut states) = (None, [1; LEAF_SIDE]);
        self.for_each_run(|run| {
            let mut state_at = |x: u64| {
                let (x, y) = (self.left + i128::from(x), self.top + i128::from(run.y));
                if place.replace((x >> Level::LEAF.0, y)) != place {
                    states = self.states_at(x, y);
                }
                states[x as usize % LEAF_SIDE]
            };
            let (mut start, end) = (run.x, run.x + run.length);
            while start < end {
                let state = state_at(start);
                let stop = (start + 1..end).find(|&x| state_at(x) != state).unwrap_or(end);
                visit(Run { x: start, y: run.y, length: stop - start }, state)?;
                start = stop;
            }
            Ok(())
        })
    }

    /// The states of the live cells in the row of a leaf that includes `(x, y)`.
    fn states_at(&self, x: i128, y: i128) -> [u8; LEAF_SIDE] {
        let mut states = [1; LEAF_SIDE];
        for (plane, tree) in self.tree.trees().enumerate().skip(1) {
            ones(tree.row_at(x, y).into()).for_each(|x| states[x] += value_of_plane(plane));
        }
        states
    }
}

/// A rectangle that is small enough to spell out with a byte for every place.
pub(crate) struct DenseRect(SpelledRect);

impl DenseRect {
    /// Visits every row from the top down, with the `byte` for each state.
    pub fn for_each_row(
        &self,
        byte: impl Fn(u8) -> u8,
        mut visit: impl FnMut(&[u8]) -> Result<()>,
    ) -> Result<()> {
        let (mut row, mut y) = (vec![byte(0); self.0.width as usize], 0);
        let mut draw = |run: Run, state| {
            while y < run.y {
                visit(&row)?;
                row.fill(byte(0));
                y += 1;
            }
            row[run.x as usize..][..run.length as usize].fill(byte(state));
            Ok(())
        };
        self.0.for_each_state_run(&mut draw)?;
        draw(Run { x: 0, y: self.0.height, length: 0 }, 0)
    }
}

/// Visits the runs within each leaf of a band: the nodes whose top row is `y`, each with its x.
fn walk(
    band: &[(i128, &Node)],
    level: Level,
    y: i128,
    visit: &mut impl FnMut(Run) -> Result<()>,
) -> Result<()> {
    if level == Level::LEAF {
        for line in 0..LEAF_SIDE {
            let y = (y + line as i128) as u64;
            for &(left, leaf) in band {
                let mut bits = u64::from(leaf.rows()[line]);
                while bits != 0 {
                    let start = bits.trailing_zeros();
                    // Adding a run's lowest bit clears the run, and sets the bit after it.
                    let carried = bits + (1 << start);
                    let length = (carried.trailing_zeros() - start).into();
                    visit(Run { x: (left + i128::from(start)) as u64, y, length })?;
                    bits &= carried;
                }
            }
        }
        return Ok(());
    }
    let half = 1 << level.below().0;
    for is_south in [false, true] {
        let children = band.iter().flat_map(|&(x, node)| {
            let quad = node.children();
            let (west, east) = if is_south { (quad.sw, quad.se) } else { (quad.nw, quad.ne) };
            [(x, west), (x + half, east)]
        });
        let band: Vec<_> = children.filter(|(_, node)| !node.is_empty()).collect();
        if !band.is_empty() {
            walk(&band, level.below(), y + half * i128::from(is_south), visit)?;
        }
    }
    Ok(())
}
