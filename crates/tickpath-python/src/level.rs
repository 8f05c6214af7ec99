//! A level, and the world that is built from it when one is first needed.

use std::path::PathBuf;
use std::sync::OnceLock;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use tickpath::{Agent, Judge, Overrides, Par, Place, Plan, Scenario, Stop, World};

use crate::fleet::Fleet;
use crate::limits::{Given, read, search, stopped};
use crate::outcome::{Analysis, Outcome, Scene};
use crate::planner::{Planner, Updates};
use crate::trip::{GivenTrip, trip};
use crate::{InputError, input_error};

type Violation = (Option<usize>, Option<(i32, i32)>, String);

fn as_tuple(violation: tickpath::Violation) -> Violation {
    (violation.step(), violation.cell().map(|cell| (cell.x, cell.y)), violation.to_string())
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
        Ok(Self { level: level.map_err(input_error)?, world: OnceLock::new() })
    }

    /// The world, unless a limit comes while it is being built.
    fn build(&self, py: Python<'_>, limits: Given) -> PyResult<Result<&World, Stop>> {
        if let Some(world) = self.world.get() {
            return Ok(Ok(world));
        }
        let built = search(py, limits, |limits| self.level.build_with(limits))?.map_err(input_error)?;
        Ok(built.map(|world| self.world.get_or_init(|| world)))
    }

    /// The same with no limit but the default memory and Ctrl-C.
    fn world(&self, py: Python<'_>) -> PyResult<&World> {
        self.build(py, Given::default())?.map_err(stopped)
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
        Self::of(read(py, || tickpath::Level::load(path))?)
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
        Self::of(read(py, || Scenario::load(path)?.fleet(agents, map.as_deref()))?)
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

    fn fleet(&self, py: Python<'_>) -> PyResult<Fleet> {
        let built = search(py, Given::default(), |limits| self.level.build_fleet_with(limits))?;
        built.map_err(input_error)?.map(Fleet).map_err(stopped)
    }

    fn to_bytes(&self) -> PyResult<Vec<u8>> {
        self.level.to_bytes().map_err(input_error)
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
        all.start = start.map_err(input_error)?;
        all.goal = goal.map_err(input_error)?;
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
        let world = read(py, || self.level.planner()?.world(&trip))?.map_err(input_error)?;
        Ok(Self { level: self.level.clone(), world: world.into() })
    }

    /// Those of a level that has been built.
    fn warnings(&self) -> Vec<String> {
        self.world.get().map_or_else(Vec::new, |world| world.warnings().into())
    }

    /// Checks and builds the level. If a limit comes first, that is the outcome.
    fn prepare(&self, py: Python<'_>, limits: Given) -> PyResult<Option<Outcome>> {
        Ok(self.build(py, limits)?.err().map(|stop| Outcome(tickpath::Outcome::Stopped(stop))))
    }

    fn info(&self, py: Python<'_>) -> PyResult<String> {
        Ok(read(py, || self.level.info())?.map_err(input_error)?.to_string())
    }

    fn solve(&self, py: Python<'_>, nearest: bool, limits: Given) -> PyResult<Outcome> {
        let world = self.world(py)?;
        search(py, limits, |limits| {
            Outcome(if nearest { world.solve_nearest(limits) } else { world.solve_with(limits) })
        })
    }

    fn ticks(&self, py: Python<'_>, limits: Given) -> PyResult<Option<u64>> {
        let world = self.world(py)?;
        search(py, limits, |limits| world.ticks(limits))?.map_err(stopped)
    }

    fn verify(&self, py: Python<'_>, plan: &str) -> PyResult<Option<Violation>> {
        let (world, plan) = (self.world(py)?, Plan::from_json(plan).map_err(input_error)?);
        let violation =
            search(py, Given::default(), |limits| world.verify_with(&plan, limits))?.map_err(stopped)?.err();
        Ok(violation.map(as_tuple))
    }

    /// The plan of a list of moves, in JSON, or else what is wrong with them.
    fn play(&self, py: Python<'_>, moves: &str) -> PyResult<(Option<String>, Option<Violation>)> {
        let world = self.world(py)?;
        Ok(match py.detach(|| world.play(moves)).map_err(input_error)? {
            Ok(plan) => (Some(tickpath::Outcome::Solved(plan).to_json()), None),
            Err(violation) => (None, Some(as_tuple(violation))),
        })
    }

    fn solve_after(&self, py: Python<'_>, plan: &str, until: Option<u64>, limits: Given) -> PyResult<Outcome> {
        let (world, plan) = (self.world(py)?, Plan::from_json(plan).map_err(input_error)?);
        let beginning = until.into_iter().fold(plan, |plan, tick| plan.until(tick));
        let outcome = search(py, limits, |limits| world.solve_after(&beginning, limits))?;
        outcome.map(Outcome).map_err(|violation| InputError::new_err(format!("the beginning is illegal: {violation}")))
    }

    fn analyze(&self, py: Python<'_>, limits: Given) -> PyResult<Analysis> {
        let world = self.world(py)?;
        search(py, limits, |limits| Analysis { analysis: world.analyze(limits), world: world.clone() })
    }

    /// The ticks of its par, and whether it has one: a par with no ticks is "unreachable".
    fn par(&self, py: Python<'_>) -> PyResult<(Option<u64>, bool)> {
        Ok(match self.world(py)?.par() {
            Some(Par::Ticks(ticks)) => (Some(ticks), true),
            other => (None, other.is_some()),
        })
    }

    fn check_par(&self) -> PyResult<()> {
        self.level.check_par().map_err(input_error)
    }

    fn meets_par(&self, py: Python<'_>, outcome: &Outcome) -> PyResult<Option<bool>> {
        Ok(self.world(py)?.meets_par(&outcome.0))
    }

    fn meta(&self) -> Option<String> {
        self.level.meta()
    }

    fn planner(&self, py: Python<'_>, limits: Given) -> PyResult<Planner> {
        let built = search(py, limits, |limits| self.level.planner_with(limits))?.map_err(input_error)?;
        built.map(Planner::new).map_err(stopped)
    }

    fn scene(&self, py: Python<'_>, outcome: &Outcome, limits: Given) -> PyResult<Scene> {
        let world = self.build(py, limits.clone())?.map_err(stopped)?;
        search(py, limits, |limits| Scene(tickpath::Scene::new_with(world, &outcome.0, limits)))
    }

    fn scene_of_plan(&self, py: Python<'_>, plan: &str) -> PyResult<Scene> {
        Ok(Scene(tickpath::Scene::of_plan(self.world(py)?, &Plan::from_json(plan).map_err(input_error)?)))
    }
}
