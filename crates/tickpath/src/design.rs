//! The calls for those who make levels: par, analysis, and playing on from a beginning.

use serde_json::{Map, Value};
use tickpath_model::error::{Result, error};
use tickpath_model::level::meets_par;
use tickpath_model::plan::{self, Analysis, Bypass, Outcome, Plan};
use tickpath_search::{Limits, ask};

use crate::{Level, World};

impl Level {
    /// Refuses a level whose `par` or `must_use` has slipped into its `[meta]` table, where no check would hold it to that.
    pub fn check_par(&self) -> Result<()> {
        let spec = &self.0.spec;
        let Some(meta) = &spec.meta else { return Ok(()) };
        // A `par` further in may well be a record of the user's own.
        let par = (spec.par.is_none() && meta.contains_key("par")).then(|| ("par", "par".into()));
        let must_use = || key_within(meta, "must_use").filter(|_| spec.must_use.is_none()).map(|key| ("must_use", key));
        let Some((name, key)) = par.or_else(must_use) else { return Ok(()) };
        let error = error!("`{name}` is inside [meta], where it means nothing").at_key(format!("meta.{key}"));
        let error = error.with_help("move it above the first [table]; or, if it is your own, rename it");
        Err(tickpath_model::world::located(error, &self.0))
    }
}

/// The way to a key of some name, in a table or in any that is inside it.
fn key_within(table: &Map<String, Value>, name: &str) -> Option<String> {
    let inside = |value: &Value| key_within(value.as_object()?, name);
    table.iter().find_map(|(key, value)| match value {
        _ if key == name => Some(key.clone()),
        Value::Array(tables) => (0..).zip(tables).find_map(|(i, own)| Some(format!("{key}[{i}].{}", inside(own)?))),
        _ => Some(format!("{key}.{}", inside(value)?)),
    })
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
        meets_par(self.0.par, outcome.lower_bound(), outcome.best().map(Plan::ticks))
    }

    /// Solves the level, counts its fastest plans, its solutions and its states, and finds the parts that are needless
    /// or can be bypassed, and its quickest dead end. The limits are for all of that together. A fleet is refused,
    /// and so are jobs.
    ///
    /// ```
    /// let level = tickpath::Level::new("@o.x.").crates('o').goal_crates('x');
    /// let analysis = level.build()?.analyze(&tickpath::Limits::new())?;
    /// assert_eq!(analysis.plans(), Some(1));
    /// assert_eq!(analysis.dead_end().flatten().map(|beginning| beginning.ticks()), Some(3));
    /// # Ok::<(), tickpath::Error>(())
    /// ```
    pub fn analyze(&self, limits: &Limits) -> Result<Analysis> {
        let world = self.0.one_body_without_ramps("an analysis")?;
        if world.items.has_jobs() {
            return Err(error!("an analysis is for a level with no jobs").with_help("solve it instead"));
        }
        Ok(ask::analyze(world, limits))
    }

    /// Those of the parts in the level's `must_use` that some plan does without, each with the fastest such plan. The
    /// error for a search that was stopped has a [`limit`](crate::Error::limit).
    ///
    /// ```
    /// use tickpath::{Level, Limits, Portal};
    ///
    /// let level = Level::new("P@....!\n......Q").portal(Portal::new('P', 'Q')).must_use(["portal[0]"]);
    /// let cheats = level.build()?.bypassed(&Limits::new())?;
    /// assert_eq!((cheats[0].part(), cheats[0].plan().ticks()), ("portal[0]", 5));
    /// # Ok::<(), tickpath::Error>(())
    /// ```
    pub fn bypassed(&self, limits: &Limits) -> Result<Vec<Bypass>> {
        let bypasses = ask::bypassed(self.0.shared(), &self.0.must_use, limits);
        bypasses.limit.map_or(Ok(bypasses.found), |limit| Err(limit.into()))
    }

    /// For the Python package, whose bypasses are pickled as a part's name and a plan.
    #[doc(hidden)]
    pub fn bypass_of(&self, name: &str, plan: Plan) -> Result<Bypass> {
        let part = self.0.shared().usable_parts().into_iter().find(|part| part.name == name);
        Ok(Bypass { part: part.ok_or_else(|| error!("the level has no part called {name:?}"))?, plan })
    }

    /// Plays a list of moves from the start: names such as `west turn-left wait:3 collect A:east:2`, or LURD letters. Forced moves
    /// need not be listed. The error for a move that breaks a rule has a [`violation`](crate::Error::violation). The plan
    /// need not finish the level: [`World::verify`] says whether it does. A fleet is refused.
    ///
    /// ```
    /// let world = tickpath::Level::new(".@.!").build()?;
    /// let beginning = world.play("west")?;
    /// assert_eq!(world.solve_after(&beginning, &tickpath::Limits::new())?.ticks(), Some(4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(&self, moves: &str) -> Result<Plan> {
        plan::play(self.0.one_body("a list of moves")?, moves)
    }

    /// Plays a beginning, and finishes it as fast as can be. The outcome's plan is the whole one. [`Plan::until`] cuts
    /// a beginning from a longer plan. The error for an illegal one has a [`violation`](crate::Error::violation). A fleet
    /// is refused.
    pub fn solve_after(&self, beginning: &Plan, limits: &Limits) -> Result<Outcome> {
        let world = self.0.timed_as(beginning).one_body_without_ramps("a beginning")?;
        Ok(ask::solve_after(world, beginning, limits)?)
    }
}
