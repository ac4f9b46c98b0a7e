//! Whose turn it is, judged by the generations that each engine has made in a second.
//!
//! Turns grow longer as the run does, so there are few changes. The two engines are not treated
//! alike. The sparse one's speed follows from the pattern's size, so it gets a turn when that
//! promises a gain. HashLife's cannot be foreseen, and may yet grow without bound, so it keeps
//! getting turns: a small part of the time that the run would take without it.

use std::time::Duration;

use lifeleap_pattern::tree::{Memo, Node};
use lifeleap_pattern::{BigUint, Pattern};
use num_traits::ToPrimitive;

/// The shortest turn, in seconds. A run that ends within it never meets the second engine.
const SHORTEST_TURN: f64 = 1e-3;

/// The part of a run that may go to trying the engine that is behind.
const TRIALS: f64 = 0.08;

/// Roughly the seconds that the sparse engine takes for each leaf: to load it and hand it back,
/// and to advance it by a generation if a good part of the pattern sleeps.
const SPARSE_HANDOVER: f64 = 1e-6;
const SPARSE_GENERATION: f64 = 4e-9;

/// Up to this many leaves, a wrong opening costs less than looking for a better one.
const FEW_LEAVES: u64 = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Sparse,
    HashLife,
}

impl Player {
    pub fn other(self) -> Self {
        if self == Self::Sparse { Self::HashLife } else { Self::Sparse }
    }
}

/// Generations made, and the seconds that they took.
#[derive(Clone, Copy, Default)]
struct Score {
    generations: f64,
    seconds: f64,
}

impl Score {
    fn rate(self) -> f64 {
        self.generations / self.seconds.max(1e-9)
    }
}

#[derive(Clone, Copy, Default)]
struct Record {
    /// The last finished turn.
    last: Option<Score>,
    /// The seconds of all turns.
    seconds: f64,
    /// The pattern has proved too much for this engine.
    is_out: bool,
}

#[derive(Default)]
pub struct Referee {
    sparse: Record,
    hashlife: Record,
    turn: Score,
    turn_length: f64,
    /// Whether the caller advances in many short calls, and so may be expected to go on.
    is_piecemeal: bool,
    /// The pattern's leaves, when it was last seen and when the sparse engine last had it.
    leaves: f64,
    sparse_leaves: f64,
    /// The seconds that the last change of engine took.
    handover: f64,
}

fn to_f64(generations: &BigUint) -> f64 {
    generations.to_f64().unwrap_or(f64::INFINITY).min(1e250)
}

fn distinct_leaves(node: &Node, seen: &mut Memo<()>, count: &mut u64) {
    seen.get_or(node, |seen| match node {
        Node::Empty => {}
        Node::Leaf(_) => *count += 1,
        Node::Branch(_) => node
            .children()
            .into_array()
            .into_iter()
            .for_each(|child| distinct_leaves(child, seen, count)),
    });
}

impl Referee {
    fn record_of(&mut self, player: Player) -> &mut Record {
        if player == Player::Sparse { &mut self.sparse } else { &mut self.hashlife }
    }

    pub fn disqualify(&mut self, player: Player) {
        self.record_of(player).is_out = true;
    }

    pub fn is_eligible(&mut self, player: Player) -> bool {
        !self.record_of(player).is_out
    }

    /// Who begins. HashLife does if the pattern is large, and it is repetitive or the run is long.
    pub fn open(&mut self, pattern: &Pattern, remaining: &BigUint) -> Player {
        let root = pattern.tree().root();
        (self.leaves, self.sparse_leaves) = (root.leaves() as f64, root.leaves() as f64);
        let is_repetitive = || {
            let mut distinct = 0;
            distinct_leaves(root, &mut Memo::default(), &mut distinct);
            root.leaves() > 4 * distinct
        };
        let suits_hashlife =
            root.leaves() > FEW_LEAVES && (remaining.bits() > 16 || is_repetitive());
        if suits_hashlife { Player::HashLife } else { Player::Sparse }
    }

    pub fn handed_over(&mut self, player: Player, took: Duration) {
        self.handover = took.as_secs_f64();
        self.turn = Score::default();
        self.turn_length = self.trial_length(player);
        self.record_of(player).seconds += took.as_secs_f64();
    }

    /// A turn that is long beside the handover, and beside what `player` has had so far.
    fn trial_length(&self, player: Player) -> f64 {
        let record = if player == Player::Sparse { self.sparse } else { self.hashlife };
        SHORTEST_TURN.max(2.0 * self.handover).max(record.seconds / 2.0)
    }

    pub fn time_left(&self) -> Duration {
        Duration::from_secs_f64((self.turn_length - self.turn.seconds).max(SHORTEST_TURN / 2.0))
    }

    pub fn record(
        &mut self,
        player: Player,
        generations: &BigUint,
        took: Duration,
        ended_call: bool,
    ) {
        self.turn.generations += to_f64(generations);
        self.turn.seconds += took.as_secs_f64();
        self.record_of(player).seconds += took.as_secs_f64();
        self.is_piecemeal |= ended_call;
    }

    /// Ends `player`'s turn if its time is up, and tells whether the other should have the next.
    pub fn calls_a_change(&mut self, player: Player, remaining: &BigUint) -> bool {
        if self.turn.seconds < self.turn_length {
            return false;
        }
        self.record_of(player).last = Some(std::mem::take(&mut self.turn));
        self.turn_length = self.trial_length(player);
        self.favours(player.other(), remaining)
    }

    /// Whether the change still looks good, now that the pattern's size is known.
    pub fn confirms_the_change(
        &mut self,
        from: Player,
        pattern: &Pattern,
        remaining: &BigUint,
    ) -> bool {
        self.leaves = pattern.tree().root().leaves() as f64;
        if from == Player::Sparse {
            self.sparse_leaves = self.leaves;
        }
        self.favours(from.other(), remaining)
    }

    fn favours(&self, challenger: Player, remaining: &BigUint) -> bool {
        let spent = self.sparse.seconds + self.hashlife.seconds;
        let expected =
            |rate: f64| (to_f64(remaining) / rate).max(if self.is_piecemeal { spent } else { 0.0 });
        let handover = self.handover.max(self.leaves * SPARSE_HANDOVER);
        let (sparse, hashlife) =
            (self.sparse.last.map(Score::rate), self.hashlife.last.map(Score::rate));
        match challenger {
            Player::Sparse => {
                let hashlife = hashlife.unwrap_or(0.0);
                let (promise, is_affordable) = match sparse {
                    Some(rate) => (rate * (self.sparse_leaves / self.leaves).min(1.0), true),
                    None => {
                        (1.0 / (self.leaves * SPARSE_GENERATION), handover < 2.0 * TRIALS * spent)
                    }
                };
                let saving = expected(hashlife) * (1.0 - hashlife / promise);
                !self.sparse.is_out
                    && is_affordable
                    && promise > 1.5 * hashlife
                    && saving > 2.0 * handover
            }
            Player::HashLife => {
                let sparse = sparse.unwrap_or(0.0);
                let with_trial =
                    self.hashlife.seconds + 2.0 * handover + self.trial_length(challenger);
                // The further behind it was, the longer it waits.
                let share =
                    hashlife.map_or(4.0, |hashlife| (2.0 * hashlife / sparse).clamp(0.25, 4.0));
                !self.hashlife.is_out
                    && with_trial < TRIALS * (spent + expected(sparse))
                    && with_trial < share * self.sparse.seconds
                    && with_trial - self.hashlife.seconds < expected(sparse) / 2.0
            }
        }
    }
}
