//! apgcodes, Catagolue's names for still lifes (`xs4_33`), oscillators (`xp2_7`) and spaceships
//! (`xq4_153`).
//!
//! After the underscore comes the Wechsler string: strips of five rows joined by `z`, each column
//! a digit in base 32 with the top cell lowest, and `w`, `x` and `y` for runs of blank columns.

use std::io::Write;

use lifeleap_errors::{invalid, limit, quoted};
use lifeleap_rule::{Symmetry, check_life_like};
use lifeleap_text::Input;
use lifeleap_tree::{BitPlanes, Canvas, ones};

use super::draft::Draft;
use super::text::tidy;
use crate::limits::{MAX_APGCODE_SIDE, MAX_APGCODE_WORK, MAX_SPELLED_SQUARES};
use crate::orbit::Orbit;
use crate::{Error, ErrorKind, Pattern, Result, Warning, plain};

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// The rows in a strip.
const STRIP: usize = 5;

/// The most blank columns that one `y` stands for.
const LONGEST_GAP: usize = 39;

/// The starts of the codes that name a behaviour, and not a shape.
const SHAPELESS: [&str; 4] = ["yl", "ov_", "zz_", "pathological"];

/// The letter and the number that a code starts with, and its Wechsler string.
fn split(code: &str) -> Option<(char, u64, &str)> {
    let (prefix, shape) = code.strip_prefix('x')?.split_once('_')?;
    let kind = prefix.chars().next().filter(|&kind| "spq".contains(kind))?;
    Some((kind, prefix[1..].parse().ok()?, shape))
}

pub(super) fn has_prefix(line: &str) -> bool {
    let code = line.to_ascii_lowercase();
    split(&code).is_some()
        || (SHAPELESS.iter().any(|start| code.starts_with(start)) && !code.contains(' '))
}

impl Pattern {
    /// The object that an apgcode such as `xq4_153` spells, from (0, 0), in Conway's Life.
    ///
    /// # Errors
    /// If `code` is not the apgcode of a two-state still life, oscillator or spaceship.
    pub fn from_apgcode(code: &str) -> Result<Self> {
        let tree = decode_code(&code.trim().to_ascii_lowercase());
        let tree = tree.map_err(|error| error.at(format_args!("apgcode {}", quoted(code))))?;
        Ok(Self::default().with_tree(tree))
    }
}

fn decode_code(code: &str) -> Result<BitPlanes> {
    let unsupported = |cause| Error::new(ErrorKind::Unsupported, cause);
    if SHAPELESS.iter().any(|start| code.starts_with(start)) {
        return Err(unsupported("it names a behaviour, and holds no cells"));
    }
    let (kind, number, shape) = (split(code).filter(|(.., shape)| !shape.is_empty()))
        .ok_or_else(|| invalid("expected xs, xp or xq, a number, '_' and a shape"))?;
    let mut digits = shape.chars().map(|character| match character {
        '_' => Err(unsupported("it has more than two states")),
        _ => character.to_digit(36).ok_or_else(|| invalid(format!("unexpected {character:?}"))),
    });
    let (mut canvas, mut x, mut y) = (Canvas::default(), 0, 0);
    while let Some(digit) = digits.next().transpose()? {
        match DIGITS[digit as usize] {
            b'w' => x += 2,
            b'x' => x += 3,
            b'y' => x += 4 + i64::from(digits.next().unwrap_or(Err(invalid("it ends in a y")))?),
            b'z' => (x, y) = (0, y + STRIP as i64),
            _ => {
                ones(digit.into()).for_each(|row| canvas.paint(x, y + row as i64, 1));
                x += 1;
            }
        }
        if canvas.leaves() > MAX_SPELLED_SQUARES {
            return Err(super::row_writer::too_many_squares());
        }
    }
    let tree = canvas.finish();
    match tree.root().population() {
        found if kind == 's' && found != number => {
            Err(invalid(format!("it promises {number} cells, and spells {found}")))
        }
        _ => Ok(tree.into()),
    }
}

pub(super) fn read(input: &mut Input, draft: &mut Draft) -> Result<BitPlanes> {
    let mut tree = None;
    while let Some(line) = input.line()? {
        match tidy(line) {
            "" => {}
            line if line.starts_with('#') => draft.note(line)?,
            code if tree.is_none() => tree = Some(Pattern::from_apgcode(code)?.tree().clone()),
            code if has_prefix(code) => draft.warn(Warning::SecondPattern),
            line => return Err(invalid(format!("unexpected {} after the apgcode", quoted(line)))),
        }
    }
    tree.ok_or_else(|| invalid("the file has no cells"))
}

/// The Wechsler string of one phase: the shortest, then the lowest, of its eight orientations.
///
/// The cells may come in any order. Time and memory follow the area of their bounds.
pub fn wechsler(cells: &[(i64, i64)]) -> String {
    least_spelling([cells], &Symmetry::of_square())
}

/// The shortest, then the lowest, Wechsler string of these phases under these symmetries.
pub(crate) fn least_spelling<'a>(
    phases: impl IntoIterator<Item = &'a [(i64, i64)]>,
    symmetries: &[Symmetry],
) -> String {
    let (mut columns, mut text, mut best) = (Vec::new(), Vec::new(), Vec::new());
    for (cells, symmetry) in
        phases.into_iter().flat_map(|it| symmetries.iter().map(move |s| (it, s)))
    {
        let Some(&(x0, y0)) = cells.first() else { return "0".to_owned() };
        let cells = cells.iter().map(|&(x, y)| symmetry.apply((x - x0, y - y0)));
        let [left, top, right, bottom] = (cells.clone())
            .fold([0; 4], |[l, t, r, b], (x, y)| [l.min(x), t.min(y), r.max(x), b.max(y)]);
        let width = (right - left) as usize + 1;
        columns.clear();
        columns.resize(width * ((bottom - top) as usize / STRIP + 1), 0);
        for (x, y) in cells.map(|(x, y)| ((x - left) as usize, (y - top) as usize)) {
            columns[y / STRIP * width + x] |= 1 << (y % STRIP);
        }
        text.clear();
        columns.chunks(width).for_each(|strip| spell_strip(strip, &mut text));
        text.pop();
        if best.is_empty() || (text.len(), &text) < (best.len(), &best) {
            std::mem::swap(&mut text, &mut best);
        }
    }
    best.into_iter().map(char::from).collect()
}

/// Adds a strip and the `z` after it.
fn spell_strip(strip: &[u8], text: &mut Vec<u8>) {
    let mut gap = 0;
    for &column in strip {
        if column == 0 {
            gap += 1;
            continue;
        }
        while gap > 0 {
            let step = gap.min(LONGEST_GAP);
            match step {
                1..=3 => text.push(b"0wx"[step - 1]),
                _ => text.extend([b'y', DIGITS[step - 4]]),
            }
            gap -= step;
        }
        text.push(DIGITS[usize::from(column)]);
    }
    text.push(b'z');
}

/// Writes the apgcode, and returns the phase and orientation that it spells.
pub(super) fn write(pattern: &Pattern, out: &mut dyn Write) -> Result<Pattern> {
    let code = apgcode(pattern)?;
    writeln!(out, "{code}")?;
    Pattern::from_apgcode(&code)
}

/// Steps the pattern by the plain definition until its shape returns.
fn apgcode(pattern: &Pattern) -> Result<String> {
    let rule = pattern.rule().with_board(None);
    check_life_like(&rule, "an apgcode")?;
    if rule.blinks() {
        let message = "apgcodes are not written for a rule whose background blinks";
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    let not_found = || {
        limit(format!(
            "only a still life, oscillator or spaceship has an apgcode, and this pattern does not \
             return within {MAX_APGCODE_WORK} cells summed over its generations, on a square of \
             side {MAX_APGCODE_SIDE}; `identify` looks further"
        ))
    };
    if pattern.is_empty() {
        return Ok("xs0_0".to_owned());
    }
    let mut work = 0u64;
    let mut checked = |phase: &Pattern| {
        work = work.saturating_add(phase.tree().root().population());
        let side = phase.bounds().map(|bounds| bounds.width().max(bounds.height()));
        let fits = work <= MAX_APGCODE_WORK && side <= Some(MAX_APGCODE_SIDE.into());
        if fits { phase.cells() } else { Err(not_found()) }
    };
    let first = checked(&pattern.at_origin())?;
    let orbit = Orbit::trace(first, rule, |phases| {
        let last = &phases[phases.len() - 1];
        if phases.len() > 1 {
            checked(&Pattern::from_cells(last.iter().copied()))?;
        }
        let next = plain::next_generation(&last.iter().copied().collect(), &rule, false);
        Ok(Some(next.into_iter().collect()))
    })?;
    orbit.map(|orbit| orbit.spell()).ok_or_else(not_found)
}
