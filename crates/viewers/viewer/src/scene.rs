//! What the history keeps, and what each edit makes of it.

use lifeleap::{BigInt, BigUint, Board, Orientation, Pattern, Reader, Rect, Result, Rule, Soup};
use lifeleap_errors::limits::MAX_LEVEL;
use lifeleap_errors::{invalid, too_wide};

use crate::camera::{Point, middle};
use crate::{Edit, Snapshot, Stage};

/// The longest side of a random soup. More would hold up the simulation for seconds.
const SOUP_SIDE: u32 = 8192;

/// A soup on the plane has this many places for each live cell, a density at which Life is lively.
const SOUP_PLACES: u64 = 3;

/// The cells of `pattern` that are on `board`.
fn crop(pattern: &Pattern, board: Option<Board>) -> Pattern {
    let room = board.and_then(|board| Some(board.rect(&pattern.bounds()?)));
    room.map_or_else(|| pattern.clone(), |room| pattern.crop(&room))
}

/// The `cells` of `rect`, with that rectangle turned and its top-left moved to (0, 0).
fn lifted(cells: &Pattern, rect: &Rect, orientation: Orientation) -> Pattern {
    let Rect { x_min, y_min, x_max, y_max } = rect.clone();
    let corners = Pattern::default().with_cell(x_min, y_min, true).with_cell(x_max, y_max, true);
    let turned = corners.transform(orientation).bounds().unwrap_or_else(|| rect.clone());
    cells.without_board().transform(orientation).shift(-turned.x_min, -turned.y_min)
}

#[derive(Clone)]
pub struct Scene {
    pub pattern: Pattern,
    /// The pattern as it was loaded or last edited.
    pub start: Pattern,
    pub stage: Stage,
    /// As in [`Snapshot`].
    pub last_edit: Option<u64>,
}

impl Scene {
    pub fn new(pattern: Pattern, stage: Stage) -> Self {
        Self { start: pattern.clone(), pattern, stage, last_edit: None }
    }

    /// The generations since the start.
    pub fn age(&self) -> BigUint {
        self.pattern.generation() - self.start.generation()
    }

    /// Whether the two would run alike from here on.
    pub fn is_like(&self, other: &Self) -> bool {
        let terms = |it: &Self| (it.stage, it.pattern.rule(), it.pattern.generation());
        terms(self) == terms(other) && self.pattern == other.pattern
    }

    /// The cells that are not in an invisible border.
    fn shown(&self) -> Pattern {
        crop(&self.pattern, self.stage.shown.filter(|_| self.stage.border() > 0))
    }

    pub fn snapshot(&self) -> Snapshot {
        let whole = self.pattern.clone();
        let pattern = self.shown();
        let stage = self.stage;
        let population = pattern.population();
        let bounds = pattern.bounds();
        let hidden = whole.population() - &population;
        let age = self.age();
        let last_edit = self.last_edit;
        Snapshot { pattern, whole, population, hidden, bounds, stage, age, last_edit }
    }

    /// The scene after `edit`, and the number of cells that its board had no room for.
    ///
    /// An edit is refused if it would leave cells in states that the rule lacks or further apart
    /// than the limit, or the rule on a board that it cannot have.
    pub fn edited(&self, edit: Edit) -> Result<(Self, BigUint)> {
        let (scene, lost) = self.after(edit)?;
        if scene.pattern.tree().level().0 > MAX_LEVEL {
            return Err(too_wide());
        }
        let rule = scene.pattern.rule();
        scene.pattern.check_states().map_err(|error| error.at(rule.with_board(None)))?;
        if rule != self.pattern.rule() || scene.stage != self.stage {
            check_board(rule, scene.stage)?;
        }
        Ok((scene, lost))
    }

    fn after(&self, edit: Edit) -> Result<(Self, BigUint)> {
        let rule = self.pattern.rule();
        let stage = self.stage;
        let whole = |pattern| (Self::new(pattern, stage), BigUint::ZERO);
        Ok(match edit {
            Edit::Clear => whole(Pattern::default().with_rule(rule)),
            Edit::Paint { cells, state, .. } => {
                let paint = |pattern: Pattern, [x, y]: Point| pattern.with_state(x, y, state);
                let cells = cells.into_iter().filter(|cell| stage.shows(cell));
                whole(cells.fold(self.pattern.clone(), paint))
            }
            Edit::Randomize { cells, seed } => whole(soup(cells, seed, stage)?.with_rule(rule)),
            Edit::Load(pattern) => {
                let [x, y] = pattern.bounds().as_ref().map(middle).unwrap_or_default();
                Self::staged(
                    &pattern.without_board().shift(-x, -y).with_rule(rule),
                    stage,
                    Point::default(),
                )
            }
            Edit::Open(pattern) => {
                let stage = pattern.rule().board().into();
                (Self::new(pattern, stage), BigUint::ZERO)
            }
            Edit::Stamp(cells) => Self::stamped(&self.pattern, &cells, stage),
            Edit::Erase(rect) => whole(&self.pattern - self.shown().crop(&rect)),
            Edit::Move { from, orientation, to: [x, y] } => {
                let taken = self.shown().crop(&from);
                let moved = lifted(&taken, &from, orientation).shift(x, y);
                Self::stamped(&(&self.pattern - taken), &moved, stage)
            }
            Edit::Rule { rule, .. } if rule.board().is_none_or(|it| Some(it) == stage.board) => {
                whole(self.pattern.with_rule(rule.with_board(stage.board)))
            }
            Edit::Rule { rule, focus } => {
                Self::staged(&self.pattern.with_rule(rule), rule.board().into(), focus)
            }
            Edit::Stage { stage, focus } => Self::staged(&self.pattern, stage, focus),
        })
    }

    /// `pattern` with those of `cells` on top that are on the stage.
    fn stamped(pattern: &Pattern, cells: &Pattern, stage: Stage) -> (Self, BigUint) {
        let kept = crop(cells, stage.shown);
        let lost = cells.population() - kept.population();
        (Self::new((pattern - &kept) | kept, stage), lost)
    }

    /// `pattern` where it is if that is on the stage, else centred, else cut out around `focus`.
    fn staged(pattern: &Pattern, stage: Stage, focus: Point) -> (Self, BigUint) {
        let rule = pattern.rule();
        let moved = pattern
            .fit_to(rule.with_board(stage.shown))
            .unwrap_or_else(|_| pattern.without_board().shift(-&focus[0], -&focus[1]));
        let kept = crop(&moved, stage.board).with_rule(rule.with_board(stage.board));
        let lost = pattern.population() - kept.population();
        (Self::new(kept, stage), lost)
    }
}

/// A long-range rule has only some boards. Those are the ones that it keeps, and is read back with.
fn check_board(rule: Rule, stage: Stage) -> Result<()> {
    if rule.board() != stage.board {
        let least = 2 * rule.range();
        let rule = rule.with_board(None);
        return Err(invalid(format!("{rule} needs finite sides of at least {least} cells")));
    }
    Reader::new().knowing(rule).parse_rule(&rule.to_string()).map(drop)
}

/// Exactly `cells` random cells around the origin: all over a board, or in a square on the plane.
fn soup(cells: u64, seed: u64, stage: Stage) -> Result<Pattern> {
    let places = cells.saturating_mul(SOUP_PLACES).max(1);
    let sides = stage.shown.map_or([0, 0], |board| [board.width(), board.height()]).map(u64::from);
    let [width, height] = match sides {
        [0, 0] => [(places - 1).isqrt() + 1; 2],
        [0, height] => [places.div_ceil(height), height],
        [width, 0] => [width, places.div_ceil(width)],
        finite => finite,
    }
    .map(|side| side.min(SOUP_SIDE.into()) as u32);
    let soup = Soup::new(width, height).cells(cells).seed(seed).generate()?;
    Ok(soup.shift(-BigInt::from(width / 2), -BigInt::from(height / 2)))
}
