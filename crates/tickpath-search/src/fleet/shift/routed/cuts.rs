//! Where a robot can leave its route for another.

use std::ops::RangeInclusive;

use super::Dispatch;
use super::robot::Slot;
use crate::budget::Limit;
use crate::fleet::path::PathAct;
use crate::fleet::reservations::{Outlook, ReservationTable};
use crate::fleet::roads::Roads;
use crate::request::Act;
use crate::space::PoseId;
use crate::timed::{Schedule, Tick, Transit};

/// The beginning of a route, after which the robot stands in a pose that is safe until a tick.
pub(super) struct Cut {
    pub robot: usize,
    pub slots: Vec<Slot>,
    pub pose: PoseId,
    pub tick: u64,
}

/// The same move in another place of a run: from this pose, and to one that rolls or not. Its ticks change with its ramps.
pub(super) fn twin(slot: Slot, from: PoseId, rolls_on: bool, roads: &Roads<'_>) -> Slot {
    let own_move = roads.own_move(slot.motion().expect("only a move is part of a run"));
    let mut twin = None;
    roads.each_move(from, |motion, pose, ticks| {
        if roads.own_move(motion) == own_move && roads.is_rolling(pose) == rolls_on {
            twin = Some(Slot { act: PathAct::Move(motion), pose, ends: slot.begins + ticks + slot.late, ..slot });
        }
    });
    twin.expect("a move of a run can begin it and end it")
}

/// A slot as the clock sees it.
pub(super) fn transit(slot: &Slot, from: PoseId, roads: &Roads<'_>) -> Transit {
    let (from, ticks) = (roads.graph.pose(from), slot.ends - slot.begins);
    let Some(motion) = slot.motion() else { return Transit::standing(from, Act::Wait, ticks) };
    let mut transit = Transit::new(roads.board, from, motion.into()).expect("the move is in a route");
    transit.ticks = ticks;
    transit
}

impl Dispatch<'_> {
    /// The first cut that keeps so many slots, and at most so many. The robot must be lifted.
    pub(super) fn cut(&mut self, number: usize, least: usize, most: usize) -> Result<Option<Cut>, Limit> {
        let (robot, earliest) = (&self.floor.robots[number], self.floor.first_untold_tick());
        let roads = &self.kinds[robot.kind];
        let first = robot.fixed_by(earliest).max(least);
        for kept in first..=most.min(robot.slots.len()) {
            let mut last = robot.slots[..kept].last().copied();
            let from = robot.pose_after(kept.saturating_sub(1));
            let schedule = self.clocks.of(roads)?;
            // It halts where it was to roll on, if nothing comes for the cells that it then leaves later.
            if let Some(slot) = last.filter(|slot| roads.is_rolling(slot.pose)) {
                let halting = twin(slot, from, false, roads);
                let stride = roads.stride(halting.motion().expect("it is a move"));
                let cells = roads.cells(from, &stride.left).chain(roads.cells(from, &stride.swept));
                let is_free = matches!(self.floor.table.outlook(cells, slot.ends, halting.ends), Outlook::Open(_));
                let transit = transit(&halting, from, roads);
                if !(is_free && schedule.is_calm(transit.from) && schedule.is_calm_move(&transit)) {
                    continue;
                }
                last = Some(halting);
            }
            let pose = last.map_or(robot.start, |slot| slot.pose);
            // One that has just halted may not go on the same way at once.
            let pause = u64::from(last.is_some_and(|slot| roads.halted_by(slot.act).is_some()));
            let tick = earliest.max(last.map_or(robot.since, |slot| slot.ends) + pause);
            let arrives = robot.tick_after(kept).max(self.floor.now);
            if can_stand(&self.floor.table, schedule, roads, pose, arrives..=tick) {
                let slots = robot.slots[..kept.saturating_sub(1)].iter().copied().chain(last).collect();
                return Ok(Some(Cut { robot: number, slots, pose, tick }));
            }
        }
        Ok(None)
    }
}

/// Whether both the others and the clock let a lifted robot be in a pose for some ticks.
pub(super) fn can_stand(
    table: &ReservationTable,
    schedule: &mut impl Schedule,
    roads: &Roads<'_>,
    pose: PoseId,
    ticks: RangeInclusive<u64>,
) -> bool {
    let (first, last) = ticks.into_inner();
    matches!(table.outlook(roads.covered(pose), first, last), Outlook::Open(_))
        && is_safe(schedule, roads, pose, first, last)
}

/// Whether the clock lets a body be in a pose from one tick to another.
pub(super) fn is_safe(schedule: &mut impl Schedule, roads: &Roads<'_>, pose: PoseId, first: u64, last: u64) -> bool {
    let (pose, first) = (roads.graph.pose(pose), Tick(first));
    schedule.is_calm(pose) || schedule.next_safe(pose, first) == first && schedule.safe_until(pose, first) >= Tick(last)
}
