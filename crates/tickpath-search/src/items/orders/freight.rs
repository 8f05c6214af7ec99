//! What loads and releases tell about a tour, beyond the legs that they rule out.

use super::leg_table::{DEPOT, LegTable, Lengths, NO_WAY, StopGroup};
use tickpath_model::world::ItemSet;

/// A bound on a tour with its dwells. Each load rides at least from its pick to its drop, and only so much rides at once.
pub(crate) fn freight_bound(table: &LegTable) -> u64 {
    let freight_of = |drop: &StopGroup| {
        let picks = table.groups[drop.pick?].stops.clone();
        let ride = picks.flat_map(|pick| &table.bounds.row(pick)[drop.stops.clone()]).min()?;
        // A leg that the order rules out says nothing of the way.
        (*ride < NO_WAY).then(|| *ride as u128 * u128::from(drop.load.unsigned_abs()))
    };
    let freight: u128 = table.groups.iter().filter_map(freight_of).sum();
    table.ticks_of(freight.div_ceil(table.capacity().max(1) as u128) as u64)
}

/// A stretch of groups that takes on more than the body can carry, up to but not including the pick that is too much.
pub(super) fn overloaded<'a>(table: &LegTable, order: &'a [usize]) -> Option<&'a [usize]> {
    let capacity = table.capacity();
    let (mut first, mut taken_on) = (0, 0);
    for (at, &group) in order.iter().enumerate() {
        if taken_on <= 0 {
            (first, taken_on) = (at, 0);
        }
        taken_on += table.groups[group].load;
        if taken_on > capacity {
            return Some(&order[first..at]);
        }
    }
    None
}

/// The last release that a tour has to wait for.
pub(crate) fn last_wait(table: &LegTable, stops: &[usize]) -> Option<u64> {
    let (mut ticks, mut last) = (0, None);
    for leg in stops.windows(2) {
        let group = table.group_at(leg[1]);
        ticks += table.guesses.of(leg[0], leg[1]) as u64;
        if ticks < group.release {
            last = Some(group.release);
        }
        ticks = ticks.max(group.release) + group.dwell;
    }
    last
}

/// The problem that is left at a release: the groups that are released then or later, and all that wait for those.
/// Its ticks count from then, and the body may be anywhere. There is none if it would part a drop from its pick.
pub(crate) fn released_from(table: &LegTable, release: u64) -> Option<LegTable> {
    let all = 0..table.groups.len();
    let late: ItemSet = all.clone().filter(|&group| table.groups[group].release >= release).collect();
    let is_kept = |&group: &usize| group == DEPOT || late.contains(group) || table.groups[group].needs.meets(late);
    let kept: Vec<usize> = all.filter(is_kept).collect();
    let number_of = |old: usize| kept.binary_search(&old).ok();
    let (mut groups, mut stops) = (Vec::new(), Vec::new());
    for old in kept.iter().map(|&group| &table.groups[group]) {
        let first = stops.len();
        stops.extend(old.stops.clone());
        let pick = if let Some(pick) = old.pick { Some(number_of(pick)?) } else { None };
        groups.push(StopGroup {
            stops: first..stops.len(),
            needs: old.needs.iter().filter_map(number_of).collect(),
            follows: old.follows.iter().copied().filter_map(number_of).collect(),
            load: if old.load > 0 || pick.is_some() { old.load } else { 0 },
            pick,
            release: old.release.saturating_sub(release),
            ..*old
        });
    }
    // What a kept group is needed by is kept too, so a leg that was ruled out still is.
    let bounds = Lengths::from_fn(stops.len(), |from, to| match from {
        DEPOT => table.group_at(stops[to]).release.saturating_sub(release).min(u32::MAX.into()) as i64,
        _ => table.bounds.of(stops[from], stops[to]),
    });
    Some(LegTable::new(groups, table.capacity(), bounds.clone(), bounds))
}
