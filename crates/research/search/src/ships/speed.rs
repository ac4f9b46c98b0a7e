//! [`Speed`]: how far a ship moves in its period, and whether a rule allows that.

use std::fmt;
use std::str::FromStr;

use lifeleap_errors::{invalid, quoted};
use lifeleap_pattern::{Error, Result, Rule};

/// The displacement and the period of an orthogonal ship. It is not reduced: `2c/4` is not `c/2`.
///
/// ```
/// let speed: lifeleap::Speed = "2c/4".parse()?;
/// assert_eq!((speed.displacement, speed.period), (2, 4));
/// # Ok::<(), lifeleap::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed {
    /// The cells that it moves in a period.
    pub displacement: u32,
    /// The generations after which it first returns.
    pub period: u32,
}

impl FromStr for Speed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lower = text.to_ascii_lowercase().replace(' ', "");
        let speed = lower.trim_end_matches("orthogonal").trim_end_matches('o');
        if speed.ends_with("diagonal") || speed.ends_with('d') || speed.starts_with('(') {
            let cause = format!("{} is not a speed such as c/4 or 2c/5", quoted(text));
            return Err(invalid(format!(
                "{cause}: for a ship that is not orthogonal, search a box"
            )));
        }
        let number = |digits: &str| if digits.is_empty() { Some(1) } else { digits.parse().ok() };
        let parts = speed.split_once("c/").filter(|(_, period)| !period.is_empty());
        let parts = parts.or_else(|| Some((speed.strip_suffix('c')?, "")));
        match parts.and_then(|(cells, period)| number(cells).zip(number(period))) {
            Some((displacement, period)) => Ok(Self { displacement, period }),
            None => Err(invalid(format!("{} is not a speed such as c/4 or 2c/5", quoted(text)))),
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.displacement {
            1 => write!(f, "c/{}", self.period),
            cells => write!(f, "{cells}c/{}", self.period),
        }
    }
}

/// Refuses a move that is faster than anything can be in `rule`, which has no B0.
///
/// Sweep a straight line towards a pattern until it touches. In one generation, the pattern can
/// push that line only as far as a cell can be born ahead of all its parents.
pub fn check_speed_limit(rule: Rule, (dx, dy): (i64, i64), period: u32) -> Result<()> {
    let push = |(a, b): (i64, i64)| {
        let lead = |cells: u16| {
            let parents = (0..9).filter(|bit| cells >> bit & 1 == 1);
            parents.map(|bit| a * (bit % 3 - 1) + b * (bit / 3 - 1)).min()
        };
        (1..512).filter(|&cells| rule.next(cells, false)).filter_map(lead).fold(0, i64::max)
    };
    let mut normals = (-2..=2).flat_map(|a| (-2..=2).map(move |b| (a, b)));
    let x = i128::from(dx);
    let y = i128::from(dy);
    let p = i128::from(period);
    let outruns = |(a, b)| i128::from(a) * x + i128::from(b) * y > i128::from(push((a, b))) * p;
    // In Life a diagonal line cannot be pushed in two generations running, as Conway showed.
    if normals.any(outruns) || (rule.is_life() && 2 * (x.abs() + y.abs()) > p) {
        let generations = lifeleap_text::words::counted(period, "generation");
        let cause = format!("nothing in {rule} can move by ({dx}, {dy}) in {generations}");
        return Err(invalid(format!("that speed is impossible: {cause}")));
    }
    Ok(())
}
