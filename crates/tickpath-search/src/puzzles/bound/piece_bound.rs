//! A lower bound on the time that shifts take: each piece that has a goal goes there alone.

use super::lines::{FewestMoves, OnTheLine};
use crate::budget::Limit;
use crate::request::Job;
use crate::space::{Parts, Slot};
use crate::timed::{Setting, cell_of};
use tickpath_model::grid::{Cell, Direction};
use tickpath_model::world::NEVER;

pub(super) struct PieceBound<'a> {
    /// The first slot of each set of pieces that has a goal.
    sets: Vec<(&'a Slot, FewestMoves)>,
}

impl<'a> PieceBound<'a> {
    pub fn new(Job { space, budget, .. }: Job<'_>, parts: &'a Parts) -> Result<Self, Limit> {
        let mut sets = Vec::new();
        for slot in parts.slots.chunk_by(|one, other| one.alike == other.alike).map(|set| &set[0]) {
            let (kind, floor) = (&slot.kind, space.terrain.floor());
            let Some(goal) = &kind.goal else { continue };
            let fits = |at: Cell| parts.fits(slot, at, floor);
            let look = |at: Cell, way: Direction, cells: u32| {
                let step = slot.steps.iter().find(|step| step.way == way);
                let is_open = step.is_some_and(|step| !parts.floor.fencing.is_on(&step.edges, at) && fits(at));
                // Something else may stop a slide anywhere.
                let is_near = kind.stride.is_none_or(|stride| cells <= stride.into());
                if is_open && is_near { OnTheLine::Beginning } else { OnTheLine::Blocked }
            };
            let homes = goal.try_holding(&kind.shape, |bytes| budget.check_room(bytes))?;
            sets.push((slot, FewestMoves::to(homes.cells().filter(|&at| fits(at)), space.bounds(), look, budget)?));
        }
        Ok(Self { sets })
    }

    #[inline]
    pub fn ticks(&self, setting: Setting<'_>) -> u64 {
        let mut ticks = 0;
        for (slot, to_goal) in &self.sets {
            for &spot in &setting.pieces()[slot.alike.clone()] {
                let Some(shifts) = to_goal.from(cell_of(spot)) else { return NEVER };
                ticks += u64::from(shifts) * slot.kind.ticks;
            }
        }
        ticks
    }
}
