//! Whose turn it is, judged by the generations that each engine has made in a second.
//!
//! Turns grow longer as the run does, so there are few changes. The two engines are not treated
//! alike. The sparse one's speed follows from the pattern's size, so it gets a turn when that
//! promises a gain. HashLife is slow while it learns and may then leap, so it plays on *credit*: for
//! a part of the time that the run would take without it, whatever its speed. A pattern that is
//! burning down has nothing worth learning yet, and there HashLife gets only a look now and then.

use std::time::Duration;

use lifeleap_pattern::tree::{Memo, Node};
use lifeleap_pattern::{BigUint, Pattern};
use num_traits::ToPrimitive;

/// The shortest turn, in seconds. A run that ends within it never meets the second engine.
const SHORTEST_TURN: f64 = 3e-4;

/// HashLife's credit, as a part of the run: the most that is lost if it never catches on.
const CREDIT: f64 = 0.18;

/// In a run with no end in sight, HashLife's credit is so many seconds, and then it must share.
const SECONDS_UNSHARED: f64 = 1.0;

/// The part of the time that HashLife gets while the pattern burns.
const LOOKS: f64 = 0.1;

/// A pattern burns if in one turn its population falls, or the sparse engine's speed rises, so much.
const BURNING: (f64, f64) = (0.98, 1.25);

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
    /// The generations of all turns.
    generations: f64,
    /// The pattern has proved too much for this engine.
    is_out: bool,
}

#[derive(Default)]
pub struct Referee {
    sparse: Record,
    hashlife: Record,
    turn: Score,
    turn_length: f64,
    /// The generations that were left when the turn began.
    remaining: f64,
    /// Whether the caller advances in many short calls, and so may be expected to go on.
    is_piecemeal: bool,
    /// The pattern's leaves, when it was last seen and when the sparse engine last had it.
    leaves: f64,
    sparse_leaves: f64,
    /// The population when the sparse engine's last turn began.
    population: f64,
    is_burning: bool,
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

    /// Who begins: HashLife if the pattern is large and repetitive.
    pub fn open(&mut self, pattern: &Pattern, remaining: &BigUint) -> Player {
        self.look_at(pattern, Player::Sparse);
        let root = pattern.tree().root();
        let is_repetitive = || {
            let mut distinct = 0;
            distinct_leaves(root, &mut Memo::default(), &mut distinct);
            root.leaves() > distinct + distinct / 2
        };
        self.remaining = to_f64(remaining);
        if root.leaves() > FEW_LEAVES && is_repetitive() {
            Player::HashLife
        } else {
            Player::Sparse
        }
    }

    fn look_at(&mut self, pattern: &Pattern, holder: Player) {
        let root = pattern.tree().root();
        (self.leaves, self.population) = (root.leaves() as f64, root.population() as f64);
        if holder == Player::Sparse {
            self.sparse_leaves = self.leaves;
        }
    }

    pub fn handed_over(&mut self, player: Player, took: Duration) {
        self.handover = took.as_secs_f64();
        self.record_of(player).seconds += self.handover;
        self.begin_turn(player);
    }

    fn begin_turn(&mut self, player: Player) {
        self.turn = Score::default();
        self.turn_length = SHORTEST_TURN.max(match player {
            Player::Sparse => self.sparse.seconds / 2.0,
            // Its jumps are cut to fit its turns, so short turns would slow it.
            Player::HashLife if self.sparse.last.is_none() => {
                self.hashlife.seconds.max(self.leaves * SPARSE_HANDOVER / CREDIT)
            }
            Player::HashLife => self.hashlife.seconds.max(self.credit() / 3.0),
        });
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
        self.record_of(player).generations += to_f64(generations);
        self.is_piecemeal |= ended_call;
    }

    /// Ends `player`'s turn if its time is up, and tells whether the other should have the next.
    pub fn calls_a_change(
        &mut self,
        player: Player,
        remaining: &BigUint,
        population: impl FnOnce() -> BigUint,
    ) -> bool {
        if self.turn.seconds < self.turn_length {
            return false;
        }
        let (turn, remaining) = (self.turn, to_f64(remaining));
        let before = self.record_of(player).last.replace(turn);
        if player == Player::Sparse {
            let earlier = std::mem::replace(&mut self.population, to_f64(&population()));
            self.is_burning = self.population < BURNING.0 * earlier
                || before.is_some_and(|before| turn.rate() > BURNING.1 * before.rate());
        }
        self.remaining = remaining;
        self.begin_turn(player);
        self.favours(player.other())
    }

    /// Whether the change still looks good, now that the pattern's size is known.
    pub fn confirms_the_change(&mut self, from: Player, pattern: &Pattern) -> bool {
        self.look_at(pattern, from);
        self.favours(from.other())
    }

    /// The generations a second that the sparse engine made last, or else should make.
    fn sparse_rate(&self) -> f64 {
        match self.sparse.last {
            Some(turn) => turn.rate() * (self.sparse_leaves / self.leaves).min(1.0),
            None => 1.0 / (self.leaves.max(1.0) * SPARSE_GENERATION),
        }
    }

    /// A turn that ends in mid-jump shows too little, so the average counts if that is better.
    fn hashlife_rate(&self) -> f64 {
        let Record { last, seconds, generations, .. } = self.hashlife;
        last.map_or(0.0, Score::rate).max(Score { generations, seconds }.rate())
    }

    fn spent(&self) -> f64 {
        self.sparse.seconds + self.hashlife.seconds
    }

    /// The seconds that the run has left at this rate.
    fn time_at(&self, rate: f64) -> f64 {
        (self.remaining / rate).max(if self.is_piecemeal { self.spent() } else { 0.0 })
    }

    /// The seconds that HashLife may yet play while it is behind.
    fn credit(&self) -> f64 {
        let run = self.spent() + self.time_at(self.sparse_rate());
        let granted = match self.is_burning {
            true => LOOKS * self.sparse.seconds,
            false => (CREDIT * run).min(SECONDS_UNSHARED + self.sparse.seconds / 2.0),
        };
        granted - self.hashlife.seconds
    }

    fn favours(&self, challenger: Player) -> bool {
        let handover = self.handover.max(self.leaves * SPARSE_HANDOVER);
        let (sparse, hashlife) = (self.sparse_rate(), self.hashlife_rate());
        match challenger {
            Player::Sparse => {
                let is_ahead = sparse > 1.5 * hashlife
                    && self.time_at(hashlife) * (1.0 - hashlife / sparse) > 2.0 * handover;
                let is_due = match self.sparse.last {
                    Some(_) => self.credit() <= SHORTEST_TURN,
                    // Before its first jump has landed, HashLife's speed is unknown and not nil.
                    None if hashlife == 0.0 => 8.0 * handover < CREDIT * self.spent(),
                    None => handover < CREDIT * self.spent(),
                };
                !self.sparse.is_out && is_ahead && is_due
            }
            Player::HashLife => {
                // A trial shorter than those before it would show nothing new.
                let trial = SHORTEST_TURN.max(self.hashlife.seconds / 2.0) + 3.0 * handover;
                let is_due = trial < self.credit() || hashlife > sparse;
                !self.hashlife.is_out && is_due && trial < self.time_at(sparse) / 2.0
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A referee with a large pattern and a long run before it, and `player` to begin.
    fn referee(player: Player) -> Referee {
        let mut referee = Referee {
            leaves: 1e5,
            sparse_leaves: 1e5,
            population: 1e6,
            remaining: 1e12,
            ..Referee::default()
        };
        referee.handed_over(player, Duration::from_millis(100));
        referee
    }

    /// Plays one turn, and tells whether the other engine gets the next.
    fn turn(
        referee: &mut Referee,
        player: Player,
        generations: u32,
        seconds: u64,
        population: u32,
    ) -> bool {
        referee.record(player, &generations.into(), Duration::from_secs(seconds), false);
        referee.calls_a_change(player, &10u64.pow(12).into(), || population.into())
    }

    #[test]
    fn a_burning_pattern_stays_on_the_sparse_engine_and_a_steady_one_does_not() {
        let referee = &mut referee(Player::Sparse);
        assert!(!turn(referee, Player::Sparse, 1000, 1, 500_000));
        assert!(turn(referee, Player::Sparse, 1000, 1, 500_000));
    }

    #[test]
    fn hashlife_is_not_dropped_for_a_jump_that_has_yet_to_land() {
        let referee = &mut referee(Player::HashLife);
        assert!(!turn(referee, Player::HashLife, 0, 1, 0));
        assert!(!turn(referee, Player::HashLife, 100_000, 2, 0));
        assert!(!turn(referee, Player::HashLife, 0, 4, 0));
    }

    #[test]
    fn the_faster_engine_gets_the_pattern_in_either_direction() {
        let referee = &mut referee(Player::HashLife);
        assert!(turn(referee, Player::HashLife, 1000, 10, 0));
        referee.handed_over(Player::Sparse, Duration::from_millis(100));
        assert!(turn(referee, Player::Sparse, 10, 1, 500_000));
    }
}
