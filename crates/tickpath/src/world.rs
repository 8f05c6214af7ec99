//! A level that has been checked: solve it, and verify plans on it.

use std::ops::Deref;

use tickpath_model::plan::{self, Outcome, Plan, Reason, Stop, Violation};
use tickpath_model::world as model;
use tickpath_search::explain::{explain, nearest};
use tickpath_search::{self as search, Budget, Limits, Space};

/// A level that has been checked and can be solved. It is cheap to clone, and can be shared across threads.
#[derive(Clone, Debug)]
pub struct World(pub(crate) model::World);

impl Deref for World {
    type Target = model::World;

    fn deref(&self) -> &model::World {
        &self.0
    }
}

impl World {
    /// Finds a fastest plan, or proves that there is none and says why.
    pub fn solve(&self) -> Outcome {
        self.solve_with(&Limits::new())
    }

    /// As [`World::solve`], within limits.
    pub fn solve_with(&self, limits: &Limits) -> Outcome {
        self.answer(false, &Budget::new(limits))
    }

    /// As [`World::solve_with`]. An unreachable outcome also has [`Outcome::nearest`]: the fastest plan to a pose that
    /// covers a cell as few steps from the goal, walls aside, as can be reached. It takes the required items if any plan
    /// can. There is none if the goal names no cells, or if a limit comes first.
    ///
    /// ```
    /// let outcome = tickpath::Level::new("@..#!").build()?.solve_nearest(&tickpath::Limits::new());
    /// assert_eq!(outcome.nearest().map(|plan| plan.ticks()), Some(2));
    /// # Ok::<(), tickpath::Error>(())
    /// ```
    pub fn solve_nearest(&self, limits: &Limits) -> Outcome {
        self.answer(true, &Budget::new(limits))
    }

    pub(crate) fn answer(&self, wants_nearest: bool, budget: &Budget<'_>) -> Outcome {
        let space = &Space::new(self);
        match search::plan(self, space, budget) {
            Ok(Some(plan)) => Outcome::Solved(plan),
            Ok(None) => unreachable(explain(self, budget).into(), wants_nearest.then_some((&self.0, space)), budget),
            Err(stop) => Outcome::Stopped(stop),
        }
    }

    /// The answer alone, or `None` if there is no plan. This is quicker: it builds no plan and looks for no reason.
    ///
    /// ```
    /// let world = tickpath::Level::new("@#!").build()?;
    /// assert_eq!(world.ticks(&tickpath::Limits::new())?, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn ticks(&self, limits: &Limits) -> Result<Option<u64>, Stop> {
        search::ticks(self, &Space::new(self), &Budget::new(limits))
    }

    /// The world in which a plan is checked. It is this one, unless this has chosen a finer tick than the 10 ms with
    /// which the plan was saved.
    pub fn timed_as(&self, plan: &Plan) -> Self {
        Self(self.0.timed_as(plan).clone())
    }

    /// Replays a plan under the rules, and names the first thing that is wrong with it.
    pub fn verify(&self, plan: &Plan) -> Result<(), Violation> {
        plan::replay(self.0.timed_as(plan), plan, |_| ())
            .map_err(|violation| violation.advised(self.earlier.as_deref()))
    }

    /// As [`World::verify`], within limits. The outer error is a limit. A short plan is never stopped.
    pub fn verify_with(&self, plan: &Plan, limits: &Limits) -> Result<Result<(), Violation>, Stop> {
        let budget = Budget::new(limits);
        let verdict = plan::replay_while(self.0.timed_as(plan), plan, || budget.check(), |_| ()).map_err(Stop::at)?;
        Ok(verdict.map_err(|violation| violation.advised(self.earlier.as_deref())))
    }
}

/// The outcome of a search that found no plan, with the nearest plan in a world if that is wanted.
pub(crate) fn unreachable(mut reason: Reason, wanted: Option<(&model::World, &Space)>, budget: &Budget<'_>) -> Outcome {
    // A limit takes nothing from the proof, so it only leaves the plan out.
    reason.nearest = wanted.and_then(|(world, space)| nearest(world, space, budget).ok()?).map(Box::new);
    Outcome::Unreachable(reason)
}
