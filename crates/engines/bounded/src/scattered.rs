//! Running a nearly empty board on an engine for the unbounded plane.
//!
//! Until a cell can have reached an edge, the board is like the plane. While one is on an edge,
//! time goes a generation at a time: the cells that are seen past the edges are drawn in as ghosts,
//! and afterwards all that is off the board is cut away.

use lifeleap_engine::{Control, Engine};
use lifeleap_pattern::{BigInt, BigUint, Board, Pattern, Rect, Result};
use lifeleap_tree::BitPlanes;

/// The cells of `board`. A tube's ends are put further from `bounds` than its sides can be.
fn board_rect(board: Board, Rect { x_min, y_min, x_max, y_max }: &Rect) -> Rect {
    let far = Board::MAX_SIDE;
    board.rect(&Rect::new(x_min - far, y_min - far, x_max + far, y_max + far))
}

/// The cells between `bounds` and the nearest edge.
pub fn gap(board: Board, bounds: &Rect) -> BigInt {
    let on = board_rect(board, bounds);
    let Rect { x_min, y_min, x_max, y_max } = bounds;
    (x_min - on.x_min).min(y_min - on.y_min).min(on.x_max - x_max).min(on.y_max - y_max)
}

/// Advances `pattern` by at least one and at most `remaining` generations, unless it fails first.
pub fn hop(
    pattern: &mut Pattern,
    board: Board,
    plane: &mut dyn Engine,
    remaining: &BigUint,
    control: &Control,
) -> Result<()> {
    control.check()?;
    let Some(bounds) = pattern.bounds() else {
        *pattern = pattern.with_generation(pattern.generation() + remaining);
        return Ok(());
    };
    let rule = pattern.rule();
    let on = board_rect(board, &bounds);
    let gap = gap(board, &bounds);
    // A power of two is one jump for HashLife, and only even generations are looked at for a period.
    let longest = BigUint::from(1u8) << gap.bits().saturating_sub(1);
    let generations =
        remaining.clone().min(if pattern.generation().bit(0) { 1u8.into() } else { longest });

    let mut start = pattern.with_rule(rule.with_board(None));
    if gap == BigInt::ZERO {
        start |= ghosts(pattern, board, &on)?;
    }
    // An engine that goes on from the last hop keeps what it has learnt.
    let is_loaded = plane.generation() == start.generation() && {
        let held = plane.pattern();
        held == start && held.rule() == start.rule()
    };
    if !is_loaded {
        plane.load(&start)?;
    }
    let outcome = plane.advance_with(&generations, control);
    if plane.generation() > pattern.generation() {
        *pattern = plane.cells_in(&on).with_rule(rule);
    }
    outcome
}

/// The ghost cells of `pattern`: copies of its live cells, at the places just off the board where
/// they are seen across an edge. `on` is the board's rectangle.
fn ghosts(pattern: &Pattern, board: Board, on: &Rect) -> Result<Pattern> {
    let [left, top, right, bottom] = on.to_i64().expect("a board is well within 64 bits");
    let beside = |(x, y): (i64, i64)| {
        let places = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
        places.into_iter().filter(move |&(x, y)| x < left || x > right || y < top || y > bottom)
    };
    let seen_at = |(x, y): (i64, i64)| board.resolve(x, y);

    let corners = [
        (left - 1, top - 1),
        (right + 1, top - 1),
        (left - 1, bottom + 1),
        (right + 1, bottom + 1),
    ];
    let ghost = |place| Some((place, seen_at(place).map(|(x, y)| pattern.state(x, y))?));
    let mut ghosts: Vec<_> = corners.into_iter().filter_map(ghost).collect();

    let rows = [top, bottom].map(|y| Rect::new(left, y, right, y));
    let columns = [left, right].map(|x| Rect::new(x, top, x, bottom));
    for edge in rows.iter().chain(&columns) {
        for cell in pattern.crop(edge).cells()? {
            // If this cell sees another across an edge, the other sees it too. So this cell's
            // ghosts stand beside the cells that it sees.
            let places = beside(cell).filter_map(seen_at).flat_map(beside);
            ghosts.extend(places.filter(|&place| seen_at(place) == Some(cell)).filter_map(ghost));
        }
    }
    Ok(Pattern::default().with_tree(BitPlanes::from_states(ghosts)))
}
