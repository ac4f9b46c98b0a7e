//! [`SoupRunner`]: running one soup after another until it is ash.
//!
//! Proving that a soup is ash costs as much as running it for a while, so it is tried only when
//! the population repeats. That is a hint and no more: a glider may be on its way to a block.

use std::sync::Arc;

use lifeleap_analysis::{Ash, Bound, Identifier, Separator, settling_time};
use lifeleap_engine::{Control, Engine};
use lifeleap_pattern::{BigUint, Pattern, Result};
use lifeleap_sparse::Sparse;
use num_traits::ToPrimitive;

use super::Terms;

/// The generations between two counts of the population: whole passes of the sparse engine, and
/// whole periods of most objects.
const STRIDE: u64 = 48;

/// The first horizon holds the periods of nearly all ash, and each failure doubles it up to the last.
const FIRST_HORIZON: u64 = 4;
const LAST_HORIZON: u64 = 1 << 12;

/// What a soup leaves.
pub struct Remains {
    /// One for each object.
    pub apgcodes: Vec<Arc<str>>,
    /// It settles at this generation or earlier.
    pub settled_by: u64,
}

pub struct SoupRunner<'a> {
    terms: &'a Terms,
    engine: Sparse,
    separator: Separator,
    populations: Vec<u64>,
}

impl<'a> SoupRunner<'a> {
    pub fn new(terms: &'a Terms) -> Self {
        let separator = Separator::new(terms.rule);
        Self { terms, engine: Sparse::new(), separator, populations: Vec::new() }
    }

    /// What the soup with this number leaves, if it settles within the bounds.
    pub fn run(&mut self, number: u64, control: &Control) -> Result<Option<Remains>> {
        let soup = self.terms.soup(number)?;
        if soup.rule().board().is_some() {
            return self.run_on_board(&soup, control);
        }
        let found = self.run_to_ash(&soup, control)?;
        Ok(found.map(|(settled_by, ash)| Remains {
            apgcodes: ash.apgcodes().cloned().collect(),
            settled_by,
        }))
    }

    /// The generation at which a soup settles, once it is known to. This cannot be interrupted.
    pub fn lifespan(&mut self, number: u64) -> Result<u64> {
        let (soup, control) = (self.terms.soup(number)?, &Control::new());
        if soup.rule().board().is_some() {
            return Ok(self.run_on_board(&soup, control)?.map_or(0, |it| it.settled_by));
        }
        let Some((settled_by, ash)) = self.run_to_ash(&soup, control)? else { return Ok(0) };
        Ok(settling_time(&soup, &ash, settled_by, control)?.0)
    }

    /// The first generation at which `soup` is proved to be ash, and that ash.
    fn run_to_ash(&mut self, soup: &Pattern, control: &Control) -> Result<Option<(u64, Ash)>> {
        let Terms { max_generations, max_population, .. } = *self.terms;
        self.engine.load(soup)?;
        self.populations.clear();
        let (mut generation, mut horizon, mut next_try) = (0, FIRST_HORIZON, 0);
        // Ash is sought in even generations.
        let last = max_generations & !1;
        while generation < last {
            let stride = STRIDE.min(last - generation);
            self.engine.advance_with(&BigUint::from(stride), control)?;
            generation += stride;
            let population = self.engine.population().to_u64().unwrap_or(u64::MAX);
            if population > max_population {
                break;
            }
            self.populations.push(population);
            if generation == last || (generation >= next_try && repeats(&self.populations)) {
                let longest = (generation / 8).clamp(FIRST_HORIZON, LAST_HORIZON) & !1;
                let tried = horizon.min(longest);
                if let Some(ash) = self.separator.ash(&mut self.engine, tried, control)? {
                    return Ok(Some((generation, ash)));
                }
                generation += tried;
                (horizon, next_try) = (2 * tried, generation + generation / 8);
                self.populations.clear();
            }
        }
        Ok(None)
    }

    fn run_on_board(&self, soup: &Pattern, control: &Control) -> Result<Option<Remains>> {
        let options = Identifier::new().max_generations(self.terms.max_generations);
        let identity = options.control(control).run(soup)?;
        if identity.bound() == Some(Bound::Time) {
            control.check()?;
        }
        let objects = identity.objects().into_iter().flatten();
        let each =
            objects.flat_map(|it| std::iter::repeat_n(it.apgcode().into(), it.count() as usize));
        let settled_by = identity.generation().to_u64().unwrap_or(u64::MAX);
        Ok(identity.objects().map(|_| Remains { apgcodes: each.collect(), settled_by }))
    }
}

/// Whether the last populations are some run of them three times over.
fn repeats(populations: &[u64]) -> bool {
    let latest = || populations.iter().rev();
    (1..=populations.len() / 3)
        .any(|period| latest().zip(latest().skip(period)).take(2 * period).all(|(a, b)| a == b))
}
