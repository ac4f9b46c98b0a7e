//! Finding a short [`Program`] for a rule.
//!
//! The search works backwards. A last step that sets the outcome is right if the rule gives life
//! wherever its gate is set, and the earlier steps then need not care about those neighbourhoods. So
//! each step leaves a smaller [`Goal`]. The search takes the step that leaves least to say, in bits,
//! for what it costs. Where no step is worth it, it splits the goal by one signal.

use super::features::Feature;
use super::goal::{Cases, Goal};
use super::terms::{DECODING, Signal, Term, cost_of_features};
use super::{Effect, FIRST_FREE, Gate, Instruction, Program, RegisterIndex};
use crate::outcomes::Outcomes;

/// What it costs to store a signal, and to replace the outcome by one.
const STORE_AND_REPLACE: u32 = 2 * DECODING + 4;

/// Guesses at costs that are not known yet: of the step that a plan starts with, of a split, and of
/// each bit that is left to say. They were tuned on random rules.
const START: f32 = 2.0;
const SPLIT: f32 = 7.0;
const BIT: f32 = 1.25;

/// The part of a feature's cost that its first use is charged, since others may use it too.
const FIRST_USE: f32 = 0.3;

/// A plan of at most this many instructions is sought again, following up so many endings. That
/// would take too long for a longer one.
const SHORT_PLAN: usize = 14;
const BREADTH: usize = 4;

/// Instructions that reach a goal.
#[derive(Default)]
struct Plan {
    instructions: Vec<Instruction>,
    /// That of the instructions alone.
    cost: u32,
    /// The features that they need, and those that the rest of the program has already.
    features: u16,
}

impl Plan {
    fn then<const WORDS: usize>(mut self, effect: Effect, term: &Term<WORDS>) -> Self {
        self.instructions.push(Instruction::step(effect, term.gate, term.inputs));
        self.cost += term.cost;
        self.features |= term.features;
        self
    }

    fn whole_cost(&self) -> u32 {
        self.cost + cost_of_features(self.features)
    }
}

/// A way to end a plan.
struct Ending<'a, const WORDS: usize> {
    /// A guess at the cost of the whole plan.
    promise: f32,
    term: &'a Term<WORDS>,
    /// The effect of the last step, and the goal before it. With none, the term splits the goal.
    step: Option<(Effect, Goal<WORDS>)>,
}

/// Where a plan stands in its program.
#[derive(Clone, Copy)]
struct Setting {
    /// The features that are paid for.
    features: u16,
    first_free: RegisterIndex,
    /// How many endings are followed up.
    breadth: usize,
}

/// The cheapest plan that is found for `goal`.
fn plan<const WORDS: usize>(goal: Goal<WORDS>, terms: &[&Term<WORDS>], setting: Setting) -> Plan {
    // A gate that is constant over what is left is of no more use. The two constants stand for it.
    let cases = goal.set | goal.clear;
    let varies =
        |term: &&Term<WORDS>| !(term.cases & cases).is_empty() && !(!term.cases & cases).is_empty();
    let (constants, others) = terms.split_at(2);
    let mut terms = constants.to_vec();
    terms.extend(others.iter().copied().filter(varies));
    let follow = |Ending { term, step, .. }: Ending<WORDS>| {
        let features = setting.features | term.features;
        let inner = Setting { features, breadth: setting.breadth.div_ceil(2), ..setting };
        match step {
            Some((Effect::Start, _)) => {
                Plan { features, ..Plan::default() }.then(Effect::Start, term)
            }
            Some((effect, before)) => plan(before, &terms, inner).then(effect, term),
            None => split(goal, term, &terms, inner),
        }
    };
    let plans = best_endings(goal, &terms, setting).into_iter().map(follow);
    plans.min_by_key(Plan::whole_cost).expect("a goal is constant, or some signal splits it")
}

/// A plan for where the signal `on` is set, and one for where it is not.
fn split<const WORDS: usize>(
    goal: Goal<WORDS>,
    on: &Term<WORDS>,
    terms: &[&Term<WORDS>],
    setting: Setting,
) -> Plan {
    let high = setting.first_free;
    let mut whole = plan(goal.within(on.cases), terms, setting);
    let setting = Setting { features: whole.features, first_free: high + 8, ..setting };
    let low = plan(goal.within(!on.cases), terms, setting);
    whole.instructions.push(Instruction { code: Instruction::STORE, signals: [high; 3] });
    whole.instructions.extend(low.instructions);
    whole
        .instructions
        .push(Instruction { code: Instruction::REPLACE, signals: [on.inputs[0], high, high] });
    whole.cost += low.cost + STORE_AND_REPLACE;
    whole.features = low.features;
    whole
}

fn best_endings<'a, const WORDS: usize>(
    goal: Goal<WORDS>,
    terms: &[&'a Term<WORDS>],
    setting: Setting,
) -> Vec<Ending<'a, WORDS>> {
    let bits = goal.bits();
    let mut best: Vec<Ending<WORDS>> = Vec::new();
    let mut consider = |term: &'a Term<WORDS>, cost: f32, step| {
        let is_among_best =
            |promise: f32| best.get(setting.breadth - 1).is_none_or(|last| promise < last.promise);
        if !is_among_best(cost) {
            return;
        }
        let promise = cost + FIRST_USE * cost_of_features(term.features & !setting.features) as f32;
        best.insert(
            best.partition_point(|other| other.promise <= promise),
            Ending { promise, term, step },
        );
        best.truncate(setting.breadth);
    };
    for &term in terms {
        let marked = goal.within(term.cases);
        let rest = goal.within(!term.cases);
        let mut step = |effect, before: Goal<WORDS>| {
            consider(term, term.cost as f32 + START + BIT * before.bits(), Some((effect, before)));
        };
        if marked.clear.is_empty() && rest.set.is_empty() {
            consider(term, term.cost as f32, Some((Effect::Start, goal)));
        } else if marked.clear.is_empty() && !marked.set.is_empty() {
            step(Effect::Set, rest);
        } else if marked.set.is_empty() && !marked.clear.is_empty() {
            step(Effect::Clear, rest);
        } else if term.cost < DECODING + 3 {
            // A flip must gain something, or the search might not end.
            if goal.flipped(term.cases).bits() < bits - 0.01 {
                step(Effect::Flip, goal.flipped(term.cases));
            }
            if term.gate == Gate::Is {
                consider(term, SPLIT + BIT * (marked.bits() + rest.bits()), None);
            }
        }
    }
    best
}

/// The plan for `next` on these `signals`, unless they do not tell enough.
fn plan_on(signals: &[Signal], next: &impl Fn(u16) -> bool) -> Option<Plan> {
    let values =
        |cells| signals.iter().fold(0u32, |all, signal| all << 1 | u32::from(signal.is_set(cells)));
    let mut cases = Vec::from_iter((0..512).map(|cells| (values(cells), next(cells), cells)));
    cases.sort_unstable();
    cases.dedup_by_key(|&mut (values, lives, _)| (values, lives));
    if cases.windows(2).any(|pair| pair[0].0 == pair[1].0) {
        return None;
    }
    let examples = Vec::from_iter(cases.into_iter().map(|(_, _, cells)| cells));
    Some(match examples.len() {
        ..=128 => plan_for::<2>(&examples, signals, next),
        _ => plan_for::<8>(&examples, signals, next),
    })
}

fn plan_for<const WORDS: usize>(
    examples: &[u16],
    signals: &[Signal],
    next: &impl Fn(u16) -> bool,
) -> Plan {
    let with_cases =
        |&signal: &Signal| (signal, Cases::<WORDS>::of(examples, |cells| signal.is_set(cells)));
    let terms = Term::all(&Vec::from_iter(signals.iter().map(with_cases)));
    let goal =
        Goal { set: Cases::of(examples, next), clear: Cases::of(examples, |cells| !next(cells)) };
    let terms = Vec::from_iter(&terms);
    let search =
        |breadth| plan(goal, &terms, Setting { features: 0, first_free: FIRST_FREE, breadth });
    let quick = search(1);
    if quick.instructions.len() > SHORT_PLAN {
        return quick;
    }
    std::cmp::min_by_key(quick, search(BREADTH), Plan::whole_cost)
}

/// The program that gives these `outcomes`.
pub(super) fn program(outcomes: &Outcomes) -> Program {
    let next = |cells| outcomes.lives(cells);
    let matters = |&place: &usize| (0..512).any(|cells| next(cells) != next(cells ^ 256 >> place));
    let cells = (0..9).filter(matters).map(Signal::Cell);
    let total = (0..4).map(Signal::CountBit);
    let features = |of_hexagons| {
        let chosen =
            Feature::ALL.into_iter().filter(move |feature| feature.is_hexagonal() == of_hexagons);
        chosen.map(Signal::Feature)
    };
    let isotropic = Vec::from_iter(total.clone().chain([Signal::Cell(4)]).chain(features(false)));
    let is_hexagonal = !matters(&2) && !matters(&6);
    let general: Vec<Signal> = if is_hexagonal {
        features(true).chain(cells).collect()
    } else {
        total.chain(cells).collect()
    };
    let plan = plan_on(&isotropic, &next)
        .or_else(|| plan_on(&general, &next))
        .expect("the cells that matter tell all");
    Program { features: plan.features, instructions: plan.instructions }
}
