//! The table's own code, on loom's atomics: two threads intern and solve under every interleaving,
//! and every stale read, that the memory model allows.

// The model uses only a part of what it takes in.
#![allow(dead_code)]

#[path = "../src/memo.rs"]
mod memo;
#[path = "../src/node.rs"]
mod node;
#[path = "../src/table/mod.rs"]
mod table;

use loom::sync::Arc;
use memo::{Epoch, Memo};
use node::Id;
use table::{Table, key_of};

mod sync {
    use std::ops::{Deref, DerefMut};

    pub use loom::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

    pub fn prefetch<T>(_: &T) {}

    pub struct Pages<T>(Vec<T>);

    impl<T> Default for Pages<T> {
        fn default() -> Self {
            Self(Vec::new())
        }
    }

    impl<T: Default, const N: usize> Pages<[T; N]> {
        pub fn resize(&mut self, len: usize) -> bool {
            self.0.resize_with(len, || std::array::from_fn(|_| T::default()));
            true
        }
    }

    impl<T> Deref for Pages<T> {
        type Target = [T];

        fn deref(&self) -> &[T] {
            &self.0
        }
    }

    impl<T> DerefMut for Pages<T> {
        fn deref_mut(&mut self) -> &mut [T] {
            &mut self.0
        }
    }
}

type Branches = Table<2, 3, 0>;

/// Runs `work` on two threads that share a table with one node, and gives their answers to `check`.
fn race<T: 'static>(work: fn(&Branches, usize, Id) -> T, check: fn([T; 2])) {
    loom::model(move || {
        let mut table = Branches::default();
        table.share_among(2);
        assert!(table.resize(2 * table::CHUNK) && table.reindex(&|| false));
        let node = table.intern(0, [7, 7]).unwrap();
        let table = Arc::new(table);
        let shared = table.clone();
        let other = loom::thread::spawn(move || work(&shared, 1, node));
        check([work(&table, 0, node), other.join().unwrap()]);
    });
}

/// Interns `key` as a jump does, and checks that its record is whole.
fn intern(table: &Branches, thread: usize, key: [u64; 2]) -> Id {
    let (mut lookups, mut ids) = (table.lookups::<1>(), [Id::EMPTY]);
    lookups.ask(key, 0);
    lookups.answer(thread, &mut ids).unwrap();
    assert_eq!(key_of(&table.records()[ids[0].index()]), key);
    ids[0]
}

#[test]
fn equal_keys_get_one_id() {
    race(|table, thread, _| intern(table, thread, [1, 2]), |[a, b]| assert_eq!(a, b));
}

#[test]
fn keys_that_want_the_same_slot_are_both_kept() {
    let work = |table: &Branches, thread: usize, _| {
        let mut rivals = (1..).map(|word| [word, 2]).filter(|&key| table.home_of(key) == 5);
        let key = rivals.nth(thread).unwrap();
        let id = intern(table, thread, key);
        assert_eq!(table.intern(thread, key).unwrap(), id);
        id
    };
    race(work, |[a, b]| assert_ne!(a, b));
}

#[test]
fn a_result_is_whole_for_the_thread_that_recalls_it() {
    let solve = |table: &Branches, thread, node: Id| {
        let memo = &table.records()[node.index()][2];
        let result = Memo::load(memo).result().unwrap_or_else(|| {
            Memo::claimed().store(memo);
            let child = table.intern(thread, [3, 4]).unwrap();
            let result = table.intern(thread, [child.0.into(), 5]).unwrap();
            Memo::solved(result, Epoch(0)).store(memo);
            result
        });
        let [child, rest] = key_of(&table.records()[result.index()]);
        assert_eq!((key_of(&table.records()[child as usize]), rest), ([3, 4], 5));
        result
    };
    race(solve, |[a, b]| assert_eq!(a, b));
}
