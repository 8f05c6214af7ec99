//! When a run of queries on one map goes by the graph of its corners. Work is counted in about nanoseconds.

use crate::engine::Engine;
use crate::pose::{ByCorners, Course, Leg, Way};
use crate::request::{Attempt, Job};
use crate::space::Octile;
use tickpath_model::grid::Direction;
use tickpath_model::plan::Limit;
use tickpath_model::world::Rules;

/// What it takes to make an atlas, and half as much again, since searches that have one still take time.
const WORK_FOR_EACH_CELL: u64 = 4;
const WORK_FOR_EACH_CORNER: u64 = 1200;
/// Fewer searches say too little of those to come.
const LEAST_SEARCHES: u64 = 4;
/// Each place of the goal is joined to the corners by itself.
const MOST_GOAL_PLACES: u64 = 16;
/// Among more corners than one in so many cells, a flood is the quicker.
const CELLS_PER_CORNER: u64 = 8;
/// A flood's work goes by its way's length, times its detour and so many steps more.
const WORK_FOR_EACH_STEP_OF_DETOUR: u64 = 10;
const DETOUR_OF_ANY_FLOOD: u64 = 4;

/// The search for a leg that is a whole trip, if the board has an atlas or that is now worth making.
pub(super) fn by_corners<'a>(leg: &'a Leg<'a>, queries_ahead: u64) -> Option<ByCorners<'a>> {
    let board = leg.board;
    let cells = board.terrain.floor().bounds().area();
    let searches = board.atlas.searches();
    // A run of queries is likely to go on for as long again.
    let work_ahead = (board.atlas.work() / searches.max(1)).saturating_mul(queries_ahead.max(searches));
    let may_pay = || searches >= LEAST_SEARCHES && work_ahead > cells * WORK_FOR_EACH_CELL;
    let is_made = board.atlas.get().is_some();
    if !Engine::Corners.is_chosen(|| is_made || may_pay()) || !board.rules().is_empty() || !board.fits(leg.from) {
        return None;
    }
    let course = Course::of(leg).filter(|course| course.goal.area() <= MOST_GOAL_PLACES)?;
    let pays = |octile: Octile| {
        let corners = board.corner_count(octile);
        let is_quicker = octile.can_jump() || corners * CELLS_PER_CORNER <= cells;
        is_quicker && work_ahead > cells * WORK_FOR_EACH_CELL + corners * WORK_FOR_EACH_CORNER
    };
    let is_wanted = Engine::Corners.is_chosen(|| is_made || pays(course.octile));
    let atlas = is_wanted.then(|| board.make_atlas(course.octile, leg.budget))??;
    Engine::Corners.note_run();
    Some(ByCorners { leg, course, atlas })
}

/// Counts a search towards an atlas. Jump-point search counts its own.
pub(super) fn note_flood(leg: &Leg<'_>, ticks: Option<u64>) {
    let board = leg.board;
    let Some((ticks, goal)) = ticks.zip(leg.goal.bounds(0)) else { return };
    let gap = goal.gap(leg.from.at.into());
    let (step, straight) = match Octile::may_have_diagonals(&board.gait).then(|| board.octile()).flatten() {
        Some(octile) if !octile.can_jump() => (octile.step, octile.ticks(gap) / octile.step),
        // It is not yet worth asking whether these are four equal steps.
        None if board.gait.moves.len() == Direction::ALL.len() => (board.gait.moves[0].ticks, gap.manhattan() as u64),
        _ => return,
    };
    let steps = ticks / (step * board.terrain.least_cost);
    let detour = steps.saturating_sub(straight);
    let area = steps.saturating_mul(detour + DETOUR_OF_ANY_FLOOD).min(board.terrain.floor().bounds().area());
    board.atlas.note_search(area * WORK_FOR_EACH_STEP_OF_DETOUR);
}

/// A fastest way for a job that is only a trip among walls, to one place. It takes an atlas.
pub(crate) fn way_by_corners(job: Job<'_>) -> Result<Attempt<Option<Way>>, Limit> {
    if !Rules::TRIP.contains(job.request.rules) || job.request.goal.len() != 1 {
        return Ok(Attempt::NotForMe);
    }
    let leg = &Leg::whole(job, job.space.open_board(job.budget)?);
    by_corners(leg, 0).map_or(Ok(Attempt::NotForMe), |search| search.way().map(Attempt::Done))
}
