//! Runs passes until the goal's time is certain, or until more passes are not worth their cost.

use super::passes::{Inflows, Passes};
use super::slope::{GoalSlope, ScaledTicks};
use crate::pose::flood::planes::Planes;
use crate::pose::flood::trail::Trail;
use crate::pose::leg::{Arrivals, Leg, PoseSearch};
use crate::request::{Attempt, Field};
use crate::space::{STRIP, centre};
use tickpath_model::grid::vector::vectorized;
use tickpath_model::grid::{Cell, Rect};
use tickpath_model::plan::Limit;
use tickpath_model::world::Pose;

/// The sweep does not check for passing the last tick, so it leaves floor of this cost or more to those that do.
const COST_LIMIT: u64 = 16;
const HALF_CELLS_IN_A_CELL: i64 = 2;

/// The sweep, with its tuning.
pub(crate) struct Sweep {
    /// A trip is allowed one pass for each `cells_per_pass` of its distance, from `least_passes` to `most_passes`.
    pub most_passes: i64,
    pub cells_per_pass: i64,
    pub least_passes: i64,
    /// The passes that do not count when progress is judged.
    pub passes_of_grace: i64,
    /// It goes on while so many times its pace so far would reach the goal in the passes allowed.
    pub optimism: i64,
    pub most_detour_of_a_move: usize,
    pub most_goal_poses: u64,
}

/// A pose of the goal that a pass has reached.
#[derive(Clone, Copy)]
struct GoalArrival {
    time: ScaledTicks,
    end: Pose,
}

impl PoseSearch for Sweep {
    fn run(&self, leg: &Leg<'_>, field: Option<&mut Field>) -> Result<Attempt<Arrivals>, Limit> {
        let Some(cost) = leg.board.terrain.even_cost() else { return Ok(Attempt::NotForMe) };
        if field.is_some() || cost >= COST_LIMIT || !self.takes_on(leg) {
            return Ok(Attempt::NotForMe);
        }
        let ends: Vec<Pose> = leg.goal.poses().filter(|&pose| leg.board.fits(pose)).collect();
        let Some(&first_end) = ends.first() else { return Ok(Attempt::Done(Arrivals::stranded(leg))) };
        let Some(slope) = GoalSlope::new(&leg.board.gait, diagonal(way(leg, first_end)), self.most_detour_of_a_move)
        else {
            return Ok(Attempt::NotForMe);
        };
        leg.board.spares.with(|planes| self.search(leg, &slope, &ends, cost, planes))
    }
}

impl Sweep {
    fn takes_on(&self, leg: &Leg<'_>) -> bool {
        let gait = &leg.board.gait;
        leg.sites.is_empty()
            // A move may reach no farther than the next strip.
            && (gait.stride.x as usize) < STRIP
            && gait.moves.len() <= Trail::MOST_MOVES
            && leg.goal.len() <= self.most_goal_poses
    }

    /// A fastest trip to one of `ends`, on floor that costs `cost`. It may give up.
    fn search(
        &self,
        leg: &Leg<'_>,
        slope: &GoalSlope,
        ends: &[Pose],
        cost: u64,
        planes: &mut Planes,
    ) -> Result<Attempt<Arrivals>, Limit> {
        let distance = i64::from(way(leg, ends[0]).manhattan()) / HALF_CELLS_IN_A_CELL;
        let last_pass = (distance / self.cells_per_pass).clamp(self.least_passes, self.most_passes);
        let mut passes = Passes::new(leg, slope, area_of_interest(leg, ends, last_pass), planes)?;
        let mut inflows = Inflows::default();
        let mut best: Option<GoalArrival> = None;
        // The most cells that any pose has come along the diagonal.
        let mut progress = 0;
        for pass in 0..=last_pass {
            let farthest = vectorized!(simd => passes.run(simd, pass as usize, &mut inflows))?;
            progress = progress.max(farthest.saturating_sub(leg.from.at.dot(slope.sign)));

            let reached = ends.iter().filter(|&&end| passes.has_added(pass as usize, end));
            let arrivals = reached.map(|&end| GoalArrival { time: slope.time(pass, way(leg, end)), end });
            best = best.into_iter().chain(arrivals).min_by_key(|arrival| arrival.time);

            // A nearer pose of the goal can be sooner though its detour is longer.
            let later_times = ends.iter().map(|&end| slope.time(pass + 1, way(leg, end)));
            let soonest_later = later_times.min().expect("the goal has a pose");
            if let Some(GoalArrival { time, end }) = best
                && time <= soonest_later
            {
                return Ok(Attempt::Done(Arrivals::of_trip(leg, slope.ticks(time) * cost, passes.moves_to(end))));
            }
            leg.poll(slope.ticks(soonest_later) * cost)?;

            let is_too_slow = (pass - self.passes_of_grace) * distance > progress * last_pass * self.optimism;
            if is_too_slow {
                break;
            }
        }
        Ok(Attempt::NotForMe)
    }
}

/// From the body's centre at the start to its centre in a pose, in half cells.
fn way(leg: &Leg<'_>, end: Pose) -> Cell {
    centre(&leg.board.gait, end) - centre(&leg.board.gait, leg.from)
}

/// The diagonal direction that is nearest to a way.
fn diagonal(way: Cell) -> Cell {
    let sign = |length: i32| if length < 0 { -1 } else { 1 };
    Cell::new(sign(way.x), sign(way.y))
}

/// Each move away from the goal is a step of detour or more, so no way with at most `detour` steps leaves this area.
fn area_of_interest(leg: &Leg<'_>, ends: &[Pose], detour: i64) -> Rect {
    let around = ends.iter().fold(Rect::from(leg.from.at), |around, end| around.join(end.at.into()));
    let margin = leg.board.gait.stride.times(detour as i32);
    around.grown(margin).overlap(Rect::of_size(leg.board.layout.size)).unwrap_or(around)
}
