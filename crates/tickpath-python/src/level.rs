//! A level, and the world that is built from it when one is first needed.

use std::path::PathBuf;
use std::sync::OnceLock;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use tickpath::{Agent, Error, Judge, Limits, Overrides, Par, Place, Plan, Scenario, World};

use crate::limits::{Given, attempt, read, search};
use crate::outcome::{Analysis, Outcome, Scene};
use crate::planner::{Planner, Updates};
use crate::trip::{GivenTrip, trip};
use crate::{InputError, Stopped, exception};

/// The step, the cell, the message, the agents and the tick.
type Violation = (Option<usize>, Option<(i32, i32)>, String, Vec<String>, Option<u64>);

/// The rule that a plan breaks. Any other error in checking it is raised.
fn violation(error: Error) -> PyResult<Violation> {
    let Some(wrong) = error.violation() else { return Err(exception(error)) };
    let cell = wrong.cell().map(|cell| (cell.x, cell.y));
    Ok((wrong.step(), cell, wrong.to_string(), wrong.agents().into(), wrong.tick()))
}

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
}

#[derive(FromPyObject)]
enum Gap {
    Ticks(u64),
    Time(String),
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

/// It goes by way of a value, so that the error has no line and column of a text that the user never saw.
fn from_json<T: serde::de::DeserializeOwned>(json: &str, what: &str) -> PyResult<T> {
    let read = serde_json::from_str(json).and_then(serde_json::from_value);
    read.map_err(|cause| InputError::new_err(format!("{what} is wrong: {cause}")))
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

    /// The same rules on another map. `costs` holds 32-bit numbers in the machine's byte order.
    fn with_array(
        &self,
        width: usize,
        walls: &[u8],
        costs: Option<&[u8]>,
        marks: Vec<(String, Bound<'_, PyBytes>)>,
        wall_rule: Option<String>,
        corner: Option<[f64; 2]>,
    ) -> PyResult<Self> {
        let costs = costs.map(|bytes| bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect());
        let marks: Vec<_> = marks.iter().map(|(key, others)| (key.as_str(), others.as_bytes())).collect();
        Self::of(self.level.clone().with_array(width, walls, costs, &marks, wall_rule, corner))
    }

    #[staticmethod]
    fn from_bytes(data: &[u8]) -> PyResult<Self> {
        Self::of(tickpath::Level::from_bytes(data))
    }

    #[staticmethod]
    fn from_judge(problem: &str, data: &[u8]) -> PyResult<Vec<Self>> {
        match problem {
            "robot" => Judge::Robot.read(data).map(Self::of).collect(),
            "maze" => Judge::Maze.read(data).map(Self::of).collect(),
            "sokoban" => Judge::Sokoban.read(data).map(Self::of).collect(),
            other => {
                Err(InputError::new_err(format!("the problem is \"robot\", \"maze\" or \"sokoban\", not {other:?}")))
            }
        }
    }

    #[staticmethod]
    fn from_scenario(py: Python<'_>, path: PathBuf, agents: usize, map: Option<PathBuf>) -> PyResult<Self> {
        Self::of(Ok(read(py, || Scenario::load(path)?.fleet(agents, map.as_deref()))?))
    }

    /// The same level with more agents, each in JSON, and with those of a fleet's rules that are given.
    fn with_agents(&self, agents: Vec<String>, gap: Option<Gap>, minimize: Option<&str>) -> PyResult<Self> {
        let mut level = match gap {
            Some(Gap::Ticks(ticks)) => self.level.clone().fleet_gap(ticks),
            Some(Gap::Time(time)) => self.level.clone().fleet_gap_time(time),
            None => self.level.clone(),
        };
        for (number, agent) in agents.iter().enumerate() {
            level = level.agent(from_json::<Agent>(agent, &format!("agents[{number}]"))?);
        }
        if let Some(minimize) = minimize {
            level = level.fleet_minimize(from_json(minimize, "minimize")?);
        }
        Self::of(Ok(level))
    }

    fn is_fleet(&self) -> bool {
        self.level.is_fleet()
    }

    fn names(&self, py: Python<'_>) -> PyResult<Vec<&str>> {
        Ok(self.world(py)?.agents().map(|(name, _)| name).collect())
    }

    fn to_bytes(&self) -> PyResult<Vec<u8>> {
        self.level.to_bytes().map_err(exception)
    }

    /// The start and the goal as the command line writes them; the facing and the body; and in JSON the body's speeds,
    /// the units, the map file's options and the goal's cover.
    fn overridden(
        &self,
        places: [Option<String>; 2],
        names: [Option<String>; 2],
        tables: [String; 4],
    ) -> PyResult<Self> {
        let [start, goal] = places.map(|place| place.map(|place| place.parse::<Place>()).transpose());
        let [speeds, units, options, cover] = tables;
        let mut all = Overrides::default();
        all.start = start.map_err(exception)?;
        all.goal = goal.map_err(exception)?;
        [all.facing, all.body] = names;
        all.speeds = from_json(&speeds, "a speed")?;
        all.units = from_json(&units, "a unit")?;
        all.cover = from_json(&cover, "cover")?;
        all.map = from_json(&options, "a map option")?;
        Self::of(Ok(self.level.clone().overridden(&all)))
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
        let verdict = search(py, Given::default(), |limits| world.verify_with(&played.plan(world)?, limits))?;
        verdict.err().map(violation).transpose()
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

    fn meets_par(&self, py: Python<'_>, outcome: &Outcome) -> PyResult<Option<bool>> {
        Ok(self.world(py)?.meets_par(&outcome.0))
    }

    fn meta(&self) -> Option<String> {
        self.level.meta()
    }

    fn planner(&self, py: Python<'_>, limits: Given) -> PyResult<Planner> {
        attempt(py, limits, |limits| self.level.planner_with(limits)).map(Planner::new)
    }

    fn scene(&self, py: Python<'_>, outcome: &Outcome, picked: Option<&str>, limits: Given) -> PyResult<Scene> {
        attempt(py, limits, |limits| tickpath::Scene::picking(self.build(limits)?, &outcome.0, picked, limits))
            .map(Scene)
    }

    fn scene_of_plan(&self, py: Python<'_>, plan: &str, picked: Option<&str>) -> PyResult<Scene> {
        let plan = Plan::from_json(plan).map_err(exception)?;
        tickpath::Scene::of_plan_picking(self.world(py)?, &plan, picked).map(Scene).map_err(exception)
    }
}
