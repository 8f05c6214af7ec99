//! A search's result, and its picture.

use std::io;
use std::path::PathBuf;

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pythonize::pythonize;
use tickpath::Output;

use crate::errors::{InputError, Stopped};
use crate::limits::{Given, attempt, search};
use crate::tables;

/// The kind, the message, the target, the cell and the agents.
type Reason<'a> = (String, &'a str, Option<&'a str>, Option<(i32, i32)>, Vec<String>);

#[pyclass(frozen, module = "tickpath._native")]
pub struct Outcome(pub tickpath::Outcome);

#[pymethods]
impl Outcome {
    fn status(&self) -> &'static str {
        self.0.status()
    }

    fn ticks(&self) -> Option<u64> {
        self.0.best().map(tickpath::Plan::ticks)
    }

    fn lower_bound(&self) -> Option<u64> {
        self.0.lower_bound()
    }

    fn limit(&self) -> Option<String> {
        self.0.limit().map(|limit| limit.to_string())
    }

    fn stuck(&self) -> Vec<(&str, (i32, i32))> {
        let tickpath::Outcome::Stopped(stop) = &self.0 else { return Vec::new() };
        stop.stuck().iter().map(|(name, at)| (name.as_str(), (at.x, at.y))).collect()
    }

    /// The plan that gets closest to an unreachable goal.
    fn nearest(&self) -> Option<Plan> {
        self.0.nearest().cloned().map(Plan)
    }

    /// Each agent's name and plan.
    fn agents(&self) -> Vec<(&str, Plan)> {
        let agents = self.0.best().into_iter().flat_map(tickpath::Plan::agents);
        agents.map(|(name, plan)| (name, Plan(plan.clone()))).collect()
    }

    /// Works out the reason, if that was put off, so that Ctrl-C can end the search for it.
    fn work_out(&self, py: Python<'_>, limits: Given) -> PyResult<()> {
        let Some(reason) = self.0.reason() else { return Ok(()) };
        attempt(py, limits, |limits| limits.work_out(reason))
    }

    fn sentence(&self) -> String {
        self.0.to_string()
    }

    fn to_json(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.to_json())
    }

    /// The best plan, as a dict shaped like its file.
    fn data<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.0.best())?)
    }

    fn reason(&self) -> Option<Reason<'_>> {
        let reason = self.0.reason()?;
        let cell = reason.cell().map(|cell| (cell.x, cell.y));
        Some((reason.kind().to_string(), reason.message(), reason.target(), cell, reason.agents().into()))
    }

    fn poses<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        poses(py, self.0.best())
    }
}

/// A plan that is no level's answer: an agent's part, the nearest plan, or one that an analysis finds.
#[pyclass(frozen, module = "tickpath._native")]
pub struct Plan(pub tickpath::Plan);

#[pymethods]
impl Plan {
    fn ticks(&self) -> u64 {
        self.0.ticks()
    }

    fn to_json(&self, py: Python<'_>) -> String {
        py.detach(|| serde_json::to_string(&self.0).expect("a plan is plain data"))
    }

    fn data<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.0)?)
    }

    fn poses<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        poses(py, Some(&self.0))
    }
}

/// Each part that can be bypassed, with its plan, unless a limit has left that open.
pub type Bypasses = Option<Vec<(String, Plan)>>;

pub fn bypasses(all: Option<&[tickpath::Bypass]>) -> Bypasses {
    Some(all?.iter().map(|bypass| (bypass.part().into(), Plan(bypass.plan().clone()))).collect())
}

/// The x and y at the start and after each step.
fn poses<'py>(py: Python<'py>, plan: Option<&tickpath::Plan>) -> Bound<'py, PyArray1<i64>> {
    let pairs =
        |plan: &tickpath::Plan| plan.start_and_steps().map(|step| [step.at().x, step.at().y].map(i64::from)).collect();
    PyArray1::from_vec(py, plan.map_or_else(Vec::new, pairs).into_flattened())
}

#[pyclass(frozen, module = "tickpath._native")]
pub struct Scene(pub tickpath::Scene);

/// An output that we refuse is bad input. Any other failure is the system's.
fn refused(cause: io::Error) -> PyErr {
    if cause.kind() == io::ErrorKind::InvalidInput { InputError::new_err(cause.to_string()) } else { cause.into() }
}

#[pymethods]
impl Scene {
    /// Refuses a file that is one of the inputs, and takes an earlier plan out of any other.
    #[staticmethod]
    fn make_way(path: PathBuf, inputs: Vec<PathBuf>) -> PyResult<()> {
        let output = Output::new(path).map_err(refused)?;
        output.spare(inputs).and_then(|()| output.withdraw("there is no plan here: it was not drawn")).map_err(refused)
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        match search(py, Given::default(), |limits| self.0.save_with(path, limits))?.map_err(refused)? {
            Some(limit) => Err(Stopped::new_err(format!(
                "the {limit} limit came before the file was written, so it holds no plan"
            ))),
            None => Ok(()),
        }
    }

    /// Those of its table of steps.
    fn columns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        if let Some(limit) = self.0.stopped_at() {
            return Err(Stopped::new_err(format!("the {limit} limit came before the table was made")));
        }
        let (heading, rows) = self.0.table().map_err(refused)?;
        tables::columns(py, &heading, rows)
    }

    fn to_svg(&self) -> String {
        self.0.to_svg()
    }

    fn to_text(&self) -> String {
        self.0.to_text(false)
    }
}

#[pyclass(frozen, module = "tickpath._native")]
pub struct Analysis {
    pub analysis: tickpath::Analysis,
    pub world: tickpath::World,
}

#[pymethods]
impl Analysis {
    fn outcome(&self) -> Outcome {
        Outcome(self.analysis.outcome().clone())
    }

    /// The number of fastest plans, the needless parts, and the limit that has cut any of it off.
    fn findings(&self) -> (Option<u64>, Option<Vec<String>>, Option<String>) {
        let analysis = &self.analysis;
        (analysis.plans(), analysis.needless().map(Vec::from), analysis.limit().map(|limit| limit.to_string()))
    }

    /// The number of solutions, that of states, and the share of those that are dead.
    fn counts(&self) -> (Option<u64>, Option<u64>, Option<f64>) {
        (self.analysis.solutions(), self.analysis.states(), self.analysis.dead_share())
    }

    fn bypass(&self) -> Bypasses {
        bypasses(self.analysis.bypass())
    }

    fn another_solution(&self) -> Option<Plan> {
        self.analysis.another_solution().cloned().map(Plan)
    }

    /// The way into the dead end.
    fn dead_end(&self) -> Option<Plan> {
        self.analysis.dead_end().flatten().cloned().map(Plan)
    }

    fn sentence(&self) -> String {
        self.analysis.to_string()
    }

    fn to_json(&self) -> PyResult<String> {
        let mut bytes = Vec::new();
        self.analysis.write_json(&mut bytes, "", 0)?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }

    fn scene(&self, py: Python<'_>, limits: Given) -> PyResult<Scene> {
        search(py, limits, |limits| Scene(tickpath::Scene::of_analysis(&self.world, &self.analysis, limits)))
    }
}
