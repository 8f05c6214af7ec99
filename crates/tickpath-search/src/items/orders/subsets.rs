//! The quickest tour with loads and releases, by going through the sets of groups that a tour can have taken.
//!
//! The linear program sees neither. But a capacity leaves few such sets, so for a dozen jobs this is the proof. Of all
//! the ways to one set and one last stop, only the earliest is kept (Bellman, Held and Karp).

use rustc_hash::FxHashMap;

use super::leg_table::{DEPOT, LegTable, NO_WAY};
use crate::budget::{Budget, Limit, bytes_of, bytes_of_map};
use tickpath_model::world::{FewItems, NEVER};

const VISITS_PER_CHECK: usize = 1024;

pub(crate) struct QuickestTour {
    /// No plan below the ceiling takes fewer ticks.
    pub bound: u64,
    /// The items of the tour, if it is below the ceiling.
    pub order: Option<Vec<usize>>,
}

#[derive(Clone, Copy)]
struct Visit {
    taken: FewItems,
    /// When the body leaves, less the stop's rebate.
    ticks: i64,
    /// The least that the groups which are not taken add to that.
    rest: i64,
    load: i64,
    stop: u32,
    parent: u32,
}

/// It gives up if there are too many groups, or once it has tried so many legs.
pub(crate) fn quickest_tour(
    table: &LegTable,
    ceiling: u64,
    most_legs: u64,
    budget: &Budget<'_>,
) -> Result<Option<QuickestTour>, Limit> {
    if table.groups.len() > FewItems::CAPACITY {
        return Ok(None);
    }
    let all = FewItems::first(table.groups.len());
    let needs: Vec<FewItems> = table.groups.iter().map(|group| group.needs.resized()).collect();
    let stays: Vec<i64> = table.groups.iter().map(|group| group.dwell as i64 - group.rebate as i64).collect();
    let shares: Vec<i64> = all.iter().map(|group| shortest_leg_into(table, group) + stays[group]).collect();
    let taken = FewItems::only(DEPOT);
    let mut visits = vec![Visit { taken, ticks: 0, rest: shares.iter().sum(), load: 0, stop: DEPOT as u32, parent: 0 }];
    // Visits are in the order of their number of groups, and this has those that are yet to be gone on from.
    let mut known: FxHashMap<(u64, u32), u32> = FxHashMap::default();
    let (mut lease, mut legs) = (budget.empty_lease(), 0);
    let (mut least, mut last) = (ceiling as i64, None);
    for place in 0.. {
        let Some(&from) = visits.get(place) else { break };
        if place % VISITS_PER_CHECK == 0 {
            lease.resize(bytes_of(&visits) + bytes_of_map(&known))?;
            budget.check()?;
        }
        if legs > most_legs {
            return Ok(None);
        }
        known.remove(&(from.taken.word(), from.stop));
        let row = table.bounds.row(from.stop as usize);
        if from.taken == all && row[DEPOT] < NO_WAY && from.ticks + row[DEPOT] < least {
            (least, last) = (from.ticks + row[DEPOT], Some(place));
        }
        for group in (all - from.taken).iter().filter(|&group| needs[group].is_subset(from.taken)) {
            let own = &table.groups[group];
            let (taken, load, rest) = (from.taken.with(group), from.load + own.load, from.rest - shares[group]);
            for stop in own.stops.clone().filter(|&stop| load <= table.room && row[stop] < NO_WAY) {
                legs += 1;
                let ticks = (from.ticks + row[stop]).max(own.release as i64) + stays[group];
                if ticks + rest >= least {
                    continue;
                }
                let visit = Visit { taken, ticks, rest, load, stop: stop as u32, parent: place as u32 };
                let slot = *known.entry((taken.word(), visit.stop)).or_insert(visits.len() as u32);
                match visits.get_mut(slot as usize) {
                    Some(other) if other.ticks <= ticks => {}
                    Some(other) => *other = visit,
                    None => visits.push(visit),
                }
            }
        }
    }
    let bound = if last.is_some() { least.max(0) as u64 } else { NEVER };
    Ok(Some(QuickestTour { bound, order: last.map(|last| items_up_to(table, &visits, last)) }))
}

fn shortest_leg_into(table: &LegTable, group: usize) -> i64 {
    let legs = (0..table.stop_count()).flat_map(|from| &table.bounds.row(from)[table.groups[group].stops.clone()]);
    legs.copied().fold(NO_WAY, i64::min)
}

fn items_up_to(table: &LegTable, visits: &[Visit], last: usize) -> Vec<usize> {
    let places = std::iter::successors(Some(last), |&place| (place > 0).then(|| visits[place].parent as usize));
    let mut stops: Vec<usize> = places.map(|place| visits[place].stop as usize).collect();
    stops.reverse();
    table.items_at(&stops)
}
