//! Checks orders: each robot's legs alone, and then every timing that obeys them. It shares no code with their writer.

mod clock;
mod driving;
mod reading;
mod tracing;
mod traffic;

use clock::Watch;

use super::violation::Violation;
use crate::error::{Result, error};
use crate::plan::orders::Orders;
use crate::world::{Bodies, Built, World};

/// It is held to the limits by the meter.
pub fn verify_orders(built: &Built, orders: &Orders) -> Result<()> {
    if built.shared().reacts() {
        return Err(error!("a level that reacts has no orders").with_help("verify the plan of `solve --json`"));
    }
    let robots = reading::read(orders, built.shared())?;
    let worlds = worlds_of(built, orders)?;
    let mut watch = Watch::new(built.shared());
    let mut drives = Vec::new();
    for (robot, world) in robots.iter().zip(&worlds) {
        let agents = Vec::from_iter(built.is_fleet().then(|| robot.name.to_string()));
        let drive = driving::drive(world, robot).and_then(|drive| watch.check(world, robot, &drive).map(|()| drive));
        drives.push(drive.map_err(|error| error.map_violation(|violation| violation.of_agents(agents)))?);
    }
    traffic::check(&robots, &worlds, &drives)
}

/// The world of each robot, in the order of the file.
fn worlds_of<'a>(built: &'a Built, orders: &Orders) -> Result<Vec<&'a World>> {
    let (stated, needed) = (orders.robots.len(), built.agents().len().max(1));
    if stated != needed {
        return Err(Violation::new(None, format!("the level has {needed} to give orders to, not {stated}")).into());
    }
    let fleet = match &built.bodies {
        Bodies::One(world) => return Ok(vec![world]),
        Bodies::Fleet(fleet) => fleet,
    };
    let by_name: rustc_hash::FxHashMap<&str, &World> = fleet.agents().collect();
    let unknown = |name: &str| Violation::new(None, format!("the level has no agent {name:?}")).into();
    orders.robots.iter().map(|robot| by_name.get(&*robot.name).copied().ok_or_else(|| unknown(&robot.name))).collect()
}
