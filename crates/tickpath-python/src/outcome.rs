//! A search's result, and its picture.

use std::io;
use std::path::PathBuf;

use pyo3::prelude::*;
use tickpath::Output;

use crate::limits::{Given, search, stopped};
use crate::{InputError, Stopped};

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

    /// The plan that gets closest to an unreachable goal, as an outcome of its own.
    fn nearest(&self) -> Option<Self> {
        self.0.nearest().map(|plan| Self(tickpath::Outcome::Solved(plan.clone())))
    }

    /// Works out the reason, if that was put off, so that Ctrl-C can end the search for it.
    fn work_out(&self, py: Python<'_>, limits: Given) -> PyResult<()> {
        let tickpath::Outcome::Unreachable(reason) = &self.0 else { return Ok(()) };
        search(py, limits, |limits| tickpath::Planner::work_out(reason, limits))?.map_err(stopped)
    }

    fn sentence(&self) -> String {
        self.0.to_string()
    }

    fn to_json(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.to_json())
    }

    /// The x and y at the start and after each step, as 64-bit numbers in the machine's byte order.
    fn poses(&self) -> Vec<u8> {
        let steps = self.0.best().into_iter().flat_map(|plan| [plan.start()].into_iter().chain(plan.steps()));
        steps.flat_map(|step| [step.at().x, step.at().y]).flat_map(|part| i64::from(part).to_ne_bytes()).collect()
    }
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

    /// The way into the dead end, as an outcome of its own.
    fn dead_end(&self) -> Option<Outcome> {
        self.analysis.dead_end().flatten().map(|plan| Outcome(tickpath::Outcome::Solved(plan.clone())))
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
