//! Estimating how much of HashLife's work layers would spare, from a sample of its newest nodes.
//!
//! This only steers `auto`, so it may be wrong: it looks at each window apart from its neighbours.

use lifeleap_kernel::simd::baseline;
use lifeleap_kernel::{Kernel, Window};
use lifeleap_platform::HashMap;
use lifeleap_tree::deep;

use super::{LoadedWindow, MOVES, PERIOD, advance};
use crate::node::Id;
use crate::store::Store;

/// The nodes in a sample.
const SAMPLE: usize = 48;

/// The width of the rim that is ignored, since a ship that the window's edge cuts falls apart
/// there.
const RIM: u32 = 10;

/// The ships in a square.
#[derive(Clone, Copy)]
struct Traffic {
    /// The axes along which all its cells fly, one way or the other.
    axes: u8,
    /// The [`MOVES`] and opposites that some cells must have made, if they fly on that axis.
    moves: u8,
}

impl Traffic {
    const EMPTY: Self = Self { axes: 0xF, moves: 0 };

    fn of_window(kernel: &Kernel, mut window: Window) -> Self {
        let simd = baseline();
        let mut traffic = Self { axes: 0, moves: 0 };
        let before = LoadedWindow::load(simd, &window);
        let after = advance(simd, kernel, &mut window, PERIOD, false);
        for (axis, by) in MOVES.into_iter().enumerate() {
            let (forth, back) = (before.moved(by, 1), before.moved(by, -1));
            let has_others =
                |than: LoadedWindow<_>| u8::from((after & !than).any_inside(simd, RIM));
            traffic.axes |= (1 - has_others(forth | back)) << axis;
            traffic.moves |= (has_others(back) | has_others(forth) << 4) << axis;
        }
        traffic
    }

    fn has_opposing_streams(self) -> bool {
        // The low four bits of `moves` are one way along each axis, and the high four the other
        // way.
        let both_ways = self.moves & (self.moves >> 4);
        self.axes & both_ways != 0
    }
}

struct Survey<'a> {
    store: &'a Store,
    kernel: &'a Kernel,
    known: HashMap<Id, Traffic>,
}

impl Survey<'_> {
    fn traffic(&mut self, branch: Id) -> Traffic {
        if let Some(&known) = self.known.get(&branch) {
            return known;
        }
        let children = self.store.children(branch).into_array();
        let mut all = Traffic::EMPTY;
        if children.iter().any(|child| child.is_leaf()) {
            all = Traffic::of_window(self.kernel, self.store.window(branch));
        } else {
            for child in children.into_iter().filter(|child| !child.is_empty()) {
                let Traffic { axes, moves } = deep(|| self.traffic(child));
                all = Traffic { axes: all.axes & axes, moves: all.moves | moves };
                if all.axes == 0 {
                    break;
                }
            }
        }
        self.known.insert(branch, all);
        all
    }
}

/// The share of the newer branches that hold nothing but ships, flying in opposite directions.
pub fn opposing_share(store: &Store, kernel: &Kernel) -> f64 {
    let len = store.branches.len();
    let mut survey = Survey { store, kernel, known: HashMap::default() };
    let sample = (0..SAMPLE).map(|i| Id((len - len / 2 * i / SAMPLE) as u32));
    let sample = sample.filter(|&id| store.children(id).se != Id::PAIR);
    sample.filter(|&id| survey.traffic(id).has_opposing_streams()).count() as f64 / SAMPLE as f64
}
