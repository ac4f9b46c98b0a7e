//! However long work is stopped, and whichever saves fail, repeating it ends as unbroken work does.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use lifeleap::{
    Control, Error, ErrorKind, Finding, Mirror, Result, ShipSearch, SoupSearch, Universe,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::random;

/// One try at the work: when it is stopped, and when its folder vanishes if it does.
#[derive(Clone, Copy, Debug)]
struct Attempt {
    stop: Duration,
    vanish: Option<Duration>,
}

fn attempts() -> impl Strategy<Value = Vec<Attempt>> {
    let time = || (0..30_000u64).prop_map(Duration::from_micros);
    vec(
        (time(), prop::option::of(time())).prop_map(|(stop, vanish)| Attempt { stop, vanish }),
        1..6,
    )
}

/// Deletes the file in which `failure` says that the work was rescued.
fn forget_rescue(failure: &Error) {
    if let Some((_, rest)) = failure.to_string().split_once("It is saved in ") {
        fs::remove_file(rest.trim_end_matches(" instead")).unwrap();
    }
}

/// Makes the `attempts` at `work`, and then lets it end.
fn repeated<T>(attempts: &[Attempt], work: impl Fn(&Path, &Control) -> Result<T>) -> T {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("saves");
    let hidden = parent.path().join("hidden");
    let path = folder.join("work");
    fs::create_dir(&folder).unwrap();
    for attempt in attempts {
        let control = Control::new().on_failed_save(forget_rescue).with_time_limit(attempt.stop);
        std::thread::scope(|scope| {
            if let Some(time) = attempt.vanish {
                let (folder, hidden) = (&folder, &hidden);
                scope.spawn(move || {
                    std::thread::sleep(time);
                    fs::rename(folder, hidden).unwrap();
                });
            }
            if let Err(error) = work(&path, &control) {
                let may_fail = attempt.vanish.is_some() && matches!(error.kind(), ErrorKind::Io(_));
                assert!(may_fail || error.kind() == ErrorKind::TimedOut, "{error}");
                forget_rescue(&error);
            }
        });
        if attempt.vanish.is_some() {
            fs::rename(&hidden, &folder).unwrap();
        }
    }
    work(&path, &Control::new()).unwrap()
}

const OFTEN: Duration = Duration::from_millis(1);

const RULES: [&str; 6] = [
    "B2/S:T90,90",
    "B36/S23",
    "B013/S23:K64*,64",
    "345/2/4",
    "R2,C0,M1,S5..9,B6..8,NM:T64,64",
    "@RULE Spread\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,2\n2,0,0,0,0,1\n",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 8,
        rng_seed: RngSeed::Fixed(26),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_run(attempts in attempts(), rule in select(&RULES[..]), seed: u64) {
        let start = random(60, 60, seed, rule);
        let options = Universe::builder();
        let run = |path: &Path, control: &Control| options.run_with_checkpoint(&start, 1001, path, OFTEN, control);
        let end = repeated(&attempts, run);
        prop_assert_eq!(&end, &lifeleap::advance(&start, 1001).unwrap());
        prop_assert_eq!((end.rule(), end.generation()), (start.rule(), 1001u32.into()));
        prop_assert!(end.comments().is_empty());
    }

    #[test]
    fn a_census(attempts in attempts(), start in 0..1000u64) {
        let search = SoupSearch::new("k").start(start);
        let count = |path: &Path, control: &Control| search.clone().checkpoint(path, OFTEN).control(control).run(150);
        prop_assert_eq!(repeated(&attempts, count), search.run(150).unwrap());
    }

    #[test]
    fn a_search(attempts in attempts(), width in 5..7u32) {
        let search = ShipSearch::new("c/3".parse().unwrap(), width, Mirror::Even);
        let seek = |path: &Path, control: &Control| search.clone().checkpoint(path, OFTEN).control(control).run();
        prop_assert_eq!(repeated(&attempts, seek).result(), search.run().unwrap().result());
    }
}

#[test]
fn a_ship_and_a_census_are_returned_though_their_folder_has_gone() {
    let failures = Arc::new(AtomicUsize::new(0));
    let counter = failures.clone();
    let control = Control::new().on_failed_save(move |failure| {
        forget_rescue(failure);
        counter.fetch_add(1, Relaxed);
    });
    let doomed = || -> (PathBuf, _) {
        let folder = tempfile::tempdir().unwrap();
        (folder.path().join("work.json"), Some(folder))
    };

    let (path, mut folder) = doomed();
    let search = ShipSearch::new("2c/4".parse().unwrap(), 5, Mirror::None).control(&control);
    let finding = search.checkpoint(path, OFTEN).run_with_progress(|_| folder = None).unwrap();
    assert!(matches!(finding, Finding::Found(..)));
    assert!(failures.swap(0, Relaxed) > 0);

    let (path, mut folder) = doomed();
    let search = SoupSearch::new("k").control(&control).checkpoint(path, OFTEN);
    assert_eq!(search.run_with_progress(9, |_| folder = None).unwrap().soups(), 9);
    assert!(failures.load(Relaxed) > 0);
}
