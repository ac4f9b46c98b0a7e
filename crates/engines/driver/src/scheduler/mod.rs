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
//! [`HOPELESS_BASE`] stands for [`BASE`] while a steady engine leads a run that it cannot finish.
//! A candidate's *trust* doubles after a trial in which it has gained on the leader, and halves after
//! any other. The length of a trial depends on the candidate's [`Role`]:
//!
//! | Role | Such as | Its trials |
//! |---|---|---|
//! | Steady | The sparse engine | Short, and only if its usual cost for each leaf would win |
//! | Learning | HashLife | As long as it may lose, since it is slow until its cache is warm |
//! | Variant | StreamLife | As long as the run so far, and only if its base leads and finds it promising |
//!
//! The scheduler reads no clock and no cell. It is told what each turn took.

#[cfg(test)]
mod tests;

use crate::candidate::Role;

/// The shortest turn, in seconds. A run that ends within it never meets a second engine.
const SHORTEST_TURN: f64 = 3e-4;

/// The part of the time so far that any candidate may lose.
const BASE: f64 = 0.01;

/// If a steady engine leads and needs so many times the time so far, a leap is the only hope.
const HOPELESS: f64 = 1000.0;

/// What then takes the place of [`BASE`].
const HOPELESS_BASE: f64 = 0.25;

/// Seconds that count as spent already, so that a long run does not begin with short trials.
const CREDIT: f64 = 1.0;

/// The part of the time left that a trusted candidate may lose.
const AHEAD: f64 = 0.05;

/// The part of the time left that a variant may lose, and the seconds of its shortest trial.
const VARIANT_AHEAD: f64 = 0.15;
const VARIANT_SHORTEST: f64 = 0.1;

/// While a steady engine ends each call within so many seconds, one that learns has little to gain, and
/// may lose only so many in all. Further trials would just fill its cache.
const BRIEF_CALL: f64 = 2e-5;
const LOSS_IN_BRIEF_CALLS: f64 = 0.01;

/// Rates within this factor of each other count as equal.
const MARGIN: f64 = 1.2;

/// Roughly the seconds that it takes to move a leaf of 32×32 cells from one engine to another.
const HANDOVER_PER_LEAF: f64 = 5e-7;

/// What the scheduler can ask about the run at the end of a turn.
pub trait Gauges {
    /// The generations left in this call, and any that are expected after it.
    fn remaining(&self) -> f64;
    /// The number of live cells.
    fn population(&self) -> f64;
    /// The number of leaves, which may take a copy of the pattern.
    fn leaves(&self) -> f64;
    /// Whether the recent work of the candidate at index `base` suggests that its variant would gain.
    fn is_variant_promising(&mut self, base: usize) -> bool;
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

/// How a candidate has done so far.
#[derive(Clone, Copy)]
struct Standing {
    role: Role,
    trust: f64,
    lost: f64,
    /// The seconds of its last trial. A shorter one would show nothing new.
    trial: f64,
    /// Its rate in that trial, against the leader's.
    ratio: f64,
    /// If it is steady, the seconds in which it advances a leaf by a generation.
    seconds_per_leaf: f64,
    /// The pattern has proved too much for it.
    is_out: bool,
}

impl Standing {
    /// The trust of a leader that has been overtaken.
    const OVERTAKEN: f64 = 0.02;

    fn untried(role: Role) -> Self {
        let seconds_per_leaf = match role {
            Role::Steady { seconds_per_leaf, .. } => seconds_per_leaf,
            Role::Learning | Role::VariantOf(_) => 0.0,
        };
        Self {
            role,
            trust: 0.25,
            lost: 0.0,
            trial: 0.0,
            ratio: 0.25,
            seconds_per_leaf,
            is_out: false,
        }
    }
}

/// A candidate is known by its index in the list.
pub struct Scheduler {
    standings: Vec<Standing>,
    leader: usize,
    /// The candidate whose turn it is, the seconds that the turn should take, and its score so far.
    current: usize,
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
}

impl Scheduler {
    /// A schedule for candidates of these `roles`, which opens with `leader` on so many `leaves`.
    pub fn new(roles: impl IntoIterator<Item = Role>, leader: usize, leaves: f64) -> Self {
        Self {
            standings: roles.into_iter().map(Standing::untried).collect(),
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
        }
    }

    /// The candidate whose turn it is.
    pub fn current(&self) -> usize {
        self.current
    }

    /// The seconds that the turn should take.
    pub fn length(&self) -> f64 {
        self.length
    }

    pub fn is_turn_over(&self) -> bool {
        self.turn.seconds >= self.length
    }

    fn learns(&self, candidate: usize) -> bool {
        self.standings[candidate].role.learns()
    }

    /// Counts a part of the turn.
    pub fn ran(&mut self, score: Score, has_ended_call: bool) {
        self.turn.add(score);
        self.spent += score.seconds;
        self.is_piecemeal |= has_ended_call;
        self.calls += f64::from(has_ended_call);
    }

    /// Counts the seconds that it took to pass the pattern from `previous` to the current candidate.
    pub fn handed_over(&mut self, previous: Option<usize>, seconds: f64) {
        self.spent += seconds;
        if let Some(previous) = previous {
            let challenger = if self.current == self.leader { previous } else { self.current };
            self.standings[challenger].lost += seconds;
        }
        // An engine that learns cuts its jumps to fit a turn, and each goes through the whole tree.
        let is_opening = previous.is_none() && self.learns(self.current);
        self.length = self.length.max(seconds * if is_opening { 32.0 } else { 2.0 });
    }

    /// Takes the current candidate out of the run, and tells whether another is left to go on.
    pub fn rule_out_current(&mut self) -> bool {
        for (candidate, standing) in self.standings.iter_mut().enumerate() {
            // A variant needs all the room that its base needs.
            standing.is_out |=
                candidate == self.current || standing.role == Role::VariantOf(self.current);
        }
        let mut successors = std::iter::once(self.leader).chain(0..self.standings.len());
        let Some(next) = successors.find(|&candidate| !self.standings[candidate].is_out) else {
            // The caller may make room, and try again.
            for standing in &mut self.standings {
                *standing = Standing::untried(standing.role);
            }
            return false;
        };
        if next != self.leader {
            self.take_lead(next, Score::default());
        }
        self.begin_turn(next, self.leaders_turn());
        true
    }

    /// Ends the turn and begins the next.
    pub fn next_turn(&mut self, gauges: &mut impl Gauges) {
        if !self.learns(self.current) || !self.learns(self.leader) {
            self.leaves = gauges.leaves().max(1.0);
        }
        if !self.learns(self.current) {
            // One turn may have been held up, as when it starts the threads.
            let measured = 1.0 / (self.turn.rate() * self.leaves).max(1e-9);
            let cost = &mut self.standings[self.current].seconds_per_leaf;
            *cost = measured.min(2.0 * *cost);
        }
        let challengers = if self.current == self.leader {
            self.judge_leader(gauges);
            0..self.standings.len()
        } else {
            self.judge_trial();
            // After a trial, only the same candidate may go on with one.
            self.current..self.current + 1
        };
        for challenger in challengers {
            if let Some(seconds) = self.trial_for(challenger, gauges) {
                return self.begin_turn(challenger, seconds);
            }
        }
        self.begin_turn(self.leader, self.leaders_turn());
    }

    fn leaders_turn(&self) -> f64 {
        SHORTEST_TURN.max(if self.learns(self.leader) { self.spent } else { self.spent / 2.0 })
    }

    fn take_lead(&mut self, candidate: usize, score: Score) {
        self.leader = candidate;
        self.lead = score;
        self.rate = score.rate();
    }

    fn begin_turn(&mut self, candidate: usize, seconds: f64) {
        self.current = candidate;
        self.length = seconds;
        self.turn = Score::default();
        self.calls = 0.0;
    }

    /// The generations a second that a steady `candidate` should make.
    fn expected_rate(&self, candidate: usize) -> f64 {
        1.0 / (self.leaves * self.standings[candidate].seconds_per_leaf)
    }

    fn judge_leader(&mut self, gauges: &impl Gauges) {
        self.lead.add(self.turn);
        self.has_brief_calls = self.turn.seconds < BRIEF_CALL * self.calls;
        let mut rate = self.turn.rate();
        let mut is_burning_down = false;
        if self.learns(self.leader) {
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
        let is_variant = matches!(self.standings[self.current].role, Role::VariantOf(_));
        if is_variant && self.turn.generations == 0.0 {
            // It has not finished a jump, so the trial has shown nothing yet.
            return;
        }
        if !self.learns(self.leader) {
            // The pattern may have grown since.
            self.rate = self.rate.min(self.expected_rate(self.leader));
        }
        let ratio = self.turn.rate() / self.rate.max(1e-9);
        let standing = &mut self.standings[self.current];
        let is_gaining = ratio > 2.0 * standing.ratio;
        standing.lost += self.turn.seconds * (1.0 - ratio).max(0.0);
        standing.trust = (standing.trust * if is_gaining { 2.0 } else { 0.5 }).min(1.0);
        standing.trial = self.length;
        standing.ratio = ratio;
        if ratio > MARGIN {
            let overtaken = &mut self.standings[self.leader];
            overtaken.trust = Standing::OVERTAKEN;
            overtaken.ratio = 1.0 / ratio;
            overtaken.trial = overtaken.trial.max(self.length);
            self.take_lead(self.current, self.turn);
        }
    }

    /// The seconds for a trial of `candidate`, if it could win one and may lose that much.
    fn trial_for(&mut self, candidate: usize, gauges: &mut impl Gauges) -> Option<f64> {
        let standing = self.standings[candidate];
        if candidate == self.leader || standing.is_out {
            return None;
        }
        let mut time_left = gauges.remaining() / self.rate;
        if self.is_piecemeal {
            time_left = time_left.max(self.spent);
        }
        match standing.role {
            Role::VariantOf(base) => {
                let seconds = self.spent.max(VARIANT_SHORTEST);
                let is_due = self.leader == base
                    && standing.lost <= standing.trust * self.spent
                    && standing.lost + seconds <= VARIANT_AHEAD * time_left;
                (is_due && gauges.is_variant_promising(base)).then_some(seconds)
            }
            Role::Learning => {
                self.learning_trial(candidate, self.allowed_loss(candidate, time_left))
            }
            Role::Steady { seconds_per_leaf, .. } => {
                // A high cost may date from when the pattern was small, and only a trial can tell.
                self.standings[candidate].seconds_per_leaf =
                    standing.seconds_per_leaf.min(seconds_per_leaf);
                let allowed = self.allowed_loss(candidate, time_left);
                self.steady_trial(candidate, allowed)?;
                // Counting leaves takes time, so it waits until the old count allows a trial.
                self.leaves = gauges.leaves().max(1.0);
                self.steady_trial(candidate, allowed)
            }
        }
    }

    /// The seconds that `candidate` may yet lose, by the formula at the top.
    fn allowed_loss(&self, candidate: usize, time_left: f64) -> f64 {
        let standing = self.standings[candidate];
        let time_left = if self.is_gathering_speed { 0.0 } else { time_left };
        let trusted = (standing.trust * (self.spent + CREDIT)).min(AHEAD * time_left);
        let is_hopeless = !self.learns(self.leader) && time_left > HOPELESS * self.spent;
        let base = if is_hopeless { HOPELESS_BASE } else { BASE };
        base * self.spent + trusted - standing.lost
    }

    fn learning_trial(&self, candidate: usize, mut allowed: f64) -> Option<f64> {
        let standing = self.standings[candidate];
        if self.has_brief_calls && !self.learns(self.leader) {
            allowed = allowed.min(LOSS_IN_BRIEF_CALLS - standing.lost);
        }
        let has_the_cells = self.standings[self.leader].role == Role::VariantOf(candidate);
        let handover = if has_the_cells { 0.0 } else { self.leaves * HANDOVER_PER_LEAF };
        let shortest = SHORTEST_TURN.max(2.0 * handover).max(standing.trial);
        (2.0 * (shortest + handover) <= allowed).then_some(allowed / 2.0)
    }

    /// A steady engine has nothing to learn, so its trials are as short as a handover allows.
    fn steady_trial(&self, candidate: usize, allowed: f64) -> Option<f64> {
        let seconds = SHORTEST_TURN.max(2.0 * self.leaves * HANDOVER_PER_LEAF);
        let could_win = self.expected_rate(candidate) > MARGIN * self.rate;
        (could_win && 3.0 * seconds <= allowed).then_some(seconds)
    }
}
