//! The scheduler's decisions, replayed on engines that are only a rate each.

use super::*;

const HASHLIFE: usize = 0;
const SPARSE: usize = 1;
const LAYERS: usize = 2;

const SECONDS_PER_LEAF: f64 = 8e-9;
const ROLES: [Role; 3] = [
    Role::Learning,
    Role::Steady { seconds_per_leaf: SECONDS_PER_LEAF, bytes_per_leaf: 500.0 },
    Role::VariantOf(HASHLIFE),
];

/// A run in which an engine's generations a second depend on the seconds that it has had.
struct Model {
    rate: fn(usize, f64) -> f64,
    remaining: f64,
    has_streams: bool,
    seconds: [f64; 3],
    turns: Vec<usize>,
}

const LEAVES: f64 = 1000.0;

impl Gauges for Model {
    fn remaining(&self) -> f64 {
        self.remaining
    }

    fn population(&self) -> f64 {
        50.0 * LEAVES
    }

    fn leaves(&self) -> f64 {
        LEAVES
    }

    fn is_variant_promising(&mut self, _: usize) -> bool {
        self.has_streams
    }
}

impl Model {
    fn new(generations: f64, rate: fn(usize, f64) -> f64) -> Self {
        Self { rate, remaining: generations, has_streams: false, seconds: [0.0; 3], turns: vec![] }
    }

    fn run(mut self, opening: usize) -> Self {
        let mut scheduler = Scheduler::new(ROLES, opening, LEAVES);
        while self.remaining > 0.0 {
            let current = scheduler.current();
            let slice = scheduler.length() / 16.0;
            if self
                .turns
                .last()
                .is_some_and(|&last| ROLES[last].learns() != ROLES[current].learns())
            {
                scheduler.handed_over(self.turns.last().copied(), LEAVES * HANDOVER_PER_LEAF);
                self.seconds[current] += LEAVES * HANDOVER_PER_LEAF;
            }
            self.turns.push(current);
            while !scheduler.is_turn_over() && self.remaining > 0.0 {
                let rate = (self.rate)(current, self.seconds[current]);
                let generations = self.remaining.min(rate * slice);
                let seconds = if rate > 0.0 { generations / rate } else { slice };
                self.remaining -= generations;
                self.seconds[current] += seconds;
                scheduler.ran(Score { generations, seconds }, false);
            }
            scheduler.next_turn(&mut self);
        }
        self
    }

    fn total(&self) -> f64 {
        self.seconds.iter().sum()
    }
}

/// The rate that the scheduler expects of the sparse engine.
const STEADY_RATE: f64 = 1.0 / (LEAVES * SECONDS_PER_LEAF);

fn chaos(candidate: usize, _: f64) -> f64 {
    if candidate == SPARSE { STEADY_RATE } else { STEADY_RATE / 30.0 }
}

#[test]
fn a_brief_run_meets_one_engine() {
    assert_eq!(Model::new(STEADY_RATE * SHORTEST_TURN / 2.0, chaos).run(SPARSE).turns, [SPARSE]);
}

#[test]
fn chaos_loses_little_to_trials() {
    for seconds in [0.01, 0.1, 1.0, 10.0, 1000.0] {
        let run = Model::new(seconds * STEADY_RATE, chaos).run(SPARSE);
        assert!(run.total() < 1.07 * seconds, "{} s for {seconds}", run.total());
        assert!(seconds < 1.0 || run.turns.contains(&HASHLIFE));
    }
}

#[test]
fn a_wrong_opening_is_soon_left() {
    let run = Model::new(10.0 * STEADY_RATE, chaos).run(HASHLIFE);
    assert!(run.total() < 11.0, "{} s", run.total());
}

#[test]
fn a_slow_start_is_not_held_against_the_sparse_engine() {
    let slow_at_first = |candidate, seconds| match candidate {
        SPARSE if seconds > 0.01 => STEADY_RATE,
        SPARSE => STEADY_RATE / 20.0,
        _ => STEADY_RATE / 4.0,
    };
    let run = Model::new(10.0 * STEADY_RATE, slow_at_first).run(SPARSE);
    assert!(run.total() < 12.0, "{} s", run.total());
}

#[test]
fn hashlife_is_given_the_time_to_learn() {
    let leaps_after_a_second = |candidate, seconds| match candidate {
        SPARSE => STEADY_RATE,
        _ => STEADY_RATE / 30.0 * 30f64.powf(seconds),
    };
    let run = Model::new(1e9 * STEADY_RATE, leaps_after_a_second).run(SPARSE);
    assert_eq!(run.turns.last(), Some(&HASHLIFE));
    assert!(run.seconds[SPARSE] < run.seconds[HASHLIFE], "{:?}", run.seconds);
}

#[test]
fn engines_that_cannot_win_get_no_trial() {
    let run = Model::new(1e4 * STEADY_RATE, |_, _| 100.0 * STEADY_RATE).run(HASHLIFE);
    assert!(run.turns.iter().all(|&turn| turn == HASHLIFE));
}

#[test]
fn trials_end_while_calls_are_brief_and_resume_once_they_are_not() {
    let mut scheduler = Scheduler::new(ROLES, SPARSE, 1.0);
    let mut model = Model::new(10.0, chaos);
    let mut hashlife_seconds = |call: f64| {
        let mut seconds = [0.0; 3];
        for _ in 0..1_000_000 {
            let current = scheduler.current();
            let taken = if current == SPARSE { call } else { 5.0 * call };
            seconds[current] += taken;
            scheduler.ran(Score { generations: 10.0, seconds: taken }, true);
            if scheduler.is_turn_over() {
                scheduler.next_turn(&mut model);
            }
        }
        seconds[HASHLIFE]
    };
    assert!((1e-4..2.0 * LOSS_IN_BRIEF_CALLS).contains(&hashlife_seconds(BRIEF_CALL / 2.0)));
    assert!(hashlife_seconds(2.0 * BRIEF_CALL) > 10.0 * LOSS_IN_BRIEF_CALLS);
}

#[test]
fn layers_lead_only_where_they_are_faster() {
    let with_streams = |rate| Model { has_streams: true, ..Model::new(1e3 * STEADY_RATE, rate) };
    let gains =
        with_streams(|it, _| STEADY_RATE * if it == LAYERS { 100.0 } else { 10.0 }).run(HASHLIFE);
    assert!(gains.total() < 10.5, "{} s", gains.total());
    let loses =
        with_streams(|it, _| STEADY_RATE * if it == LAYERS { 30.0 } else { 100.0 }).run(HASHLIFE);
    assert!(loses.turns.contains(&LAYERS) && loses.total() < 10.7, "{} s", loses.total());
}

#[test]
fn layers_are_not_judged_before_a_first_jump_or_while_they_learn() {
    let late_first_jumps = |candidate, seconds| match candidate {
        HASHLIFE if seconds > 0.05 => 10.0 * STEADY_RATE,
        LAYERS if seconds > 0.5 => 100.0 * STEADY_RATE,
        _ => 0.0,
    };
    let slow_to_learn = |candidate, seconds| match candidate {
        LAYERS if seconds > 0.1 => 100.0 * STEADY_RATE,
        LAYERS => 8.0 * STEADY_RATE,
        _ => 10.0 * STEADY_RATE,
    };
    for rate in [late_first_jumps, slow_to_learn] {
        let run =
            Model { has_streams: true, ..Model::new(100.0 * STEADY_RATE, rate) }.run(HASHLIFE);
        assert!(run.total() < 2.0, "{:?}", run.seconds);
    }
}

#[test]
fn an_engine_that_is_ruled_out_gets_no_more_turns() {
    let mut scheduler = Scheduler::new(ROLES, HASHLIFE, LEAVES);
    assert!(scheduler.rule_out_current());
    let mut model = Model { has_streams: true, ..Model::new(1e30, chaos) };
    for _ in 0..50 {
        assert_eq!(scheduler.current(), SPARSE);
        scheduler.ran(Score { generations: 1.0, seconds: scheduler.length() }, false);
        scheduler.next_turn(&mut model);
    }
    assert!(!scheduler.rule_out_current());
}
