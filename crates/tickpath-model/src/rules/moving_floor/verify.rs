//! For the verifier: what the floor makes the body do, and the jumps that it offers.

use super::checked::{JUMP, RIDE, SLIDE};
use crate::grid::{Cell, Direction, Region};
use crate::rules::workings::Workings;
use crate::world::{Motion, Pose};

impl Workings<'_> {
    /// The move that is due in a pose, blocked or not. `last` is the action that led there, if that was a move.
    pub(crate) fn due(&self, pose: Pose, last: Option<&Motion>) -> Option<Motion> {
        let floor = &self.mechanisms.floor;
        let is_under = |way: &Direction| self.is_wholly_on(&floor.belts[*way as usize], pose);
        if let Some(way) = Direction::ALL.into_iter().find(is_under) {
            return Some(self.shift(RIDE, pose, way.offset(), floor.ride_ticks));
        }
        let last = last.filter(|last| !self.is_jump(last))?;
        if self.is_wholly_on(&floor.ice, pose) {
            let glides = last.from == last.to && last.by != Cell::default();
            let slide = || Motion { name: SLIDE.into(), ticks: floor.slide_ticks, curve: None, ..last.clone() };
            return glides.then(slide);
        }
        let before = Pose { at: pose.at - last.by, facing: last.from };
        let portal =
            floor.portals_under(&self.body.facings[pose.facing].shape, pose.at).find(|portal| portal.is_forced)?;
        (!self.is_wholly_on(&portal.from, before)).then(|| self.shift(JUMP, pose, portal.by, portal.ticks))
    }

    /// The jumps that the body may choose.
    pub(crate) fn lifts(&self, pose: Pose) -> Vec<Motion> {
        let portals = self.mechanisms.floor.portals_under(&self.body.facings[pose.facing].shape, pose.at);
        let lifts = portals.filter(|portal| !portal.is_forced);
        lifts.map(|portal| self.shift(JUMP, pose, portal.by, portal.ticks)).collect()
    }

    /// In a level with no portals, the name is free for a move of the body's own.
    pub(crate) fn is_jump(&self, motion: &Motion) -> bool {
        *motion.name == *JUMP && !self.mechanisms.floor.portals.is_empty()
    }

    fn is_wholly_on(&self, cells: &Region, pose: Pose) -> bool {
        cells.holds(&self.body.facings[pose.facing].shape, pose.at)
    }

    fn shift(&self, name: &str, pose: Pose, by: Cell, ticks: u64) -> Motion {
        Motion::new(name, &self.body.facings, (pose.facing, pose.facing), by, ticks, &Region::default())
    }
}
