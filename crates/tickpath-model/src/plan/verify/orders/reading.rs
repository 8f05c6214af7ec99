//! Turns orders into the level's cells and ticks, and refuses those that mean nothing.

use rustc_hash::FxHashMap;

use crate::error::{Result, error};
use crate::grid::Frame;
use crate::level::caps::LAST_TICK;
use crate::meter;
use crate::plan::orders::{Leg, Orders};
use crate::plan::verify::violation::Violation;
use crate::world::{NEVER, World};

/// A time that is so near a whole tick, in ticks, is that tick.
const SAME_TICK: f64 = 1e-3;
/// Seconds are rounded, so the length of one tick is taken from that of many.
const MANY_TICKS: u64 = 1_000_000_000;

pub struct Robot<'a> {
    pub name: &'a str,
    pub legs: Vec<Stated<'a>>,
}

/// What a leg says.
pub struct Stated<'a> {
    pub spots: Vec<Spot>,
    pub ticks: u64,
    /// The numbers of robots, each with that of a leg.
    pub after: Vec<(usize, usize)>,
    pub collect: Option<&'a str>,
    /// It is rounded outwards.
    pub between: Option<(u64, u64)>,
}

/// A pose of the centre: in cells from the map's corner, and in radians from the grid's east.
#[derive(Clone, Copy)]
pub struct Spot {
    pub centre: [f64; 2],
    pub yaw: f64,
}

struct Reader<'a> {
    orders: &'a Orders,
    numbers: FxHashMap<&'a str, usize>,
    frame: Frame,
    tick_seconds: f64,
}

pub fn read<'a>(orders: &'a Orders, world: &World) -> Result<Vec<Robot<'a>>> {
    if orders.robots.is_empty() {
        return Err(error!("the orders are empty: they hold no plan"));
    }
    check_units(orders, world)?;
    let mut numbers = FxHashMap::default();
    for (number, robot) in orders.robots.iter().enumerate() {
        if numbers.insert(&*robot.name, number).is_some() {
            return Err(error!("two robots are named {:?}", robot.name));
        }
    }
    let frame = world.scale.frame.unwrap_or(Frame { resolution: 1.0, origin: [0.0; 3], rows: world.height() as f64 });
    let tick_seconds = world.scale.seconds(MANY_TICKS).map_or(1.0, |seconds| seconds / MANY_TICKS as f64);
    let reader = Reader { orders, numbers, frame, tick_seconds };
    let mut robots = Vec::new();
    for robot in &orders.robots {
        let mut legs = Vec::new();
        for (number, leg) in robot.legs.iter().enumerate() {
            meter::keep(size_of::<Stated<'_>>() + size_of_val(&*leg.poses) + size_of_val(&*leg.after))?;
            legs.push(reader.leg(leg).map_err(|error| error.about(format_args!("leg {number} of {:?}", robot.name)))?);
        }
        robots.push(Robot { name: &robot.name, legs });
    }
    Ok(robots)
}

fn check_units(orders: &Orders, world: &World) -> Result<()> {
    let length = |is_in_cells| if is_in_cells { "cells" } else { "metres" };
    let time = |is_in_ticks| if is_in_ticks { "ticks" } else { "seconds" };
    let stated = [length(orders.is_in_cells), time(orders.is_in_ticks)];
    let own = [length(world.scale.frame.is_none()), time(world.scale.seconds(0).is_none())];
    if stated == own {
        return Ok(());
    }
    let error = error!("the orders are in {}, but the level is in {}", stated.join(" and "), own.join(" and "));
    Err(error
        .with_help(r#"orders say "length": "cells" or "time": "ticks" if, and only if, the level has no such units"#))
}

impl<'a> Reader<'a> {
    fn leg(&self, leg: &'a Leg) -> Result<Stated<'a>> {
        if leg.poses.is_empty() || !leg.poses.as_flattened().iter().all(|number| number.is_finite()) {
            return Err(error!("`poses` needs at least one [x, y, yaw]"));
        }
        if leg.collect.is_some() && leg.poses.len() > 1 {
            return Err(error!("a `collect` has one pose, and this has {}", leg.poses.len()));
        }
        let spot =
            |&[x, y, yaw]: &[f64; 3]| Spot { centre: self.frame.to_cells([x, y]), yaw: yaw - self.frame.origin[2] };
        Ok(Stated {
            spots: leg.poses.iter().map(spot).collect(),
            ticks: self.rounded_down(leg.seconds, "seconds")?,
            after: leg.after.iter().map(|(name, number)| self.awaited(name, *number)).collect::<Result<_>>()?,
            collect: leg.collect.as_deref(),
            between: leg.between.map(|(from, to)| self.between(from, to)).transpose()?,
        })
    }

    fn awaited(&self, name: &str, leg: usize) -> Result<(usize, usize)> {
        let Some(&robot) = self.numbers.get(name) else {
            let names = self.orders.robots.iter().map(|robot| &*robot.name);
            return Err(error!("`after` names {name:?}, which has no orders").suggest(name, names));
        };
        match self.orders.robots[robot].legs.len() {
            count if leg < count => Ok((robot, leg)),
            count => Err(error!("`after` names leg {leg} of {name:?}, which has {count}, counted from 0")),
        }
    }

    fn between(&self, from: f64, to: Option<f64>) -> Result<(u64, u64)> {
        if let Some(to) = to.filter(|&to| to < from) {
            return Err(error!("`between` is from {from} to {to}, which runs backwards"));
        }
        let rounded_up = |to: f64| self.ticks(to, "between").map(|ticks| (ticks - SAME_TICK).ceil() as u64);
        Ok((self.rounded_down(from, "between")?, to.map_or(Ok(NEVER), rounded_up)?))
    }

    fn rounded_down(&self, seconds: f64, key: &str) -> Result<u64> {
        self.ticks(seconds, key).map(|ticks| (ticks + SAME_TICK) as u64)
    }

    fn ticks(&self, seconds: f64, key: &str) -> Result<f64> {
        let ticks = Some(seconds / self.tick_seconds).filter(|ticks| (0.0..=LAST_TICK as f64).contains(ticks));
        ticks.ok_or_else(|| error!("`{key}` has {seconds:?}, which is no time on the level's clock"))
    }
}

/// Says in which leg a rule is broken.
pub fn in_leg(number: usize) -> impl Fn(Violation) -> Violation {
    move |mut violation| {
        violation.message = format!("leg {number}: {}", violation.message);
        violation
    }
}
