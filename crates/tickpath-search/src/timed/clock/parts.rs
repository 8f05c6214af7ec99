//! Easier clocks, which keep only the gates and guards whose periods are related.
//!
//! Their periods are short enough to search to the end. Whatever is impossible or slow under one of them is so under
//! the whole clock too.

use tickpath_model::grid::lcm;
use tickpath_model::world::Clock;

/// The one-off events alone; those and as many short periods as fit in `short` together; and those and each other
/// period, up to `most` of them. A part that would be the whole clock is left out.
pub(crate) fn parts(clock: &Clock, short: u64, most: usize) -> impl Iterator<Item = Clock> {
    let mut periods: Vec<u64> = clock.periods().collect();
    periods.sort_unstable();
    periods.dedup();
    let mut common = 1;
    for &period in &periods {
        if lcm(common, period) <= short {
            common = lcm(common, period);
        }
    }
    let others = periods.iter().copied().filter(|period| common % period != 0).take(most);
    let mut part_periods: Vec<u64> = [1, common].into_iter().chain(others).collect();
    part_periods.dedup();
    part_periods.retain(|part| periods.iter().any(|period| part % period != 0));
    part_periods.into_iter().map(|period| with_period(clock, period))
}

fn with_period(clock: &Clock, period: u64) -> Clock {
    let stays = |own: Option<u64>| own.is_none_or(|own| period.is_multiple_of(own));
    Clock {
        gates: clock.gates.iter().filter(|gate| stays(gate.period)).cloned().collect(),
        guards: clock.guards.iter().filter(|guard| stays(guard.period())).cloned().collect(),
        doors: clock.doors.clone(),
    }
}
