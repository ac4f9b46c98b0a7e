//! [`Term`]: the gates that a step may use, and what they cost.

use super::features::Feature;
use super::goal::Cases;
use super::{COUNT, FEATURES, Gate, RegisterIndex, cell_register};

/// Costs are in signals read from memory, since those are what limits the interpreter. Decoding an
/// instruction costs this much.
pub(super) const DECODING: u32 = 1;

#[derive(Clone, Copy)]
pub(super) enum Signal {
    /// One of the nine, counted row by row.
    Cell(usize),
    CountBit(u32),
    Feature(Feature),
}

impl Signal {
    pub fn is_set(self, cells: u16) -> bool {
        let cell = |place: usize| cells >> (8 - place) & 1 == 1;
        match self {
            Self::Cell(place) => cell(place),
            Self::CountBit(bit) => cells.count_ones() >> bit & 1 == 1,
            Self::Feature(feature) => feature.of(std::array::from_fn(cell)),
        }
    }

    fn register(self) -> RegisterIndex {
        match self {
            Self::Cell(place) => cell_register(place),
            Self::CountBit(bit) => COUNT + 8 * bit as RegisterIndex,
            Self::Feature(feature) => FEATURES + 8 * feature as RegisterIndex,
        }
    }

    /// A bit for the feature that it is, if any.
    fn features(self) -> u16 {
        if let Self::Feature(feature) = self { 1 << feature as u16 } else { 0 }
    }
}

pub(super) fn cost_of_features(bits: u16) -> u32 {
    let features = Feature::ALL.into_iter().filter(|&feature| bits >> feature as u16 & 1 == 1);
    features.map(Feature::cost).sum()
}

/// A gate on some signals.
pub(super) struct Term<const WORDS: usize> {
    pub cases: Cases<WORDS>,
    pub gate: Gate,
    pub inputs: [RegisterIndex; 3],
    pub features: u16,
    pub cost: u32,
}

impl<const WORDS: usize> Term<WORDS> {
    fn new(gate: Gate, inputs: &[&(Signal, Cases<WORDS>)]) -> Self {
        let [a, b, c] = std::array::from_fn(|i| inputs[i % inputs.len()]);
        Self {
            cases: gate.apply(a.1, b.1, c.1),
            gate,
            inputs: [a, b, c].map(|(signal, _)| signal.register()),
            features: a.0.features() | b.0.features() | c.0.features(),
            cost: DECODING + inputs.len() as u32,
        }
    }

    /// All gates on these `signals`, the cheapest first. Before them are the two constants.
    pub fn all(signals: &[(Signal, Cases<WORDS>)]) -> Vec<Self> {
        let mut terms =
            Vec::from([Gate::Differ, Gate::Same].map(|gate| Self::new(gate, &[&signals[0]])));
        let mut add = |gate, inputs: &[_]| terms.push(Self::new(gate, inputs));
        for (i, a) in signals.iter().enumerate() {
            add(Gate::Is, &[a]);
            add(Gate::Not, &[a]);
            for (j, b) in signals[..i].iter().enumerate() {
                for gate in [Gate::Both, Gate::OnlyFirst, Gate::Neither, Gate::Differ, Gate::Same] {
                    add(gate, &[a, b]);
                }
                add(Gate::OnlyFirst, &[b, a]);
                for c in &signals[..j] {
                    add(Gate::AllThree, &[a, b, c]);
                    add(Gate::NoneOfThree, &[a, b, c]);
                    for inputs in [[a, b, c], [b, c, a], [c, a, b]] {
                        add(Gate::AllButLast, &inputs);
                        add(Gate::FirstAlone, &inputs);
                    }
                }
            }
        }
        terms.sort_by_key(|term| term.cost);
        terms
    }
}
