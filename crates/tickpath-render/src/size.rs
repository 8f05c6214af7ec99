//! Whether a scene fits in the memory that it may use.

use std::fmt::Display;

use super::allowance::SMALL_BYTES;
use super::describe::describe;
use super::moments::most_moments;
use super::notice;
use super::scene::{Moment, Scene, Step};
use tickpath_model::grid::Region;
use tickpath_model::plan::{Plan, Row};
use tickpath_model::world::World;
use tickpath_search::{Budget, Limits};

/// If the scene of these plans would pass the memory limit, one that has only the map and the verdict.
pub(super) fn bare_if_too_large<'a>(
    world: &World,
    plans: impl IntoIterator<Item = &'a Plan>,
    verdict: impl Display,
    limits: &Limits,
) -> Option<Scene> {
    let bytes = Some(bytes_of_parts(world) + bytes_of_plans(world, plans)).filter(|&bytes| bytes > SMALL_BYTES)?;
    let limit = Budget::new(limits).lease(bytes).err()?;
    let bare = describe(&World { mechanisms: None, ..world.without_clock() }, None);
    let verdict = format!("{verdict}; {}", notice::stopped(limit));
    Some(Scene { verdict, stopped_at: Some(limit), has_failed: true, ..bare })
}

/// The parts that may overlap, and so can be far larger than the map.
fn bytes_of_parts(world: &World) -> usize {
    let mechanisms = world.mechanisms_or_none();
    let portal_ends = mechanisms.floor.portals.iter().flat_map(|portal| [&portal.from; 2]);
    let barriers = mechanisms.circuit.barriers.iter().map(|barrier| &barrier.cells);
    let switches = mechanisms.circuit.switches.iter().map(|switch| &switch.cells);
    let gates = world.clock.gates.iter().map(|gate| &gate.cells);
    portal_ends.chain(barriers).chain(switches).chain(gates).map(Region::bytes).sum()
}

fn bytes_of_plans<'a>(world: &World, plans: impl IntoIterator<Item = &'a Plan>) -> usize {
    let add = |(steps, ticks): (usize, u64), plan: &Plan| (steps + plan.steps().len(), ticks.max(plan.ticks()));
    let (steps, ticks) = plans.into_iter().fold((0, 0), add);
    steps * (size_of::<Step>() + size_of::<Row>()) + most_moments(&world.clock, steps, ticks) * size_of::<Moment>()
}
