//! Checks what makes a fleet a shift: its robots, where they rest, and its jobs.

use super::body::facing::FacingSet;
use super::built::{Agent, first_of_each_body};
use super::checked_level::World;
use super::ground::places::Places;
use super::task::{Goal, Pose};
use crate::error::{AtKey, Result, error};
use crate::grid::{Region, Union};
use crate::level::Spec;
use crate::level::caps::{self, grouped};
use crate::meter;
use crate::rules::shifts::checked::{Berths, Shift};
use crate::rules::shifts::parking::{Spread, firm_ground, spread};
use crate::rules::shifts::tasks::League;

/// Those of `fleet.robots`, each like a model, and their berths.
pub(super) fn robots(spec: &Spec, model: &World, park: &Region) -> Result<(Vec<Agent>, Berths)> {
    let count = spec.fleet.as_ref().and_then(|fleet| fleet.robots).unwrap_or(0);
    let count = caps::range(count, 1..=caps::AGENTS, "fleet.robots")? as usize;
    if !spec.agent.is_empty() {
        return Err(error!("the level has both a number of robots and [[agent]] tables").at_key("fleet.robots"));
    }
    if park.is_empty() {
        let help = "say where they start, as in park = { from = [1, 1], to = [9, 14] }";
        return Err(error!("the robots have no `park`").with_help(help).at_key("fleet"));
    }
    let Spread { poses: starts, berths } = spread(count, &firm_ground(park, model), model)?;
    if starts.len() < count {
        let [room, count] = [starts.len(), count].map(|number| grouped(number as u64));
        let help = "a robot must stand wholly on floor of the park that no gate or guard closes";
        return Err(error!("the park has room for {room} robots, not {count}").with_help(help).at_key("fleet.park"));
    }
    meter::keep(count * size_of::<World>())?;
    let robot = |(start, number): (Pose, usize)| Agent {
        name: number.to_string().into(),
        world: World { start, ..model.clone() },
    };
    Ok((starts.into_iter().zip(0..).map(robot).collect(), Berths::Shared(berths)))
}

/// It takes the agents' goals away.
pub(super) fn shift(spec: &Spec, agents: &mut [Agent], berths: Berths, places: &mut Places<'_>) -> Result<Shift> {
    if let Some(number) = agents.iter().position(|agent| !agent.world.items.all.is_empty()) {
        let error = error!("an agent of a shift has no items of its own").with_help("make each a [[job]]");
        return Err(error.at_key(format_args!("agent[{number}].item")));
    }
    for Agent { world, .. } in agents.iter_mut() {
        // A job that is still to come may ask for any facing.
        (world.goal, world.told_apart, world.is_in_a_shift) = (Goal::default(), FacingSet::ALL, true);
    }
    places.start = None;
    let shift = Shift::new(&spec.job, berths, &first_of_each_body(agents), places)?;
    if spec.league.is_some() {
        League::check_company(spec, &first_of_each_body(agents))?;
    }
    Ok(Shift { league: spec.league.clone(), ..shift })
}

/// An agent rests at its goal. With none, it rests in the park if there is room, or else where it starts.
pub(super) fn own_berths(agents: &[Agent], park: &Region) -> Result<Berths> {
    let mut berths: Vec<Pose> = agents.iter().map(|agent| at_goal(&agent.world).unwrap_or(agent.world.start)).collect();
    let covered = |world: &World, pose: Pose| world.body.facings[pose.facing].shape.shifted(pose.at);
    for model in first_of_each_body(agents).into_iter().filter(|_| !park.is_empty()) {
        let is_astray = |&number: &usize| {
            let World { body, goal, start, .. } = &agents[number].world;
            let is_parked = park.holds(&body.facings[start.facing].shape, start.at);
            std::sync::Arc::ptr_eq(body, &model.body) && goal.cells.is_none() && !is_parked
        };
        let astray: Vec<usize> = (0..agents.len()).filter(is_astray).collect();
        if astray.is_empty() {
            continue;
        }
        let taken: Vec<Region> = agents.iter().zip(&berths).map(|(own, &berth)| covered(&own.world, berth)).collect();
        let ground = firm_ground(park, model).without(&Union::of(&taken));
        let poses = spread(astray.len(), &ground, model).at_key("fleet.park")?.poses;
        astray.into_iter().zip(poses).for_each(|(number, pose)| berths[number] = pose);
    }
    Ok(Berths::Own(berths))
}

/// The first pose on the floor that meets an agent's goal.
fn at_goal(world: &World) -> Option<Pose> {
    let cells = world.goal.cells.as_ref()?;
    let facings = world.body.facings.iter().enumerate();
    let mut poses = facings
        .flat_map(|(facing, own)| Vec::from_iter(cells.touched_by(&own.shape).cells().map(|at| Pose { at, facing })));
    let fits = |pose: Pose| world.covered(pose).all(|cell| !world.is_wall(cell));
    poses.find(|&pose| world.goal.is_met(pose, &world.body.facings) && fits(pose))
}
