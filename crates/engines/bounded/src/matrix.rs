//! A caller's own matrix of cells as a board.

use lifeleap_driver::Cap;
use lifeleap_errors::invalid;
use lifeleap_kernel::Kernel;
use lifeleap_pattern::{BigUint, Board, Error, ErrorKind, Result, Rule, Topology};
use lifeleap_rule::check_life_like;
use lifeleap_tree::Tree;

use crate::packed::{Packed, PackedRect};

/// Advances a matrix of cells, given as rows of `bool` or of integers 0 and 1, by one generation.
///
/// All is dead past its edges, unless `rule` has a board, which must then be of the matrix's size.
///
/// ```
/// # use lifeleap_bounded::step_matrix;
/// # use lifeleap_pattern::Rule;
/// let mut matrix = [[0, 1, 0], [0, 1, 0], [0, 1, 0]];
/// step_matrix(&mut matrix, Rule::LIFE)?;
/// assert_eq!(matrix, [[0, 0, 0], [1, 1, 1], [0, 0, 0]]);
/// # Ok::<(), lifeleap_pattern::Error>(())
/// ```
///
/// # Errors
/// If the rows differ in length, a value is neither 0 nor 1, the rule has more states or a longer range than Life, its board
/// has another size, or its background blinks, which takes a generation count. The matrix is then unchanged.
pub fn step_matrix<T>(matrix: &mut [impl AsMut<[T]>], rule: Rule) -> Result<()>
where
    T: From<bool> + PartialEq,
{
    check_life_like(&rule, "stepping a matrix")?;
    if rule.blinks() {
        let message =
            format!("{rule} depends on the generation's parity, which a matrix does not have");
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    let (width, height) = (matrix.first_mut().map_or(0, |row| row.as_mut().len()), matrix.len());
    if let Some(y) = matrix.iter_mut().position(|row| row.as_mut().len() != width) {
        return Err(invalid(format!(
            "row {y} of the matrix is not {width} cells long, as row 0 is"
        )));
    }
    if width == 0 {
        return Ok(());
    }
    let side = |cells: usize| u32::try_from(cells).unwrap_or(u32::MAX);
    let board =
        rule.board().map_or_else(|| Board::new(Topology::Plane, side(width), side(height)), Ok)?;
    if (board.width(), board.height()) != (side(width), side(height)) {
        return Err(invalid(format!("the matrix is {width}×{height}, unlike the board of {rule}")));
    }
    let packed_rect = PackedRect::new(board, None, 1)?;
    let cap = Cap::default();
    let no_room = || cap.exceeded(packed_rect.bytes(), &BigUint::ZERO);
    let mut packed = Packed::new(packed_rect, &Tree::default(), cap).ok_or_else(no_room)?;
    let place = |x: usize, y: usize| (x as i64 - width as i64 / 2, y as i64 - height as i64 / 2);

    for (y, row) in matrix.iter_mut().enumerate() {
        for (x, value) in row.as_mut().iter().enumerate() {
            let alive = *value == true.into();
            if !alive && *value != false.into() {
                return Err(invalid(format!(
                    "row {y}, column {x} of the matrix is neither 0 nor 1"
                )));
            }
            packed.set_cell(place(x, y), alive);
        }
    }
    packed.step(&Kernel::new(rule), false, 1);
    for (y, row) in matrix.iter_mut().enumerate() {
        for (x, value) in row.as_mut().iter_mut().enumerate() {
            *value = packed.cell(place(x, y)).into();
        }
    }
    Ok(())
}

/// How many of the eight cells around `matrix[y][x]` are alive: not 0, and not past an edge.
///
/// ```
/// # use lifeleap_bounded::count_neighbours;
/// assert_eq!(count_neighbours(&[[1, 1], [1, 0]], 0, 0), 2);
/// ```
pub fn count_neighbours<T>(matrix: &[impl AsRef<[T]>], x: usize, y: usize) -> usize
where
    T: From<bool> + PartialEq,
{
    let near = |at: usize| at.saturating_sub(1)..=at.saturating_add(1);
    let places =
        near(y).flat_map(|y| near(x).map(move |x| (x, y))).filter(|&place| place != (x, y));
    let values = places.filter_map(|(x, y)| matrix.get(y)?.as_ref().get(x));
    values.filter(|&value| *value != false.into()).count()
}
