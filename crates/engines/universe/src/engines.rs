//! Which engines run which patterns. To add one to `auto`, add its entry to [`ON_THE_PLANE`].

use lifeleap_bounded::BoardBackend;
use lifeleap_driver::{Candidate, Driver, Steps};
use lifeleap_hashlife::HashLifeBackend;
use lifeleap_long_range::LongRangeBackend;
use lifeleap_pattern::Rule;
use lifeleap_rule::Family;
use lifeleap_sparse::SparseBackend;

use crate::EngineKind;

/// What `auto` chooses among on the plane, in the order in which they are offered a trial. The last
/// is StreamLife.
pub const ON_THE_PLANE: &[Candidate] =
    &[HashLifeBackend::CANDIDATE, SparseBackend::CANDIDATE, Candidate::variant_of(0)];

pub fn is_long_range(rule: Rule) -> bool {
    matches!(Family::of(&rule), Family::LongRange(_))
}

/// Whether a driver that was made for one of these rules runs the other too.
pub fn take_same_engines(a: Rule, b: Rule) -> bool {
    a.board().is_some() == b.board().is_some() && is_long_range(a) == is_long_range(b)
}

/// An empty driver of this `kind`. If it cannot run `rule`, it says so when it is loaded.
pub fn driver(kind: EngineKind, rule: Rule) -> Driver {
    let has_board = rule.board().is_some();
    match kind {
        EngineKind::Sparse if is_long_range(rule) && !has_board => {
            Driver::of(LongRangeBackend::default())
        }
        EngineKind::Sparse => Driver::of(SparseBackend::default()),
        EngineKind::HashLife => Driver::of(HashLifeBackend::default()),
        EngineKind::StreamLife => Driver::of(HashLifeBackend::with_layers()),
        EngineKind::Bounded if !has_board => Driver::of(BoardBackend::default()),
        EngineKind::Auto | EngineKind::Bounded | EngineKind::Own => {
            driver_for_steps(rule, Steps::Towards(0)).skipping_periods(scout)
        }
    }
}

/// An empty `auto` that looks for no period, for a caller that takes such `steps` in `rule`.
pub fn driver_for_steps(rule: Rule, steps: Steps) -> Driver {
    if is_long_range(rule) {
        return Driver::of(LongRangeBackend::default());
    }
    let plane = Driver::among(ON_THE_PLANE, steps);
    if rule.board().is_some() { Driver::of(BoardBackend::new(plane)) } else { plane }
}

/// An empty driver that is quick at short steps in `rule`.
pub fn scout(rule: Rule) -> Driver {
    if is_long_range(rule) {
        Driver::of(LongRangeBackend::default())
    } else if rule.board().is_some() {
        Driver::of(BoardBackend::default())
    } else {
        Driver::of(SparseBackend::default())
    }
}
