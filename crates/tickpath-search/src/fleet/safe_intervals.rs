//! The level's clock, as it bears on the poses and moves of one kind of body.

use rustc_hash::FxHashMap;

use super::path::PathAct;
use super::reservations::Outlook;
use super::roads::{JunctionId, RoadLinkId, Roads};
use crate::budget::{Allowance, Budget, Lease};
use crate::space::moves::door_timing::DoorExit;
use crate::timed::clock::closings::{Closings, Times};
use tickpath_model::plan::Limit;
use tickpath_model::world::NEVER;

pub(super) struct SafeIntervals<'a> {
    closings: Closings<'a>,
    of_pose: Vec<Times>,
    /// For the links that sweep a cell which is ever closed.
    of_sweep: FxHashMap<RoadLinkId, Times>,
    _lease: Lease,
}

impl<'a> SafeIntervals<'a> {
    /// There are none for an empty clock.
    pub fn new(roads: &Roads<'a>, budget: &Budget<'_>) -> Result<Option<Self>, Limit> {
        let world = roads.world;
        if world.clock.is_empty() {
            return Ok(None);
        }
        let mut closings = Closings::new(&world.clock, world.terrain.floor().size(), budget)?;
        let mut of_pose = Vec::new();
        let mut of_sweep = FxHashMap::default();
        let mut allowance = Allowance::new(budget);
        for id in roads.pose_ids() {
            allowance.step(|| closings.bytes() + size_of_val(&*of_pose))?;
            let pose = roads.pose(id);
            of_pose.push(closings.of(&world.body.facings[pose.facing].shape, pose.at));
            for link in roads.links_from(id) {
                let times = closings.of(&roads.stride(roads.link(link)).motion.swept, pose.at);
                of_sweep.extend((times != Times::NEVER_CLOSED).then_some((link, times)));
            }
        }
        Ok(Some(Self { closings, of_pose, of_sweep, _lease: allowance.into_lease() }))
    }

    #[inline]
    pub fn outlook(&self, pose: JunctionId, first: u64, last: u64) -> Outlook {
        let times = self.of_pose[pose as usize];
        let closed = self.closings.closed_during(times, first, last);
        closed.map_or_else(|| Outlook::Open(self.closings.open_until(times, last)), Outlook::Closed)
    }

    pub fn is_open_for_good(&self, pose: JunctionId, tick: u64) -> bool {
        matches!(self.outlook(pose, tick, tick), Outlook::Open(NEVER))
    }

    /// `begins` itself if the doors, the swept cells and oncoming guards let a move begin then, or else a later tick
    /// before which they do not.
    #[inline]
    pub fn postponed(&self, roads: &Roads<'_>, from: JunctionId, id: RoadLinkId, begins: u64) -> u64 {
        let link = roads.link(id);
        let motion = &roads.stride(link).motion;
        let swept =
            self.of_sweep.get(&id).and_then(|&times| self.closings.closed_during(times, begins, begins + link.ticks));
        if let Some(last_closed) = swept {
            return last_closed + 1;
        }
        let may_meet_a_guard = link.ticks == 1 && self.of_pose[link.to as usize] != Times::NEVER_CLOSED;
        if may_meet_a_guard && self.closings.meets_a_guard_head_on(motion, roads.pose(from).at, begins) {
            return begins + 1;
        }
        match roads.world.clock.doors.as_ref().map(|doors| DoorExit::new(Some(doors), roads.pose(from).at, motion)) {
            None => begins,
            Some(DoorExit::Barred) => NEVER,
            Some(exit) => exit.next(begins),
        }
    }

    /// Whether an act from a pose is legal from one tick to another.
    pub fn allow(&self, roads: &Roads<'_>, from: JunctionId, act: PathAct, begins: u64, ends: u64) -> bool {
        let is_open = |pose, first, last| matches!(self.outlook(pose, first, last), Outlook::Open(_));
        let PathAct::Move(link) = act else { return is_open(from, begins, ends) };
        is_open(from, begins, ends - 1)
            && is_open(roads.link(link).to, begins + 1, ends)
            && self.postponed(roads, from, link, begins) == begins
    }
}
