//! What the caller of a live fleet may change. A robot that a change does not touch keeps its route.

use rustc_hash::FxHashSet;

use super::Dispatch;
use super::cuts::twin;
use super::robot::{Robot, Visit};
use crate::budget::Limit;
use crate::fleet::roads::{CellId, Roads};
use crate::timed::Schedule;
use tickpath_model::world::Pose;

/// The number of the first slot, among those that begin at a tick or later, that takes one of some cells.
fn first_on(cells: &FxHashSet<CellId>, robot: &Robot, tick: u64, roads: &Roads<'_>) -> Option<usize> {
    (0..robot.slots.len()).filter(|&place| robot.slots[place].begins >= tick).find(|&place| {
        let (from, stride) = (robot.pose_after(place), robot.slots[place].motion().map(|motion| roads.stride(motion)));
        let mut taken =
            stride.into_iter().flat_map(|own| roads.cells(from, &own.entered).chain(roads.cells(from, &own.swept)));
        taken.any(|cell| cells.contains(&cell))
    })
}

impl Dispatch<'_> {
    /// Finds other ways for the robots whose routes lead into the cells that are now closed. One that is on them, or has
    /// been told to go there, drives on until it is out.
    pub fn heed_closures(&mut self) -> Result<(), Limit> {
        self.look_again();
        let barred = self.floor.robots.iter().filter_map(|robot| {
            let roads = &self.open_kinds[robot.kind];
            let is_barred = |&place: &usize| {
                let from = roads.graph.pose(robot.pose_after(place));
                let leads_in = |motion: u16| roads.board.after(from, motion.into()).is_none();
                roads.board.fits(from) && robot.slots[place].motion().is_some_and(leads_in)
            };
            Some((robot.number, (robot.fixed_by(self.floor.now)..robot.slots.len()).find(is_barred)?))
        });
        self.turn_back(barred.collect())
    }

    /// What has failed may now succeed.
    fn look_again(&mut self) {
        let floor = &mut *self.floor;
        floor.is_jammed = false;
        floor.waiting.iter_mut().for_each(|job| job.not_before = 0);
        floor.robots.iter_mut().for_each(|robot| robot.retry = robot.retry.map(|_| floor.now));
    }

    /// Takes some robots off their routes, each before a slot, unless it has been told of that.
    pub(super) fn turn_back(&mut self, mut barred: Vec<(usize, usize)>) -> Result<(), Limit> {
        barred.retain(|&(robot, place)| place >= self.floor.robots[robot].fixed_by(self.floor.now));
        barred.sort_unstable();
        barred.dedup_by_key(|&mut (robot, _)| robot);
        let mut cornered = Vec::new();
        for (robot, place) in barred {
            self.floor.table.lift(robot);
            if !self.send_round(robot, place)? {
                self.put_back(robot);
                cornered.push((robot, place));
            }
        }
        self.halt(cornered)
    }

    /// With no way to its visits, the robot keeps what it carries and goes to rest.
    fn send_round(&mut self, number: usize, place: usize) -> Result<bool, Limit> {
        let Some(cut) = self.cut(number, 0, place)? else { return Ok(false) };
        let robot = &self.floor.robots[number];
        let visits: Vec<Visit> = robot.visits.iter().skip(robot.visits_within(cut.slots.len())).cloned().collect();
        if let Some(tour) = self.tour(&cut, &visits)?
            && self.send(&cut, &tour.stops)?
        {
            return Ok(true);
        }
        let has_a_way = self.send(&cut, &[])?;
        if has_a_way {
            self.leave_stranded(number);
        }
        Ok(has_a_way)
    }

    fn leave_stranded(&mut self, number: usize) {
        self.floor.relieve(number);
        self.floor.robots[number].retry = Some(self.floor.now);
    }

    /// Ends each of some routes before a slot, and so too those that would then run into one of these robots.
    fn halt(&mut self, mut due: Vec<(usize, usize)>) -> Result<(), Limit> {
        if due.is_empty() {
            return Ok(());
        }
        while let Some((number, place)) = due.pop() {
            let robot = &mut self.floor.robots[number];
            let (roads, fixed) = (&self.kinds[robot.kind], robot.fixed_by(self.floor.now));
            let schedule = self.clocks.of(roads)?;
            let is_a_shelter = |&kept: &usize| schedule.is_calm(roads.graph.pose(robot.pose_after(kept)));
            let kept = (fixed..=place.min(robot.slots.len())).rev().find(is_a_shelter).unwrap_or(fixed);
            let was_shortened = kept < robot.slots.len();
            robot.slots.truncate(kept);
            if roads.is_rolling(robot.pose_after(kept)) {
                robot.slots[kept - 1] = twin(robot.slots[kept - 1], robot.pose_after(kept - 1), false, roads);
            }
            self.leave_stranded(number);
            due.extend(self.coming_for(number).filter(|_| was_shortened));
        }
        // A move that now halts holds its cells for longer.
        let (timed, _) = self.timed_anew(&|_, _, _| 0)?;
        self.floor.robots.iter_mut().zip(timed).for_each(|(robot, slots)| robot.slots = slots);
        self.floor.reserve_all(self.kinds);
        Ok(())
    }

    /// The others that were to pass where a robot's route ends, each with that slot.
    fn coming_for(&self, number: usize) -> impl Iterator<Item = (usize, usize)> {
        let robot = &self.floor.robots[number];
        let cells: FxHashSet<CellId> = self.kinds[robot.kind].covered(robot.pose_after(robot.slots.len())).collect();
        let tick = robot.slots.last().map_or(robot.since, |last| last.begins);
        let others = self.floor.robots.iter().filter(move |other| other.number != number);
        others.filter_map(move |other| Some((other.number, first_on(&cells, other, tick, &self.kinds[other.kind])?)))
    }

    /// Says that a robot which has no orders left stands in another pose. It gives the number of a robot that is there, or
    /// has been told to go there, and then changes nothing.
    pub fn place(&mut self, number: usize, pose: Pose) -> Result<Option<usize>, Limit> {
        let (now, roads) = (self.floor.now, &self.kinds[self.floor.robots[number].kind]);
        let pose = roads.graph.id(pose);
        let cells: FxHashSet<CellId> = roads.covered(pose).collect();
        let is_there = |other: &&Robot| {
            let (roads, next) =
                (&self.kinds[other.kind], other.slots.get(other.written).map_or(now, |slot| slot.begins));
            roads.covered(other.pose_after(other.written)).any(|cell| cells.contains(&cell))
                || first_on(&cells, other, next, roads).is_some_and(|place| place < other.fixed_by(now))
        };
        if let Some(other) = self.floor.robots.iter().filter(|other| other.number != number).find(is_there) {
            return Ok(Some(other.number));
        }
        let robot = &mut self.floor.robots[number];
        // Its last leg may be over sooner than was planned.
        let done = robot.fixed_by(0);
        self.floor.write_first(number, done, roads);
        let robot = &mut self.floor.robots[number];
        (robot.start, robot.since, robot.written) = (pose, now, 0);
        robot.slots.clear();
        self.look_again();
        let mut due: Vec<(usize, usize)> = self.coming_for(number).collect();
        due.push((number, 0));
        self.halt(due).map(|()| None)
    }
}
