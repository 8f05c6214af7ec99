//! The dispatcher that gives each robot a whole route through the others' reservations: Ma's token passing.
//!
//! A route goes to the picks and drops, and on to a pose in which the robot can stay for good. It is replaced only by
//! another that does the same. So whatever happens next, every robot has a way that is safe.
//!
//! | files | hold |
//! |---|---|
//! | `robot`, `floor` | each robot's route, and all that lasts from one decision to the next |
//! | `matching`, `tours` | which robot gets which jobs, and at which stations it does them |
//! | `cuts`, `resting`, `guide`, `routing` | where a new route can begin and end, and the search for it |
//! | `making_way`, `untangling` | what is done when other robots stand in that way |
//! | `retiming` | how the others give way to a robot that is late |
//! | `orders`, `telling`, `windows`, `changes` | a live fleet's orders, and what its caller may change |

mod changes;
mod cuts;
mod floor;
mod guide;
mod making_way;
mod matching;
mod orders;
mod resting;
mod retiming;
mod robot;
mod routing;
mod telling;
mod tours;
mod untangling;
mod windows;

pub(super) use floor::{Floor, Manner};

use super::tuning::ShiftTuning;
use crate::budget::{Budget, Lease, Limit};
use crate::fleet::roads::{Clocks, Roads};
use crate::fleet::router::Router;
use tickpath_model::level::caps::LAST_TICK;
use tickpath_model::plan::Ending;

/// A floor, with all that it takes to make decisions on it.
pub(super) struct Dispatch<'a> {
    floor: &'a mut Floor,
    /// For each kind of body, the roads as the level has them, and those without the cells that are closed now.
    kinds: &'a [Roads<'a>],
    open_kinds: &'a [Roads<'a>],
    clocks: Clocks<'a>,
    router: Router<'a>,
    effort: u64,
    tuning: &'static ShiftTuning,
    budget: &'a Budget<'a>,
    lease: Lease,
}

impl<'a> Dispatch<'a> {
    pub fn new(
        floor: &'a mut Floor,
        kinds: &'a [Roads<'a>],
        open_kinds: &'a [Roads<'a>],
        tuning: &'static ShiftTuning,
        budget: &'a Budget<'a>,
    ) -> Self {
        let effort = floor.settings().effort.min(tuning.most_effort);
        let (clocks, router) = (Clocks::new(tuning.fleets, budget), Router::new(floor.now, tuning.fleets, budget));
        Self { floor, kinds, open_kinds, clocks, router, effort, tuning, budget, lease: budget.empty_lease() }
    }

    /// Goes on until a tick, or with none until the last job is dropped. A simulated fleet also ends at a jam.
    pub fn run(&mut self, until: Option<u64>) -> Result<Ending, Limit> {
        loop {
            self.floor.catch_up(self.kinds);
            self.budget.score.note_tick(self.floor.now);
            self.lease.resize(self.floor.bytes())?;
            self.budget.check()?;
            let is_over = until.map_or_else(|| self.floor.has_no_work_left(), |tick| self.floor.now >= tick);
            if is_over && !self.floor.is_live() {
                return Ok(Ending::Finished);
            }
            self.set_effort();
            self.decide()?;
            if let Some(jam) = self.untangle_if_stuck()?.filter(|_| !self.floor.is_live()) {
                return Ok(jam);
            }
            self.tell()?;
            if is_over {
                return Ok(Ending::Finished);
            }
            let next = self.next_decision().into_iter().chain(until).min().filter(|&tick| tick <= LAST_TICK);
            let next = next.ok_or(Limit::Ticks)?;
            self.hold_up_until(next)?;
            self.floor.now = next;
        }
    }

    /// With a time to think, the effort rises while the run is ahead of that.
    fn set_effort(&mut self) {
        let Some(for_a_tick) = self.floor.settings().think else { return };
        let is_ahead = self.budget.elapsed().as_secs_f64() < for_a_tick.as_secs_f64() * self.floor.now as f64;
        self.effort = if is_ahead { self.tuning.most_effort.min(2 * self.effort) } else { 1 };
    }

    /// The first tick at which there may be something new to decide.
    fn next_decision(&self) -> Option<u64> {
        let floor = &*self.floor;
        let is_work_waiting = !floor.waiting.is_empty();
        let of_robots = floor.robots.iter().flat_map(|robot| {
            let (free, foresight) = (robot.free_from(), self.tuning.lengths_of_foresight * robot.length);
            let soon_free = free.filter(|_| is_work_waiting).map(|tick| tick.saturating_sub(foresight));
            let at_rest = Some(robot.last_tick()).filter(|_| is_work_waiting || robot.retry.is_some());
            [soon_free, free, at_rest, robot.retry]
        });
        let of_jobs = floor.waiting.iter().take(self.tuning.most_jobs_scanned).map(|job| job.not_before);
        let others = [floor.next_release(), floor.next_telling()];
        of_robots.chain(others).flatten().chain(of_jobs).filter(|&tick| tick > floor.now).min()
    }
}
