//! Queries: a start and a goal cell that are checked when they are made.

use std::sync::Arc;

use super::Planner;
use tickpath_model::error::Result;
use tickpath_model::grid::Cell;
use tickpath_model::plan::{Cause, Outcome, ReasonKind, Stop};
use tickpath_model::world::{Pose, Question, on_map};
use tickpath_search::{Field, Limits};

/// A start, and perhaps a goal, that a [`Planner`] has checked. Another planner may panic on it. If an update has put a
/// wall on its start since, nothing can be reached from there.
#[derive(Clone, Copy, Debug)]
pub struct Query {
    start: Pose,
    goal: Option<Cell>,
}

impl Planner {
    /// Checks a start, which is the body's top-left cell, and a goal cell.
    ///
    /// ```
    /// use tickpath::{Level, Limits};
    ///
    /// let planner = Level::new("....\n.##.\n....").planner()?;
    /// let queries = [planner.query((0, 0), (3, 2))?, planner.query((1, 0), (1, 2))?];
    /// assert_eq!(planner.ticks(&queries, &Limits::new())?, [Some(5), Some(4)]);
    ///
    /// let field = planner.field(&planner.query_from((0, 0))?, &Limits::new())?;
    /// assert_eq!((field.ticks((3, 1)), field.ticks((1, 1))), (Some(4), None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn query(&self, start: impl Into<Cell>, goal: impl Into<Cell>) -> Result<Query> {
        let goal = on_map(self.world.terrain.floor(), goal.into(), "the goal")?;
        Ok(Query { goal: Some(goal), ..self.query_from(start)? })
    }

    /// Checks a start, for a field or for the level's own goal.
    pub fn query_from(&self, start: impl Into<Cell>) -> Result<Query> {
        let at = on_map(self.world.terrain.floor(), start.into(), "the start")?;
        let query = Query { start: Pose { at, ..self.world.start }, goal: None };
        self.check(&query).map(|()| query)
    }

    /// The same query from another facing.
    pub fn facing(&self, query: &Query, facing: &str) -> Result<Query> {
        let start = Pose { facing: self.world.facing(facing)?, ..query.start };
        let query = Query { start, ..*query };
        self.check(&query).map(|()| query)
    }

    fn check(&self, query: &Query) -> Result<()> {
        assert!(query.start.facing < self.world.body.facings.len(), "the query was made by another planner");
        self.world.check_start(query.start, self.world.start_tick)
    }

    /// It is checked again, since the map may have changed.
    fn question(&self, query: &Query) -> Result<Question> {
        self.check(query)?;
        let goal = query.goal.map(|cell| Arc::new(cell.into()));
        let cover = if goal.is_some() { self.world.stated_cover.unwrap_or_default() } else { self.world.goal.cover };
        Ok(Question { start: query.start, tick: self.world.start_tick, goal, cover })
    }

    /// A fastest plan for one query.
    pub fn solve(&self, query: &Query, limits: &Limits) -> Outcome {
        match self.question(query) {
            Ok(question) => self.answer(&question, false, limits),
            Err(error) => Outcome::Unreachable(Cause::new(ReasonKind::Walls, error.message().into()).into()),
        }
    }

    /// The answer to each query, or `None` where there is no plan. The limits are for all of them together.
    pub fn ticks(&self, queries: &[Query], limits: &Limits) -> Result<Vec<Option<u64>>, Stop> {
        let answers = self.answer_all(queries.iter().map(|query| self.question(query)).collect(), limits)?;
        Ok(answers.into_iter().map(|answer| answer.ok().flatten()).collect())
    }

    /// For every cell, the answer to the query with that cell as its goal, in any facing and with any cover.
    pub fn field(&self, query: &Query, limits: &Limits) -> Result<Field, Stop> {
        self.field_from(self.question(query).ok().as_slice(), limits)
    }
}
