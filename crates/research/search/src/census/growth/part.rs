//! [`Part`]: some cells of a soup, and Catagolue's name for the way in which they grow.

use lifeleap_engine::Control;
use lifeleap_pattern::{Pattern, Result};
use lifeleap_universe::Universe;
use num_traits::ToPrimitive;

use crate::census::md5;

/// Linear growth is sought among the periods below this, and from this generation on, since the
/// debris that was cut off is missed for a while.
const PERIODS: usize = 4800;

/// A period must hold for at least so many successive generations, and at every later step.
const SPAN: usize = 1200;

pub struct Part {
    pub cells: Pattern,
    /// The soup's age.
    pub age: u64,
    pub step: usize,
    /// Their population now, and after each step.
    pub populations: Vec<i128>,
}

pub fn population(universe: &Universe) -> i128 {
    universe.population().to_u64().unwrap_or(u64::MAX).into()
}

impl Part {
    /// Whether it has its peak after the first quarter of the steps.
    pub fn is_rising(&self) -> bool {
        let (early, late) = self.populations.split_at(self.populations.len() / 4);
        late.iter().max() > early.iter().max()
    }

    /// Catagolue's name, if it grows in a way that is clear yet.
    pub fn name(&self, max_memory: Option<usize>, control: &Control) -> Result<Option<String>> {
        // Chaos that takes long to settle could pass the test of the exponent.
        if !self.is_rising() {
            return Ok(None);
        }
        // Linear growth has no population that halves, and the test for it is slow.
        let late = &self.populations[self.populations.len() / 2..];
        if late.windows(2).all(|pair| 2 * pair[1] > pair[0]) {
            let is_steady =
                |lap: usize| late.windows(2 * lap + 1).all(|it| it[0] + it[2 * lap] == 2 * it[lap]);
            // What becomes steady only later gets its name then.
            let name = self.linear_name(max_memory, control)?;
            if name.is_some() || (1..late.len() / 3).any(is_steady) {
                return Ok(name);
            }
        }
        // The limits lie between the exponents of ash, a replicator, a line and an area: 1, 1.585,
        // 2 and 3. Catagolue follows a part for longer, and draws them closer.
        let name = match self.exponent() {
            ..1.15 => return Ok(None),
            ..1.8 => "zz_REPLICATOR",
            ..2.2 => "zz_LINEAR",
            ..2.9 => "zz_EXPLOSIVE",
            _ => "zz_QUADRATIC",
        };
        Ok(Some(name.to_owned()))
    }

    /// The `yl` name, if what the population gains in some period repeats with that period.
    fn linear_name(&self, max_memory: Option<usize>, control: &Control) -> Result<Option<String>> {
        let mut universe = Universe::builder().max_memory(max_memory).build(&self.cells)?;
        let mut every = Vec::new();
        universe.advance_with(PERIODS, control)?;
        'periods: for period in 1..PERIODS {
            // Most periods fail at once, so generations are run only as they are needed.
            for i in 0..period.max(SPAN) {
                while every.len() <= i + 2 * period {
                    every.push(population(&universe));
                    universe.advance_with(1, control)?;
                }
                if every[i + 2 * period] - every[i + period] != every[i + period] - every[i] {
                    continue 'periods;
                }
            }
            let gain = |start: usize, span: usize| every[start + span] - every[start];
            let foretells = |(steps, &population): (usize, &i128)| {
                (steps * self.step).checked_sub(PERIODS).is_none_or(|time| {
                    let laps = time / period;
                    let phase = time % period;
                    population == every[phase] + laps as i128 * gain(phase, period)
                })
            };
            if self.populations.iter().enumerate().all(foretells) {
                let repeats = |&shorter: &usize| {
                    (0..period).all(|i| gain(i, period) == gain(i + shorter, period))
                };
                let subperiod = (1..period).find(repeats).unwrap_or(period);
                let moment = |power| (0..period).map(|i| gain(i, subperiod).pow(power)).sum();
                let [a, b, c]: [i128; 3] = [1, 2, 3].map(moment);
                let hash = md5(&format!("{b}#{c}"));
                return Ok((a != 0).then(|| format!("yl{period}_{subperiod}_{a}_{hash}")));
            }
        }
        Ok(None)
    }

    /// The power of the soup's age as which the sum of all its populations so far grows, by least
    /// squares. It is taken to have grown steadily up to now.
    fn exponent(&self) -> f64 {
        let first = self.age as f64 / self.step as f64;
        let mut total = self.populations[0] as f64 * first / 2.0;
        let (xs, ys): (Vec<_>, Vec<_>) = (1..self.populations.len())
            .map(|steps| {
                total += self.populations[steps] as f64;
                ((first + steps as f64).ln(), total.ln())
            })
            .unzip();
        let mean = xs.iter().sum::<f64>() / xs.len() as f64;
        let weighted =
            |values: &[f64]| xs.iter().zip(values).map(|(x, it)| (x - mean) * it).sum::<f64>();
        weighted(&ys) / weighted(&xs)
    }
}
