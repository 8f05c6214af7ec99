//! When a tour of pose searches takes the items, and how widely it looks.

use crate::engine::Engine;
use crate::items::{BoundTuning, PenaltyTuning, TourTuning, tour};
use crate::request::{Attempt, Found, Job};
use crate::space::PoseGraph;
use tickpath_model::plan::Limit;

use super::poses::{FACINGS_OF_A_VEHICLE, direct_trip, search_poses};

const TOUR: TourTuning = TourTuning {
    // Each site costs a search of the map. Past this many, or this many for each set of items, it is cheaper to search
    // over poses and item sets at once.
    most_sites: 400,
    sites_for_each_set: 32,
    // A narrow pass finds a good plan at once. Each is so much wider that the earlier ones cost next to nothing.
    first_width: 4,
    widening: 32,
    // A table of every set is then half a gigabyte and a second or two, and its legs as many searches of the map.
    most_entries: 1 << 27,
    most_rows: 1 << 14,
    // Up to this period of the doors, the legs of one phase are a good bound on the others.
    short_period: 16,
    // From this many items, a tight bound saves more than searching every phase costs.
    many_items: 12,
    // With fewer, a first search from each site may end with one in so many targets unfound.
    targets_per_spare: 3,
    // Below this, starting threads takes longer than the searches.
    cells_worth_threads: 1 << 21,
};

pub(super) const BOUND: BoundTuning = BoundTuning {
    // With one node an item, trees are nearly as tight, and past a dozen items they are quicker.
    wants_table: |items, has_several_nodes| Engine::Table.is_chosen(|| items <= 12 || has_several_nodes),
    // A table of so many additions takes about a twentieth of a second.
    table_work: 1 << 26,
    // More stops make the table tighter, but each costs a search, a distance for each node, and time in each estimate.
    most_stops: 256,
    most_distances: 1 << 25,
    // Below this, starting threads takes longer than the searches.
    distances_worth_threads: 1 << 17,
    penalties: PenaltyTuning {
        // The steps shrink so that the penalties settle. By the last round they have all but stopped moving.
        rounds: 200,
        first_step: 0.25,
        step_decay: 0.975,
        // This stops a penalty from zigzagging.
        momentum: 0.5,
    },
};

/// Beyond this many items that are not keys, the tour's trees are often too weak for a proof. So it gets only its
/// narrow passes, which settle the easy cases, and then branch and cut has its turn. Where doors turn, the table of
/// every set comes next, which is dear enough to be worth one more pass.
const ITEMS_OF_A_SHORT_TOUR: usize = 12;
const WIDTH_OF_A_LONG_TOUR: usize = 128;
/// With more than this, even those passes take longer than the first rounds of branch and cut.
const ITEMS_OF_A_LONG_TOUR: usize = 24;

/// So many poses of a vehicle take a few milliseconds to search.
const POSES_OF_A_DEAR_SEARCH: u64 = 1 << 17;

/// Whether a search from each pose of each item would take too long. One search for each item is then tried first.
pub(super) fn has_dear_searches(job: Job<'_>) -> bool {
    let gait = &job.space.gait;
    gait.standing_facings() >= FACINGS_OF_A_VEHICLE
        && PoseGraph::size_for(gait, job.space.bounds().size()) >= POSES_OF_A_DEAR_SEARCH
}

pub(super) fn most_tour_width(job: Job<'_>) -> usize {
    let errands = &job.request.errands;
    let items = (errands.required - errands.keys).len();
    if Engine::EverySet.is_forced() {
        return 0;
    }
    match items {
        _ if !Engine::Orders.is_chosen(|| items > ITEMS_OF_A_SHORT_TOUR) => usize::MAX,
        ..=ITEMS_OF_A_LONG_TOUR if job.space.door_period() > 1 => WIDTH_OF_A_LONG_TOUR * TOUR.widening,
        ..=ITEMS_OF_A_LONG_TOUR => WIDTH_OF_A_LONG_TOUR,
        _ => TOUR.first_width,
    }
}

/// The answer where waiting is always safe, by pose searches and a tour.
pub(super) fn solve_by_legs(
    job: Job<'_>,
    most_width: usize,
    best: &mut Option<Found>,
) -> Result<Attempt<Option<Found>>, Limit> {
    if job.request.errands.relevant.is_empty() {
        return direct_trip(job, job.space.shut_board(job.budget)?).map(Attempt::Done);
    }
    let attempt = tour::run(job, search_poses, &TOUR, &BOUND, most_width, best)?;
    if matches!(attempt, Attempt::Done(_)) {
        Engine::Legs.note_run();
    }
    Ok(attempt)
}
