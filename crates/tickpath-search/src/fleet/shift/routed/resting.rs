//! Where a robot goes when it has nothing to do: to a post near where jobs are picked, or else to a berth.

use std::convert::Infallible;

use rustc_hash::FxHashSet;

use super::Dispatch;
use crate::budget::Limit;
use crate::fleet::roads::Roads;
use crate::space::PoseId;
use tickpath_model::grid::{Cell, Direction, Rect, Region};
use tickpath_model::world::{Berths, NEVER, Pose};

impl Dispatch<'_> {
    fn berths_of(&self, robot: usize) -> &[Pose] {
        match &self.floor.shift.berths {
            Berths::Own(all) => &all[robot..=robot],
            Berths::Shared(all) => all,
        }
    }

    /// Whether there may be no room to drive between the berths.
    pub(super) fn is_park_packed(&self) -> bool {
        matches!(&self.floor.shift.berths, Berths::Shared(all) if all.len() <= self.floor.robots.len())
    }

    /// The furthest berth that the others leave open, so that none is shut in. If they all are, it is the pose closest
    /// to the `nearest`: on a station the robot would hold everyone up.
    pub(super) fn deepest_berth(&self, here: PoseId, nearest: Pose, robot: usize) -> Result<Option<Pose>, Limit> {
        let roads = &self.open_kinds[self.floor.robots[robot].kind];
        let (berths, open) = (FxHashSet::from_iter(self.berths_of(robot)), self.open_for_good(here, roads)?);
        let poses = || open.iter().filter(|&&pose| !roads.is_rolling(pose)).map(|&pose| roads.graph.pose(pose));
        let deepest = poses().rfind(|pose| berths.contains(pose) && self.can_rest_in(*pose, robot));
        let restful = poses().filter(|&pose| self.can_rest_in(pose, robot));
        Ok(deepest.or_else(|| restful.min_by_key(|pose| (pose.at - nearest.at).manhattan())))
    }

    /// The poses that can be reached once all the others have ended their routes, the nearest first.
    fn open_for_good(&self, from: PoseId, roads: &Roads<'_>) -> Result<Vec<PoseId>, Limit> {
        self.budget.check_room(roads.graph.len() * (1 + size_of::<PoseId>()))?;
        let (mut is_seen, mut open, mut done) = (vec![false; roads.graph.len()], vec![from], 0);
        while let Some(&pose) = open.get(done) {
            roads.each_move(pose, |_, to, _| {
                let is_new = !std::mem::replace(&mut is_seen[to as usize], true);
                open.extend((is_new && self.floor.table.free_from(roads.covered(to)) < NEVER).then_some(to));
            });
            done += 1;
        }
        self.budget.check_time().map(|()| open)
    }

    /// The nearest that no other robot is to end on.
    pub(super) fn berth_near(&self, here: Cell, robot: usize) -> Option<Pose> {
        let mut nearest = None;
        for &berth in self.berths_of(robot) {
            let way = (berth.at - here).manhattan();
            if nearest.is_none_or(|(least, _)| way < least) && self.can_rest_in(berth, robot) {
                nearest = Some((way, berth));
            }
        }
        nearest.map(|(_, berth)| berth)
    }

    fn can_rest_in(&self, pose: Pose, robot: usize) -> bool {
        let roads = &self.open_kinds[self.floor.robots[robot].kind];
        roads.board.fits(pose)
            && self.floor.table.free_from(roads.covered(roads.graph.id(pose))) < NEVER
            && !is_ever_closed(&roads.space.gait.facings[pose.facing].shape, pose.at, roads)
    }

    /// A pose beside a recent pick, far from any other robot that rests, and with room to drive past. There is none while
    /// many jobs wait, since the robot will then not rest at all.
    pub(super) fn post_for(&self, robot: usize) -> Option<Pose> {
        let floor = &*self.floor;
        let Berths::Shared(berths) = &floor.shift.berths else { return None };
        let (roads, facing) = (&self.open_kinds[floor.robots[robot].kind], berths[0].facing);
        let lane = roads.world.body.lane();
        let others = floor.robots.iter().filter(|other| other.number != robot);
        let ends = others.map(|other| roads.graph.pose(other.pose_after(other.slots.len())).at);
        let is_lonely =
            |pick: &&Cell| ends.clone().all(|end| (end - **pick).manhattan() > self.tuning.lanes_between_posts * lane);
        let picks = floor.demand.picks.iter().take_while(|_| floor.waiting.len() <= self.tuning.most_backlog_for_posts);
        let middle = roads.space.gait.facings[facing].middle().min;
        let beside =
            |&pick: &Cell| Direction::ALL.map(|way| Pose { at: pick - middle + way.offset().times(2 * lane), facing });
        picks
            .filter(is_lonely)
            .flat_map(beside)
            .find(|&pose| self.can_rest_in(pose, robot) && self.hinders_nobody(pose, lane, roads))
    }

    /// Whether the plain floor within a lane of a pose is all of one piece for a robot, and has no pick or drop.
    fn hinders_nobody(&self, pose: Pose, lane: i32, roads: &Roads<'_>) -> bool {
        let (facing, demand) = (&roads.space.gait.facings[pose.facing], &self.floor.demand);
        let around = Region::from(facing.bounds_at(pose.at).grown(Cell::new(lane, lane))).clipped(roads.space.bounds());
        let is_needed = demand.picks.iter().any(|&pick| around.contains(pick))
            || around.cells().any(|cell| demand.drops.contains(&cell))
            || roads.world.body.lanes.iter().any(|cells| cells.meets(&around, Cell::default()));
        let floor: Region = around.runs().iter().flat_map(|&run| roads.space.terrain.floor().runs_in(run)).collect();
        let free = floor.without(&facing.shape.shifted(pose.at)).without(&roads.space.closed);
        let Ok(ways) = free.try_holding(&Rect::of_size(Cell::new(lane, lane)).into(), |_| Ok::<_, Infallible>(()));
        // Most blind alleys lead to a pick.
        let is_blind = ways.len() <= 2 * lane as u64;
        !is_needed && !is_blind && !is_ever_closed(&around, Cell::default(), roads) && ways.is_connected()
    }
}

/// Whether a gate or a guard comes to some cells again and again.
fn is_ever_closed(shape: &Region, at: Cell, roads: &Roads<'_>) -> bool {
    let mut rounds = roads.clock.guards.iter().filter(|guard| guard.repeats).flat_map(|guard| guard.round.iter());
    rounds.any(|&cell| shape.contains(cell - at))
        || roads.clock.gates.iter().any(|gate| gate.period.is_some() && gate.cells.meets(shape, at))
}
