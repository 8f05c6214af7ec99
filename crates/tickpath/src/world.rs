//! A level that has been checked: solve it, and verify plans on it.

use tickpath_model::error::Result;
use tickpath_model::grid::Cell;
use tickpath_model::level::Par;
use tickpath_model::plan::{self, Outcome, Plan, Stop, Violation};
use tickpath_model::world::{Bodies, Built};
use tickpath_search::{Budget, Limits, ask};

/// A level that has been checked and can be solved, with one body or with a fleet. It is cheap to clone, and can be
/// shared across threads.
#[derive(Clone)]
pub struct World(pub(crate) Built);

impl World {
    /// Finds a fastest plan, or proves that there is none and says why. For a large fleet that takes for ever: give
    /// [`World::solve_with`] a time or a margin.
    pub fn solve(&self) -> Outcome {
        self.solve_with(&Limits::new())
    }

    /// As [`World::solve`], within limits. A fleet's first plan comes soon, and is improved until one of them.
    ///
    /// ```
    /// use tickpath::{Agent, Level, Limits, Percent};
    ///
    /// let crossing = |y: i32| Agent::new((0, y)).goal((9, 9 - y));
    /// let world = (0..10).map(crossing).fold(Level::new("..........\n".repeat(10)), Level::agent).build()?;
    /// let outcome = world.solve_with(&Limits::new().within(Percent::new(10)));
    /// assert!(world.verify(outcome.best().unwrap()).is_ok());
    /// # Ok::<(), tickpath::Error>(())
    /// ```
    pub fn solve_with(&self, limits: &Limits) -> Outcome {
        ask::solve(&self.0, &Budget::new(limits))
    }

    /// As [`World::solve_with`]. An unreachable outcome also has [`Outcome::nearest`]: the fastest plan to a pose that
    /// covers a cell as few steps from the goal, walls aside, as can be reached. It takes the required items if any plan
    /// can. There is none if the goal names no cells, or if a limit comes first. A fleet is refused.
    ///
    /// ```
    /// let outcome = tickpath::Level::new("@..#!").build()?.solve_nearest(&tickpath::Limits::new())?;
    /// assert_eq!(outcome.nearest().map(|plan| plan.ticks()), Some(2));
    /// # Ok::<(), tickpath::Error>(())
    /// ```
    pub fn solve_nearest(&self, limits: &Limits) -> Result<Outcome> {
        Ok(ask::solve_body(self.0.one_body("the nearest plan")?, true, &Budget::new(limits)))
    }

    /// The answer alone, or `None` if there is no plan. For one body this is quicker: it builds no plan and looks for no reason.
    ///
    /// ```
    /// let world = tickpath::Level::new("@#!").build()?;
    /// assert_eq!(world.ticks(&tickpath::Limits::new())?, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn ticks(&self, limits: &Limits) -> Result<Option<u64>, Stop> {
        ask::ticks(&self.0, limits)
    }

    /// The world in which a plan is checked. It is this one, unless this has chosen a finer tick than the 10 ms with
    /// which the plan was saved.
    pub fn timed_as(&self, plan: &Plan) -> Self {
        Self(self.0.timed_as(plan).clone())
    }

    /// Replays a plan under the rules, and names the first thing that is wrong with it. In a fleet that is the first
    /// agent's plan that is illegal, or else the first collision.
    pub fn verify(&self, plan: &Plan) -> Result<(), Violation> {
        let verdict = plan::verify(&self.0, plan, || Ok(()));
        verdict.map_err(|error| error.violation().expect("with no limit, only a rule can be broken").clone())
    }

    /// As [`World::verify`], within limits. The error for an illegal plan has a [`violation`](crate::Error::violation).
    /// A short plan is never stopped.
    pub fn verify_with(&self, plan: &Plan, limits: &Limits) -> Result<()> {
        self.0.check_kind_of(plan)?;
        let budget = Budget::new(limits);
        plan::verify(&self.0, plan, || Ok(budget.check()?))
    }

    /// A plan's ticks as this level counts them, which for a fleet is their sum or their makespan. A plan from a file
    /// may not know which.
    pub fn ticks_of(&self, plan: &Plan) -> u64 {
        match &self.0.bodies {
            Bodies::One(_) => plan.ticks(),
            Bodies::Fleet(fleet) => plan.total(fleet.minimize),
        }
    }

    /// The same in words.
    #[doc(hidden)]
    pub fn length_of(&self, plan: &Plan) -> String {
        match &self.0.bodies {
            Bodies::One(_) => plan.length(),
            Bodies::Fleet(fleet) => plan.fleet_length(fleet.minimize),
        }
    }

    /// For the tests, and free to change.
    #[doc(hidden)]
    pub fn built(&self) -> &Built {
        &self.0
    }

    /// Whether it has agents.
    pub fn is_fleet(&self) -> bool {
        self.0.is_fleet()
    }

    /// Each agent's name, and the world that it would be in alone, in the level's order. One body has no agents.
    pub fn agents(&self) -> impl ExactSizeIterator<Item = (&str, Self)> {
        self.0.agents().iter().map(|agent| (&*agent.name, Self(agent.world.clone().into())))
    }

    /// Each piece's name, and the top-left cell of its box at the start.
    pub fn pieces(&self) -> impl Iterator<Item = (&str, Cell)> {
        self.0.shared().mechanisms_or_none().pieces.iter().map(|piece| (&*piece.name, piece.at))
    }

    /// The level's title, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.0.shared().name.as_deref()
    }

    /// The answer that the level says it has, if it says.
    pub fn par(&self) -> Option<Par> {
        self.0.par
    }

    /// What is legal in the level, but may not be what its author meant.
    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.0.shared().width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.0.shared().height()
    }

    /// Whether a cell is a wall, or off the map.
    pub fn is_wall(&self, cell: impl Into<Cell>) -> bool {
        self.0.shared().is_wall(cell)
    }

    /// Whether a gate, a guard or what a guard sees closes a cell at a tick.
    pub fn is_closed(&self, cell: impl Into<Cell>, tick: u64) -> bool {
        self.0.shared().is_closed(cell, tick)
    }

    /// The cells that the body covers in a pose, such as that of a [`Step`](crate::Step), in reading order. In a fleet,
    /// ask the world of one of its [`agents`](World::agents).
    pub fn cells(&self, at: impl Into<Cell>, facing: &str) -> Result<Vec<Cell>> {
        self.0.one_body("a pose")?.cells(at, facing)
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.shared().fmt(f)
    }
}
