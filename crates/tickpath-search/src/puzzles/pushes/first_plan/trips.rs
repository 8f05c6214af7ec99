//! Everywhere that one crate can be taken while the others stay put. A whole **trip** is one move of the greedy searches.
//!
//! It is a breadth-first search over the crate's cell and the sides of it that the player can get to.

use super::clusters::{Clusters, Cut, Sides};
use crate::puzzles::pushes::course::Course;
use crate::puzzles::pushes::plan::Push;
use crate::puzzles::pushes::room::Room;
use crate::store::Bits;
use tickpath_model::grid::Direction;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Trip {
    pub from: u16,
    pub to: u16,
    /// Where the player is afterwards.
    pub player: u16,
}

impl Trip {
    pub fn applied_to<const WORDS: usize>(self, crates: Bits<WORDS>) -> Bits<WORDS> {
        crates.without(self.from.into()).with(self.to.into())
    }
}

/// A place where a trip can end.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub trip: Trip,
    pub cut: Cut,
    /// The pushes or pulls that it takes.
    pub length: u16,
    sides: Sides,
    /// The stop before, and the way from there.
    before: u16,
    way: Direction,
}

pub(super) struct Trips<const WORDS: usize> {
    clusters: Clusters<WORDS>,
    stops: Vec<Stop>,
    /// For each cell, the sides that its stops have.
    seen: Vec<Sides>,
    /// The stops and crates that have been looked at so far.
    pub work: u64,
}

impl<const WORDS: usize> Trips<WORDS> {
    pub fn new(room: &Room<WORDS>) -> Self {
        Self { clusters: Clusters::new(room), stops: Vec::new(), seen: vec![0; room.area], work: 0 }
    }

    /// The stops of the crate on `from`, for a player in `region`. The first is where it stands, and the nearest come next.
    pub fn of(&mut self, course: &Course<'_, WORDS>, crates: Bits<WORDS>, region: Bits<WORDS>, from: usize) -> &[Stop] {
        self.set_walls(crates.without(from));
        self.explore(course, Bits::only(from), region);
        &self.stops
    }

    /// Takes these crates for walls in [`Self::range`].
    pub fn set_walls(&mut self, crates: Bits<WORDS>) {
        self.clusters.place(crates);
        self.work += crates.len() as u64;
    }

    /// The cells that a crate can be taken to from any of `starts`, wherever the player is.
    pub fn range(&mut self, course: &Course<'_, WORDS>, starts: Bits<WORDS>) -> Bits<WORDS> {
        self.explore(course, starts, course.room.floor);
        self.stops.iter().map(|stop| usize::from(stop.trip.to)).collect::<Bits<WORDS>>() | starts
    }

    /// The pushes of a trip, from its end back to its beginning.
    pub fn pushes_back(
        &mut self,
        course: &Course<'_, WORDS>,
        crates: Bits<WORDS>,
        player: usize,
        trip: Trip,
    ) -> Vec<Push> {
        let stops = self.of(course, crates, course.room.region(crates, player), trip.from.into());
        let mut stop = stops.iter().find(|stop| stop.trip == trip).expect("the trip was found in this way");
        let mut pushes = Vec::new();
        while stop.length > 0 {
            let before = &stops[usize::from(stop.before)];
            pushes.push(course.push_of(before.trip.to.into(), stop.way));
            stop = before;
        }
        pushes
    }

    fn explore(&mut self, course: &Course<'_, WORDS>, starts: Bits<WORDS>, region: Bits<WORDS>) {
        self.stops.drain(..).for_each(|stop| self.seen[usize::from(stop.trip.to)] = 0);
        for cell in starts.cells() {
            for side in Direction::ALL {
                let is_open = |&player: &usize| region.contains(player) && self.clusters.is_free(player);
                let Some(player) = course.room.step_from(cell, side).filter(is_open) else { continue };
                self.reach(Trip { from: cell as u16, to: cell as u16, player: player as u16 }, side, 0, 0, side);
            }
        }
        let mut next = 0;
        while let Some(&Stop { trip, sides, length, .. }) = self.stops.get(next) {
            for way in Direction::ALL {
                let side = course.sense.side(way);
                if sides >> side as u8 & 1 == 0 || !course.can_move[way as usize].contains(trip.to.into()) {
                    continue;
                }
                let (to, player) = course.after(trip.to.into(), way);
                if self.clusters.is_free(to) && self.clusters.is_free(player) {
                    self.reach(
                        Trip { to: to as u16, player: player as u16, ..trip },
                        side,
                        length + 1,
                        next as u16,
                        way,
                    );
                }
            }
            next += 1;
        }
        self.work += next as u64;
    }

    #[inline(always)]
    fn reach(&mut self, trip: Trip, side: Direction, length: u16, before: u16, way: Direction) {
        let seen = &mut self.seen[usize::from(trip.to)];
        if *seen >> side as u8 & 1 == 0 {
            let cut = self.clusters.cut_at(trip.to.into());
            let sides = cut.joined[side as usize];
            *seen |= sides;
            self.stops.push(Stop { trip, cut, length, sides, before, way });
        }
    }
}
