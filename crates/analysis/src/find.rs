//! [`Finder`]: finding and replacing an object in every phase and orientation.

use lifeleap_base::HashSet;
use lifeleap_engine::Control;
use lifeleap_pattern::{BigInt, BigUint, Orientation, Pattern, Result, Rule};
use lifeleap_runtime::periods::Equivalence;

use crate::identify::FirstReturn;
use crate::resources::Resources;

/// The longest period whose phases are all sought.
const LONGEST_PERIOD: u64 = 1 << 10;

/// Finds, counts and replaces a small pattern in a large one, in every phase and orientation.
///
/// Each form is sought as by [`Pattern::find`], on the tree, so a huge pattern costs its nodes.
///
/// ```
/// use lifeleap::{Finder, advance, catalog};
///
/// let stream = advance(&catalog::get("gosper-gun")?, 300)?;
/// let gliders = Finder::new(&catalog::get("glider")?);
/// assert_eq!(gliders.find(&stream)?.len(), 10);
/// assert_eq!(gliders.replace(&stream, &Default::default())?, catalog::get("gosper-gun")?);
/// # Ok::<(), lifeleap::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Finder {
    sought: Pattern,
    margin: u32,
    phases: bool,
    orientations: bool,
    resources: Resources,
}

/// One place where a [`Finder`] has found what it sought.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Match {
    /// The generations by which the sought pattern is first advanced.
    pub phase: u64,
    /// How it is then turned or reflected.
    pub orientation: Orientation,
    /// The `(dx, dy)` by which it is then shifted.
    pub offset: (BigInt, BigInt),
    /// The cells that this gives.
    pub pattern: Pattern,
}

/// One phase and orientation of what is sought.
struct Variant {
    phase: u64,
    orientation: Orientation,
    cells: Pattern,
}

impl Finder {
    /// A finder of `sought`, with a margin of one dead cell.
    pub fn new(sought: &Pattern) -> Self {
        let (sought, resources) = (sought.clone(), Resources::default());
        Self { sought, margin: 1, phases: true, orientations: true, resources }
    }

    /// How many dead cells a match has all around its bounds.
    pub fn margin(self, margin: u32) -> Self {
        Self { margin, ..self }
    }

    /// Whether every phase is sought. A pattern has phases if it returns within 1,024 generations,
    /// in the rule of what is searched.
    pub fn phases(self, phases: bool) -> Self {
        Self { phases, ..self }
    }

    /// Whether all eight orientations are sought.
    pub fn orientations(self, orientations: bool) -> Self {
        Self { orientations, ..self }
    }

    /// Lets `control` stop the work, between one phase or orientation and the next.
    pub fn control(self, control: &Control) -> Self {
        Self { resources: Resources::new(control), ..self }
    }

    /// Every match in `pattern`, row by row. One that fits in several ways has the earliest phase.
    ///
    /// # Errors
    /// As [`Pattern::find`], and if the control stops the work.
    pub fn find(&self, pattern: &Pattern) -> Result<Vec<Match>> {
        let mut matches = Vec::new();
        for Variant { phase, orientation, cells } in self.variants(pattern.rule())? {
            let cells = cells.with_rule(pattern.rule()).with_generation(pattern.generation());
            for (dx, dy) in pattern.find(&cells, self.margin)? {
                self.resources.control.check()?;
                let pattern = cells.shift(dx.clone(), dy.clone());
                matches.push(Match { phase, orientation, offset: (dx, dy), pattern });
            }
        }
        matches.sort_by_cached_key(|it| it.pattern.bounds().map(|it| (it.y_min, it.x_min)));
        Ok(matches)
    }

    /// The number of matches, which may be far too many to list.
    ///
    /// # Errors
    /// As [`Pattern::occurrences`], and if the control stops the work.
    pub fn count(&self, pattern: &Pattern) -> Result<BigUint> {
        self.variants(pattern.rule())?
            .iter()
            .map(|it| Ok(self.occurrences(pattern, it)?.population()))
            .sum()
    }

    /// The cells of all the matches.
    ///
    /// # Errors
    /// As [`count`](Self::count).
    pub fn cells(&self, pattern: &Pattern) -> Result<Pattern> {
        Ok(pattern - self.replace(pattern, &Pattern::default())?)
    }

    /// The pattern with `new` in the place of every match. It is advanced, turned and shifted just
    /// as the sought pattern was, so it should be given where it lies beside that.
    ///
    /// # Errors
    /// As [`count`](Self::count), and if `new` cannot be run.
    pub fn replace(&self, pattern: &Pattern, new: &Pattern) -> Result<Pattern> {
        let new = new
            .with_rule(pattern.rule().with_board(None))
            .with_generation(self.sought.generation());
        let (mut removed, mut added) = (Pattern::default(), Pattern::default());
        for variant in self.variants(pattern.rule())? {
            let places = self.occurrences(pattern, &variant)?;
            if !places.is_empty() {
                let new = self.resources.later(&new, variant.phase)?.transform(variant.orientation);
                removed |= places.convolve(&variant.cells);
                added |= places.convolve(&new);
            }
        }
        Ok((pattern - removed - &added) | added)
    }

    fn occurrences(&self, pattern: &Pattern, variant: &Variant) -> Result<Pattern> {
        self.resources.control.check()?;
        pattern.occurrences(&variant.cells, self.margin)
    }

    /// The distinct shapes that are sought.
    fn variants(&self, rule: Rule) -> Result<Vec<Variant>> {
        // What cannot be sought is refused before it is run.
        Pattern::default().occurrences(&self.sought, self.margin)?;
        let sought = self.sought.with_rule(rule.with_board(None));
        let mut watch = FirstReturn::new(&sought, Equivalence::Shape, &self.resources)?;
        let longest = if self.phases { LONGEST_PERIOD } else { 0 };
        let period = watch.run_to(longest)?.map_or(1, |it| it.period);
        let orientations = &Orientation::ALL[..if self.orientations { 8 } else { 1 }];

        let mut universe = self.resources.universe(&sought)?;
        let (mut variants, mut seen) = (Vec::new(), HashSet::default());
        for phase in 0..period {
            let state = universe.pattern().with_name("").with_comments([""; 0]);
            for &orientation in orientations {
                let cells = state.transform(orientation);
                if seen.insert(cells.at_origin()) {
                    variants.push(Variant { phase, orientation, cells });
                }
            }
            universe.advance_with(1, &self.resources.control)?;
        }
        Ok(variants)
    }
}
