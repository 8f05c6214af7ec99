//! Which search answers for many cells at once.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::pose::Leg;
use crate::pose::{self, many_starts};
use crate::puzzles::within_reach;
use crate::request::{Attempt, Field, Job, Request};
use crate::space::PoseGraph;
use crate::timed::{ClockSchedule, IntervalSearch, Pass, Unguided};
use tickpath_model::plan::Limit;
use tickpath_model::world::{Clock, NEVER, Pose};

use super::attempts::MOST_POSES;
use super::clock::{ZONES, changing};
use super::poses::search_poses;

/// From so many starts on, one search from them all is quicker than a flood from each.
const STARTS_WORTH_ONE_SEARCH: usize = 5;

/// Gives every cell its time from the quickest of some starts, in place of a search for a goal.
pub(crate) fn fill(job: Job<'_>, clock: &Clock, starts: &[Pose], field: &mut Field) -> Result<(), Limit> {
    let clock = &changing(job, clock);
    let is_plain = pose::TAKES.contains(job.request.rules_under(clock));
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
        // Crates and flags can go on changing long after every pose has its time.
        let poses = job.parts().map(|_| within_reach(job)).transpose()?;
        let mut missing = poses.map(FxHashSet::from_iter);
        roam(job, clock, &mut |pose, ticks| {
            field.cover(&job.space.gait, pose, ticks);
            missing.as_mut().is_some_and(|missing| missing.remove(&pose) && missing.is_empty())
        })?;
    }
    Ok(())
}

/// The ticks to each of some distinct poses, or `NEVER`.
pub(crate) fn visit(job: Job<'_>, clock: &Clock, sites: &[Pose]) -> Result<Vec<u64>, Limit> {
    let clock = &changing(job, clock);
    if pose::TAKES.contains(job.request.rules_under(clock)) {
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
    IntervalSearch::new(job, schedule, &mut Unguided, Pass::FULL)?.run_until(is_enough).map(drop)
}
