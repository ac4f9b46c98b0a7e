//! The code of the table, the claims and the offers, on loom's atomics: two threads intern, solve and
//! wait under every interleaving, and every stale read, that the memory model allows.

// The model uses only a part of what it takes in.
#![allow(dead_code)]

#[path = "../src/memo.rs"]
mod memo;
#[path = "../src/node.rs"]
mod node;
#[path = "../src/jump/offers.rs"]
mod offers;
#[path = "../src/table/mod.rs"]
mod table;

use lifeleap_tree::Level;
use loom::sync::Arc;
use memo::{Claim, Epoch, Memo};
use node::Id;
use offers::{Next, Offers};
use table::{Table, key_of};

mod sync {
    use std::ops::{Deref, DerefMut};

    pub use loom::sync::Mutex;
    pub use loom::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, AtomicUsize};

    pub fn wait_for<T>(mut poll: impl FnMut() -> Option<T>) -> T {
        loop {
            match poll() {
                Some(answer) => return answer,
                None => loom::thread::yield_now(),
            }
        }
    }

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

/// What two threads share: a table with one node, and offers of nodes.
struct Shared {
    table: Branches,
    node: Id,
    offers: Offers<Id>,
}

/// Runs `work` on two threads, and gives their answers to `check`.
fn race<T: 'static>(work: fn(&Shared, usize) -> T, check: fn([T; 2])) {
    loom::model(move || {
        let mut table = Branches::default();
        table.share_among(2);
        assert!(table.resize(2 * table::CHUNK) && table.reindex(&|| false));
        let node = table.intern(0, [7, 7]).unwrap();
        let shared = Arc::new(Shared { table, node, offers: Offers::among(2) });
        let others = shared.clone();
        let other = loom::thread::spawn(move || work(&others, 1));
        check([work(&shared, 0), other.join().unwrap()]);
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
    race(|shared, thread| intern(&shared.table, thread, [1, 2]), |[a, b]| assert_eq!(a, b));
}

#[test]
fn keys_that_want_the_same_slot_are_both_kept() {
    let work = |Shared { table, .. }: &Shared, thread: usize| {
        let mut rivals = (1..).map(|word| [word, 2]).filter(|&key| table.home_of(key) == 5);
        let key = rivals.nth(thread).unwrap();
        let id = intern(table, thread, key);
        assert_eq!(table.intern(thread, key).unwrap(), id);
        id
    };
    race(work, |[a, b]| assert_ne!(a, b));
}

/// Tries to claim the node, as a jump does with one whose result it lacks.
fn claim(Shared { table, node, .. }: &Shared) -> bool {
    let word = &table.records()[node.index()][2];
    let memo = Memo::load(word);
    memo.result().is_none() && Claim::FIRST.take(word, memo, true)
}

/// Waits for the node's result, checks that it is whole, and tells whether this thread solved it.
fn await_result(Shared { table, node, offers }: &Shared, thread: usize) -> Option<bool> {
    let word = &table.records()[node.index()][2];
    let mut has_solved = false;
    loop {
        match offers.wait(thread, Level::WINDOW, word) {
            Next::Result(result) => {
                assert_eq!(key_of(&table.records()[result.index()]), [3, 4]);
                return Some(has_solved);
            }
            Next::Solve(..) => {
                Memo::solved(table.intern(thread, [3, 4]).unwrap(), Epoch(0)).store(word);
                has_solved = true;
            }
            Next::Stop => return None,
        }
    }
}

#[test]
fn one_thread_solves_a_node_and_its_result_is_whole_for_both() {
    let work = |shared: &Shared, thread| {
        if claim(shared) {
            shared.offers.add(thread, Level::WINDOW, [shared.node].into_iter());
        }
        await_result(shared, thread).unwrap()
    };
    race(work, |[a, b]| assert_ne!(a, b));
}

#[test]
fn a_thread_that_gives_up_ends_the_wait_for_its_claim() {
    let work = |shared: &Shared, thread| {
        if claim(shared) {
            // It is too high for a thread that waits at the node's level.
            shared.offers.add(thread, Level::WINDOW.above(), [shared.node].into_iter());
            shared.offers.stop();
        }
        await_result(shared, thread)
    };
    race(work, |answers| assert_eq!(answers, [None, None]));
}
