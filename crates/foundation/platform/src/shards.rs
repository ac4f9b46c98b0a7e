//! Tables that many threads fill at once. Each is cut into shards, with a lock for each.

use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::HashMap;

/// A shard, on cache lines of its own.
#[derive(Default)]
#[repr(align(128))]
struct Shard<T>(Mutex<T>);

/// Enough parts of one table that threads seldom want the same.
pub struct Shards<T>(Vec<Shard<T>>);

impl<T> Shards<T> {
    /// Shards for so many `threads`. `make` is told how many shards there are.
    pub fn new(threads: usize, make: impl Fn(usize) -> T) -> Self {
        let count = if threads == 1 { 1 } else { (16 * threads).next_power_of_two() };
        Self((0..count).map(|_| Shard(Mutex::new(make(count)))).collect())
    }

    /// The shard for a `hash`. It is chosen by the middle bits, which a hash table does not use.
    #[inline]
    pub fn lock(&self, hash: u64) -> MutexGuard<'_, T> {
        let index = (hash >> 32) as usize & (self.0.len() - 1);
        self.0[index].0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn each_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().map(|shard| shard.0.get_mut().unwrap_or_else(PoisonError::into_inner))
    }
}

/// A hash map in [`Shards`]. It starts with one, for a single thread.
pub struct SharedMap<K, V> {
    shards: Shards<HashMap<K, V>>,
    threads: usize,
}

impl<K, V> Default for SharedMap<K, V> {
    fn default() -> Self {
        Self { shards: Shards::new(1, |_| HashMap::default()), threads: 1 }
    }
}

impl<K: Eq + Hash, V: Clone> SharedMap<K, V> {
    /// Prepares for use by this many `threads`.
    pub fn share_among(&mut self, threads: usize) {
        if threads > self.threads {
            self.threads = threads;
            let shards = Shards::new(threads, |_| HashMap::default());
            let mut old = std::mem::replace(&mut self.shards, shards);
            for (key, value) in old.each_mut().flat_map(HashMap::drain) {
                self.insert(key, value);
            }
        }
    }

    #[inline]
    fn shard(&self, key: &K) -> MutexGuard<'_, HashMap<K, V>> {
        const HASHER: ahash::RandomState = ahash::RandomState::with_seeds(1, 2, 3, 4);
        self.shards.lock(if self.threads == 1 { 0 } else { HASHER.hash_one(key) })
    }

    /// The value for `key`, if there is one.
    #[inline]
    pub fn get(&self, key: &K) -> Option<V> {
        self.shard(key).get(key).cloned()
    }

    /// Gives `key` this `value`, unless it has one already, and returns the one that it has.
    #[inline]
    pub fn insert(&self, key: K, value: V) -> V {
        self.shard(&key).entry(key).or_insert(value).clone()
    }

    /// The number of keys.
    pub fn count(&mut self) -> usize {
        self.shards.each_mut().map(|shard| shard.len()).sum()
    }
}
