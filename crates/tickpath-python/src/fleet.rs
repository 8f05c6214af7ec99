//! A fleet that has been built, and the result of its search.

use pyo3::prelude::*;
use tickpath::FleetPlan;

use crate::input_error;
use crate::limits::{Given, search, stopped};
use crate::outcome::{Outcome, Scene};

/// The step, the cell, the message, the agents and the tick.
type Violation = (Option<usize>, Option<(i32, i32)>, String, Vec<String>, Option<u64>);

#[pyclass(frozen, module = "tickpath._native")]
pub struct Fleet(pub tickpath::Fleet);

#[pymethods]
impl Fleet {
    fn names(&self) -> Vec<String> {
        self.0.agents().map(|(name, _)| name.into()).collect()
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings().into()
    }

    fn solve(&self, py: Python<'_>, limits: Given) -> PyResult<FleetOutcome> {
        search(py, limits, |limits| FleetOutcome(self.0.solve_with(limits)))
    }

    fn verify(&self, py: Python<'_>, plan: &str) -> PyResult<Option<Violation>> {
        let plan = FleetPlan::from_json(plan).map_err(input_error)?;
        let verdict = search(py, Given::default(), |limits| self.0.verify_with(&plan, limits))?.map_err(stopped)?;
        Ok(verdict.err().map(|wrong| {
            let cell = wrong.cell().map(|cell| (cell.x, cell.y));
            (wrong.step(), cell, wrong.to_string(), wrong.agents().into(), wrong.tick())
        }))
    }

    fn scene(&self, py: Python<'_>, outcome: &FleetOutcome, picked: Option<&str>) -> PyResult<Scene> {
        let draw = |limits: &_| tickpath::Scene::of_fleet(&self.0, &outcome.0, picked, limits);
        search(py, Given::default(), draw)?.map(Scene).map_err(input_error)
    }

    fn scene_of_plan(&self, plan: &str, picked: Option<&str>) -> PyResult<Scene> {
        let plan = FleetPlan::from_json(plan).map_err(input_error)?;
        tickpath::Scene::of_fleet_plan(&self.0, &plan, picked).map(Scene).map_err(input_error)
    }
}

#[pyclass(frozen, module = "tickpath._native")]
pub struct FleetOutcome(tickpath::FleetOutcome);

#[pymethods]
impl FleetOutcome {
    fn sentence(&self) -> String {
        self.0.to_string()
    }

    fn to_json(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.to_json())
    }

    /// Each agent's name, and its plan as an outcome of its own.
    fn agents(&self) -> Vec<(String, Outcome)> {
        let agents = self.0.best().into_iter().flat_map(FleetPlan::agents);
        agents.map(|(name, plan)| (name.into(), Outcome(tickpath::Outcome::Solved(plan.clone())))).collect()
    }
}
