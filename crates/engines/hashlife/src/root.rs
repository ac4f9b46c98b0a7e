//! The root: the one node that has a place on the plane, centred as a pattern's tree is.

use lifeleap_pattern::BigInt;
use lifeleap_pattern::limits::MAX_LEVEL;
use lifeleap_tree::{Level, Quad, Tree, cell_in_leaf, deep, planes_of, with_cell_in_leaf};

use crate::leaf_format::PerPlane;
use crate::node::Id;
use crate::step::JumpSize;
use crate::store::Store;
use crate::table::Full;

#[derive(Clone, Copy)]
pub struct Root {
    /// Two trees with no cell in common. Plain HashLife leaves the second empty.
    pub layers: [Id; 2],
    pub level: Level,
}

impl Default for Root {
    fn default() -> Self {
        Self { layers: [Id::EMPTY; 2], level: Level::WINDOW }
    }
}

/// The four squares in the middle of these four branches, if nothing lives around them.
fn lone_centre(store: &Store, branches: Quad<Id>) -> Option<Quad<Id>> {
    let grandchildren = branches.map(|branch| store.children(branch));
    grandchildren.rim().into_iter().all(Id::is_empty).then(|| grandchildren.centre())
}

impl Root {
    pub fn is_empty(self) -> bool {
        self.layers == [Id::EMPTY; 2]
    }

    fn children(self, store: &Store) -> [Quad<Id>; 2] {
        self.layers.map(|id| store.children(id))
    }

    /// The level and children of the smallest root for these cells, but none below `floor`.
    fn trimmed(self, store: &Store, floor: Level) -> (Level, [Quad<Id>; 2]) {
        let mut level = self.level;
        let mut children = self.children(store);
        while level > floor.max(Level::WINDOW) {
            let [Some(first), Some(second)] = children.map(|layer| lone_centre(store, layer))
            else {
                break;
            };
            level = level.below();
            children = [first, second];
        }
        (level, children)
    }

    /// The root of level `to` around a root of level `from` with these children.
    fn around(
        store: &mut Store,
        children: [Quad<Id>; 2],
        from: Level,
        to: Level,
    ) -> Result<Self, Full> {
        debug_assert!(Level::WINDOW <= from && from <= to);
        let mut layers = [Id::EMPTY; 2];
        for (layer, mut children) in layers.iter_mut().zip(children) {
            for _ in from.0..to.0 {
                children = children.surround(Id::EMPTY).try_map(|quad| store.branch(quad))?;
            }
            *layer = store.branch(children)?;
        }
        Ok(Self { layers, level: to })
    }

    /// The same cells with such a margin that the result holds all that they can become in `step`.
    ///
    /// The cells are in the middle quarter of each side, and the result is the middle half. So they
    /// have an eighth to grow into, and no rule grows faster than a cell a generation.
    pub fn padded(self, store: &mut Store, step: JumpSize) -> Result<Self, Full> {
        let floor = Level(step.exponent() + 1);
        let (level, children) = self.trimmed(store, floor);
        Self::around(store, children, level, Level(level.max(floor).0 + 2))
    }

    /// The same root, unless its cells span more than a pattern may.
    pub fn within_limit(self, store: &Store) -> Option<Self> {
        (self.trimmed(store, Level(MAX_LEVEL)).0 <= Level(MAX_LEVEL)).then_some(self)
    }

    pub fn cell(self, store: &Store, x: &BigInt, y: &BigInt) -> bool {
        let (level, x, y) = Tree::locate(self.level, x, y);
        let is_alive = |root: Id| {
            let id = level.descent().fold(root, |id, at| *store.children(id).toward(at, &x, &y));
            cell_in_leaf(&store.rows(id, 0), &x, &y)
        };
        level == self.level && self.layers.into_iter().any(|id| !id.is_empty() && is_alive(id))
    }

    pub fn with_state(
        self,
        store: &mut Store,
        x: &BigInt,
        y: &BigInt,
        state: u8,
    ) -> Result<Self, Full> {
        fn edit(
            store: &mut Store,
            id: Id,
            level: Level,
            place: (&BigInt, &BigInt),
            state: u8,
        ) -> Result<Id, Full> {
            let (x, y) = place;
            if level == Level::LEAF {
                let rows = |plane| {
                    with_cell_in_leaf(
                        store.rows(id, plane),
                        x,
                        y,
                        planes_of(state) >> plane & 1 == 1,
                    )
                };
                return store
                    .square(&PerPlane::from_iter((0..store.leaf_format.planes()).map(rows)));
            }
            let mut children = store.children(id);
            let child = children.toward(level, x, y);
            *child = deep(|| edit(store, *child, level.below(), place, state))?;
            store.branch(children)
        }
        let (level, x, y) = Tree::locate(self.level, x, y);
        let root = Self::around(store, self.children(store), self.level, level)?;
        let [first, mut second] = root.layers;
        if !second.is_empty() {
            second = edit(store, second, level, (&x, &y), 0)?;
        }
        Ok(Self { layers: [edit(store, first, level, (&x, &y), state)?, second], level })
    }
}
