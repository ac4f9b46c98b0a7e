//! The engine that is whichever of the sparse one and HashLife is faster just now.
//!
//! The two take turns, and a [`Referee`] with a clock says whose turn is next. All that either does
//! counts, since the pattern is handed over, and HashLife keeps its cache between its turns.

mod referee;

use std::time::Instant;

use lifeleap_engine::memory::Cap;
use lifeleap_engine::{Control, Engine, check_generations, check_unbounded};
use lifeleap_hashlife::HashLife;
use lifeleap_pattern::{BigInt, BigUint, ErrorKind, Pattern, Rect, Result};
use lifeleap_sparse::Sparse;
use num_traits::Zero;

use referee::{Player, Referee};

enum Holder {
    /// The pattern is loaded, and the choice waits for the length of the run.
    Nobody(Pattern),
    Engine(Player),
}

pub struct Auto {
    holder: Holder,
    sparse: Sparse,
    hashlife: Option<Box<HashLife>>,
    referee: Referee,
    cap: Cap,
}

impl Default for Auto {
    fn default() -> Self {
        Self {
            holder: Holder::Nobody(Pattern::default()),
            sparse: Sparse::new(),
            hashlife: None,
            referee: Referee::default(),
            cap: Cap::default(),
        }
    }
}

impl Auto {
    fn engine_mut(&mut self, player: Player) -> &mut dyn Engine {
        match player {
            Player::Sparse => &mut self.sparse,
            Player::HashLife => &mut **self.hashlife.get_or_insert_default(),
        }
    }

    /// Asks the engine that has the pattern, or else the pattern itself.
    fn ask<T>(
        &self,
        engine: impl FnOnce(&dyn Engine) -> T,
        pattern: impl FnOnce(&Pattern) -> T,
    ) -> T {
        match (&self.holder, &self.hashlife) {
            (Holder::Nobody(loaded), _) => pattern(loaded),
            (Holder::Engine(Player::HashLife), Some(hashlife)) => engine(&**hashlife),
            (Holder::Engine(_), _) => engine(&self.sparse),
        }
    }

    /// Gives `pattern` to `player`, or to the other if it is too much for that one.
    fn hand_to(&mut self, player: Player, pattern: Pattern) -> Result<Player> {
        self.holder = Holder::Nobody(pattern.clone());
        let mut load = |player| {
            self.clear_the_way_for(player);
            let loaded = self.engine_mut(player).load(&pattern);
            loaded.map(|()| player).inspect_err(|_| self.referee.disqualify(player))
        };
        let player = load(player).or_else(|error| load(player.other()).map_err(|_| error))?;
        self.holder = Holder::Engine(player);
        Ok(player)
    }

    /// Frees the other engine's memory. A cache that is small beside the cap is kept, and counted.
    fn clear_the_way_for(&mut self, player: Player) {
        let mut cap = self.cap;
        match (player, self.hashlife.as_ref().map(|hashlife| hashlife.memory())) {
            (Player::HashLife, _) => self.sparse = Sparse::new(),
            (Player::Sparse, Some(cache)) if cap.allows(8 * cache) => cap = cap.less(cache),
            (Player::Sparse, _) => self.hashlife = None,
        }
        if let Some(bytes) = cap.chosen() {
            self.engine_mut(player).set_max_memory(bytes);
        }
    }

    /// The engine whose turn it is, with the pattern in it.
    fn player(&mut self, remaining: &BigUint) -> Result<Player> {
        let started = Instant::now();
        let (next, pattern) = match self.holder {
            Holder::Nobody(ref pattern) => (self.referee.open(pattern, remaining), pattern.clone()),
            Holder::Engine(player) => {
                if !self.referee.calls_a_change(player, remaining, || self.sparse.population()) {
                    return Ok(player);
                }
                let pattern = self.pattern();
                if !self.referee.confirms_the_change(player, &pattern) {
                    return Ok(player);
                }
                (player.other(), pattern)
            }
        };
        let player = self.hand_to(next, pattern)?;
        self.referee.handed_over(player, started.elapsed());
        Ok(player)
    }

    /// Whether the other engine should try, now that `player` has failed with this kind of error.
    fn retires(&mut self, player: Player, kind: ErrorKind) -> bool {
        let is_too_much =
            kind == ErrorKind::OutOfMemory || (kind, player) == (ErrorKind::Limit, Player::Sparse);
        if is_too_much {
            self.referee.disqualify(player);
        }
        is_too_much && self.referee.is_eligible(player.other())
    }
}

impl Engine for Auto {
    fn name(&self) -> &'static str {
        self.ask(|engine| engine.name(), |_| "auto")
    }

    fn load(&mut self, pattern: &Pattern) -> Result<()> {
        check_unbounded(pattern, "auto")?;
        self.holder = Holder::Nobody(pattern.clone());
        self.referee = Referee::default();
        Ok(())
    }

    fn advance_with(&mut self, generations: &BigUint, control: &Control) -> Result<()> {
        check_generations(generations)?;
        let mut remaining = generations.clone();
        while !remaining.is_zero() {
            control.check()?;
            let player = self.player(&remaining)?;
            let turn = control.with_time_limit(self.referee.time_left());
            let engine = self.engine_mut(player);
            let (started, before) = (Instant::now(), engine.generation());
            let outcome = engine.advance_with(&remaining, &turn);
            let done = engine.generation() - before;
            remaining -= &done;
            self.referee.record(player, &done, started.elapsed(), remaining.is_zero());
            match outcome {
                Err(error)
                    if error.kind() == ErrorKind::OutOfMemory
                        && player == Player::Sparse
                        && self.hashlife.is_some() =>
                {
                    // The cache that was kept for HashLife goes first.
                    self.hashlife = None;
                    self.clear_the_way_for(player);
                }
                Err(error) if self.retires(player, error.kind()) => {
                    self.hand_to(player.other(), self.pattern())
                        .ok()
                        .filter(|&next| next != player)
                        .ok_or(error)?;
                    self.referee.handed_over(player.other(), Default::default());
                }
                Err(error) if error.kind() != ErrorKind::TimedOut => return Err(error),
                _ => {}
            }
        }
        Ok(())
    }

    fn generation(&self) -> BigUint {
        self.ask(|engine| engine.generation(), Pattern::generation)
    }

    fn pattern(&self) -> Pattern {
        self.ask(|engine| engine.pattern(), Pattern::clone)
    }

    fn population(&self) -> BigUint {
        self.ask(|engine| engine.population(), Pattern::population)
    }

    fn bounds(&self) -> Option<Rect> {
        self.ask(|engine| engine.bounds(), Pattern::bounds)
    }

    fn cell(&self, x: &BigInt, y: &BigInt) -> bool {
        self.ask(|engine| engine.cell(x, y), |pattern| pattern.tree().cell(x, y))
    }

    fn set_cell(&mut self, x: &BigInt, y: &BigInt, alive: bool) -> Result<()> {
        let player = match self.holder {
            Holder::Engine(player) => player,
            Holder::Nobody(_) => self.player(&BigUint::ZERO)?,
        };
        match self.engine_mut(player).set_cell(x, y, alive) {
            Err(error) if self.retires(player, error.kind()) => {
                let player = self.hand_to(player.other(), self.pattern())?;
                self.engine_mut(player).set_cell(x, y, alive)
            }
            outcome => outcome,
        }
    }

    fn memory(&self) -> usize {
        self.sparse.memory() + self.hashlife.as_ref().map_or(0, |hashlife| hashlife.memory())
    }

    fn set_max_memory(&mut self, bytes: usize) {
        self.cap = Cap::new(bytes);
        if let Holder::Engine(player) = self.holder {
            self.clear_the_way_for(player);
        }
    }
}
