//! Earlier scenes and undone ones, bounded in number and in memory.
//!
//! Scenes share most of their nodes, so a ledger counts each node once, however many hold it. To
//! keep or drop a scene takes time in proportion to the nodes that it alone has.

use std::collections::VecDeque;
use std::collections::hash_map::{Entry, HashMap};
use std::mem::take;

use lifeleap_tree::{Node, Tree, deep};

use super::scene::Scene;

/// The most scenes that are kept, which is some minutes of running.
const MAX_SCENES: usize = 10_000;

/// What a node takes, with its entry in the ledger and the allocator's share.
const NODE_BYTES: usize = 224;

pub struct History {
    /// Each scene, oldest first, and whether it was left by an edit.
    scenes: VecDeque<(Scene, bool)>,
    /// The scenes that undoing has left, with the next to redo last.
    undone: VecDeque<Scene>,
    /// For each node's address, the number of scenes and counted nodes that hold it.
    holders: HashMap<usize, usize>,
    max_bytes: usize,
}

impl History {
    pub fn new(max_bytes: usize) -> Self {
        Self {
            scenes: VecDeque::new(),
            undone: VecDeque::new(),
            holders: HashMap::default(),
            max_bytes,
        }
    }

    /// Keeps `scene` whatever its size. An edit leaves nothing to redo.
    pub fn push(&mut self, scene: Scene, is_left_by_edit: bool) {
        if is_left_by_edit {
            take(&mut self.undone).iter().for_each(|scene| self.forget(scene));
        }
        self.keep(&scene);
        self.scenes.push_back((scene, is_left_by_edit));
        self.trim();
    }

    pub fn can_undo(&self) -> bool {
        self.scenes.iter().any(|(_, is_left_by_edit)| *is_left_by_edit)
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Takes the latest scene. If an edit left it, that is undone.
    pub fn back(&mut self, present: &Scene) -> Option<Scene> {
        let (latest, is_left_by_edit) = self.scenes.pop_back()?;
        if is_left_by_edit {
            self.keep(present);
            self.undone.push_back(present.clone());
        }
        self.forget(&latest);
        self.trim();
        Some(latest)
    }

    /// Takes the scene from before the latest edit, and drops those since.
    pub fn undo(&mut self, present: &Scene) -> Option<Scene> {
        let edit = self.scenes.iter().rposition(|(_, is_left_by_edit)| *is_left_by_edit)?;
        self.scenes.split_off(edit + 1).iter().for_each(|(scene, _)| self.forget(scene));
        self.back(present)
    }

    /// Takes the scene that the latest undo left.
    pub fn redo(&mut self, present: &Scene) -> Option<Scene> {
        let next = self.undone.pop_back()?;
        self.keep(present);
        self.scenes.push_back((present.clone(), true));
        self.forget(&next);
        self.trim();
        Some(next)
    }

    /// Forgets scenes until the rest fit, but not the nearest on either side. Those left by steps go
    /// first, since a run can make them again, and then those furthest from the present.
    fn trim(&mut self) {
        while self.scenes.len() + self.undone.len() > MAX_SCENES
            || self.holders.len() * NODE_BYTES > self.max_bytes
        {
            let mut earlier = self.scenes.range(..self.scenes.len().saturating_sub(1));
            let step = earlier.position(|(_, is_left_by_edit)| !is_left_by_edit);
            let dropped = match (self.scenes.len(), self.undone.len()) {
                (2.., _) => self.scenes.remove(step.unwrap_or(0)).map(|(scene, _)| scene),
                (_, 2..) => self.undone.pop_front(),
                _ => return,
            };
            dropped.iter().for_each(|scene| self.forget(scene));
        }
    }

    fn keep(&mut self, scene: &Scene) {
        roots(scene).for_each(|root| self.hold(root));
    }

    fn forget(&mut self, scene: &Scene) {
        roots(scene).for_each(|root| self.release(root));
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

    fn scene(pattern: Pattern) -> Scene {
        Scene::new(pattern, None.into())
    }

    fn kept(max_bytes: usize, patterns: impl Iterator<Item = Pattern>) -> Vec<Pattern> {
        let mut history = History::new(max_bytes);
        patterns.for_each(|it| history.push(scene(it), false));
        let present = scene(Pattern::default());
        let kept = std::iter::from_fn(|| history.back(&present)).map(|it| it.pattern).collect();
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
    fn undone_scenes_count_too_until_an_edit_drops_them() {
        let mut history = History::new(1000 * NODE_BYTES);
        let empty = scene(Pattern::default());
        for _ in 0..9 {
            history.push(empty.clone(), true);
        }
        history.undo(&scene(soup(0))).unwrap();
        history.undo(&scene(soup(1))).unwrap();
        history.undo(&scene(soup(2))).unwrap();
        assert_eq!((history.undone.len(), history.redo(&empty).unwrap().pattern), (2, soup(2)));
        history.push(empty, true);
        assert!(history.holders.is_empty() && !history.can_redo());
    }

    #[test]
    fn no_run_pushes_an_edit_out() {
        let mut history = History::new(1000 * NODE_BYTES);
        history.push(scene(soup(0)), true);
        for seed in 1..9 {
            history.push(scene(soup(seed)), false);
        }
        assert_eq!(history.undo(&scene(soup(9))).unwrap().pattern, soup(0));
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
