//! Catagolue's names for symmetries.
//!
//! `C` is for turns alone and `D` for those with reflections, `+` for upright axes and `x` for
//! diagonal ones. The last digit counts the cells that lie at the centre, or across the axis.

use lifeleap_pattern::Orientation::{AntiTranspose, FlipX, FlipY, Rotate90, Rotate180, Transpose};
use lifeleap_pattern::Pattern;

/// The symmetry of a `pattern` that has cells.
pub fn name(pattern: &Pattern) -> &'static str {
    let shape = pattern.at_origin();
    let has = |orientation| shape.transform(orientation).at_origin() == shape;
    let sides = shape.bounds().map(|it| [it.width(), it.height()]).unwrap_or_default();
    let [across, down] = sides.map(|side| usize::from(!side.bit(0)));
    let diagonal = has(Transpose) || has(AntiTranspose);
    match (has(Rotate180), has(FlipX), has(FlipY)) {
        (true, true, _) if diagonal => ["D8_1", "D8_4"][across],
        (true, true, _) => ["D4_+1", "D4_+2", "D4_+4"][across + down],
        (true, ..) if diagonal => ["D4_x1", "D4_x4"][across],
        (true, ..) if has(Rotate90) => ["C4_1", "C4_4"][across],
        (true, ..) => ["C2_1", "C2_2", "C2_4"][across + down],
        (_, true, _) => ["D2_+1", "D2_+2"][across],
        (_, _, true) => ["D2_+1", "D2_+2"][down],
        _ if diagonal => "D2_x",
        _ => "C1",
    }
}
