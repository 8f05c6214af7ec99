//! Drives orders as real robots would: each at its own speed, with stalls, and with its true outline.

use fastrand::Rng;

use crate::{Leg, Orders};
use tickpath_model::grid::turn_between;
use tickpath_model::world::World;

/// Outlines may overlap by so many cells, since a robot goes straight between the poses along an arc.
const GRAZE: f64 = 0.05;
/// The most that a robot goes in a moment, in cells or radians.
const TOP_SPEED: f64 = 0.4;
const MOMENTS_BETWEEN_STALLS: u32 = 40;
const LONGEST_STALL: u32 = 200;

type Point = [f64; 2];
/// A convex polygon.
type Tile = Vec<Point>;

struct Robot<'a> {
    name: &'a str,
    legs: &'a [Leg],
    /// About the centre, with x ahead and y to the left.
    tiles: Vec<Tile>,
    cell: f64,
    pose: [f64; 3],
    finished: usize,
    /// The pose of its leg that it is making for.
    next: usize,
    stall: u32,
}

/// Panics if two collide, or if any never finishes.
pub fn drive(orders: &Orders, worlds: &[&World], dice: &mut Rng, context: &str) {
    let placed = orders.robots.iter().zip(worlds).map(|(own, world)| Robot::new(&own.name, &own.legs, world));
    let mut robots: Vec<Robot<'_>> = placed.collect();
    loop {
        let free: Vec<usize> = (0..robots.len()).filter(|&number| robots[number].may_go(&robots)).collect();
        if free.is_empty() {
            return assert!(robots.iter().all(|own| own.finished == own.legs.len()), "they are stuck: {context}");
        }
        for number in free {
            if !robots[number].advance(dice) {
                continue;
            }
            let own = &robots[number];
            for other in robots.iter().filter(|other| other.name != own.name) {
                assert!(!own.hits(other), "{} hits {} in leg {}: {context}", own.name, other.name, own.finished);
            }
        }
    }
}

impl<'a> Robot<'a> {
    fn new(name: &'a str, legs: &'a [Leg], world: &World) -> Self {
        let (frame, facing) = (world.scale.frame.unwrap(), &world.body.facings[world.start.facing]);
        let [x, y] = frame.to_metres(facing.centre_at(world.start.at));
        let east = &world.body.facings[0];
        let [middle_x, middle_y] = east.centre_at((0, 0).into());
        let square = |cell: crate::Cell| {
            let corners = [(0, 0), (1, 0), (1, 1), (0, 1)];
            corners.map(|(x, y)| [f64::from(cell.x + x) - middle_x, middle_y - f64::from(cell.y + y)]).to_vec()
        };
        let tiles =
            world.body.outline.clone().map_or_else(|| east.shape.cells().map(square).collect(), |own| vec![own]);
        let pose = [x, y, facing.yaw.unwrap()];
        Self { name, legs, tiles, cell: frame.resolution, pose, finished: 0, next: 0, stall: 0 }
    }

    fn may_go(&self, all: &[Self]) -> bool {
        let is_over = |(name, leg): &(String, usize)| all.iter().any(|own| own.name == name && own.finished > *leg);
        self.legs.get(self.finished).is_some_and(|leg| leg.after.iter().all(is_over))
    }

    /// Spends a moment, and says whether it has moved.
    fn advance(&mut self, dice: &mut Rng) -> bool {
        if self.stall > 0 {
            self.stall -= 1;
            return false;
        }
        if dice.u32(..MOMENTS_BETWEEN_STALLS) == 0 {
            self.stall = dice.u32(..LONGEST_STALL);
        }
        let poses = &self.legs[self.finished].poses;
        let ([x, y, yaw], to) = (self.pose, poses[self.next]);
        let by = [to[0] - x, to[1] - y, turn_between(yaw, to[2])];
        let left = (by[0].hypot(by[1]) / self.cell).max(by[2].abs());
        let share = (dice.f64() * TOP_SPEED / left).min(1.0);
        self.pose = [x + by[0] * share, y + by[1] * share, yaw + by[2] * share];
        self.next += usize::from(share == 1.0);
        if self.next == poses.len() {
            (self.finished, self.next) = (self.finished + 1, 0);
        }
        true
    }

    fn placed_tiles(&self) -> Vec<Tile> {
        let [x, y] = [self.pose[0] / self.cell, self.pose[1] / self.cell];
        let (sin, cos) = self.pose[2].sin_cos();
        let placed = |&[ahead, left]: &Point| [x + ahead * cos - left * sin, y + ahead * sin + left * cos];
        self.tiles.iter().map(|tile| tile.iter().map(placed).collect()).collect()
    }

    fn hits(&self, other: &Self) -> bool {
        let (own, theirs) = (self.placed_tiles(), other.placed_tiles());
        own.iter()
            .any(|one| theirs.iter().any(|other| !has_dividing_edge(one, other) && !has_dividing_edge(other, one)))
    }
}

fn has_dividing_edge(one: &Tile, other: &Tile) -> bool {
    one.iter().zip(one.iter().cycle().skip(1)).any(|(from, to)| {
        let [x, y] = [to[0] - from[0], to[1] - from[1]];
        let span = |tile: &Tile| {
            let across = tile.iter().map(|point| (point[0] * y - point[1] * x) / x.hypot(y));
            across.fold((f64::MAX, f64::MIN), |(least, most), own| (least.min(own), most.max(own)))
        };
        let (own, theirs) = (span(one), span(other));
        own.1.min(theirs.1) - own.0.max(theirs.0) < GRAZE
    })
}
