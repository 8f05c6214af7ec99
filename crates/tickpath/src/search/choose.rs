//! Every choice among engines, and every threshold that tunes one.
//!
//! An engine knows only whether it is valid. Whether it is worth running, and for how long, is decided here. None of
//! these numbers can change an answer, only the time that it takes.

use std::time::Duration;

use rustc_hash::FxHashMap;

use super::engine::Engine;
use super::items::bound::BoundTuning;
use super::items::orders::branching::BranchTuning;
use super::items::orders::local_search::LocalTuning;
use super::items::orders::measure::Detail;
use super::items::orders::whereabouts::Whereabouts;
use super::items::pose_bound::PoseBound;
use super::items::tour;
use super::items::tour_tuning::TourTuning;
use super::pose::best_first::{BestFirst, Patience, cells_to_goal};
use super::pose::buckets::Buckets;
use super::pose::by_corners::ByCorners;
use super::pose::flood::by_detour::Sweep;
use super::pose::flood::by_tick::Wave;
use super::pose::flood::by_window::Trickle;
use super::pose::jump::{AtlasTuning, Jump};
use super::pose::leg::{Arrivals, Leg, PoseSearch, SearchPoses};
use super::pose::many_starts;
use super::pose::pocket::Pocket;
use super::pose::round_slow_cells::RoundSlowCells;
use super::request::answer::{Attempt, Found};
use super::request::field::Field;
use super::request::question::{Job, Request, Want};
use super::request::route::Route;
use super::request::standing::{Halt, Standing};
use super::space::Area;
use super::space::atlas::Usage;
use super::space::board::Board;
use super::space::pose_graph::PoseGraph;
use super::straighten::{self, IsCalm, StraightTuning};
use super::timed::by_order::itinerary::Itinerary;
use super::timed::by_order::openings;
use super::timed::by_order::search::{OrderSearch, OrderTuning};
use super::timed::clock::parts::parts;
use super::timed::clock::schedule::ClockSchedule;
use super::timed::clock::zones::ZoneTuning;
use super::timed::guides::{ByDistances, ByGeometry, Cutoffs, Guide, Unguided};
use super::timed::replay;
use super::timed::rim::Rim;
use super::timed::safe_intervals::{Pass, Search};
use super::timed::schedule::{Schedule, Transit};
use super::timed::tick_planes::flood::TickPlanes;
use super::timed::tidy::{self, TidyTuning};
use crate::plan::Limit;
use crate::world::{Clock, ItemSet, NEVER, Pose, World};

/// Runs the fastest engine that is valid for the job. A plan found before a limit is left in `best`.
pub(super) fn solve(job: Job<'_>, clock: &Clock, best: &mut Option<Found>) -> Result<Option<Found>, Limit> {
    job.budget.check()?;
    let clock = &changing(job, clock);
    if !clock.has_hazards()
        && Engine::Legs.is_chosen(|| job.request.errands.relevant.is_empty() || !has_dear_searches(job))
        && let Attempt::Done(found) = solve_by_legs(job, most_tour_width(job), best)?
    {
        return Ok(found);
    }
    let schedule = ClockSchedule::new(clock, job.space, &ZONES, job.budget)?;
    let halt = Attempts { job, standing: Standing { job, best }, clock, schedule, rim: None }.run();
    match halt {
        Err(Halt::Settled) => Ok(best.take()),
        Err(Halt::Limit(limit)) => Err(limit),
        Ok(()) => unreachable!("the last attempt leaves nothing out"),
    }
}

/// The gates and guards that still change. The space has made walls of those that stay shut.
fn changing(job: Job<'_>, clock: &Clock) -> Clock {
    let changing = clock.changing_from(job.request.tick);
    if changing.gates.len() + changing.guards.len() < clock.gates.len() + clock.guards.len() {
        Engine::FixedWalls.note_run();
    }
    changing
}

/// A planner looks further than a single search would: it is asked for goals in closed rooms again and again.
const PLANNER_POCKET: Pocket = Pocket { most_progress: 32, most_moves: 1 << 14, most_goal_poses: 1 << 12 };

/// Whether walls are known to keep the body from the goal. It takes no search of the map.
pub(super) fn is_cut_off(job: Job<'_>) -> Result<bool, Limit> {
    if job.space.is_cut_off(job.request.start, &job.request.goal, job.budget)? {
        return Ok(true);
    }
    let leg = Leg::whole(job, job.space.open_board(job.budget)?);
    Ok(matches!(PLANNER_POCKET.run(&leg, None)?, Attempt::Done(_)))
}

/// From so many starts on, one search from them all is quicker than a flood from each.
const STARTS_WORTH_ONE_SEARCH: usize = 5;

/// Gives every cell its time from the quickest of some starts, in place of a search for a goal.
pub(super) fn fill(job: Job<'_>, clock: &Clock, starts: &[Pose], field: &mut Field) -> Result<(), Limit> {
    let clock = &changing(job, clock);
    let is_plain = !clock.has_hazards() && job.request.errands.relevant.is_empty();
    let has_graph =
        job.space.door_period() == 1 && PoseGraph::size_for(&job.space.gait, job.space.bounds().size()) <= MOST_POSES;
    if is_plain && has_graph && starts.len() >= STARTS_WORTH_ONE_SEARCH {
        let board = job.space.shut_board(job.budget)?;
        if let Attempt::Done(()) = many_starts::fill(board, starts, field, job.budget)? {
            return Ok(());
        }
    }
    for &start in starts {
        let job = Job { request: &Request { start, ..job.request.clone() }, ..job };
        if is_plain {
            search_poses(&Leg::whole(job, job.space.shut_board(job.budget)?), Some(field))?;
            continue;
        }
        roam(job, clock, &mut |pose, ticks| {
            field.cover(&job.space.gait.facings[pose.facing].shape, pose.at, ticks);
            false
        })?;
    }
    Ok(())
}

/// The ticks to each of some distinct poses, or `NEVER`.
pub(super) fn visit(job: Job<'_>, clock: &Clock, sites: &[Pose]) -> Result<Vec<u64>, Limit> {
    let clock = &changing(job, clock);
    if !clock.has_hazards() && job.request.errands.relevant.is_empty() {
        let whole = Leg::whole(job, job.space.shut_board(job.budget)?);
        return Ok(search_poses(&Leg { sites, until: None, ..whole }, None)?.ticks);
    }
    let mut missing: FxHashMap<Pose, usize> = sites.iter().copied().zip(0..).collect();
    let mut times = vec![NEVER; sites.len()];
    roam(job, clock, &mut |pose, ticks| {
        missing.remove(&pose).into_iter().for_each(|site| times[site] = ticks);
        missing.is_empty()
    })?;
    Ok(times)
}

/// Tells `is_enough` of each pose in which the body can hold every required item, the earliest first.
fn roam(job: Job<'_>, clock: &Clock, is_enough: &mut dyn FnMut(Pose, u64) -> bool) -> Result<(), Limit> {
    let schedule = &mut ClockSchedule::new(clock, job.space, &ZONES, job.budget)?;
    Search::new(job, schedule, &mut Unguided, Pass::FULL)?.run_until(is_enough).map(drop)
}

/// How a batch of queries chooses between single searches and one of the whole map.
pub(crate) struct BatchTuning {
    /// Fewer queries from one start are always searched singly.
    pub least_group: usize,
    /// Single searches are timed for at least this fraction of the whole search's time.
    pub samples_per_search: u32,
}

pub(crate) const BATCH: BatchTuning = BatchTuning { least_group: 4, samples_per_search: 8 };

/// What a field takes for each pose, by a flood and by a search of one pose at a time.
const NANOSECONDS_FLOODED: u64 = 3;
const NANOSECONDS_SEARCHED: u64 = 15;

/// About the least time that a field takes.
pub(crate) fn time_of_a_field(world: &World) -> Duration {
    let gait = world.gait();
    let poses = world.terrain.floor().bounds().area() * gait.facings.len() as u64;
    let has_equal_moves = gait.moves.iter().all(|motion| motion.ticks == gait.moves[0].ticks);
    let is_flooded = has_equal_moves && world.terrain.even_cost().is_some() && !world.clock.has_hazards();
    Duration::from_nanos(poses * if is_flooded { NANOSECONDS_FLOODED } else { NANOSECONDS_SEARCHED })
}

/// Starting threads pays once a batch of queries has this many cells between them.
const CELLS_OF_A_LONG_BATCH: u64 = 1 << 18;

/// Whether so many queries are worth sharing among threads.
pub(crate) fn is_long_batch(world: &World, queries: usize) -> bool {
    let cells = world.terrain.floor().bounds().area();
    cells.saturating_mul(queries as u64) > CELLS_OF_A_LONG_BATCH || world.clock.has_hazards()
}

/// Before a plan this large is built, the search's working memory is given back.
pub(super) const HUGE_PLAN_BYTES: usize = 1 << 26;

// Pose searches: nothing to collect, and nothing to dodge.

/// An atlas takes a pass over the map, which costs as much as taking one jump point for every so many cells.
const CELLS_PER_JUMP_POINT: u64 = 64;
/// It also takes searches of all the corners. In passages, this many jump points for each corner are a good part of
/// that cost, and a run that long is likely to go on.
const JUMP_POINTS_PER_CORNER: f64 = 0.5;

fn is_atlas_due(usage: &Usage<'_>) -> bool {
    // Where a jump point leads to many others, an atlas both costs more and saves less.
    let branching = usage.found as f64 / usage.taken as f64;
    let enough = || (usage.corners)() as f64 * JUMP_POINTS_PER_CORNER * branching * branching;
    usage.taken > usage.cells / CELLS_PER_JUMP_POINT && usage.taken as f64 > enough()
}

const ATLAS: AtlasTuning = AtlasTuning {
    is_due: |usage| Engine::Landmarks.is_chosen(|| is_atlas_due(usage)),
    // Each place of the goal is joined to the corners by itself.
    most_goal_places: 16,
};

/// Slanted walls in the open give far more links than this, and jump points skip most of those.
const MOST_LINKS_PER_CORNER: usize = 8;

const BY_CORNERS: ByCorners = ByCorners {
    atlas: ATLAS,
    suits: |graph| Engine::Corners.is_chosen(|| graph.link_count() <= MOST_LINKS_PER_CORNER * graph.len()),
};

const JUMP: Jump = Jump { atlas: ATLAS };

const POCKET: Pocket = Pocket {
    // Most pockets among scattered walls are smaller than this, and the search takes a few microseconds.
    most_progress: 12,
    most_moves: 1024,
    // A large goal is seldom walled in.
    most_goal_poses: 64,
};

const SWEEP: Sweep = Sweep {
    // About this many passes cost as much as a whole wave.
    most_passes: 32,
    // A short trip gets fewer, since its wave is cheap too.
    cells_per_pass: 4,
    least_passes: 4,
    // It gives up when, after the passes of grace, even twice its progress so far would not get it there in time.
    passes_of_grace: 2,
    optimism: 2,
    // Each step of a move's detour is one more plane to keep for each facing.
    most_detour_of_a_move: 4,
    // Each pose of the goal is looked at after each pass.
    most_goal_poses: 512,
};

/// Only the pass with no detour. Where that finds the goal, there is no need to ask whether it is walled in.
const STRAIGHT_SWEEP: Sweep = Sweep { most_passes: 0, least_passes: 0, ..SWEEP };

const WAVE: Wave = Wave {
    // Each beat of the longest move, or of the doors' period, is one more plane for each facing.
    most_beats: 16,
    // Renewing the front costs as much as many moves, but a long round wakes blocks too early. This is the balance.
    moves_in_a_round: 64,
    shortest_round: 2,
    longest_round: 8,
    // With more targets' words than this, it pays to pick out those on awake blocks in each round.
    few_watches: 48,
};

/// In narrow passages, over a third of the floor touches a wall.
const CELLS_PER_BORDER_CELL: i64 = 3;
/// With more loops than this, a front keeps splitting and meeting itself.
const CELLS_PER_LOOP: i64 = 200;

/// Whether the floor is narrow passages with few loops, where a flood's front is only a few poses wide.
fn is_maze(board: &Board) -> bool {
    let floor = board.floor_plan();
    let is_narrow = floor.border * CELLS_PER_BORDER_CELL > floor.cells;
    is_narrow && floor.loops * CELLS_PER_LOOP < floor.cells
}

/// Scattered walls leave specks of floor, which a maze has none of. There is one to so many cells, or more.
const CELLS_PER_SPECK: i64 = 400;

/// Whether walls are scattered so thickly that they cut off many small parts of the floor.
fn is_cluttered(board: &Board) -> bool {
    let floor = board.floor_plan();
    floor.specks * CELLS_PER_SPECK > floor.cells
}

/// With more slow cells than one in this many, the fastest way seldom misses them all.
const CELLS_PER_SLOW_CELL: u64 = 64;

fn has_few_slow_cells(board: &Board) -> bool {
    board.terrain.slow_or_limited() * CELLS_PER_SLOW_CELL <= board.terrain.floor().bounds().area()
}

const BUCKETS: Buckets = Buckets {
    // There is a bucket for each of its ticks. Past this, making them and passing over the empty ones costs too much.
    longest_move: 1 << 16,
    // Each takes a byte.
    most_poses: 1 << 30,
    head_start,
    // One bit is quicker to read than several rows of costs, and with few slow cells it is nearly always enough.
    screens_costs: |board| {
        board.terrain.even_cost().is_none() && has_few_slow_cells(board) && board.gait.facings[0].shape.len() > 2
    },
};

/// A* takes about twenty times as long over a pose as the buckets do. Where most floor costs the least, its estimate
/// is good, and it is given a share of the poses that takes a fair part of the buckets' time. Elsewhere it is given
/// next to none, unless it is getting closer.
const POSES_PER_HOPEFUL_POSE: u64 = 128;
const POSES_PER_DOUBTFUL_POSE: u64 = 2048;
const POSES_PER_CELL_GAINED: u64 = 8;
/// So few take no longer than setting the buckets up.
const LEAST_HEAD_START: u64 = 16;
/// For each so many rows of the body, reading the costs under it takes as long again as the rest of a move.
const ROWS_PER_MOVE: u64 = 4;

/// With so many facings, a tick has only a few poses of each, and A* is no slower over a pose than the buckets.
const FACINGS_OF_A_VEHICLE: usize = 8;

fn head_start(leg: &Leg<'_>) -> Option<Patience> {
    let Board { gait, terrain, .. } = leg.board;
    let distance = cells_to_goal(leg).filter(|_| !Engine::Buckets.is_forced())?;
    if gait.facings.len() >= FACINGS_OF_A_VEHICLE {
        return Some(Patience { poses: u64::from(u32::MAX), poses_per_cell: POSES_PER_CELL_GAINED });
    }
    let area = terrain.floor().bounds().area();
    // The buckets would search about as far as the goal in every direction.
    let poses = area.min((2 * distance).pow(2)) * gait.facings.len() as u64;
    let is_mostly_slow = 2 * terrain.slow_count > area;
    let share = poses / if is_mostly_slow { POSES_PER_DOUBTFUL_POSE } else { POSES_PER_HOPEFUL_POSE };
    let moves_worth = 1 + gait.facings[0].shape.runs().len() as u64 / ROWS_PER_MOVE;
    Some(Patience { poses: LEAST_HEAD_START + share / moves_worth, poses_per_cell: POSES_PER_CELL_GAINED })
}

/// Answers a leg by the first pose search that is valid and suits the map.
fn search_poses(leg: &Leg<'_>, mut field: Option<&mut Field>) -> Result<Arrivals, Limit> {
    type Suits = fn(&Board) -> bool;
    const ENGINES: [(Engine, &dyn PoseSearch, Suits); 10] = [
        (Engine::Corners, &BY_CORNERS, |_| true),
        (Engine::Jump, &JUMP, |_| true),
        // Clutter is as narrow as a maze, but often has a nearly straight way through. So there the trickle waits.
        (Engine::Trickle, &Trickle, |board| is_maze(board) && !is_cluttered(board)),
        (Engine::Sweep, &STRAIGHT_SWEEP, is_cluttered),
        (Engine::Pocket, &POCKET, is_cluttered),
        (Engine::Sweep, &SWEEP, |_| true),
        (Engine::Trickle, &Trickle, is_maze),
        // Whole blocks are wasted on a front of a few poses.
        (Engine::Wave, &WAVE, |board| board.doors.is_some() || !is_maze(board)),
        (Engine::RoundSlowCells, &RoundSlowCells { search_poses }, has_few_slow_cells),
        (Engine::Buckets, &BUCKETS, |_| true),
    ];
    let at_start = Arrivals::new(leg);
    if field.is_none() && at_start.suffice_for(leg) {
        return Ok(at_start);
    }
    for (engine, search, suits) in ENGINES {
        if engine.is_chosen(|| suits(leg.board))
            && let Attempt::Done(arrivals) = search.run(leg, field.as_deref_mut())?
        {
            engine.note_run();
            return Ok(arrivals);
        }
    }
    Engine::BestFirst.note_run();
    BestFirst { waits_for_doors: true }.search(leg, field)
}

fn direct_trip(job: Job<'_>, board: &Board) -> Result<Option<Found>, Limit> {
    let arrivals = search_poses(&Leg::whole(job, board), None)?;
    Ok(arrivals.at_goal().map(|ticks| Found { ticks, route: Route::of_moves(&arrivals.moves) }))
}

// Items.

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
    // Below this, starting threads takes longer than the searches.
    cells_worth_threads: 1 << 21,
};

const BOUND: BoundTuning = BoundTuning {
    // With one node an item, trees are nearly as tight, and past a dozen items they are quicker.
    wants_table: |items, has_several_nodes| Engine::Table.is_chosen(|| items <= 12 || has_several_nodes),
    // A table of so many additions takes about a twentieth of a second.
    table_work: 1 << 26,
    // More stops make the table tighter, but each costs a search, a distance for each node, and time in each estimate.
    most_stops: 256,
    most_distances: 1 << 25,
    // Below this, starting threads takes longer than the searches.
    distances_worth_threads: 1 << 17,
    // By then the penalties of the tree have all but stopped moving.
    tuning_rounds: 200,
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
fn has_dear_searches(job: Job<'_>) -> bool {
    let gait = &job.space.gait;
    gait.facings.len() >= FACINGS_OF_A_VEHICLE
        && PoseGraph::size_for(gait, job.space.bounds().size()) >= POSES_OF_A_DEAR_SEARCH
}

fn most_tour_width(job: Job<'_>) -> usize {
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
fn solve_by_legs(job: Job<'_>, most_width: usize, best: &mut Option<Found>) -> Result<Attempt<Option<Found>>, Limit> {
    if job.request.errands.relevant.is_empty() {
        return direct_trip(job, job.space.shut_board(job.budget)?).map(Attempt::Done);
    }
    let attempt = tour::run(job, search_poses, &TOUR, &BOUND, most_width, best)?;
    if matches!(attempt, Attempt::Done(_)) {
        Engine::Legs.note_run();
    }
    Ok(attempt)
}

// Gates and guards, and whatever else the tour does not take on.

const ZONES: ZoneTuning = ZoneTuning {
    // A clock that repeats this soon gains nothing from zones.
    short_period: 64,
    // Grouping so many takes a tenth of a second.
    most_tiles: 1 << 21,
    // So many guards leave no room between zones.
    most_walked_per_cell: 8,
};

const TICK_PLANES: TickPlanes = TickPlanes {
    // Each tick of an act is one more pass over the planes of each move.
    longest_act: 16,
    // Each item can double the planes of a tick.
    most_items: 12,
    // By then it has run for seconds, and the safe intervals, which skip waits, have the better chance.
    most_ticks: 1 << 16,
    most_work: 1 << 33,
    most_bytes: 1 << 30,
    // Making frames twice is quicker than fetching them from beyond the processor's cache.
    kept_bytes: 32 << 20,
    chapter: 64,
};

/// The tick planes pay where there are at least so many gates and guards, and one to every so many words of a plane.
const HAZARDS_OF_A_BUSY_CLOCK: usize = 16;
const WORDS_PER_HAZARD: usize = 16;
/// They pass over a plane for each cell of each move, so the body must be small.
const CELLS_OF_ALL_MOVES: u64 = 1024;

/// A glance may take this many states. With at most one item geometry is a fair guide, so it may also take a share of
/// the poses: about what working out distances would cost.
const STATES_OF_A_GLANCE: u64 = 1 << 10;
const POSES_PER_GLANCED_STATE: u64 = 16;
/// Beyond so many poses, or poses times items, distances take too much memory.
const MOST_POSES: u64 = 1 << 27;
const MOST_DISTANCES: u64 = 1 << 27;
/// The passes that find a plan to fall back on follow so many sets of items of each size, for at most so many states.
const NARROW_PASSES: [usize; 2] = [1, 8];
const STATES_OF_A_NARROW_PASS: u64 = 1 << 22;
/// A period or a wait beyond this may be why a search is long, so easier clocks are tried: so many, each for so many
/// checks of its limits.
const LONG_PERIOD: u64 = 1 << 10;
const MOST_PARTS: usize = 16;
const CHECKS_FOR_A_PART: u64 = 512;
/// A tour that ignores the clock is only a first try, and gets about a tenth of a second.
const CHECKS_FOR_A_BYPASS: u64 = 1024;
/// Each key that is tested for whether a plan needs it costs a flood of the map for each lock that is opened.
const MOST_KEYS_TESTED: usize = 32;

/// A state of the search takes as long as this many numbers of the graph do in a search for distances.
const POSES_PER_COARSE_STATE: u64 = 4;

/// The flood to the rim pays if at most one move in this many poses touches danger.
const POSES_PER_RISKY_MOVE: u64 = 8;

/// Goes from cheap attempts to dear ones, and ends with a search that only a limit stops.
struct Attempts<'a> {
    job: Job<'a>,
    standing: Standing<'a>,
    clock: &'a Clock,
    schedule: ClockSchedule<'a>,
    /// Once this is known, searches begin on it.
    rim: Option<Rim>,
}

impl Attempts<'_> {
    fn run(&mut self) -> Result<(), Halt> {
        let job = self.job;
        let errands = &job.request.errands;
        if Engine::TickPlanes.is_chosen(|| is_busy(job, self.clock))
            && let Attempt::Done(found) = TICK_PLANES.run(job, self.clock, &mut self.schedule)?
        {
            Engine::TickPlanes.note_run();
            return self.standing.settle(found);
        }
        let poses = PoseGraph::size_for(&job.space.gait, job.space.bounds().size());
        let untimed = if self.clock.has_hazards() && Engine::Bypass.is_on() { self.ignore_the_clock()? } else { None };
        if errands.relevant.is_empty() && job.space.items.locks.is_empty() && Engine::Rim.is_on() {
            self.keep_clear_of_the_clock(poses / POSES_PER_RISKY_MOVE)?;
        }

        let by_geometry = &mut ByGeometry::new(job);
        if Engine::Glance.is_on() {
            Engine::Glance.note_run();
            let share = if errands.relevant.len() > 1 { 0 } else { poses / POSES_PER_GLANCED_STATE };
            self.search(by_geometry, Pass { states: STATES_OF_A_GLANCE + share, ..Pass::FULL })?;
        }
        if poses > MOST_POSES {
            self.standing.raise(if is_within_reach(job)? { 0 } else { NEVER })?;
            return self.search_every_order(by_geometry);
        }

        let Some(places) = &Whereabouts::new(job, MOST_KEYS_TESTED)? else { return self.standing.settle(None) };
        if errands.relevant.is_empty() {
            return self.search_every_order(&mut Itinerary::to_the_goal(job, places)?);
        }
        self.search_with_items(places, untimed)
    }

    /// The orders give a plan and a bound. The proof comes from them, or from a search of every order at once,
    /// whichever has the better chance; and where that is in doubt, they take turns.
    fn search_with_items(&mut self, places: &Whereabouts<'_>, untimed: Option<Found>) -> Result<(), Halt> {
        let Self { job, clock, .. } = *self;
        let errands = &job.request.errands;
        let can_guide =
            errands.few().is_some() && places.graph.len() as u64 * places.necessary.len() as u64 <= MOST_DISTANCES;
        let table_stops = table_stops_each(job, places).filter(|_| can_guide);
        let has_good_table = table_stops.is_some_and(|each| each >= STOPS_OF_A_GOOD_TABLE.min(places.most_poses()));
        let is_table_exact =
            is_distance_all(job) && !clock.has_hazards() && places.needs.iter().all(|needs| needs.is_empty());
        let has_good_tree = can_guide && places.most_poses() <= POSES_FOR_A_GOOD_TREE && !is_table_exact;
        let is_long_for_a_table =
            places.necessary.len() > ITEMS_OF_A_QUICK_PROOF && places.most_poses() > POSES_FOR_A_GOOD_TREE;
        let lists_orders = Engine::Orders.is_on() && !has_good_table && !places.necessary.is_empty();

        if table_stops.is_some() && Engine::Coarse.is_chosen(|| has_dear_searches(job)) {
            self.try_coarse_table(places)?;
        }
        let orders = &mut OrderSearch::new(&mut self.standing, &mut self.schedule, places, &ORDERS);
        if Engine::Orders.is_on() {
            find_first_orders(orders, clock, untimed, !has_good_table || is_long_for_a_table)?;
        }
        if lists_orders && Engine::Branching.is_forced() {
            list_orders(orders, clock, None, 1)?;
        } else if lists_orders && !has_good_tree {
            list_orders(orders, clock, None, u32::MAX)?;
        }
        if !can_guide {
            return self.search_every_order(&mut ByGeometry::new(job));
        }
        let guide = &mut ByDistances::new(job, PoseBound::new(job, places, table_stops, &BOUND)?, orders.cutoffs());
        if lists_orders && has_good_tree {
            list_orders(orders, clock, Some(guide), TURNS_BEFORE_A_FALLBACK)?;
        }
        let was_tour_cut_short = !clock.has_hazards() && Engine::Legs.is_on() && most_tour_width(job) < usize::MAX;
        if was_tour_cut_short && let Attempt::Done(found) = solve_by_legs(job, usize::MAX, self.standing.best)? {
            return self.standing.settle(found);
        }
        self.search_every_order(guide)
    }

    /// Searches every order at once, by a table with one stop for each item, for about as long as that table takes.
    fn try_coarse_table(&mut self, places: &Whereabouts<'_>) -> Result<(), Halt> {
        Engine::Coarse.note_run();
        let job = self.job;
        let cutoffs = Cutoffs { necessary: places.necessary, useless_tour: NEVER, deadlines: Vec::new() };
        let guide = &mut ByDistances::new(job, PoseBound::new(job, places, Some(1), &BOUND)?, cutoffs);
        let states = places.graph.len() as u64 * places.necessary.len() as u64 / POSES_PER_COARSE_STATE;
        self.search(guide, Pass { states, ..Pass::FULL })?;
        // That was too long for a proof, so find a plan at least.
        self.search(guide, Pass { sets: Some(1), states, ..Pass::FULL })
    }

    /// The fastest plan that ignores the gates and guards is a bound, and often a plan once it waits for them.
    fn ignore_the_clock(&mut self) -> Result<Option<Found>, Halt> {
        Engine::Bypass.note_run();
        let job = self.job;
        let has_items = !job.request.errands.relevant.is_empty();
        let request = &Request { want: Want::Plan, ..job.request.clone() };
        let budget = &if has_items { job.budget.aside_for(CHECKS_FOR_A_BYPASS) } else { job.budget.aside() };
        let easier = Job { request, budget, ..job };
        let Ok(Attempt::Done(untimed)) = solve_by_legs(easier, most_tour_width(job), &mut None) else {
            job.budget.check()?;
            return Ok(None);
        };
        self.standing.raise(untimed.as_ref().map_or(NEVER, |found| found.ticks))?;
        if let Some(found) = &untimed {
            self.standing.raise(openings::at_the_goal(job, &mut self.schedule, found.ticks)?)?;
            self.standing.offer(replay::with_waits(job, &mut self.schedule, &found.route)?)?;
        }
        Ok(untimed)
    }

    /// Finds the fastest plan that never touches a gate or a guard, and the rim from which any other must.
    fn keep_clear_of_the_clock(&mut self, most_risky_moves: u64) -> Result<(), Halt> {
        let job = self.job;
        let Some(calm) = self.schedule.calm_board().filter(|calm| calm.fits(job.request.start)) else { return Ok(()) };
        let budget = &job.budget.aside();
        self.standing.offer(direct_trip(Job { budget, ..job }, calm)?)?;
        let most_moves = if Engine::Rim.is_forced() { u64::MAX } else { most_risky_moves };
        self.rim = Rim::flood(job, calm, search_poses, most_moves)?;
        self.rim.iter().for_each(|_| Engine::Rim.note_run());
        Ok(())
    }

    fn search(&mut self, guide: &mut dyn Guide, pass: Pass) -> Result<(), Halt> {
        let pass = Pass { ceiling: self.standing.ceiling(), ..pass };
        let mut ending = match &self.rim {
            Some(rim) => Search::from_rim(self.job, &mut self.schedule, guide, pass, rim)?.run()?,
            None => Search::new(self.job, &mut self.schedule, guide, pass)?.run()?,
        };
        if let Some((rim, calm)) = self.rim.as_ref().zip(self.schedule.calm_board()) {
            ending.found = ending.found.map(|rest| rim.complete(self.job, calm, ending.from, rest)).transpose()?;
        }
        self.standing.offer(ending.found)?;
        self.standing.raise(ending.bound)
    }

    /// Searches over every set of items at once.
    fn search_every_order(&mut self, guide: &mut dyn Guide) -> Result<(), Halt> {
        let Self { job, clock, .. } = *self;
        let is_long = clock.period() > LONG_PERIOD || clock.settles() > job.request.tick + LONG_PERIOD;
        let tries_parts = is_long && clock.periods().next().is_some() && !job.budget.is_rationed();
        let needs_a_plan = self.standing.best.is_none() && job.request.errands.relevant.len() > 1;
        if tries_parts {
            try_parts_of_the_clock(&mut self.standing, clock)?;
        }
        for sets in NARROW_PASSES.into_iter().filter(|_| needs_a_plan) {
            self.search(guide, Pass { sets: Some(sets), states: STATES_OF_A_NARROW_PASS, ..Pass::FULL })?;
        }
        self.search(guide, Pass::FULL)
    }
}

fn is_busy(job: Job<'_>, clock: &Clock) -> bool {
    let hazards = clock.guards.len() + clock.gates.len();
    let words = job.space.terrain.floor().words().len();
    let cells_of_moves = || job.space.gait.moves.iter().map(|motion| motion.footprint().len()).sum::<u64>();
    hazards >= HAZARDS_OF_A_BUSY_CLOCK
        && hazards * WORDS_PER_HAZARD >= words
        && cells_of_moves() <= CELLS_OF_ALL_MOVES
        && clock.settles() < job.request.tick + TICK_PLANES.most_ticks as u64
}

/// Whether the body could get to every required item and to the goal, if time were no object.
fn is_within_reach(job: Job<'_>) -> Result<bool, Limit> {
    let (area, taken) = Area::with_keys(job.space, job.request.start, ItemSet::EMPTY, job.budget)?;
    Ok(job.request.errands.are_done(taken) && area.has_any_of(&job.request.goal))
}

/// Tries easier clocks, which may prove that there is no plan, or else raise the bound.
fn try_parts_of_the_clock(standing: &mut Standing<'_>, clock: &Clock) -> Result<(), Halt> {
    let job = standing.job;
    let request = &Request { want: Want::Ticks, ..job.request.clone() };
    for part in parts(clock, LONG_PERIOD, MOST_PARTS) {
        let budget = &job.budget.aside_for(CHECKS_FOR_A_PART);
        match solve(Job { request, budget, ..job }, &part, &mut None) {
            Ok(found) => standing.raise(found.map_or(NEVER, |found| found.ticks))?,
            Err(_) => job.budget.check()?,
        }
    }
    Ok(())
}

// Orders: many items, large bodies, and items under a clock.

type Orders<'a, 'b, 'c> = OrderSearch<'a, 'b, ClockSchedule<'c>>;

static ORDERS: OrderTuning = OrderTuning {
    local: LocalTuning {
        // Good tours hardly use a longer leg, and the cost of a try grows with the square of this.
        neighbours: 8,
        // A local kick is repaired locally, so each costs the same however long the tour.
        kick_span: 40,
        legs_per_setback: 3,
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
/// Where another search can give the proof, the orders get so many turns. That search gets one before each, of so
/// many states for each step of local search.
const TURNS_BEFORE_A_FALLBACK: u32 = 5;
const STEPS_PER_STATE: u64 = 2;
/// A table of every set guides the last search well if it has a stop for each facing of each item. A tree does only if
/// the items have few poses.
const STOPS_OF_A_GOOD_TABLE: usize = 4;
const POSES_FOR_A_GOOD_TREE: usize = 16;
/// With more items than this, each of many poses, that search takes minutes. So finer tables come first, for their bound.
const ITEMS_OF_A_QUICK_PROOF: usize = 10;
/// More stops than this for each item cost more in searches than they save in states.
const MOST_TABLE_STOPS_EACH: usize = 4;
/// Pose searches for every phase of the doors are worth it up to this period.
const MOST_PHASES: u64 = 16;

/// The stops for each item in the last search's table, if it can have one.
fn table_stops_each(job: Job<'_>, places: &Whereabouts<'_>) -> Option<usize> {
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
    let has_legs = period <= MOST_PHASES && (period > 1 || is_flooded);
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
fn is_distance_all(job: Job<'_>) -> bool {
    job.space.items.locks.is_empty() && job.space.door_period() == 1
}

fn first_work(places: &Whereabouts<'_>) -> u64 {
    let items = places.necessary.len() as u64;
    FIRST_WORK_FOR_EACH_ITEM.min(FIRST_WORK_FOR_EACH_PAIR * items) * items
}

/// Finds a good plan and a good bound, with each table of legs in turn.
fn find_first_orders(
    orders: &mut Orders<'_, '_, '_>,
    clock: &Clock,
    untimed: Option<Found>,
    is_refined: bool,
) -> Result<(), Halt> {
    let OrderSearch { job, places, .. } = *orders;
    let heeds_the_clock = clock.has_hazards() && Engine::Openings.is_on();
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
fn list_orders(
    orders: &mut Orders<'_, '_, '_>,
    clock: &Clock,
    mut guide: Option<&mut dyn Guide>,
    turns: u32,
) -> Result<(), Halt> {
    let heeds_the_clock = clock.has_hazards() && Engine::Openings.is_on();
    let mut work = first_work(orders.places);
    orders.relist();
    for _ in 0..turns {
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

// Tidying.

const TIDY: TidyTuning = TidyTuning {
    // A few milliseconds, and then no more for each act than the search itself took.
    most_work: 1 << 18,
    work_for_each_act: 64,
    // The first few chances find nearly every shortcut.
    tries: 8,
};

const STRAIGHT: StraightTuning = StraightTuning {
    // Larger windows save few more bends, and their work for each move grows with their side.
    most_runs: 32,
    most_side: 256,
    most_careful_side: 24,
    // Only a bulge takes more layers than the window has runs.
    most_layers: 64,
    // Enough for steps, diagonals and turns in four facings.
    most_strides: 32,
    overlap: 2,
    // Three runs are most often a step round a wall, which no way avoids.
    few_runs: 3,
};

/// In a maze the walls make most bends, and the search costs so little for each move that a long route is left alone.
const MOST_STRAIGHTENED_IN_A_MAZE: usize = 512;

/// Takes aimless moves and needless bends out of a route. It ends at the same tick.
pub(super) fn tidy(job: Job<'_>, clock: &Clock, route: &mut Route) -> Result<(), Limit> {
    if clock.is_empty() {
        return straighten(job, None, route);
    }
    let clock = &changing(job, clock);
    let mut schedule = ClockSchedule::new(clock, job.space, &ZONES, job.budget)?;
    if let Some(tidied) = tidy::tidy(job, &mut schedule, &TIDY, route)? {
        *route = tidied;
    }
    let is_calm = |transit: &Transit| schedule.is_calm(transit.from) && schedule.is_calm_move(transit);
    straighten(job, clock.has_hazards().then_some(&is_calm), route)
}

fn straighten(job: Job<'_>, is_calm: Option<IsCalm<'_>>, route: &mut Route) -> Result<(), Limit> {
    if route.acts.len() <= MOST_STRAIGHTENED_IN_A_MAZE || !is_maze(job.space.open_board(job.budget)?) {
        *route = straighten::straighten(job, is_calm, &STRAIGHT, route)?;
    }
    Ok(())
}
