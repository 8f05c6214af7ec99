//! The calls for those who make levels: par, analysis, and playing on from a beginning.

use std::sync::Arc;

use tickpath_model::error::{Result, error};
use tickpath_model::grid::Region;
use tickpath_model::level::meets_par;
use tickpath_model::plan::{self, Analysis, Cause, Limit, Outcome, Plan, Reason, ReasonKind, Resumed, Stop, Violation};
use tickpath_search::explain::needless;
use tickpath_search::{self as search, Budget, Limits, Space};

use crate::{Level, World};

impl Level {
    /// Refuses a level whose `par` has slipped into its `[meta]` table, where no check would hold it to that.
    pub fn check_par(&self) -> Result<()> {
        if self.0.spec.par.is_some() || !self.0.spec.meta.as_ref().is_some_and(|meta| meta.contains_key("par")) {
            return Ok(());
        }
        let error = error!("`par` is inside [meta], where it means nothing").at_key("meta.par");
        let error = error.with_help("move it above the first [table]; or, if it is your own, rename it");
        Err(self.0.source.iter().fold(error, |error, source| source.locate(error)))
    }
}

impl World {
    /// Whether an outcome of this level is the one that its `par` states, or with no par, whether it is solvable. It is
    /// `None` if a limit has left that open.
    ///
    /// ```
    /// use tickpath::{Level, Par};
    ///
    /// let world = Level::new("@.!").par(Par::Ticks(3)).build()?;
    /// assert_eq!(world.meets_par(&world.solve()), Some(false));
    /// # Ok::<(), tickpath::Error>(())
    /// ```
    pub fn meets_par(&self, outcome: &Outcome) -> Option<bool> {
        let least = if let Outcome::Stopped(stop) = outcome { Some(stop.lower_bound()) } else { outcome.ticks() };
        meets_par(self.0.par, least, outcome.best().map(Plan::ticks))
    }

    /// Solves the level, counts its fastest plans, and finds its needless parts and its quickest dead end. The limits
    /// are for all of that together.
    ///
    /// ```
    /// let level = tickpath::Level::new("@o.x.").crates('o').goal_crates('x');
    /// let analysis = level.build()?.analyze(&tickpath::Limits::new());
    /// assert_eq!(analysis.plans(), Some(1));
    /// assert_eq!(analysis.dead_end().flatten().map(|beginning| beginning.ticks()), Some(3));
    /// # Ok::<(), tickpath::Error>(())
    /// ```
    pub fn analyze(&self, limits: &Limits) -> Analysis {
        let limits = Limits { within: None, ..limits.clone() };
        let budget = Budget::new(&limits);
        let outcome = self.answer(false, &budget);
        let mut analysis = Analysis {
            outcome,
            plans: None,
            needless: None,
            needless_cells: Region::default(),
            dead_end: None,
            has_clock: !self.clock.is_empty(),
            limit: None,
        };
        if let Outcome::Stopped(stop) = &analysis.outcome {
            analysis.limit = Some(stop.limit());
            return analysis;
        }
        let answer = analysis.outcome.ticks();
        // One part may run out of memory and the next not, so each is tried.
        let plans = answer.map_or(Ok(0), |ticks| search::count_plans(self, ticks, &budget.aside()));
        let parts = needless(self, answer, &budget);
        let dead_end = self.dead_end(answer, &budget);
        analysis.limit =
            [plans.as_ref().err(), parts.as_ref().err(), dead_end.as_ref().err()].into_iter().flatten().next().copied();
        analysis.plans = plans.ok();
        analysis.needless_cells = parts.iter().flatten().flat_map(|part| part.cells.runs()).copied().collect();
        analysis.needless = parts.ok().map(|parts| parts.into_iter().map(|part| part.name).collect());
        analysis.dead_end = dead_end.ok();
        analysis
    }

    fn dead_end(&self, answer: Option<u64>, budget: &Budget<'_>) -> Result<Option<Plan>, Limit> {
        let still = self.without_clock();
        let ticks_with_no_clock =
            || search::ticks(&still, &Space::new(&still), &budget.aside()).map_err(|stop| stop.limit);
        let is_solvable = answer.is_some() || (!self.clock.is_empty() && ticks_with_no_clock()?.is_some());
        search::dead_end(self, is_solvable, &budget.aside())
    }

    /// Plays a list of moves from the start: names such as `west turn-left wait:3 collect`, or LURD letters. Forced moves
    /// need not be listed. The outer error is a list that cannot be read, and the inner one a move that breaks a rule.
    /// The plan need not finish the level: [`World::verify`] says whether it does.
    ///
    /// ```
    /// let world = tickpath::Level::new(".@.!").build()?;
    /// let beginning = world.play("west")??;
    /// assert_eq!(world.solve_after(&beginning, &tickpath::Limits::new())?.ticks(), Some(4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(&self, moves: &str) -> Result<Result<Plan, Violation>> {
        plan::play(self, moves)
    }

    /// Plays a beginning, and finishes it as fast as can be. The outcome's plan is the whole one. The error is for a
    /// beginning that is illegal. [`Plan::until`] cuts one from a longer plan.
    pub fn solve_after(&self, beginning: &Plan, limits: &Limits) -> Result<Outcome, Violation> {
        let Resumed { beginning, rest } = Resumed::after(self.0.timed_as(beginning), beginning)?;
        let rest = match rest {
            Ok(rest) => Self(rest),
            Err(doom) => {
                let kind = if doom.closed_at.is_some() { ReasonKind::Clock } else { ReasonKind::Puzzle };
                let cause =
                    Cause::new(kind, format!("the moves that are forced next cannot be made: {}", doom.message()));
                return Ok(Outcome::Unreachable(Cause { cell: doom.cell(), ..cause }.into()));
            }
        };
        Ok(match rest.solve_with(limits) {
            Outcome::Solved(plan) => Outcome::Solved(beginning.followed_by(&plan)),
            Outcome::Unreachable(own) => {
                let cause = Cause::new(own.kind(), format!("after this beginning, {}", own.message()));
                let mut reason =
                    Reason::from(Cause { target: own.target().map(String::from), cell: own.cell(), ..cause });
                reason.rest = Some(Arc::new(rest.0));
                Outcome::Unreachable(reason)
            }
            Outcome::Stopped(Stop { limit, lower_bound, best }) => Outcome::Stopped(Stop {
                limit,
                lower_bound: beginning.ticks() + lower_bound,
                best: best.map(|plan| Box::new(beginning.followed_by(&plan))),
            }),
        })
    }
}
