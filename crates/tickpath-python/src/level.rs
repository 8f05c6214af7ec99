//! A level, and the world that is built from it when one is first needed.

use std::path::PathBuf;
use std::sync::OnceLock;

use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use tickpath::{Agent, Error, Judge, Limits, Orders, Overrides, Par, Place, Plan, Scenario, World};

use crate::errors::{InputError, Stopped, Violation, exception, violation};
use crate::game::Game;
use crate::limits::{Given, attempt, read, search};
use crate::outcome::{Analysis, Bypasses, Outcome, Scene, bypasses};
use crate::planner::{Planner, Updates};
use crate::shift::Shift;
use crate::tables::table;
use crate::trip::{GivenTrip, Spot, Time, trip};

/// A plan in JSON, or else a list of moves.
#[derive(FromPyObject)]
enum Played {
    Plan(String, Option<u64>),
    Moves(String),
}

impl Played {
    fn plan(&self, world: &World) -> Result<Plan, Error> {
        match self {
            Self::Plan(json, None) => Plan::from_json(json),
            Self::Plan(json, Some(last_tick)) => Ok(Plan::from_json(json)?.until(*last_tick)),
            Self::Moves(moves) => world.play(moves),
        }
    }

    /// A text that is no plan may be orders.
    fn verify(&self, world: &World, limits: &Limits) -> Result<(), Error> {
        match (self.plan(world), self) {
            (Err(_), Self::Plan(json, _)) if Orders::are_in(json) => {
                world.verify_orders_with(&Orders::from_json(json)?, limits)
            }
            (plan, _) => world.verify_with(&plan?, limits),
        }
    }
}

#[pyclass(frozen, module = "tickpath._native")]
pub struct Level {
    level: tickpath::Level,
    world: OnceLock<World>,
}

impl Level {
    fn of(level: Result<tickpath::Level, tickpath::Error>) -> PyResult<Self> {
        Ok(Self { level: level.map_err(exception)?, world: OnceLock::new() })
    }

    fn build(&self, limits: &Limits) -> Result<&World, Error> {
        if let Some(world) = self.world.get() {
            return Ok(world);
        }
        let world = self.level.build_with(limits)?;
        Ok(self.world.get_or_init(|| world))
    }

    /// The world, with no limit on its building but the default memory and Ctrl-C.
    fn world(&self, py: Python<'_>) -> PyResult<&World> {
        self.world.get().map_or_else(|| attempt(py, Given::default(), |limits| self.build(limits)), Ok)
    }
}

#[pymethods]
impl Level {
    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        Self::of(Ok(read(py, || tickpath::Level::load(path))?))
    }

    #[staticmethod]
    fn from_json(text: &str) -> PyResult<Self> {
        Self::of(tickpath::Level::from_json(text))
    }

    #[staticmethod]
    fn from_drawing(text: &str) -> PyResult<Self> {
        Self::of(Ok(tickpath::Level::new(text)))
    }

    /// The same level, which reads each of these texts wherever it names that file.
    fn holding(&self, files: Vec<(String, String)>) -> PyResult<Self> {
        Self::of(Ok(files.into_iter().fold(self.level.clone(), |level, (name, text)| level.holding(name, &text))))
    }

    fn held_names(&self) -> Vec<String> {
        self.level.held_names()
    }

    fn legend_keys(&self) -> Vec<String> {
        self.level.legend_keys()
    }

    /// The same rules on another map. Each array lies in memory row by row.
    fn with_array(
        &self,
        walls: PyReadonlyArray2<'_, u8>,
        costs: Option<PyReadonlyArray2<'_, u32>>,
        marks: Vec<(String, PyReadonlyArray2<'_, u8>)>,
        wall_rule: Option<String>,
        corner: Option<[f64; 2]>,
    ) -> PyResult<Self> {
        let width = walls.shape()[1];
        let costs = costs.as_ref().map(|costs| costs.as_slice()).transpose()?;
        let marks = marks.iter().map(|(key, others)| Ok((key.as_str(), others.as_slice()?)));
        let marks = marks.collect::<PyResult<Vec<_>>>()?;
        Self::of(self.level.clone().with_array(width, walls.as_slice()?, costs, &marks, wall_rule, corner))
    }

    #[staticmethod]
    fn from_bytes(data: &[u8]) -> PyResult<Self> {
        Self::of(tickpath::Level::from_bytes(data))
    }

    #[staticmethod]
    fn from_judge(problem: &str, data: &[u8]) -> PyResult<Vec<Self>> {
        let judge = match problem {
            "robot" => Judge::Robot,
            "maze" => Judge::Maze,
            "sokoban" => Judge::Sokoban,
            _ => {
                return Err(InputError::new_err(format!(
                    r#"the problem is "robot", "maze" or "sokoban", not {problem:?}"#
                )));
            }
        };
        judge.read(data).map(Self::of).collect()
    }

    #[staticmethod]
    fn from_scenario(py: Python<'_>, path: PathBuf, agents: usize, map: Option<PathBuf>) -> PyResult<Self> {
        Self::of(Ok(read(py, || Scenario::load(path)?.fleet(agents, map.as_deref()))?))
    }

    /// The same level with more agents, and with those of a fleet's rules that are given.
    fn with_agents(
        &self,
        agents: Vec<Bound<'_, PyAny>>,
        gap: Option<Time>,
        minimize: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let mut level = match gap {
            Some(Time::Ticks(ticks)) => self.level.clone().fleet_gap(ticks),
            Some(Time::Text(time)) => self.level.clone().fleet_gap_time(time),
            None => self.level.clone(),
        };
        for (number, agent) in agents.iter().enumerate() {
            level = level.agent(table::<Agent>(agent, &format!("agents[{number}]"))?);
        }
        if let Some(minimize) = minimize {
            level = level.fleet_minimize(table(minimize, "minimize")?);
        }
        Self::of(Ok(level))
    }

    fn is_fleet(&self) -> bool {
        self.level.is_fleet()
    }

    fn is_shift(&self) -> bool {
        self.level.is_shift()
    }

    fn shift(&self, py: Python<'_>, robots: Option<usize>, limits: Given) -> PyResult<Shift> {
        let check = || robots.map_or_else(|| self.level.shift(), |count| self.level.shift_of(count));
        attempt(py, limits, |limits| limits.apply(check)).map(Shift)
    }

    fn names(&self, py: Python<'_>) -> PyResult<Vec<&str>> {
        Ok(self.world(py)?.agents().map(|(name, _)| name).collect())
    }

    fn to_bytes(&self) -> PyResult<Vec<u8>> {
        self.level.to_bytes().map_err(exception)
    }

    /// `names` are the facing and the body. `tables` are the body's speeds, the units, the map file's options and the
    /// goal's cover.
    fn overridden(
        &self,
        start: Option<Spot>,
        goals: Vec<Spot>,
        tick: Option<Time>,
        names: [Option<String>; 2],
        tables: [Bound<'_, PyAny>; 4],
    ) -> PyResult<Self> {
        let mut goals = goals.into_iter().map(Spot::place).collect::<PyResult<Vec<Place>>>()?;
        let [speeds, units, options, cover] = tables;
        let mut all = Overrides::default();
        all.start = start.map(Spot::place).transpose()?;
        all.goal = if goals.len() > 1 { Some(goals.into()) } else { goals.pop() };
        [all.facing, all.body] = names;
        all.speeds = table(&speeds, "a speed")?;
        all.units = table(&units, "a unit")?;
        all.cover = table(&cover, "cover")?;
        all.map = table(&options, "a map option")?;
        let level = self.level.clone().overridden(&all);
        Self::of(Ok(match tick {
            Some(Time::Ticks(tick)) => level.start_tick(tick),
            Some(Time::Text(time)) => level.start_time(time),
            None => level,
        }))
    }

    fn files(&self) -> Vec<PathBuf> {
        self.level.files()
    }

    fn updated(&self, updates: &Updates) -> PyResult<Self> {
        Self::of(Ok(self.level.clone().updated(&updates.0)))
    }

    /// The level, built for a planner's query.
    fn making(&self, py: Python<'_>, given: GivenTrip) -> PyResult<Self> {
        let trip = trip(given)?;
        let world = read(py, || self.level.planner()?.world(&trip))?;
        Ok(Self { level: self.level.clone(), world: world.into() })
    }

    /// Those of a level that has been built.
    fn warnings(&self) -> Vec<String> {
        self.world.get().map_or_else(Vec::new, |world| world.warnings().into())
    }

    /// Checks and builds the level.
    fn prepare(&self, py: Python<'_>, limits: Given) -> PyResult<()> {
        attempt(py, limits, |limits| self.build(limits).map(drop))
    }

    fn info(&self, py: Python<'_>) -> PyResult<String> {
        Ok(read(py, || self.level.info())?.to_string())
    }

    /// A limit in the building is one before the search has learnt anything.
    fn solve(&self, py: Python<'_>, nearest: bool, beginning: Option<Played>, limits: Given) -> PyResult<Outcome> {
        let solved = search(py, limits, |limits| {
            let world = self.build(limits)?;
            match beginning {
                Some(beginning) => world.solve_after(&beginning.plan(world)?, limits),
                None if nearest => world.solve_nearest(limits),
                None => Ok(world.solve_with(limits)),
            }
        });
        solved?.map(Outcome).or_else(|error| match (error.limit(), error.violation()) {
            (Some(limit), _) => Ok(Outcome(tickpath::Outcome::Stopped(limit.into()))),
            (_, Some(violation)) => Err(InputError::new_err(format!("the beginning is illegal: {violation}"))),
            _ => Err(exception(error)),
        })
    }

    fn ticks(&self, py: Python<'_>, limits: Given) -> PyResult<Option<u64>> {
        let world = self.world(py)?;
        search(py, limits, |limits| world.ticks(limits))?.map_err(|stop| Stopped::new_err(stop.to_string()))
    }

    fn verify(&self, py: Python<'_>, played: Played) -> PyResult<Option<Violation>> {
        let world = self.world(py)?;
        let verdict = search(py, Given::default(), |limits| played.verify(world, limits))?;
        verdict.err().map(violation).transpose()
    }

    /// The orders for a plan. Both are JSON.
    fn orders(&self, py: Python<'_>, plan: &str) -> PyResult<String> {
        let world = self.world(py)?;
        attempt(py, Given::default(), |limits| Ok(world.orders_with(&Plan::from_json(plan)?, limits)?.to_json()))
    }

    fn analyze(&self, py: Python<'_>, limits: Given) -> PyResult<Analysis> {
        let world = self.world(py)?;
        attempt(py, limits, |limits| Ok(Analysis { analysis: world.analyze(limits)?, world: world.clone() }))
    }

    /// The ticks of its par, and whether it has one: a par with no ticks is "unreachable".
    fn par(&self, py: Python<'_>) -> PyResult<(Option<u64>, bool)> {
        Ok(match self.world(py)?.par() {
            Some(Par::Ticks(ticks)) => (Some(ticks), true),
            other => (None, other.is_some()),
        })
    }

    fn check_par(&self) -> PyResult<()> {
        self.level.check_par().map_err(exception)
    }

    /// Whether it passes a check, why, and the bypasses of its `must_use`.
    fn verdict(&self, py: Python<'_>, outcome: &Outcome, limits: Given) -> PyResult<(Option<bool>, String, Bypasses)> {
        let world = self.world(py)?;
        let verdict = search(py, limits, |limits| world.verdict(&outcome.0, limits))?;
        Ok((verdict.passed(), verdict.sentence(&outcome.0), bypasses(verdict.bypass.as_deref())))
    }

    fn meta(&self) -> Option<String> {
        self.level.meta()
    }

    fn game(&self, py: Python<'_>) -> PyResult<Game> {
        self.world(py)?.game().map(Game).map_err(exception)
    }

    fn planner(&self, py: Python<'_>, limits: Given) -> PyResult<Planner> {
        attempt(py, limits, |limits| self.level.planner_with(limits)).map(Planner::new)
    }

    fn scene(&self, py: Python<'_>, outcome: &Outcome, picked: Option<&str>, limits: Given) -> PyResult<Scene> {
        attempt(py, limits, |limits| tickpath::Scene::picking(self.build(limits)?, &outcome.0, picked, limits))
            .map(Scene)
    }

    fn scene_of_bypass(&self, py: Python<'_>, part: &str, plan: &str) -> PyResult<Scene> {
        let world = self.world(py)?;
        let bypass = Plan::from_json(plan).and_then(|plan| world.bypass_of(part, plan)).map_err(exception)?;
        Ok(Scene(tickpath::Scene::of_bypass(world, &bypass)))
    }

    fn scene_of_plan(&self, py: Python<'_>, plan: &str, picked: Option<&str>) -> PyResult<Scene> {
        let plan = Plan::from_json(plan).map_err(exception)?;
        tickpath::Scene::of_plan_picking(self.world(py)?, &plan, picked).map(Scene).map_err(exception)
    }
}
