//! Reorders a tour for items that cannot be taken before some tick, or after some other.
//!
//! A wait shifts all that follows it, so a change cannot be priced from its cuts alone. This walks the whole tour for
//! each random change, and keeps those that are no worse than the tour was a while ago (late acceptance).

use fastrand::Rng;

use super::leg_table::{LegTable, NO_WAY};
use super::tour_array::{TourArray, TourChange};
use crate::budget::{Budget, Limit};

const CHANGES_PER_CHECK: u64 = 1024;
/// The search settles after about this many times the length of its memory.
const MEMORIES_IN_A_RUN: u64 = 200;

/// In ticks since the start.
#[derive(Clone, Copy)]
pub(crate) struct TimeWindow {
    /// The body cannot get to the item before this.
    pub opens: u64,
    /// It must have taken it by this.
    pub closes: u64,
}

/// The earlier fields matter more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rating {
    overload: i64,
    lateness: u64,
    ticks: u64,
    length: i64,
}

fn rate(table: &LegTable, windows: &[TimeWindow], tour: &TourArray) -> Rating {
    let mut rating = Rating { overload: 0, lateness: 0, ticks: 0, length: tour.length() };
    let mut load = 0;
    for at in 1..=tour.last() {
        let group = &table.groups[table.group_of[tour.stops[at]]];
        load += group.load;
        rating.overload += (load - table.room).max(0);
        rating.ticks += tour.leg(at - 1).min(NO_WAY) as u64;
        if let Some(window) = group.item.map(|item| windows[item]) {
            rating.ticks = rating.ticks.max(window.opens) + group.dwell;
            rating.lateness += rating.ticks.saturating_sub(window.closes);
        }
    }
    rating
}

/// The items in an order that suits the windows, of which each item of the level has one. It begins with `stops`,
/// which run from the depot to the depot, and looks at about `work` legs. Returns `None` if no window matters.
pub(crate) fn reorder(
    table: &LegTable,
    windows: &[TimeWindow],
    stops: &[usize],
    work: u64,
    budget: &Budget<'_>,
) -> Result<Option<Vec<usize>>, Limit> {
    let mut tour = TourArray::new(table, &stops[1..stops.len() - 1]);
    let mut rating = rate(table, windows, &tour);
    if rating.lateness == 0 && rating.ticks <= rating.length as u64 + table.dwell() {
        return Ok(None);
    }
    let changes = work / stops.len() as u64;
    let mut memory = vec![rating; (changes / MEMORIES_IN_A_RUN).max(1) as usize];
    let (mut best_rating, mut best_stops) = (rating, tour.stops.clone());
    let mut trial = TourArray::default();
    let mut random = Rng::with_seed(work);
    for count in 0..changes {
        if count % CHANGES_PER_CHECK == 0 {
            budget.check()?;
        }
        let Some(change) = random_change(tour.last(), &mut random) else { continue };
        if !tour.keeps_order(table, change) {
            continue;
        }
        trial.copy(&tour);
        trial.apply(table, change);
        let new_rating = rate(table, windows, &trial);
        let slot = count as usize % memory.len();
        if new_rating <= rating.max(memory[slot]) {
            std::mem::swap(&mut tour, &mut trial);
            rating = new_rating;
        }
        memory[slot] = rating;
        if rating < best_rating {
            (best_rating, best_stops) = (rating, tour.stops.clone());
        }
    }
    Ok(Some(table.items_at(&best_stops)))
}

/// A change to the stretch between two places before `last`, unless the stretch is too short to change.
fn random_change(last: usize, random: &mut Rng) -> Option<TourChange> {
    let mut cuts = [(); 3].map(|()| random.usize(..last));
    cuts.sort_unstable();
    let [from, middle, to] = cuts;
    // Moving one item to either end of the stretch is what a window most often calls for.
    Some(match random.u8(..4) {
        _ if to < from + 2 => return None,
        0 => TourChange::Reverse([from, to]),
        1 => TourChange::Swap([from, from + 1, to]),
        2 => TourChange::Swap([from, to - 1, to]),
        _ => TourChange::Swap([from, middle.clamp(from + 1, to - 1), to]),
    })
}
