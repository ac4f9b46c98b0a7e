//! An axis: where each value falls on it, and its ticks.
//!
//! Ticks are exact big integers. Floating point comes in only for a place along the axis.

use lifeleap_pattern::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::label::{Label, digits};

/// Ticks of up to this many digits are written in full.
const SHORT: usize = 7;

/// Ticks of up to this many digits are written in full if they differ only in the later ones.
const LONG: usize = 10;

/// The most digits before a power of ten.
const SIGNIFICANT: usize = 4;

/// The most digits of the value that an axis counts from.
const ORIGIN: usize = 15;

pub(super) struct Axis {
    scale: Scale,
    pub title: Label,
    /// Each tick's place, from 0 to 1, and its label.
    pub ticks: Vec<(f64, Label)>,
}

enum Scale {
    Linear {
        low: BigUint,
        span: BigUint,
    },
    /// In powers of ten. `zero` is where the value 0 is put.
    Log {
        low: f64,
        span: f64,
        zero: f64,
    },
}

/// What an axis has to show.
pub(super) struct Range<'a> {
    pub name: &'a str,
    pub min: &'a BigUint,
    pub max: &'a BigUint,
    pub is_log: bool,
    /// Whether a linear axis runs on to the next tick at each end, even if that is not close.
    pub is_rounded: bool,
}

impl Axis {
    /// An axis with about as many `steps` between its ticks, or fewer.
    pub fn new(range: &Range, steps: u32) -> Self {
        let (scale, values) = if range.is_log { log(range, steps) } else { linear(range, steps) };
        let (title, labels) = labels(range, &values);
        let ticks = values.iter().map(|value| scale.place(value)).zip(labels).collect();
        Self { scale, title, ticks }
    }

    /// The place of `value`, from 0 to 1.
    pub fn place(&self, value: &BigUint) -> f64 {
        self.scale.place(value)
    }

    /// The width of the widest tick label.
    pub fn label_width(&self) -> f64 {
        self.ticks.iter().map(|(_, label)| label.width()).fold(0.0, f64::max)
    }
}

impl Scale {
    fn place(&self, value: &BigUint) -> f64 {
        match self {
            Self::Linear { low, span } => {
                let dropped = span.bits().saturating_sub(u64::BITS.into());
                leading(&(value - low), dropped) / leading(span, dropped)
            }
            Self::Log { low, span, zero } => (log10(value).max(*zero) - low) / span,
        }
    }
}

/// `value` without its lowest bits.
pub(super) fn leading(value: &BigUint, dropped: u64) -> f64 {
    if dropped == 0 { value.to_f64() } else { (value >> dropped).to_f64() }.unwrap_or_default()
}

pub(super) fn log10(value: &BigUint) -> f64 {
    let dropped = value.bits().saturating_sub(u64::BITS.into());
    leading(value, dropped).log10() + dropped as f64 * std::f64::consts::LOG10_2
}

/// 1, 2, 5, 10, 20, 50 and so on, from a power of ten.
fn round_numbers(exponent: u32) -> impl Iterator<Item = BigUint> {
    (exponent..)
        .flat_map(|exponent| [1u8, 2, 5].map(|lead| BigUint::from(10u8).pow(exponent) * lead))
}

/// The least round number that covers `span` in so many `steps`.
fn round_step(span: &BigUint, steps: u32) -> BigUint {
    let mut candidates = round_numbers(log10(&(span / steps)) as u32);
    candidates.find(|step| step * steps >= *span).unwrap_or_default()
}

fn linear(range: &Range, steps: u32) -> (Scale, Vec<BigUint>) {
    let mut low = range.min.clone();
    let mut high = range.max.clone();
    if low == high {
        low -= u8::from(!low.is_zero());
        high += 1u8;
    }
    let step = round_step(&(&high - &low), steps);
    let round_up = |value: &BigUint| (value + &step - 1u8) / &step * &step;
    let slack = if range.is_rounded { step.clone() } else { &step / 5u8 };
    if &low % &step <= slack {
        low = &low / &step * &step;
    }
    if round_up(&high) - &high <= slack {
        high = round_up(&high);
    }
    let multiples = std::iter::successors(Some(round_up(&low)), |tick| Some(tick + &step));
    let ticks = multiples.take_while(|tick| *tick <= high).collect();
    (Scale::Linear { span: high - &low, low }, ticks)
}

fn log(range: &Range, steps: u32) -> (Scale, Vec<BigUint>) {
    let min = range.min.clone().max(1u8.into());
    let max = range.max.clone().max(&min + 1u8);
    let exponent = |value: &BigUint| digits(value).0 as u32 - 1;
    let first = exponent(&min);
    let last = exponent(&(&max - 1u8)) + 1;
    let decades = round_step(&(last - first).into(), steps).to_u32().unwrap_or(1);
    let mut ticks: Vec<_> = if 3 * (last - first) <= steps {
        round_numbers(first).take(3 * (last - first) as usize + 1).collect()
    } else {
        let powers = first / decades..=last.div_ceil(decades);
        powers.map(|power| BigUint::from(10u8).pow(power * decades)).collect()
    };
    // One tick at each end encloses the values.
    ticks.truncate(ticks.partition_point(|tick| *tick < max) + 1);
    ticks.drain(..ticks.partition_point(|tick| *tick <= min) - 1);
    let zero = -log10(&ticks[1]);
    let high = log10(&ticks[ticks.len() - 1]);
    if range.min.is_zero() {
        ticks.insert(0, BigUint::ZERO);
    }
    let low = log10(&ticks[0]).max(zero);
    (Scale::Log { low, span: high - low, zero }, ticks)
}

/// The axis's title and its ticks' labels. Ticks too long to tell apart count from the first.
fn labels(range: &Range, ticks: &[BigUint]) -> (Label, Vec<Label>) {
    let (length, significant) =
        ticks.iter().map(digits).fold((0, 0), |a, b| (a.0.max(b.0), a.1.max(b.1)));
    let labels = if length > SHORT && significant <= SIGNIFICANT {
        ticks.iter().map(|tick| Label::scientific(tick, SIGNIFICANT)).collect()
    } else if length <= LONG {
        ticks.iter().map(Label::grouped).collect()
    } else {
        let origin = match digits(&ticks[0]) {
            (..=ORIGIN, _) => Label::grouped(&ticks[0]),
            (_, ..=ORIGIN) => Label::scientific(&ticks[0], ORIGIN),
            _ => Label::scientific(&ticks[0], SIGNIFICANT).after("about "),
        };
        let (_, offsets) =
            labels(range, &Vec::from_iter(ticks.iter().map(|tick| tick - &ticks[0])));
        let offsets = offsets.into_iter().map(|offset| offset.after("+")).collect();
        return (origin.after(&format!("{}, from ", range.name)), offsets);
    };
    (Label::plain(range.name), labels)
}
