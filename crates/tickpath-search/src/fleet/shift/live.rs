//! A shift that its caller leads a step at a time.

use rustc_hash::FxHashSet;

use super::routed::{Dispatch, Floor, Manner};
use super::stations::Stations;
use super::tuning::ShiftTuning;
use crate::budget::{Budget, Limit, Limits};
use crate::fleet::roads::{BodyKind, Roads};
use tickpath_model::grid::Region;
use tickpath_model::plan::{JobRecord, Stretch};
use tickpath_model::world::{Fleet, Job, Pose, Settings};

/// Robots are known by their numbers here. After a limit, it is as it was at the last tick that it came to.
pub struct Live {
    fleet: Fleet,
    bodies: Vec<BodyKind>,
    /// The same without the cells that are closed. There are none until any is.
    open_bodies: Vec<BodyKind>,
    floor: Floor,
    tuning: &'static ShiftTuning,
}

impl Live {
    pub(crate) fn new(
        fleet: &Fleet,
        settings: Settings,
        horizon: u64,
        tuning: &'static ShiftTuning,
        limits: &Limits,
    ) -> Result<Self, Limit> {
        let bodies = BodyKind::all(fleet);
        let kinds = Roads::of_all(&bodies, tuning.fleets.most_poses, &Budget::new(limits))?;
        let floor = Floor::new(fleet, &bodies, &kinds, Stations::new(tuning), Manner::Live { settings, horizon });
        drop(kinds);
        Ok(Self { fleet: fleet.clone(), bodies, open_bodies: Vec::new(), floor, tuning })
    }

    fn with<T>(
        &mut self,
        limits: &Limits,
        work: impl FnOnce(&mut Dispatch<'_>) -> Result<T, Limit>,
    ) -> Result<T, Limit> {
        let (budget, most_poses) = (&Budget::new(limits), self.tuning.fleets.most_poses);
        let kinds = Roads::of_all(&self.bodies, most_poses, budget)?;
        let open_kinds = Roads::of_all(&self.open_bodies, most_poses, budget)?;
        let open_kinds = if open_kinds.is_empty() { &kinds } else { &open_kinds };
        let done = work(&mut Dispatch::new(&mut self.floor, &kinds, open_kinds, self.tuning, budget));
        if done.is_err() {
            // A search may have been cut off while some robots were out of the table.
            self.floor.reserve_all(&kinds);
        }
        done
    }

    pub fn tick(&self) -> u64 {
        self.floor.now
    }

    pub fn advance_to(&mut self, tick: u64, limits: &Limits) -> Result<(), Limit> {
        self.with(limits, |dispatch| dispatch.run(Some(tick)).map(drop))
    }

    /// It adds no job that no robot could do, and says whether it has. While cells are closed that cannot be told.
    pub fn add(&mut self, job: Job, limits: &Limits) -> Result<bool, Limit> {
        let can_be_done = !self.floor.closed.is_empty() || self.with(limits, |dispatch| dispatch.can_do(&job))?;
        if can_be_done {
            self.floor.add(job);
        }
        Ok(can_be_done)
    }

    pub fn closed(&self) -> &Region {
        &self.floor.closed
    }

    pub fn set_closed(&mut self, cells: Region, limits: &Limits) -> Result<(), Limit> {
        self.open_bodies = BodyKind::all(&self.fleet).into_iter().map(|body| body.closing(&cells)).collect();
        self.floor.closed = cells;
        self.floor.forget_stations(Stations::new(self.tuning));
        self.with(limits, |dispatch| dispatch.heed_closures())
    }

    /// How many legs a robot has been given in all.
    pub fn legs_given(&self, robot: usize) -> usize {
        self.floor.orders.robots[robot].count()
    }

    pub fn report(&mut self, robot: usize, finished: usize) {
        let reported = &mut self.floor.orders.robots[robot].reported;
        *reported = Some(finished).max(*reported);
    }

    /// A robot's legs that are not known to be finished, after the number of the first.
    pub fn legs(&self, robot: usize) -> (usize, Vec<Stretch>) {
        self.floor.legs_of(robot)
    }

    /// The robot must fit there, and have no legs left. If another is in the way, its number is given.
    pub fn place(&mut self, robot: usize, pose: Pose, limits: &Limits) -> Result<Option<usize>, Limit> {
        self.with(limits, |dispatch| dispatch.place(robot, pose))
    }

    /// Those that have been released. One that is on its way to be picked has its robot already.
    pub fn jobs(&self) -> Vec<JobRecord> {
        let mut jobs = self.floor.journal.jobs.clone();
        for (robot, agent) in self.fleet.agents.iter().enumerate() {
            let own: FxHashSet<usize> = self.floor.jobs_of(robot).collect();
            own.into_iter().for_each(|job| jobs[job].robot = Some(agent.name.clone()));
        }
        jobs
    }
}
