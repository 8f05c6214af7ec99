//! Checks `between`: wherever the robot is in its leg at any time within it, no gate, guard or door is against it.

use super::driving::{Drive, Driven, Move};
use super::reading::{Robot, Stated, in_leg};
use crate::error::Result;
use crate::grid::{Cell, Region};
use crate::meter;
use crate::plan::verify::violation::{Checked, broken};
use crate::rules::clock::verify::Closures;
use crate::world::{NEVER, Pose, World};

pub struct Watch<'a> {
    world: &'a World,
    closures: Closures<'a>,
}

impl<'a> Watch<'a> {
    /// Every agent's world has the same clock.
    pub fn new(world: &'a World) -> Self {
        Self { world, closures: Closures::new(&world.clock, world.terrain.floor()) }
    }

    pub fn check(&mut self, world: &World, robot: &Robot<'_>, drive: &Drive<'_>) -> Result<()> {
        let shape = |pose: Pose| &world.body.facings[pose.facing].shape;
        // Until this tick, the leg before answers for the cells on which it ends.
        let mut covered_until = world.start_tick;
        for (number, (stated, driven)) in robot.legs.iter().zip(&drive.legs).enumerate() {
            let (from, to) = stated.between.unwrap_or((0, NEVER));
            let from = from.max(world.start_tick);
            let (body, at) = (shape(driven.from), driven.from.at);
            let stands_until = if driven.moves.is_empty() { to } else { from };
            let standing = self.check_open(body, at, covered_until.min(from), stands_until, "it may stand on");
            standing.map_err(in_leg(number))?;
            for (index, &made) in driven.moves.iter().enumerate() {
                meter::work(made.motion.bytes())?;
                self.check_move(made, from, to).map_err(in_leg(number))?;
                self.check_doors(made, from, latest_beginning(stated, driven, index, to)).map_err(in_leg(number))?;
            }
            covered_until = to;
        }
        if world.goal.stays && covered_until < NEVER {
            self.check_open(shape(drive.end), drive.end.at, covered_until, NEVER, "it is to stay on")?;
        }
        Ok(())
    }

    /// Rules 2 and 3, for a move that may last from `from` to `to`.
    fn check_move(&mut self, Move { motion, at, .. }: Move<'_>, from: u64, to: u64) -> Checked {
        let sets = [
            (&motion.left, from, to.saturating_sub(1)),
            (&motion.kept, from, to),
            (&motion.swept, from, to),
            (&motion.entered, from + 1, to),
        ];
        for (cells, first, last) in sets {
            self.check_open(cells, at, first, last, "it may be on")?;
        }
        for cell in motion.entered.cells_at(at).filter(|_| to == from + 1) {
            let mut oncoming = self.closures.guards_over(cell).filter(|guard| !guard.swap && guard.at(from) == cell);
            if oncoming.any(|guard| motion.left.contains(guard.at(to) - at)) {
                return broken(cell, format!("it would pass through the guard on {cell} at tick {from}"));
            }
        }
        Ok(())
    }

    /// Rule 4, for a move that may begin at any tick from `first` to `last`.
    fn check_doors(&self, Move { motion, at, .. }: Move<'_>, first: u64, last: u64) -> Checked {
        let Some(doors) = &self.world.clock.doors else { return Ok(()) };
        let next_turn = doors.every.map(|every| (first / every + 1) * every).filter(|&tick| tick <= last);
        for (cell, door) in motion.left.cells_at(at).filter_map(|cell| Some((cell, doors.at(cell)?))) {
            for tick in [first].into_iter().chain(next_turn) {
                let way = door.turned(doors.turns(tick));
                if Some(way) != motion.heading {
                    return broken(
                        cell,
                        format!("it may leave {cell} at tick {tick}, when its door points {}", way.name()),
                    );
                }
            }
        }
        Ok(())
    }

    fn check_open(&mut self, offsets: &Region, at: Cell, first: u64, last: u64, where_it_is: &str) -> Checked {
        for cell in self.closures.at_risk(offsets, at) {
            if let Some((tick, what)) = self.closures.first_closed(cell, first, last) {
                let message =
                    format!("{where_it_is} {cell} at tick {tick}, when {what} there: `between` must bar that");
                return broken(cell, message).map_err(|violation| violation.closed_at(tick));
            }
        }
        Ok(())
    }
}

/// The last tick at which one of a leg's moves can begin, if the leg is to end by `to`.
fn latest_beginning(stated: &Stated<'_>, driven: &Driven<'_>, index: usize, to: u64) -> u64 {
    to.saturating_sub(if index == 0 { stated.ticks } else { driven.moves[index].ticks })
}
