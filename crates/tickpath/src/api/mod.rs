//! The few calls that tie the layers together: load, build, solve, verify.

mod array;
mod bytes;
mod design;
mod fleet;
mod limits;
mod planner;

use std::path::Path;

pub use planner::{Planner, Query};

use crate::error::Result;
use crate::explain::{explain, nearest};
use crate::formats::{self, level_file, text};
use crate::level::{Level, Source, Syntax};
use crate::plan::{self, Outcome, Plan, Reason, Stop, Violation};
use crate::search::{self, Budget, Limits, Space};
use crate::world::{Fleet, Info, Purpose, World};

impl Level {
    /// Reads a level file, or any map file as a level that has only that map. `-` is standard input.
    ///
    /// ```
    /// let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/files/robot.toml");
    /// assert_eq!(tickpath::Level::load(path)?.build()?.solve().ticks(), Some(7));
    /// # Ok::<(), tickpath::Error>(())
    /// ```
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        formats::load(path.as_ref())
    }

    /// The levels in a folder, sorted: its `.toml` and Sokoban files, and its `.json` files that are not maps or plans.
    pub fn paths_in(folder: impl AsRef<Path>) -> Result<Vec<std::path::PathBuf>> {
        formats::level_paths(folder.as_ref())
    }

    /// The files that the level reads: its map and masks with their images and tilesets, its lattices and its lists.
    pub fn files(&self) -> Vec<std::path::PathBuf> {
        formats::attachments::named_files(self)
    }

    /// Reads a level in TOML. A map file that it names is relative to the working directory.
    pub fn from_toml(toml: &str) -> Result<Self> {
        level_file::parse(Source { file: None, text: text::tidy(toml.into()), syntax: Syntax::Toml })
    }

    /// Reads a level in JSON. A map file that it names is relative to the working directory.
    pub fn from_json(json: &str) -> Result<Self> {
        level_file::parse(Source { file: None, text: text::tidy(json.into()), syntax: Syntax::Json })
    }

    /// Checks the level, reads its map file if it has one, and compiles it.
    pub fn build(&self) -> Result<World> {
        World::new(self, Purpose::Solving)
    }

    /// As [`Level::build`], within limits. The outer error is bad input, and the inner one a limit. A small level is never
    /// stopped.
    pub fn build_with(&self, limits: &Limits) -> Result<Result<World, Stop>> {
        self.build_for(Purpose::Solving, limits)
    }

    fn build_for(&self, purpose: Purpose, limits: &Limits) -> Result<Result<World, Stop>> {
        limits.apply(|| World::new(self, purpose))
    }

    /// Checks the level and prepares it for many queries. It needs no start and no goal of its own.
    pub fn planner(&self) -> Result<Planner> {
        World::new(self, Purpose::Queries).map(|world| Planner::new(&world, self.updates.as_ref()))
    }

    /// As [`Level::planner`], within limits, like [`Level::build_with`].
    pub fn planner_with(&self, limits: &Limits) -> Result<Result<Planner, Stop>> {
        Ok(self.build_for(Purpose::Queries, limits)?.map(|world| Planner::new(&world, self.updates.as_ref())))
    }

    /// Checks the level and sums up what was read. It needs no start and no goal.
    ///
    /// ```
    /// let info = tickpath::Level::new("..#\n...").info()?.to_string();
    /// assert_eq!(info, "size       3x2\nfloor      5\nwall       1\n");
    /// # Ok::<(), tickpath::Error>(())
    /// ```
    pub fn info(&self) -> Result<Info> {
        if self.is_fleet() {
            return Fleet::new(self).map(|fleet| Info::of_fleet(&fleet));
        }
        World::new(self, Purpose::Describing).map(|world| Info::new(&world))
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

    fn answer(&self, wants_nearest: bool, budget: &Budget<'_>) -> Outcome {
        let space = &Space::new(self);
        match search::plan(self, space, budget) {
            Ok(Some(plan)) => Outcome::Solved(plan),
            Ok(None) => unreachable(explain(self, budget).into(), wants_nearest.then_some((self, space)), budget),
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

    /// Replays a plan under the rules, and names the first thing that is wrong with it.
    pub fn verify(&self, plan: &Plan) -> Result<(), Violation> {
        plan::replay(self.timed_as(plan), plan, |_| ()).map_err(|violation| violation.advised(self.earlier.as_deref()))
    }

    /// As [`World::verify`], within limits. The outer error is a limit. A short plan is never stopped.
    pub fn verify_with(&self, plan: &Plan, limits: &Limits) -> Result<Result<(), Violation>, Stop> {
        let budget = Budget::new(limits);
        let verdict = plan::replay_while(self.timed_as(plan), plan, || budget.check(), |_| ()).map_err(Stop::at)?;
        Ok(verdict.map_err(|violation| violation.advised(self.earlier.as_deref())))
    }
}

/// The outcome of a search that found no plan, with the nearest plan in a world if that is wanted.
fn unreachable(mut reason: Reason, wanted: Option<(&World, &Space)>, budget: &Budget<'_>) -> Outcome {
    // A limit takes nothing from the proof, so it only leaves the plan out.
    reason.nearest = wanted.and_then(|(world, space)| nearest(world, space, budget).ok()?).map(Box::new);
    Outcome::Unreachable(reason)
}
