//! Which engine runs next, judged by the generations that each has made in a second.
//!
//! One candidate *leads*, in turns that grow with the run. After any turn another may have a
//! *trial*, and it takes the lead if it is faster. All that a trial does counts, so it costs only
//! the time that is *lost* against the leader's rate. In all, a candidate may lose
//!
//! ```text
//! BASE × time so far + min(trust × (time so far + CREDIT), AHEAD × time left)
//! ```
//!
//! [`HOPELESS_BASE`] stands for [`BASE`] while the sparse engine leads a run that it cannot finish.
//! A candidate's *trust* doubles after a trial in which it has gained on the leader, and halves after any
//! other. HashLife is slow while it learns and may then leap, so its trials are long.
//!
//! Layers have as much to learn as HashLife had, so their trial is as long as the run so far. They
//! get one only if a sample of HashLife's work shows opposing streams.
//!
//! The scheduler reads no clock and no cell. It is told what each turn took.

#[cfg(test)]
mod tests;

/// The shortest turn, in seconds. A run that ends within it never meets a second engine.
const SHORTEST_TURN: f64 = 3e-4;

/// The part of the time so far that any candidate may lose.
const BASE: f64 = 0.01;

/// If the sparse engine leads and needs so many times the time so far, a leap is the only hope.
const HOPELESS: f64 = 1000.0;

/// What then takes the place of [`BASE`].
const HOPELESS_BASE: f64 = 0.25;

/// Seconds that count as spent already, so that a long run does not begin with short trials.
const CREDIT: f64 = 1.0;

/// The part of the time left that a trusted candidate may lose.
const AHEAD: f64 = 0.05;

/// The part of the time left that layers may lose, and the seconds of their shortest trial.
const LAYERS_AHEAD: f64 = 0.15;
const LAYERS_SHORTEST: f64 = 0.1;

/// While the sparse engine ends each call within so many seconds, HashLife has little to gain, and
/// may lose only so many in all. Further trials would just fill its cache.
const BRIEF_CALL: f64 = 2e-5;
const LOSS_IN_BRIEF_CALLS: f64 = 0.01;

/// Rates within this factor of each other count as equal.
const MARGIN: f64 = 1.2;

/// Roughly the seconds that it takes to move a leaf of 32×32 cells to the sparse engine or from it.
const HANDOVER_PER_LEAF: f64 = 5e-7;

/// The seconds in which the sparse engine advances a leaf by a generation, until that is measured.
const GENERATION_PER_LEAF: f64 = 8e-9;

/// An engine that `auto` can choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Candidate {
    Sparse,
    HashLife,
    Layers,
}

const CANDIDATES: [Candidate; 3] = [Candidate::HashLife, Candidate::Sparse, Candidate::Layers];

impl Candidate {
    /// Whether it has a cache, and so gets faster as it runs.
    pub fn learns(self) -> bool {
        self != Self::Sparse
    }
}

/// What the scheduler can ask about the run at the end of a turn.
pub trait Gauges {
    /// The generations left in this call, and any that are expected after it.
    fn remaining(&self) -> f64;
    /// The number of live cells.
    fn population(&self) -> f64;
    /// The number of leaves, which may take a copy of the pattern.
    fn leaves(&self) -> f64;
    /// Whether much of HashLife's work has been on streams that layers would keep apart.
    fn has_opposing_streams(&mut self) -> bool;
}

/// Generations made, and the seconds that they took.
#[derive(Clone, Copy, Default)]
pub struct Score {
    pub generations: f64,
    pub seconds: f64,
}

impl Score {
    fn rate(self) -> f64 {
        self.generations / self.seconds.max(1e-9)
    }

    fn add(&mut self, more: Self) {
        self.generations += more.generations;
        self.seconds += more.seconds;
    }
}

#[derive(Clone, Copy)]
struct Standing {
    trust: f64,
    lost: f64,
    /// The seconds of its last trial. A shorter one would show nothing new.
    trial: f64,
    /// Its rate in that trial, against the leader's.
    ratio: f64,
    /// The pattern has proved too much for it.
    is_out: bool,
}

impl Standing {
    const UNTRIED: Self = Self { trust: 0.25, lost: 0.0, trial: 0.0, ratio: 0.25, is_out: false };

    /// The trust of a leader that has been overtaken.
    const OVERTAKEN: f64 = 0.02;
}

pub struct Scheduler {
    standings: [Standing; 3],
    leader: Candidate,
    /// The candidate whose turn it is, the seconds that the turn should take, and its score so far.
    current: Candidate,
    length: f64,
    turn: Score,
    /// The calls that have ended in this turn, and whether those of the leader's last were brief.
    calls: f64,
    has_brief_calls: bool,
    /// All the leader's turns since it took the lead, and its generations a second now.
    lead: Score,
    rate: f64,
    /// Whether the leader is getting faster, so that the run may end sooner than its rate says.
    is_gathering_speed: bool,
    /// The seconds of the whole run.
    spent: f64,
    /// Whether the caller advances in many short calls, and so may be expected to go on.
    is_piecemeal: bool,
    /// The pattern's size, when it was last measured.
    leaves: f64,
    population: f64,
    /// The seconds in which the sparse engine advances a leaf by a generation.
    sparse_cost: f64,
}

impl Scheduler {
    /// A schedule that opens with `leader`, on a pattern of so many leaves.
    pub fn new(leader: Candidate, leaves: f64) -> Self {
        Self {
            standings: [Standing::UNTRIED; 3],
            leader,
            current: leader,
            length: SHORTEST_TURN,
            turn: Score::default(),
            calls: 0.0,
            has_brief_calls: false,
            lead: Score::default(),
            rate: 0.0,
            is_gathering_speed: true,
            spent: 0.0,
            is_piecemeal: false,
            leaves,
            population: 0.0,
            sparse_cost: GENERATION_PER_LEAF,
        }
    }

    /// The candidate whose turn it is.
    pub fn current(&self) -> Candidate {
        self.current
    }

    /// The seconds that the turn should take.
    pub fn length(&self) -> f64 {
        self.length
    }

    pub fn is_turn_over(&self) -> bool {
        self.turn.seconds >= self.length
    }

    /// Counts a part of the turn.
    pub fn ran(&mut self, score: Score, has_ended_call: bool) {
        self.turn.add(score);
        self.spent += score.seconds;
        self.is_piecemeal |= has_ended_call;
        self.calls += f64::from(has_ended_call);
    }

    /// Counts the seconds that it took to pass the pattern from `previous` to the current candidate.
    pub fn handed_over(&mut self, previous: Option<Candidate>, seconds: f64) {
        self.spent += seconds;
        if let Some(previous) = previous {
            let challenger = if self.current == self.leader { previous } else { self.current };
            self.standings[challenger as usize].lost += seconds;
        }
        // HashLife cuts its jumps to fit a turn, and each jump goes through the whole tree.
        let is_opening = previous.is_none() && self.current.learns();
        self.length = self.length.max(seconds * if is_opening { 32.0 } else { 2.0 });
    }

    /// Takes the current candidate out of the run, and tells whether another is left to go on.
    pub fn rule_out_current(&mut self) -> bool {
        self.standings[self.current as usize].is_out = true;
        // Layers need all the room that HashLife needs.
        self.standings[Candidate::Layers as usize].is_out |= self.current == Candidate::HashLife;
        let mut successors = std::iter::once(self.leader).chain(CANDIDATES);
        let Some(next) = successors.find(|&it| !self.standings[it as usize].is_out) else {
            // The caller may make room, and try again.
            self.standings = [Standing::UNTRIED; 3];
            return false;
        };
        if next != self.leader {
            (self.leader, self.lead, self.rate) = (next, Score::default(), 0.0);
        }
        self.begin_turn(next, self.leaders_turn());
        true
    }

    /// Ends the turn and begins the next.
    pub fn next_turn(&mut self, gauges: &mut impl Gauges) {
        if [self.current, self.leader].contains(&Candidate::Sparse) {
            self.leaves = gauges.leaves().max(1.0);
        }
        if self.current == Candidate::Sparse {
            // One turn may have been held up, as when it starts the threads.
            let measured = 1.0 / (self.turn.rate() * self.leaves).max(1e-9);
            self.sparse_cost = measured.min(2.0 * self.sparse_cost);
        }
        let (previous, was_trial) = (self.current, self.current != self.leader);
        if was_trial {
            self.judge_trial()
        } else {
            self.judge_leader(gauges)
        }
        // After a trial, only the same candidate may go on with one.
        let mut challengers = CANDIDATES.into_iter().filter(|&it| !was_trial || it == previous);
        match challengers.find_map(|it| Some((it, self.trial_for(it, gauges)?))) {
            Some((challenger, seconds)) => self.begin_turn(challenger, seconds),
            None => self.begin_turn(self.leader, self.leaders_turn()),
        }
    }

    fn leaders_turn(&self) -> f64 {
        SHORTEST_TURN.max(if self.leader.learns() { self.spent } else { self.spent / 2.0 })
    }

    fn begin_turn(&mut self, candidate: Candidate, seconds: f64) {
        (self.current, self.length, self.turn) = (candidate, seconds, Score::default());
        self.calls = 0.0;
    }

    fn sparse_rate(&self) -> f64 {
        1.0 / (self.leaves * self.sparse_cost)
    }

    fn judge_leader(&mut self, gauges: &impl Gauges) {
        self.lead.add(self.turn);
        self.has_brief_calls = self.turn.seconds < BRIEF_CALL * self.calls;
        let (mut rate, mut is_burning_down) = (self.turn.rate(), false);
        if self.leader.learns() {
            // A turn that ends in mid-jump shows too little.
            rate = rate.max(self.lead.rate());
        } else {
            let earlier = std::mem::replace(&mut self.population, gauges.population());
            is_burning_down = self.population < 0.99 * earlier;
        }
        self.is_gathering_speed = is_burning_down || rate == 0.0 || rate > MARGIN * self.rate;
        self.rate = rate;
    }

    fn judge_trial(&mut self) {
        if self.current == Candidate::Layers && self.turn.generations == 0.0 {
            // They have not finished a jump, so the trial has shown nothing yet.
            return;
        }
        if self.leader == Candidate::Sparse {
            // The pattern may have grown since.
            self.rate = self.rate.min(self.sparse_rate());
        }
        let ratio = self.turn.rate() / self.rate.max(1e-9);
        let standing = &mut self.standings[self.current as usize];
        standing.lost += self.turn.seconds * (1.0 - ratio).max(0.0);
        standing.trust =
            (standing.trust * if ratio > 2.0 * standing.ratio { 2.0 } else { 0.5 }).min(1.0);
        (standing.trial, standing.ratio) = (self.length, ratio);
        if ratio > MARGIN {
            let overtaken = &mut self.standings[self.leader as usize];
            (overtaken.trust, overtaken.ratio) = (Standing::OVERTAKEN, 1.0 / ratio);
            overtaken.trial = overtaken.trial.max(self.length);
            (self.leader, self.lead, self.rate) = (self.current, self.turn, self.turn.rate());
        }
    }

    /// The seconds for a trial of `candidate`, if it could win one and may lose that much.
    fn trial_for(&mut self, candidate: Candidate, gauges: &mut impl Gauges) -> Option<f64> {
        let standing = self.standings[candidate as usize];
        if candidate == self.leader || standing.is_out {
            return None;
        }
        let left = match gauges.remaining() / self.rate {
            _ if self.is_gathering_speed && candidate != Candidate::Layers => 0.0,
            left if self.is_piecemeal => left.max(self.spent),
            left => left,
        };
        if candidate == Candidate::Layers {
            let seconds = self.spent.max(LAYERS_SHORTEST);
            let is_due = self.leader == Candidate::HashLife
                && standing.lost <= standing.trust * self.spent
                && standing.lost + seconds <= LAYERS_AHEAD * left;
            return (is_due && gauges.has_opposing_streams()).then_some(seconds);
        }
        let trusted = (standing.trust * (self.spent + CREDIT)).min(AHEAD * left);
        let is_hopeless = !self.leader.learns() && left > HOPELESS * self.spent;
        let base = if is_hopeless { HOPELESS_BASE } else { BASE };
        let allowed = base * self.spent + trusted - standing.lost;
        if candidate == Candidate::HashLife {
            let is_futile = self.has_brief_calls && !self.leader.learns();
            let allowed =
                if is_futile { allowed.min(LOSS_IN_BRIEF_CALLS - standing.lost) } else { allowed };
            let handover = if self.leader.learns() { 0.0 } else { self.leaves * HANDOVER_PER_LEAF };
            let shortest = SHORTEST_TURN.max(2.0 * handover).max(standing.trial);
            return (2.0 * (shortest + handover) <= allowed).then_some(allowed / 2.0);
        }
        // A high cost may date from when the pattern was small, and only a trial can tell.
        self.sparse_cost = self.sparse_cost.min(GENERATION_PER_LEAF);
        self.sparse_trial(allowed)?;
        // Counting leaves takes time, so it waits until the old count allows a trial.
        self.leaves = gauges.leaves().max(1.0);
        self.sparse_trial(allowed)
    }

    /// The sparse engine has nothing to learn, so its trials are as short as a handover allows.
    fn sparse_trial(&self, allowed: f64) -> Option<f64> {
        let seconds = SHORTEST_TURN.max(2.0 * self.leaves * HANDOVER_PER_LEAF);
        (self.sparse_rate() > MARGIN * self.rate && 3.0 * seconds <= allowed).then_some(seconds)
    }
}
