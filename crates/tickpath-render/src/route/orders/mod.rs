//! A plan as orders, which stay safe however late any robot runs.
//!
//! The plan says in which order the robots use each cell. That alone is kept, as links between their actions: Hönig's
//! action dependency graph. Actions are then joined into legs, and the links that follow from others are taken out.

mod actions;
mod cuts;
mod links;
mod live;
mod poses;
mod reduction;
mod timetable;
mod windows;

use std::io::{self, Write};

use tickpath_model::error::{Result, error};
use tickpath_model::meter;
use tickpath_model::plan::{Leg, Orders, RobotOrders};

use actions::timed_leg;
pub use live::legs;
use poses::Pen;
use timetable::Timetable;

use super::{plan_of, refusal};
use crate::scene::{Role, Scene};

/// The name of a body that is alone.
const LONE_NAME: &str = "robot";

pub fn write_empty(output: &mut impl Write) -> io::Result<()> {
    Orders::default().write_json(output)
}

pub fn write(output: &mut impl Write, scene: &Scene) -> io::Result<()> {
    if plan_of(scene)?.is_none() {
        return write_empty(output);
    }
    let actors = scene.actors.iter();
    let roles = actors.map(|own| Role { name: own.name.as_deref(), world: &own.world, plan: own.plan.as_ref() });
    let orders = orders(&roles.collect::<Vec<_>>(), scene.findings.gap);
    orders.map_err(|error| refusal(error.message()))?.write_json(output)
}

/// The orders for the plans of a fleet with this `gap`, or of one body. The plans must not collide.
pub fn orders(robots: &[Role<'_>], gap: u64) -> Result<Orders> {
    let world = robots[0].world;
    if world.reacts() {
        return Err(error!("orders cannot hold the plan of a level that reacts; end the name in .csv for every step"));
    }
    let actions = actions::of(robots)?;
    let mut pen = Pen::new(world);
    let timetable = Timetable::new(robots, &actions, links::of(robots, &actions)?, gap)?;
    let legs = cuts::legs(&actions, &timetable)?;
    let awaited = reduction::awaited(&actions, &legs, &timetable)?;

    let robot_of = |leg: usize| actions[legs[leg].start].robot;
    let name_of = |robot: usize| robots[robot].name.unwrap_or(LONE_NAME).to_string();
    let first_leg = |robot: usize| legs.partition_point(|leg| actions[leg.start].robot < robot);
    let first_legs: Vec<usize> = (0..robots.len()).map(first_leg).collect();
    let named = |&leg: &usize| (name_of(robot_of(leg)), leg - first_legs[robot_of(leg)]);
    let mut all: Vec<_> = (0..robots.len()).map(|own| RobotOrders { name: name_of(own), legs: Vec::new() }).collect();
    for (number, span) in legs.iter().enumerate() {
        let (robot, own) = (robot_of(number), &actions[span.clone()]);
        let poses = pen.poses(&robots[robot].world.body, own)?;
        meter::keep(size_of::<Leg>() + size_of_val(&*poses))?;
        let after = awaited[number].iter().map(named).collect();
        all[robot].legs.push(Leg { poses, after, ..timed_leg(own, world) });
    }
    let (is_in_cells, is_in_ticks) = (world.scale.frame.is_none(), world.scale.seconds(0).is_none());
    Ok(Orders { robots: all, is_in_cells, is_in_ticks })
}
