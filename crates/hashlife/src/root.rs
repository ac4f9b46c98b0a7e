//! The root: the one node that has a place on the plane, centred as a pattern's tree is.

use lifeleap_pattern::BigInt;
use lifeleap_pattern::limits::MAX_LEVEL;
use lifeleap_pattern::tree::{Level, Quad, Tree, cell_in_leaf, deep, with_cell_in_leaf};

use crate::jump::Step;
use crate::leaf;
use crate::node::Id;
use crate::store::Store;
use crate::table::Full;

#[derive(Clone, Copy)]
pub struct Root {
    pub id: Id,
    pub level: Level,
}

impl Default for Root {
    fn default() -> Self {
        Self { id: Id::EMPTY, level: Level::WINDOW }
    }
}

/// The four squares in the middle of these four branches, if nothing lives around them.
fn lone_centre(store: &Store, branches: Quad<Id>) -> Option<Quad<Id>> {
    let grandchildren = branches.map(|branch| store.children(branch));
    grandchildren.rim().into_iter().all(Id::is_empty).then(|| grandchildren.centre())
}

impl Root {
    /// The level and children of the smallest root for these cells, but none below `floor`.
    fn trimmed(self, store: &Store, floor: Level) -> (Level, Quad<Id>) {
        let (mut level, mut children) = (self.level, store.children(self.id));
        while level > floor.max(Level::WINDOW) {
            let Some(centre) = lone_centre(store, children) else { break };
            (level, children) = (level.below(), centre);
        }
        (level, children)
    }

    /// The root of level `to` around a root of level `from` with these children.
    fn around(
        store: &mut Store,
        mut children: Quad<Id>,
        from: Level,
        to: Level,
    ) -> Result<Self, Full> {
        for _ in from.0..to.0 {
            children = children.surround(Id::EMPTY).try_map(|quad| store.branch(quad))?;
        }
        Ok(Self { id: store.branch(children)?, level: to })
    }

    /// The same cells with such a margin that the result holds all that they can become in `step`.
    ///
    /// The cells are in the middle quarter of each side, and the result is the middle half. So they
    /// have an eighth to grow into, and no rule grows faster than a cell a generation.
    pub fn padded(self, store: &mut Store, step: Step) -> Result<Self, Full> {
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
        level == self.level && {
            let id = level.descent().fold(self.id, |id, at| *store.children(id).toward(at, &x, &y));
            cell_in_leaf(&leaf::to_rows(&store.cells(id)), &x, &y)
        }
    }

    pub fn with_cell(
        self,
        store: &mut Store,
        x: &BigInt,
        y: &BigInt,
        alive: bool,
    ) -> Result<Self, Full> {
        fn edit(
            store: &mut Store,
            id: Id,
            level: Level,
            place: (&BigInt, &BigInt),
            alive: bool,
        ) -> Result<Id, Full> {
            let (x, y) = place;
            if level == Level::LEAF {
                let rows = with_cell_in_leaf(leaf::to_rows(&store.cells(id)), x, y, alive);
                return store.leaf(leaf::from_rows(&rows));
            }
            let mut children = store.children(id);
            let child = children.toward(level, x, y);
            *child = deep(|| edit(store, *child, level.below(), place, alive))?;
            store.branch(children)
        }
        let (level, x, y) = Tree::locate(self.level, x, y);
        let root = Self::around(store, store.children(self.id), self.level, level)?;
        Ok(Self { id: edit(store, root.id, level, (&x, &y), alive)?, level })
    }
}
