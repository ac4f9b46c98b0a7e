//! The 3×3 neighbourhoods that occur in a pattern.

use lifeleap_pattern::{Pattern, Result};
use lifeleap_platform::{HashMap, HashSet};
use lifeleap_tree::ones;

/// Marks every neighbourhood of `pattern` as `used`, the empty one too. They come out turned half
/// round, which an isotropic rule cannot tell.
pub fn mark(pattern: &Pattern, used: &mut [bool; 512]) -> Result<()> {
    // A stretch is 32 cells of a row, and two more so that every three in a row lie within one.
    let mut stretches = HashMap::<(i64, i64), u64>::default();
    pattern.tree().for_each_row(|x, y, bits| {
        *stretches.entry((x, y)).or_default() |= u64::from(bits) << 2;
        if bits >> 30 != 0 {
            *stretches.entry((x + 32, y)).or_default() |= u64::from(bits >> 30);
        }
    })?;
    let middles =
        HashSet::from_iter(stretches.keys().flat_map(|&(x, y)| [y - 1, y, y + 1].map(|y| (x, y))));
    for (x, y) in middles {
        let rows = [y - 1, y, y + 1].map(|y| stretches.get(&(x, y)).copied().unwrap_or(0));
        let any = rows[0] | rows[1] | rows[2];
        for left in ones((any | any >> 1 | any >> 2) & u64::from(u32::MAX)) {
            let [top, middle, bottom] = rows.map(|row| (row >> left & 7) as usize);
            used[top | middle << 3 | bottom << 6] = true;
        }
    }
    used[0] = true;
    Ok(())
}
