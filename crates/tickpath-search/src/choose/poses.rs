//! Which pose search answers a leg: there is nothing to collect, and nothing to dodge.

use super::corners::{by_corners, note_flood};
use crate::engine::Engine;
use crate::pose::{
    Arrivals, BestFirst, BucketTuning, Buckets, HeadStart, Jump, Leg, Patience, Pocket, PoseSearch, RoundSlowCells,
    Sweep, Tiles, Trickle, Wave, cells_to_goal,
};
use crate::request::{Attempt, Field, Found, Job, Route};
use crate::space::Board;
use tickpath_model::plan::Limit;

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
pub(super) fn is_maze(board: &Board) -> bool {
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

// A short search would not repay listing the poses of a larger goal.
const TILES: Tiles = Tiles { most_goal_poses: 4096 };

const BUCKETS: Buckets = Buckets {
    // There is a bucket for each of its ticks. Past this, making them and passing over the empty ones costs too much.
    longest_move: 1 << 16,
    // Each takes a byte.
    most_poses: 1 << 30,
    tuning: BucketTuning {
        // Once a search has settled one pose in so many, clearing them all is cheaper than keeping track.
        poses_per_tracked_pose: 64,
        // A short search would not repay listing the poses of a larger goal.
        most_listed_poses: 256,
        // A pass for each facing needs no branch, which pays while facings are few.
        most_facings_in_passes: 4,
    },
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
/// Tiles take so many poses in the time that the buckets take one.
const POSES_OF_TILES_PER_POSE: u64 = 4;
/// So few take no longer than setting the buckets up.
const LEAST_HEAD_START: u64 = 16;
/// For each so many rows of the body, reading the costs under it takes as long again as the rest of a move.
const ROWS_PER_MOVE: u64 = 4;

/// With so many facings, a tick has only a few poses of each, and A* is no slower over a pose than the buckets.
pub(super) const FACINGS_OF_A_VEHICLE: usize = 8;

fn head_start(leg: &Leg<'_>) -> Option<Patience> {
    let Board { gait, terrain, .. } = leg.board;
    let distance = cells_to_goal(leg)?;
    if gait.standing_facings() >= FACINGS_OF_A_VEHICLE {
        return Some(Patience { poses: u64::from(u32::MAX), poses_per_cell: POSES_PER_CELL_GAINED });
    }
    let area = terrain.floor().bounds().area();
    // The buckets would search about as far as the goal in every direction.
    let poses = area.min((2 * distance).pow(2)) * gait.facings.len() as u64;
    let is_mostly_slow = 2 * terrain.slow_count > area;
    let share = poses / if is_mostly_slow { POSES_PER_DOUBTFUL_POSE } else { POSES_PER_HOPEFUL_POSE };
    let share = if TILES.terms(leg).is_some() { share / POSES_OF_TILES_PER_POSE } else { share };
    let moves_worth = 1 + gait.facings[0].shape.runs().len() as u64 / ROWS_PER_MOVE;
    Some(Patience { poses: LEAST_HEAD_START + share / moves_worth, poses_per_cell: POSES_PER_CELL_GAINED })
}

/// Answers a leg by the first pose search that is valid and suits the map.
pub(super) fn search_poses(leg: &Leg<'_>, mut field: Option<&mut Field>) -> Result<Arrivals, Limit> {
    type Suits = fn(&Board) -> bool;
    const ENGINES: [(Engine, &dyn PoseSearch, Suits); 11] = [
        (Engine::Jump, &Jump, |_| true),
        // Clutter is as narrow as a maze, but often has a nearly straight way through. So there the trickle waits.
        (Engine::Trickle, &Trickle, |board| is_maze(board) && !is_cluttered(board)),
        (Engine::Sweep, &STRAIGHT_SWEEP, is_cluttered),
        (Engine::Pocket, &POCKET, is_cluttered),
        (Engine::Sweep, &SWEEP, |_| true),
        (Engine::Trickle, &Trickle, is_maze),
        // Whole blocks are wasted on a front of a few poses.
        (Engine::Wave, &WAVE, |board| board.doors.is_some() || !is_maze(board)),
        (Engine::RoundSlowCells, &RoundSlowCells { search_poses }, has_few_slow_cells),
        (Engine::HeadStart, &HeadStart { patience: head_start }, |board| BUCKETS.takes_on(board)),
        (Engine::Tiles, &TILES, |_| true),
        (Engine::Buckets, &BUCKETS, |_| true),
    ];
    let at_start = Arrivals::new(leg);
    if field.is_none() && at_start.suffice_for(leg) {
        return Ok(at_start);
    }
    let rules = leg.board.rules();
    for (engine, search, suits) in ENGINES {
        if search.takes().contains(rules)
            && engine.is_chosen(|| suits(leg.board))
            && let Attempt::Done(arrivals) = search.run(leg, field.as_deref_mut())?
        {
            engine.note_run();
            return Ok(arrivals);
        }
    }
    Engine::BestFirst.note_run();
    BestFirst { waits_for_doors: true }.search(leg, field)
}

pub(super) fn direct_trip(job: Job<'_>, board: &Board) -> Result<Option<Found>, Limit> {
    let leg = &Leg::whole(job, board);
    if !leg.records
        && let Some(search) = by_corners(leg, job.request.queries_ahead)
    {
        return Ok(search.ticks()?.map(|ticks| Found { ticks, route: Route::default() }));
    }
    let arrivals = search_poses(leg, None)?;
    note_flood(leg, arrivals.at_goal());
    Ok(arrivals.at_goal().map(|ticks| Found { ticks, route: Route::of_moves(&arrivals.moves) }))
}

/// A planner looks further than a single search would: it is asked for goals in closed rooms again and again.
const PLANNER_POCKET: Pocket = Pocket { most_progress: 32, most_moves: 1 << 14, most_goal_poses: 1 << 12 };

/// Whether walls are known to keep the body from the goal. It takes no search of the map.
pub(crate) fn is_cut_off(job: Job<'_>) -> Result<bool, Limit> {
    // A portal may lead through them.
    if job.space.has_shortcuts() {
        return Ok(false);
    }
    if job.space.is_cut_off(job.request.start, &job.request.goal, job.budget)? {
        return Ok(true);
    }
    let leg = Leg::whole(job, job.space.open_board(job.budget)?);
    Ok(matches!(PLANNER_POCKET.run(&leg, None)?, Attempt::Done(_)))
}
