//! The calls that a planner makes: on a space that is kept, and with several starts or ends.

use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::choose::{self, needs_states};
use super::request::field::Field;
use super::request::question::{Job, Request, Want};
use super::space::Space;
use super::space::pose_set::PoseSet;
use super::states;
use tickpath_model::plan::Limit;
use tickpath_model::world::{NEVER, Pose, World};

/// Whether walls are known to keep the body from the goal. It takes no search of the map.
pub fn is_cut_off(world: &World, space: &Space, budget: &Budget<'_>) -> Result<bool, Limit> {
    // A portal may lead through them.
    if needs_states(world) {
        return Ok(false);
    }
    choose::is_cut_off(Job { space, request: &Request::new(world, space, Want::Ticks, budget)?, budget })
}

/// The ticks to the world's goal, or else to a pose. It learns from a search that fails, so that the next need not.
pub fn ticks_again(world: &World, end: Option<Pose>, space: &Space, budget: &Budget<'_>) -> Result<Option<u64>, Limit> {
    match end {
        Some(pose) if needs_states(world) => return Ok(ticks_to_each(world, &[pose], space, budget)?[0]),
        None if needs_states(world) => return choose::ticks_by_states(world, budget),
        _ => {}
    }
    let mut request = Request::new(world, space, Want::Ticks, budget)?;
    if let Some(pose) = end {
        request.goal = PoseSet::only(space.merged(pose), &space.gait);
        request.stays = false;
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
    if needs_states(world) {
        let times: FxHashMap<Pose, u64> = states::first_times(world, budget)?.into_iter().collect();
        return Ok(ends.iter().map(|end| times.get(end).copied()).collect());
    }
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
    if needs_states(world) {
        for &start in starts {
            for (pose, ticks) in states::first_times(&World { start, ..world.clone() }, budget)? {
                field.cover(&world.body.facings[pose.facing].shape, pose.at, ticks);
            }
        }
        return Ok(field);
    }
    let request = &Request::roaming(world, space, budget)?;
    let starts: Vec<Pose> = starts.iter().map(|&start| space.merged(start)).collect();
    choose::fill(Job { space, request, budget }, &world.clock, &starts, &mut field)?;
    Ok(field)
}
