//! Moves the robots that rest where another must go.
//!
//! The route is laid for a later start, as if they were not there. Each then leaves it. One that is shut in by yet others
//! does the same to them, and starts a little sooner.

use super::Dispatch;
use super::cuts::{Cut, can_stand};
use super::guide::Stop;
use super::robot::Slot;
use crate::budget::Limit;
use crate::fleet::reservations::Outlook;
use tickpath_model::grid::Cell;

/// A route that would be clear, but for some robots that have nothing to do.
pub(super) struct Passage {
    slots: Vec<Slot>,
    /// In the order in which it comes to them, each with a cell on which it does.
    pub blockers: Vec<(usize, Cell)>,
}

/// The robots that are out of their places in the table, each with its new slots once it has any.
type Movers = Vec<(usize, Option<Vec<Slot>>)>;

impl Dispatch<'_> {
    /// As [`Dispatch::send`], for a robot that has no way unless some idle robots go out of it.
    pub(super) fn make_way(&mut self, cut: &Cut, stops: &[Stop]) -> Result<bool, Limit> {
        let mut movers = vec![(cut.robot, None)];
        let is_clear = self.clear(cut, stops, self.tuning.most_robots_in_a_row, &mut movers)?;
        movers.iter().for_each(|&(robot, _)| drop(self.floor.table.lift(robot)));
        let (_, late_slots) = movers.remove(0);
        for (robot, slots) in movers {
            match slots.filter(|_| is_clear) {
                Some(slots) => self.commit(robot, slots, false),
                None => self.put_back(robot),
            }
        }
        // The way is most likely clear sooner than was allowed for.
        if let Some(slots) = late_slots.filter(|_| is_clear)
            && !self.send(cut, stops)?
        {
            self.commit(cut.robot, slots, false);
        }
        Ok(is_clear)
    }

    /// Puts a route into the table for a lifted robot, and for all that it displaces, in so many rows.
    fn clear(&mut self, cut: &Cut, stops: &[Stop], rows: u64, movers: &mut Movers) -> Result<bool, Limit> {
        let (robot, gap) = (&self.floor.robots[cut.robot], self.floor.fleet.gap);
        let roads = &self.kinds[robot.kind];
        let later = cut.tick + rows * self.tuning.lengths_of_a_pause * (robot.length + gap);
        let can_wait = can_stand(&self.floor.table, self.clocks.of(roads)?, roads, cut.pose, cut.tick..=later);
        let cut = &Cut { tick: if can_wait { later } else { cut.tick }, slots: cut.slots.clone(), ..*cut };
        let Some(Passage { slots, blockers }) = self.passage(cut, stops, movers)? else { return Ok(false) };

        let mut staying: Vec<usize> = blockers.into_iter().map(|(robot, _)| robot).collect();
        movers.extend(staying.iter().map(|&robot| (robot, None)));
        staying.iter().for_each(|&robot| drop(self.floor.table.lift(robot)));
        self.try_out(cut.robot, slots, movers);
        staying.iter().for_each(|&robot| self.keep_room_for(robot));
        while !staying.is_empty() {
            let count = staying.len();
            for robot in std::mem::take(&mut staying) {
                if !self.leave(robot, 0, movers)? {
                    self.keep_room_for(robot);
                    staying.push(robot);
                }
            }
            if staying.len() == count && !(rows > 1 && self.leave(staying.swap_remove(count - 1), rows - 1, movers)?) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Finds a robot a way to anywhere that it can stay, through so many rows of others.
    fn leave(&mut self, robot: usize, rows: u64, movers: &mut Movers) -> Result<bool, Limit> {
        self.floor.table.lift(robot);
        let Some(cut) = self.cut(robot, 0, usize::MAX)? else { return Ok(false) };
        if rows > 0 {
            return self.clear(&cut, &[], rows, movers);
        }
        let Some(slots) = self.route(&cut, &[], None)? else { return Ok(false) };
        self.try_out(robot, slots, movers);
        Ok(true)
    }

    fn try_out(&mut self, number: usize, slots: Vec<Slot>, movers: &mut Movers) {
        let robot = &self.floor.robots[number];
        self.floor.table.place(robot.path_with(&slots, &self.kinds[robot.kind]));
        movers.iter_mut().find(|(own, _)| *own == number).expect("it is a mover").1 = Some(slots);
    }

    /// Has a lifted robot stand where it is until another comes, so that no other mover runs it over.
    fn keep_room_for(&mut self, number: usize) {
        let (robot, now) = (&self.floor.robots[number], self.floor.now);
        let (roads, pose) = (&self.kinds[robot.kind], robot.pose_after(robot.slots.len()));
        if let Outlook::Open(until) = self.floor.table.outlook(roads.covered(pose), now, now) {
            self.floor.table.place(robot.path_with(&robot.slots, roads).gone_after(until));
        }
    }

    /// The robot must be lifted. Any other that rests may be in its way, but for the `movers`.
    pub(super) fn passage(&mut self, cut: &Cut, stops: &[Stop], movers: &Movers) -> Result<Option<Passage>, Limit> {
        let floor = &mut *self.floor;
        let is_resting = |&number: &usize| {
            floor.robots[number].last_tick() <= floor.now && movers.iter().all(|&(mover, _)| mover != number)
        };
        let resting: Vec<usize> = (0..floor.robots.len()).filter(is_resting).collect();
        let lifted: Vec<_> = resting.into_iter().filter_map(|robot| floor.table.lift(robot)).collect();
        // What they have just left is still held, for the gap.
        lifted.iter().for_each(|path| floor.table.place(path.gone_after(floor.now)));
        let slots = if lifted.is_empty() { Ok(None) } else { self.route(cut, stops, None) };
        lifted.into_iter().for_each(|path| self.floor.table.place(path));
        let Some(slots) = slots? else { return Ok(None) };

        let robot = &self.floor.robots[cut.robot];
        let roads = &self.kinds[robot.kind];
        let mut blockers: Vec<(usize, Cell)> = Vec::new();
        for conflict in self.floor.table.conflicts(&robot.path_with(&slots, roads)) {
            let other = usize::from(conflict.other.agent);
            if conflict.is_with_parked() && blockers.iter().all(|&(known, _)| known != other) {
                blockers.push((other, roads.cell(conflict.own.cell)));
            }
        }
        Ok(Some(Passage { slots, blockers }))
    }
}
