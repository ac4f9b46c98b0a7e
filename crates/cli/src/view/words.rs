//! Scales, boards and speeds, in few enough characters for a status line.

use lifeleap::{BigUint, Topology};
use lifeleap_viewer::Stage;

use crate::human::brief;

/// Pixels to cells, as on a map: `2:1`, `1:64`, `1:2^40`.
pub fn scale(zoom: i32) -> String {
    match zoom {
        ..0 => format!("{}:1", 1 << -zoom),
        0..=13 => format!("1:{}", 1 << zoom),
        _ => format!("1:2^{zoom}"),
    }
}

pub fn stage(stage: Stage) -> String {
    let Some(board) = stage.shown else { return "infinite plane".to_owned() };
    let shape = match board.topology() {
        Topology::Torus => "torus",
        Topology::ShiftedTorus(..) => "shifted torus",
        Topology::KleinBottle(_) | Topology::ShiftedKleinBottle(_) => "Klein bottle",
        Topology::CrossSurface => "cross-surface",
        Topology::Sphere => "sphere",
        _ => "board",
    };
    let side = |cells| if cells == 0 { "∞".to_owned() } else { format!("{cells}") };
    let name = format!("{shape} {}×{}", side(board.width()), side(board.height()));
    match stage.border() {
        0 => name,
        border => format!("{name}, border {border}"),
    }
}

/// Generations a second, to three digits.
pub fn speed(speed: &BigUint) -> String {
    let unit = BigUint::from(10u8).pow(speed.to_string().len().saturating_sub(3) as u32);
    if speed.bits() == 0 {
        "<1 gen/s".to_owned()
    } else {
        format!("{} gen/s", brief(speed / &unit * unit))
    }
}
