//! The last tick at which the body can be at each item and still get to the goal, where some cells shut for good.
//!
//! A pose that has a way to the goal that never shuts has no such tick. Any other is too late once it shuts itself, or
//! once every next pose is too late. All that comes and goes is ignored, so the true last tick may be earlier.
//!
//! Counted back from a far horizon, a last tick is a distance from the goal: the pose's **lead**. A lead of 0 stands for
//! no last tick. So what shuts beyond the horizon is taken never to shut, which errs on the safe side.

use std::cell::Cell;
use std::ops::ControlFlow;

use super::relinked::Relinked;
use crate::items::Whereabouts;
use crate::request::Job;
use crate::space::{Distances, FARTHEST, PoseId, Seed};
use crate::timed::schedule::Schedule;
use tickpath_model::plan::Limit;
use tickpath_model::world::{NEVER, Pose};

/// In ticks since the start.
const HORIZON: u64 = FARTHEST as u64;

/// For each item, its last tick since the start: [`NEVER`] if it has none, and 0 if it is too late even then.
pub(super) fn last_chances(
    job: Job<'_>,
    schedule: &mut impl Schedule,
    places: &Whereabouts<'_>,
) -> Result<Vec<u64>, Limit> {
    let graph = places.graph;
    let board = job.space.open_board(job.budget)?;
    let mut own_lead = |pose: Pose| (job.request.tick + HORIZON).saturating_sub(schedule.last_safe(pose).0);
    let goals = job.request.goal.poses().filter(|&pose| board.fits(pose));
    let ends: Vec<Seed> = goals.map(|pose| Seed::after(graph.id(pose), own_lead(pose))).collect();

    // The lead of the pose that the search is going back from.
    let lead = Cell::new(0);
    let note_lead = |_, own: u32| {
        lead.set(u64::from(own));
        ControlFlow::Continue(())
    };
    let added_lead = |before: PoseId, ticks: u64| {
        let for_the_move = if lead.get() == 0 { 0 } else { ticks };
        Some(own_lead(graph.pose(before)).saturating_sub(lead.get()).max(for_the_move))
    };
    let mut leads = Distances::default();
    leads.search(&Relinked::new(graph.backward(), added_lead), ends.into_iter(), job.budget, note_lead)?;

    let last_chance = |poses: &Vec<PoseId>| match poses.iter().map(|&pose| leads.of(pose)).min() {
        None | Some(0) => NEVER,
        Some(lead) => HORIZON.saturating_sub(lead.into()),
    };
    Ok(places.poses.iter().map(last_chance).collect())
}
