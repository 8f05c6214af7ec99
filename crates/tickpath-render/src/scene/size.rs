//! Whether a scene fits in the memory that it may use.

use tickpath_model::grid::{Cell, Region};
use tickpath_model::plan::{Limit, Plan, Row};
use tickpath_model::world::World;

use super::Scene;
use super::actor::Keypose;
use super::crates::Crate;
use super::findings::{Findings, Role, stopped};
use super::holes::Pit;
use super::moments::most_moments;
use crate::list::Moment;

/// A scene of fewer bytes takes no memory to speak of, so a search that a limit has ended still gets it.
const SMALL_BYTES: usize = 1 << 20;

impl Scene {
    /// As [`Scene::new`] or, if there is no room for its bytes, a scene that has only the map and the verdict.
    #[doc(hidden)]
    pub fn if_there_is_room(
        agents: &[Role<'_>],
        findings: Findings,
        has_room: impl FnOnce(usize) -> Result<(), Limit>,
    ) -> Self {
        let world = agents[findings.picked].world;
        let plans = agents.iter().filter_map(|agent| agent.plan);
        let dead: usize = findings.dead.iter().map(|(_, cells)| cells.bytes()).sum();
        let bytes = bytes_of_parts(world) + bytes_of_cells(world) + bytes_of_plans(world, plans) + dead;
        let room = if bytes > SMALL_BYTES { has_room(bytes) } else { Ok(()) };
        let Err(limit) = room else { return Self::new(agents, findings) };
        let bare = World { mechanisms: None, ..world.without_clock() };
        let verdict = format!("{}; {}", findings.verdict, stopped(limit));
        let scene = Self::new(&[Role::alone(&bare, None)], Findings { has_failed: true, ..Findings::of(verdict) });
        Self { stopped_at: Some(limit), ..scene }
    }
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

/// The crates and the holes.
fn bytes_of_cells(world: &World) -> usize {
    let mechanisms = world.mechanisms_or_none();
    let pits = (mechanisms.holes.open.len() + mechanisms.holes.crumbling.len()) as usize;
    let grid = if world.body.holes.is_empty() { 0 } else { size_of_val(world.terrain.floor().words()) };
    mechanisms.crates.len() * size_of::<Crate>() + pits * size_of::<Pit>() + grid
}

fn bytes_of_plans<'a>(world: &World, plans: impl IntoIterator<Item = &'a Plan>) -> usize {
    let add = |(steps, ticks): (usize, u64), plan: &Plan| (steps + plan.steps().len(), ticks.max(plan.ticks()));
    let (steps, ticks) = plans.into_iter().fold((0, 0), add);
    let chasers = world.mechanisms_or_none().chasers.all.iter();
    let chase: usize = chasers.map(|own| own.steps as usize * size_of::<Cell>() + size_of::<(u64, usize)>()).sum();
    steps * (size_of::<Keypose>() + size_of::<Row>() + chase)
        + most_moments(&world.clock, steps, ticks) * size_of::<Moment>()
}
