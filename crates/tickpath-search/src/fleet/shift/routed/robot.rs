//! One robot: its route, and the picks and drops along it.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::fleet::path::{Path, PathAct, PathStep};
use crate::fleet::roads::Roads;
use crate::space::PoseId;
use tickpath_model::world::{Call, Job, World};

/// A job that has been released.
pub(super) struct Ticket {
    /// Its place in the journal.
    pub number: usize,
    pub job: Job,
}

/// One call of a job.
#[derive(Clone)]
pub(super) struct Visit {
    pub ticket: Arc<Ticket>,
    pub call: usize,
}

impl Visit {
    pub fn all_of(ticket: &Arc<Ticket>) -> Vec<Self> {
        (0..ticket.job.calls.len()).map(|call| Self { ticket: ticket.clone(), call }).collect()
    }

    pub fn call(&self) -> &Call {
        &self.ticket.job.calls[self.call]
    }

    /// What it adds to the robot's load.
    pub fn load(&self) -> i64 {
        let job = &self.ticket.job;
        job.load as i64 * (i64::from(self.call == 0) - i64::from(self.call + 1 == job.calls.len()))
    }
}

/// A move or a collect of a route.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub act: PathAct,
    /// Where it ends.
    pub pose: PoseId,
    pub begins: u64,
    pub ends: u64,
    /// The ticks of those for which it is held up.
    pub late: u64,
    /// The number of the leg in which the robot has been told of it.
    pub leg: Option<usize>,
}

impl Slot {
    pub fn new(act: PathAct, pose: PoseId, begins: u64, ends: u64) -> Self {
        Self { act, pose, begins, ends, late: 0, leg: None }
    }

    pub fn is_a_call(&self) -> bool {
        matches!(self.act, PathAct::Collect(_))
    }

    pub fn motion(&self) -> Option<u16> {
        if let PathAct::Move(motion) = self.act { Some(motion) } else { None }
    }
}

pub(super) struct Robot {
    pub number: usize,
    pub kind: usize,
    pub capacity: u64,
    /// The ticks in which it drives its own length.
    pub length: u64,
    /// The pose before its first slot, and a tick by which it was there.
    pub start: PoseId,
    pub since: u64,
    /// What it is to do, after what it has done so lately that others must still keep their gap.
    pub slots: Vec<Slot>,
    /// How many of those are in the journal.
    pub written: usize,
    /// How many slots it has had before those.
    pub forgotten: u64,
    /// One for each collect that is not written, and then any for which it has no route.
    pub visits: VecDeque<Visit>,
    pub busy_since: u64,
    /// If its route leaves out some visits or does not end in a berth, when to try for another.
    pub retry: Option<u64>,
}

impl Robot {
    pub fn new(number: usize, world: &World, roads: &Roads<'_>) -> Self {
        let cells = world.body.facings.iter().map(|facing| facing.last_cell().chebyshev() + 1).max().unwrap_or(1);
        let shifts = world.body.moves.iter().filter(|motion| motion.by.chebyshev() > 0);
        let cost = world.terrain.least_cost;
        let lengths = shifts.map(|motion| motion.ticks_on(cost) * cells as u64 / motion.by.chebyshev() as u64);
        Self {
            number,
            kind: roads.kind,
            capacity: world.items.room,
            length: lengths.min().unwrap_or(1).max(1),
            start: roads.graph.id(world.start),
            since: 0,
            slots: Vec::new(),
            written: 0,
            forgotten: 0,
            visits: VecDeque::new(),
            busy_since: 0,
            retry: Some(0),
        }
    }

    /// Its pose after so many slots.
    pub fn pose_after(&self, slots: usize) -> PoseId {
        self.slots[..slots].last().map_or(self.start, |slot| slot.pose)
    }

    pub fn tick_after(&self, slots: usize) -> u64 {
        self.slots[..slots].last().map_or(self.since, |slot| slot.ends)
    }

    pub fn last_tick(&self) -> u64 {
        self.tick_after(self.slots.len())
    }

    /// How many slots take it through its last collect.
    pub fn slots_of_work(&self) -> usize {
        if self.visits.is_empty() { 0 } else { self.slots.iter().rposition(Slot::is_a_call).map_or(0, |last| last + 1) }
    }

    /// When it will be done with its visits, if it has any.
    pub fn free_from(&self) -> Option<u64> {
        (!self.visits.is_empty()).then(|| self.tick_after(self.slots_of_work()))
    }

    /// How many of its visits are made in so many slots.
    pub fn visits_within(&self, slots: usize) -> usize {
        self.slots[self.written..slots].iter().filter(|slot| slot.is_a_call()).count()
    }

    pub fn has_a_route_for_all(&self) -> bool {
        self.visits.len() == self.visits_within(self.slots.len())
    }

    /// How many slots it has been told of, or has begun before a tick.
    pub fn fixed_by(&self, tick: u64) -> usize {
        self.slots.partition_point(|slot| slot.leg.is_some() || slot.begins < tick)
    }

    /// The cells that it would hold with some slots.
    pub fn path_with(&self, slots: &[Slot], roads: &Roads<'_>) -> Arc<Path> {
        let step = |&Slot { act, pose, begins, ends, .. }: &Slot| PathStep { act, pose, stage: 0, begins, ends };
        Path::since(self.since, self.number, self.start, slots.iter().map(step).collect(), roads)
    }

    /// Lets go of the written slots that ended before a tick.
    pub fn forget_before(&mut self, tick: u64) {
        let count = self.slots[..self.written].partition_point(|slot| slot.ends < tick);
        (self.start, self.since) = (self.pose_after(count), self.tick_after(count));
        self.slots.drain(..count);
        self.written -= count;
        self.forgotten += count as u64;
    }
}
