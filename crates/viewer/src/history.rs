//! Earlier scenes, bounded in number and in memory.
//!
//! Scenes share most of their nodes, so a ledger counts each node once, however many hold it. To
//! keep or drop a scene takes time in proportion to the nodes that it alone has.

use std::collections::VecDeque;
use std::collections::hash_map::{Entry, HashMap};

use lifeleap_tree::{Node, Tree, deep};

use super::scene::Scene;

/// The most scenes that are kept: over eight minutes at the default delay.
const MAX_SCENES: usize = 10_000;

/// What a node takes, with its entry in the ledger and the allocator's share.
const NODE_BYTES: usize = 224;

pub struct History {
    /// Each scene, oldest first, and whether it was left by an edit.
    scenes: VecDeque<(Scene, bool)>,
    /// For each node's address, the number of scenes and counted nodes that hold it.
    holders: HashMap<usize, usize>,
    max_bytes: usize,
}

impl History {
    pub fn new(max_bytes: usize) -> Self {
        Self { scenes: VecDeque::new(), holders: HashMap::new(), max_bytes }
    }

    /// Keeps `scene` whatever its size, and forgets the oldest ones that leave no room for it.
    pub fn push(&mut self, scene: Scene, is_left_by_edit: bool) {
        roots(&scene).for_each(|root| self.hold(root));
        self.scenes.push_back((scene, is_left_by_edit));
        while self.scenes.len() > MAX_SCENES
            || (self.scenes.len() > 1 && self.holders.len() * NODE_BYTES > self.max_bytes)
        {
            let oldest = self.scenes.pop_front();
            self.forget(oldest);
        }
    }

    /// Takes the latest scene.
    pub fn back(&mut self) -> Option<Scene> {
        let latest = self.scenes.pop_back();
        self.forget(latest)
    }

    /// Takes the scene from before the latest edit, and drops those since.
    pub fn undo(&mut self) -> Option<Scene> {
        let edit = self.scenes.iter().rposition(|(_, is_left_by_edit)| *is_left_by_edit)?;
        while self.scenes.len() > edit + 1 {
            self.back();
        }
        self.back()
    }

    fn forget(&mut self, entry: Option<(Scene, bool)>) -> Option<Scene> {
        let (scene, _) = entry?;
        roots(&scene).for_each(|root| self.release(root));
        Some(scene)
    }

    fn hold(&mut self, node: &Node) {
        if node.is_empty() {
            return;
        }
        let holders = self.holders.entry(node.address()).or_default();
        *holders += 1;
        if *holders == 1 {
            deep(|| node.children().map(|child| self.hold(child)));
        }
    }

    fn release(&mut self, node: &Node) {
        let Entry::Occupied(mut holders) = self.holders.entry(node.address()) else { return };
        *holders.get_mut() -= 1;
        if *holders.get() == 0 {
            holders.remove();
            deep(|| node.children().map(|child| self.release(child)));
        }
    }
}

fn roots(scene: &Scene) -> impl Iterator<Item = &Node> {
    [&scene.pattern, &scene.start].into_iter().flat_map(|it| it.tree().trees()).map(Tree::root)
}

#[cfg(test)]
mod tests {
    use lifeleap::{Pattern, Soup};

    use super::*;

    fn kept(max_bytes: usize, patterns: impl Iterator<Item = Pattern>) -> Vec<Pattern> {
        let mut history = History::new(max_bytes);
        patterns.for_each(|it| history.push(Scene::new(it, None.into()), false));
        let kept = std::iter::from_fn(|| history.back()).map(|scene| scene.pattern).collect();
        assert!(history.holders.is_empty());
        kept
    }

    /// A pattern of some 350 nodes.
    fn soup(seed: u64) -> Pattern {
        Soup::new(512, 512).seed(seed).generate().unwrap()
    }

    #[test]
    fn memory_bounds_it_but_the_latest_always_stays() {
        assert_eq!(kept(1000 * NODE_BYTES, (0..9).map(soup)), [soup(8), soup(7)]);
        assert_eq!(kept(0, (0..3).map(soup)), [soup(2)]);
    }

    #[test]
    fn the_nodes_that_hold_states_count_too() {
        let coloured = |seed| soup(seed + 9).in_state(2) | soup(seed);
        assert_eq!(kept(1000 * NODE_BYTES, (0..3).map(coloured)), [coloured(2)]);
    }

    #[test]
    fn shared_nodes_count_once() {
        let first = soup(0);
        assert_eq!(kept(1000 * NODE_BYTES, (0..50).map(|x| first.with_cell(x, 9, true))).len(), 50);
    }

    #[test]
    fn the_number_of_scenes_is_bounded() {
        let empty = std::iter::repeat_n(Pattern::default(), MAX_SCENES + 5);
        assert_eq!(kept(usize::MAX, empty).len(), MAX_SCENES);
    }
}
