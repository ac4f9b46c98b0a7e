//! Text for terminals.

use lifeleap_pattern::Pattern;

/// A small pattern as lines of text, or `None` if it does not fit in `columns` and `lines`.
///
/// Cells are square: two characters wide if there is room, and half a character high if not.
///
/// ```
/// let glider = lifeleap_pattern::Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
/// assert_eq!(lifeleap_render::text(&glider, 80, 24).unwrap(), "· ██·\n· · ██\n██████\n");
/// assert_eq!(lifeleap_render::text(&glider, 3, 2).unwrap(), " ▀▄\n▀▀▀\n");
/// assert_eq!(lifeleap_render::text(&glider, 2, 2), None);
/// ```
pub fn text(pattern: &Pattern, columns: u16, lines: u16) -> Option<String> {
    let Some(bounds) = pattern.bounds() else { return Some(String::new()) };
    let (width, height) =
        (u32::try_from(bounds.width()).ok()?, u32::try_from(bounds.height()).ok()?);
    if width > columns.into() || height.div_ceil(2) > lines.into() {
        return None;
    }
    let is_roomy = 2 * width <= columns.into() && height <= lines.into();
    let shades = crate::shades(pattern, &bounds.x_min, &bounds.y_min, 0, width, height).ok()?;
    let alive = |x, y| usize::from(y < height && shades[(y * width + x) as usize] != 0);
    let mut text = String::new();
    for y in (0..height).step_by(if is_roomy { 1 } else { 2 }) {
        let line = String::from_iter((0..width).map(|x| match is_roomy {
            true => ["· ", "██"][alive(x, y)],
            false => [" ", "▀", "▄", "█"][alive(x, y) + 2 * alive(x, y + 1)],
        }));
        text.extend([line.trim_end(), "\n"]);
    }
    Some(text)
}
