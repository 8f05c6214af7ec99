//! How long to search by orders: for many items, large bodies, and items under a clock.

use crate::engine::Engine;
use crate::items::{BranchTuning, Detail, LocalTuning, PoseBound, RebuildTuning, Whereabouts};
use crate::pose::SearchPoses;
use crate::request::{Found, Halt, Job};
use crate::timed::{ClockSchedule, Guide, OrderSearch, OrderTuning};
use tickpath_model::plan::Limit;
use tickpath_model::world::{Clock, Rules};

use super::poses::{is_maze, search_poses};
use super::tours::BOUND;

type Orders<'a, 'b, 'c> = OrderSearch<'a, 'b, ClockSchedule<'c>>;

pub(super) static ORDERS: OrderTuning = OrderTuning {
    local: LocalTuning {
        // Good tours hardly use a longer leg, and the cost of a try grows with the square of this.
        neighbours: 8,
        // A local kick is repaired locally, so each costs the same however long the tour.
        kick_span: 40,
        legs_per_setback: 3,
        rebuilding: RebuildTuning {
            // Fewer seldom free enough room for another order, and more are seldom put back as well as they were.
            most_removed: 16,
            longest_string: 8,
            neighbours: 32,
            // A turn begins warm enough to leave a dead end, but keeps the tour's outline.
            first_setback_in_legs: 2,
            // Among tours that wait for the same release, the shorter has more to spare.
            weight_of_the_end: 4,
        },
    },
    branching: BranchTuning {
        // Pricing adds the rest as they are needed.
        nearest_legs: 5,
        // A rule that is dropped too soon is found again and again, and one that is kept slows every pivot.
        idle_solves: 20,
    },
    // About a tenth of a second.
    itinerary_work: 1 << 23,
    // Keeping the leg before lets the body back out of a trap that taking an item early leads into.
    lag: 1,
    // A search that takes more has met a clock that no order will get round.
    states: 1 << 16,
    states_for_each_pose: 8,
    work_of_a_state: 16,
    // Keeping to phases costs a tour some percent, so a shorter wait is better sat out.
    long_waits_in_a_tour: 16,
    // Enough to find a deadline that is a thousand ticks after the shortest tour.
    probes: 20,
};

/// The first table stops each search at this many items, if the searches would have more poses than this between them.
/// A finer one always does, and has at most so many stops and takes at most so many searches' worth of poses.
const NEAREST_ITEMS: usize = 12;
const POSES_OF_A_QUICK_TABLE: u64 = 1 << 24;
const MOST_STOPS: usize = 600;
/// Each finer table has this many times the stops, so that the coarser ones cost little beside it.
const REFINEMENT: usize = 4;
/// The work of the first turn of local search, for each item; and of the first turn of branch and cut. Each is some
/// milliseconds for a short tour and a tenth of a second for a long one. Then the turns double, up to about a second.
const FIRST_WORK_FOR_EACH_ITEM: u64 = 1 << 14;
/// A tour of a few items has few orders, and gets less.
const FIRST_WORK_FOR_EACH_PAIR: u64 = 1 << 9;
const LONGEST_TURN: u64 = 1 << 28;
/// A step of the linear program is far cheaper than one of local search, and is what leads to a proof.
const BOUND_WORK_FOR_EACH_STEP: u64 = 16;
/// The search of subsets begins again in each turn, until it would take seconds and hundreds of megabytes.
const MOST_LEGS_OF_SUBSETS: u64 = 1 << 24;
/// Where another search can give the proof, the orders get so many turns. That search gets one before each, of so
/// many states for each step of local search.
pub(super) const TURNS_BEFORE_A_FALLBACK: u32 = 5;
const STEPS_PER_STATE: u64 = 2;
/// A table of every set guides the last search well if it has a stop for each facing of each item. A tree does only if
/// the items have few poses.
pub(super) const STOPS_OF_A_GOOD_TABLE: usize = 4;
pub(super) const POSES_FOR_A_GOOD_TREE: usize = 16;
/// With more items than this, each of many poses, that search takes minutes. So finer tables come first, for their bound.
pub(super) const ITEMS_OF_A_QUICK_PROOF: usize = 10;
/// More stops than this for each item cost more in searches than they save in states.
const MOST_TABLE_STOPS_EACH: usize = 4;
/// Pose searches for every phase of the doors are worth it up to this period.
const MOST_PHASES: u64 = 16;

/// Each key that is tested for whether a plan needs it costs a flood of the map for each lock that is opened.
pub(super) const MOST_KEYS_TESTED: usize = 32;
/// Beyond so many poses times items, distances take too much memory.
const MOST_DISTANCES: u64 = 1 << 27;

/// Whether the distances to every item can guide a search.
pub(super) fn can_guide(job: Job<'_>, places: &Whereabouts<'_>) -> bool {
    job.request.errands.few().is_some() && places.graph.len() as u64 * places.necessary.len() as u64 <= MOST_DISTANCES
}

/// The bound that guides a search of every order, unless there is no plan or no room for it.
pub(super) fn pose_bound(job: Job<'_>) -> Result<Option<PoseBound>, Limit> {
    let places = Whereabouts::new(job, MOST_KEYS_TESTED)?.filter(|places| can_guide(job, places));
    places.map(|places| PoseBound::new(job, &places, table_stops_each(job, &places), &BOUND)).transpose()
}

/// The searches that let a bound see the clock leave the parts out, so those must only hinder.
fn heeds_the_clock(job: Job<'_>, clock: &Clock) -> bool {
    clock.has_hazards() && !job.space.has_shortcuts() && Engine::Openings.is_on()
}

/// The stops for each item in the last search's table, if it can have one.
pub(super) fn table_stops_each(job: Job<'_>, places: &Whereabouts<'_>) -> Option<usize> {
    let items = places.necessary.len();
    let poses = job.space.terrain.floor().count() as usize * job.space.gait.facings.len();
    let most = BOUND.stops_of_table(items, true, poses)?;
    let mut choices = (0..=MOST_TABLE_STOPS_EACH.ilog2()).rev().map(|doublings| 1 << doublings);
    Some(choices.find(|&each| places.stop_count(each) <= most).unwrap_or(1))
}

/// The tables of legs to make, from coarse to fine.
fn details(job: Job<'_>, places: &Whereabouts<'_>, is_refined: bool) -> Result<Vec<Detail>, Limit> {
    let board = job.space.open_board(job.budget)?;
    let period = job.space.door_period();
    // A wave is many times quicker than Dijkstra's search, and only a pose search knows when doors turn.
    let is_flooded = job.space.terrain.even_cost().is_some() && !is_maze(board);
    let has_legs = period <= MOST_PHASES && (period > 1 || is_flooded) && !job.space.has_shortcuts();
    let search_poses = has_legs.then_some(search_poses as SearchPoses);
    let is_long = places.necessary.len() as u64 * places.graph.len() as u64 > POSES_OF_A_QUICK_TABLE;
    let whole = Detail { stops_each: 1, nearest: usize::MAX, search_poses, is_worth_threads: is_long };

    let mut details = Vec::new();
    if is_long && places.necessary.len() > 2 * NEAREST_ITEMS {
        details.push(Detail { nearest: NEAREST_ITEMS, search_poses: None, ..whole });
    }
    details.push(whole);
    let mut stops_each = 1;
    while is_refined && stops_each < places.most_poses() {
        let affordable =
            (stops_each + 1..=stops_each * REFINEMENT).rev().find(|&each| places.stop_count(each) <= MOST_STOPS);
        let Some(finer) = affordable.filter(|&each| each >= 2 * stops_each || each >= places.most_poses()) else {
            break;
        };
        stops_each = finer;
        let nearest = if is_long { NEAREST_ITEMS * stops_each } else { usize::MAX };
        details.push(Detail { stops_each, nearest, ..whole });
    }
    Ok(details)
}

/// Whether, but for gates and guards, the time of a leg is its distance: there are no locks, and no doors turn.
pub(super) fn is_distance_all(job: Job<'_>) -> bool {
    const TAKES: Rules = Rules::of(&[Rules::GROUND, Rules::TRIP, Rules::REQUIRED_ITEMS, Rules::CLOCK, Rules::RAMPS]);
    TAKES.contains(job.request.rules) && job.space.door_period() == 1
}

/// Whether the table of legs knows all that matters in a level with loads or releases. A tree knows neither.
pub(super) fn has_plain_jobs(job: Job<'_>) -> bool {
    const TAKES: Rules = Rules::of(&[Rules::GROUND, Rules::TRIP, Rules::REQUIRED_ITEMS, Rules::JOBS, Rules::RAMPS]);
    TAKES.contains(job.request.rules) && job.request.rules.intersects(Rules::JOBS)
}

fn first_work(places: &Whereabouts<'_>) -> u64 {
    let items = places.necessary.len() as u64;
    FIRST_WORK_FOR_EACH_ITEM.min(FIRST_WORK_FOR_EACH_PAIR * items) * items
}

/// Finds a good plan and a good bound, with each table of legs in turn.
pub(super) fn find_first_orders(
    orders: &mut Orders<'_, '_, '_>,
    clock: &Clock,
    untimed: Option<Found>,
    is_refined: bool,
) -> Result<(), Halt> {
    let OrderSearch { job, places, .. } = *orders;
    let heeds_the_clock = heeds_the_clock(job, clock);
    if let Some(untimed) = untimed {
        orders.raise_tour(if is_distance_all(job) { untimed.ticks } else { 0 })?;
        orders.follow(&untimed.route.items(job))?;
        if heeds_the_clock {
            orders.heed_the_clock()?;
        }
    }
    if places.necessary.is_empty() {
        orders.follow(&[])?;
        return if heeds_the_clock { orders.heed_the_clock() } else { Ok(()) };
    }
    let work = first_work(places);
    for detail in details(job, places, is_refined)? {
        orders.measure(detail)?;
        orders.improve_plan(work)?;
        orders.heed_releases(BOUND_WORK_FOR_EACH_STEP * work)?;
        orders.improve_bound(BOUND_WORK_FOR_EACH_STEP * work, 1)?;
        if heeds_the_clock {
            orders.heed_the_clock()?;
            orders.improve_plan_for_windows(work)?;
            orders.heed_late_items(BOUND_WORK_FOR_EACH_STEP * work)?;
            orders.heed_urgent_items(BOUND_WORK_FOR_EACH_STEP * work)?;
        }
    }
    if heeds_the_clock {
        orders.find_useless_tour()?;
    }
    Ok(())
}

/// Improves the plan and the bound by ever longer turns. With a guide, a search of every order at once takes turns too.
pub(super) fn list_orders(
    orders: &mut Orders<'_, '_, '_>,
    clock: &Clock,
    mut guide: Option<&mut dyn Guide>,
    turns: u32,
) -> Result<(), Halt> {
    let heeds_the_clock = heeds_the_clock(orders.job, clock);
    let mut work = first_work(orders.places);
    orders.relist();
    let mut tries_subsets = true;
    for _ in 0..turns {
        tries_subsets = tries_subsets && work <= MOST_LEGS_OF_SUBSETS && orders.try_every_subset(work)?;
        if let Some(guide) = guide.as_deref_mut() {
            orders.search_every_order(guide, work / STEPS_PER_STATE)?;
        }
        let can_go_on = orders.improve_bound(BOUND_WORK_FOR_EACH_STEP * work, u64::MAX)?;
        if heeds_the_clock {
            orders.heed_the_clock()?;
        }
        if !can_go_on {
            break;
        }
        work = LONGEST_TURN.min(2 * work);
        orders.improve_plan(work)?;
        if heeds_the_clock {
            orders.improve_plan_for_windows(work)?;
        }
    }
    Ok(())
}
