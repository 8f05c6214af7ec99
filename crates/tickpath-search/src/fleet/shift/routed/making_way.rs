//! Moves the robots that rest where another must go.

use super::Dispatch;
use super::cuts::Cut;
use super::guide::Stop;
use super::robot::Slot;
use crate::budget::Limit;
use tickpath_model::grid::Cell;

/// A route that would be clear, but for some robots that have nothing to do.
pub(super) struct Passage {
    slots: Vec<Slot>,
    /// In the order in which it comes to them, each with a cell on which it does.
    pub blockers: Vec<(usize, Cell)>,
}

impl Dispatch<'_> {
    /// As [`Dispatch::send`], for a robot that has no way unless some idle robots go out of it.
    pub(super) fn make_way(&mut self, cut: &Cut, stops: &[Stop]) -> Result<bool, Limit> {
        let Some(Passage { slots, blockers }) = self.passage(cut, stops)? else { return Ok(false) };
        let mut movers = vec![cut.robot];
        movers.extend(blockers.iter().map(|&(robot, _)| robot));
        movers.iter().for_each(|&robot| drop(self.floor.table.lift(robot)));
        self.try_out(cut.robot, &slots);
        let mut routes = vec![slots];
        for &robot in &movers[1..] {
            let Some(cut) = self.cut(robot, 0, usize::MAX)? else { break };
            let Some(slots) = self.route(&cut, &[], None)? else { break };
            self.try_out(robot, &slots);
            routes.push(slots);
        }
        movers.iter().for_each(|&robot| drop(self.floor.table.lift(robot)));
        if routes.len() < movers.len() {
            movers[1..].iter().for_each(|&robot| self.put_back(robot));
            return Ok(false);
        }
        movers.into_iter().zip(routes).for_each(|(robot, slots)| self.commit(robot, slots, false));
        Ok(true)
    }

    fn try_out(&mut self, number: usize, slots: &[Slot]) {
        let robot = &self.floor.robots[number];
        self.floor.table.place(robot.path_with(slots, &self.kinds[robot.kind]));
    }

    /// The robot must be lifted.
    pub(super) fn passage(&mut self, cut: &Cut, stops: &[Stop]) -> Result<Option<Passage>, Limit> {
        let floor = &mut *self.floor;
        let still_since = floor.now.saturating_sub(floor.fleet.gap);
        let resting = floor.robots.iter().filter(|robot| robot.last_tick() <= still_since && robot.number != cut.robot);
        let lifted: Vec<_> = resting.filter_map(|robot| floor.table.lift(robot.number)).collect();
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
