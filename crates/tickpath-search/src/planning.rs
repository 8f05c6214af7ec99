//! The calls that a planner makes: on a space that is kept, and with several starts or ends.

use super::budget::Budget;
use super::choose;
use crate::request::{Field, Job, Request, Want};
use crate::space::{PoseSet, Space};
use tickpath_model::plan::Limit;
use tickpath_model::world::{NEVER, Pose, Rules, World};

/// Whether walls are known to keep the body from the goal. It takes no search of the map.
pub fn is_cut_off(world: &World, space: &Space, budget: &Budget<'_>) -> Result<bool, Limit> {
    choose::is_cut_off(Job { space, request: &Request::new(world, space, Want::Ticks, budget)?, budget })
}

/// The ticks to the world's goal, or else to a pose. It learns from a search that fails, so that the next need not.
pub fn ticks_again(
    world: &World,
    end: Option<Pose>,
    queries_ahead: usize,
    space: &Space,
    budget: &Budget<'_>,
) -> Result<Option<u64>, Limit> {
    let mut request = Request::new(world, space, Want::Ticks, budget)?;
    request.queries_ahead = queries_ahead as u64;
    if let Some(pose) = end {
        request.goal = PoseSet::only(space.merged(pose), &space.gait);
        request.stays = false;
        request.rules |= Rules::GOAL;
    }
    let job = Job { space, request: &request, budget };
    // Most batches have no unreachable goal, and they are spared the look.
    if space.has_failed_before() && choose::is_cut_off(job)? {
        return Ok(None);
    }
    let found = choose::solve(job, &world.clock, &mut None)?;
    if found.is_none() {
        space.note_failure(request.start, budget);
    }
    Ok(found.map(|found| found.ticks))
}

/// The ticks to each of some poses, holding every required item.
pub fn ticks_to_each(
    world: &World,
    ends: &[Pose],
    space: &Space,
    budget: &Budget<'_>,
) -> Result<Vec<Option<u64>>, Limit> {
    let order = |pose: &Pose| (pose.at.y, pose.at.x, pose.facing);
    let mut sites: Vec<Pose> = ends.iter().map(|&end| space.merged(end)).collect();
    sites.sort_unstable_by_key(order);
    sites.dedup();
    let request = &Request::roaming(world, space, budget)?;
    let ticks = choose::visit(Job { space, request, budget }, &world.clock, &sites)?;
    let site_of = |end: Pose| sites.partition_point(|site| order(site) < order(&space.merged(end)));
    Ok(ends.iter().map(|&end| Some(ticks[site_of(end)]).filter(|&ticks| ticks < NEVER)).collect())
}

/// The ticks until the body covers each cell, holding every required item.
pub fn field(world: &World, space: &Space, budget: &Budget<'_>) -> Result<Field, Limit> {
    field_of_many(world, &[world.start], space, budget)
}

/// The same from whichever start is quickest.
pub fn field_of_many(world: &World, starts: &[Pose], space: &Space, budget: &Budget<'_>) -> Result<Field, Limit> {
    let _lease = budget.lease(size_of::<u64>().saturating_mul(world.width() * world.height()))?;
    let mut field = Field::new(world.width(), world.height());
    let request = &Request::roaming(world, space, budget)?;
    let starts: Vec<Pose> = starts.iter().map(|&start| space.merged(start)).collect();
    choose::fill(Job { space, request, budget }, &world.clock, &starts, &mut field)?;
    Ok(field)
}
