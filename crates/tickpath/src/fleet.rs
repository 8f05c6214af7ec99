//! The calls for a fleet: build, solve, verify.

use tickpath_model::error::Result;
use tickpath_model::level::meets_par;
use tickpath_model::plan::{self, FleetOutcome, FleetPlan, Stop, Violation};
use tickpath_model::world as model;
use tickpath_search::explain::{jammed, stranded};
use tickpath_search::{self as search, Budget, Limits, Verdict};

use crate::{Level, World};

/// A level with agents that has been checked and can be solved. It is cheap to clone, and can be shared across threads.
#[derive(Clone, Debug)]
pub struct Fleet(pub(crate) model::Fleet);

impl std::ops::Deref for Fleet {
    type Target = model::Fleet;

    fn deref(&self) -> &model::Fleet {
        &self.0
    }
}

impl Level {
    /// Checks a level that has agents, and compiles it. [`Level::build`] takes only one that has none.
    pub fn build_fleet(&self) -> Result<Fleet> {
        model::Fleet::new(&*tickpath_formats::read_in(&self.0)?).map(Fleet)
    }

    /// As [`Level::build_fleet`], within limits, like [`Level::build_with`].
    pub fn build_fleet_with(&self, limits: &Limits) -> Result<Result<Fleet, Stop>> {
        limits.apply(|| self.build_fleet())
    }
}

impl Fleet {
    /// Finds the fastest plans that do not collide, or proves that there are none. For a large fleet that takes for ever:
    /// give [`Fleet::solve_with`] a time or a margin.
    pub fn solve(&self) -> FleetOutcome {
        self.solve_with(&Limits::new())
    }

    /// As [`Fleet::solve`], within limits. A first plan comes soon, and is improved until one of them.
    ///
    /// ```
    /// use tickpath::{Agent, Level, Limits, Percent};
    ///
    /// let crossing = |y: i32| Agent::new((0, y)).goal((9, 9 - y));
    /// let fleet = (0..10).map(crossing).fold(Level::new("..........\n".repeat(10)), Level::agent).build_fleet()?;
    /// let outcome = fleet.solve_with(&Limits::new().within(Percent::new(10)));
    /// assert!(fleet.verify(outcome.best().unwrap()).is_ok());
    /// # Ok::<(), tickpath::Error>(())
    /// ```
    pub fn solve_with(&self, limits: &Limits) -> FleetOutcome {
        let budget = Budget::new(limits);
        let verdict = search::plan_fleet(self, &budget);
        let mut outcome = FleetOutcome {
            minimize: self.minimize,
            best: None,
            lower_bound: budget.score.bound(),
            limit: None,
            reason: None,
        };
        match verdict {
            Ok(Verdict::Plans(plans, limit)) => {
                outcome.best = Some(FleetPlan::new(self.agents().map(|(name, _)| name).zip(plans)));
                outcome.limit = limit;
            }
            Ok(Verdict::Stranded(agent)) => outcome.reason = Some(stranded(self, agent, &budget)),
            Ok(Verdict::Jammed(jam)) => outcome.reason = Some(jammed(self, &jam)),
            Err(limit) => outcome.limit = Some(limit),
        }
        outcome
    }

    /// Each agent's name, and the world that it would be in alone, in the level's order.
    pub fn agents(&self) -> impl ExactSizeIterator<Item = (&str, World)> {
        self.0.agents().map(|(name, world)| (name, World(world.clone())))
    }

    /// As [`World::timed_as`](crate::World::timed_as).
    pub fn timed_as(&self, plan: &FleetPlan) -> Self {
        Self(self.0.timed_as(plan).clone())
    }

    /// A plan's sum or its makespan, whichever the level asks for.
    pub fn ticks_of(&self, plan: &FleetPlan) -> u64 {
        plan.total(self.minimize)
    }

    /// As [`World::meets_par`](crate::World::meets_par).
    pub fn meets_par(&self, outcome: &FleetOutcome) -> Option<bool> {
        meets_par(self.par, outcome.reason.is_none().then_some(outcome.lower_bound), outcome.best_ticks())
    }

    /// Replays each agent's plan under the rules, and names the first that is illegal, or else the first collision.
    pub fn verify(&self, plan: &FleetPlan) -> Result<(), Violation> {
        let Ok(verdict) = plan::verify_fleet::<std::convert::Infallible>(self.0.timed_as(plan), plan, || Ok(()));
        verdict.map_err(|violation| violation.advised(self.earlier.as_deref()))
    }

    /// As [`Fleet::verify`], within limits. The outer error is a limit.
    pub fn verify_with(&self, plan: &FleetPlan, limits: &Limits) -> Result<Result<(), Violation>, Stop> {
        let budget = Budget::new(limits);
        let verdict = plan::verify_fleet(self.0.timed_as(plan), plan, || budget.check()).map_err(Stop::at)?;
        Ok(verdict.map_err(|violation| violation.advised(self.earlier.as_deref())))
    }
}
