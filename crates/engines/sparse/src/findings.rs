//! What visits find out, gathered by each worker for itself and then merged.

use lifeleap_tree::ones;

use crate::area::CellRect;
use crate::memo::Sample;
use crate::tile::{Neighbourhood, SELF, Sides, TileId, TileSet};

/// What a visit found that holds again whenever its window is the same.
#[derive(Clone, Copy, Default)]
pub struct Outcome {
    /// The tiles that a change in this one came within reach of.
    pub changed: Sides,
    /// Whether the pass began with no live cell within reach.
    pub is_isolated: bool,
}

/// Changes that reach a tile which is not stored, or lies across a board's edge.
pub struct Spill {
    pub from: TileId,
    pub sides: Sides,
    /// At an edge, the bounds of the changes.
    pub area: Option<CellRect>,
}

#[derive(Default)]
pub struct Findings {
    /// The tiles that a change came within reach of.
    pub woken: TileSet,
    /// The tiles whose new cells differ from those that they overwrote.
    pub differing: TileSet,
    pub isolated: Vec<TileId>,
    /// They are left for one thread, since they may add tiles to the grid.
    pub spills: Vec<Spill>,
    pub samples: Vec<Sample>,
}

impl Findings {
    /// Notes the outcome for the tile in the middle of `around`.
    #[inline(always)]
    pub fn note(&mut self, around: &Neighbourhood, outcome: Outcome, area: Option<CellRect>) {
        let mut is_spill = area.is_some();
        for side in ones(outcome.changed.0.into()) {
            match around[side] {
                TileId::ABSENT => is_spill = true,
                neighbour => self.woken.insert(neighbour),
            }
        }
        if is_spill {
            self.spills.push(Spill { from: around[SELF], sides: outcome.changed, area });
        }
        if outcome.is_isolated {
            self.isolated.push(around[SELF]);
        }
    }

    /// Adds the findings of `other`, which is left with none.
    pub fn take_from(&mut self, other: &mut Self) {
        self.woken.add(&other.woken);
        self.differing.add(&other.differing);
        self.isolated.append(&mut other.isolated);
        self.spills.append(&mut other.spills);
        self.samples.append(&mut other.samples);
        other.clear();
    }

    pub fn clear(&mut self) {
        self.woken.clear();
        self.differing.clear();
        self.isolated.clear();
        self.spills.clear();
    }
}
