//! The generation at which something first holds: a death, a cycle, or the final objects.

use lifeleap_engine::Control;
use lifeleap_pattern::{Pattern, Result};

use crate::objects::Ash;
use crate::resources::Resources;

/// The first of the next `span` generations at which `holds`, and what `states` are then.
///
/// It must hold after `span` generations. If it can also stop holding, the answer is just some
/// generation at which it starts to.
pub fn bisect<const N: usize>(
    mut states: [Pattern; N],
    span: u64,
    resources: &Resources,
    holds: impl Fn(u64, &[Pattern; N]) -> Result<bool>,
) -> Result<(u64, [Pattern; N])> {
    if holds(0, &states)? {
        return Ok((0, states));
    }
    let mut universe = resources.universe(&states[0])?;
    let mut advanced = |states: &[Pattern; N], generations| -> Result<_> {
        let mut states = states.clone();
        for state in &mut states {
            *state = resources.later_in(&mut universe, state, generations)?;
        }
        Ok(states)
    };
    let mut low = 0;
    let mut high = span;
    while high - low > 1 {
        let middle = low + (high - low) / 2;
        let probes = advanced(&states, middle - low)?;
        if holds(middle, &probes)? {
            high = middle;
        } else {
            low = middle;
            states = probes;
        }
    }
    Ok((high, advanced(&states, 1)?))
}

/// The generations after which `start` is for ever just the objects of `ash`, which it is known
/// to be after `span`. Also its state then.
pub fn settling_time(
    start: &Pattern,
    ash: &Ash,
    span: u64,
    control: &Control,
) -> Result<(u64, Pattern)> {
    settle(start, ash, span, &Resources::new(control))
}

/// [`settling_time`], within a cap on memory.
pub fn settle(
    start: &Pattern,
    ash: &Ash,
    span: u64,
    resources: &Resources,
) -> Result<(u64, Pattern)> {
    let time = |elapsed: u64| elapsed as i64 - span as i64;
    let mut universe = resources.universe(start)?;
    let mut elapsed = 0;
    let mut state = start.clone();
    loop {
        let is_ash = |more, [state]: &[Pattern; 1]| Ok(*state == ash.at(time(elapsed + more)));
        let (more, [candidate]) = bisect([state], span - elapsed, resources, is_ash)?;
        elapsed += more;
        let settled = (elapsed, candidate);

        // A ship that passes close by may yet raise a spark, which leaves no trace in the ash.
        universe.load(&settled.1)?;
        let mut encounters = ash.encounters(time(elapsed), &resources.control)?;
        state = loop {
            let Some((&first, &last)) = encounters.first_key_value() else { return Ok(settled) };
            let near = first.max(time(elapsed));
            if near > last {
                encounters.pop_first();
                continue;
            }
            let generations = (near + 1 - time(elapsed)) as u64;
            universe.advance_with(generations, &resources.control)?;
            elapsed += generations;
            let state = universe.pattern();
            if state != ash.at(time(elapsed)) {
                break state;
            }
        };
    }
}
