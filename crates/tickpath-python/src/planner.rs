//! The prepared planner. Arrays go back as 64-bit numbers in the machine's byte order, with -1 for no way.

use pyo3::prelude::*;

use crate::limits::{Given, search, stopped};
use crate::outcome::Outcome;
use crate::{InputError, input_error};

#[pyclass(frozen, module = "tickpath._native")]
pub struct Planner(pub tickpath::Planner);

fn packed(ticks: impl Iterator<Item = Option<u64>>) -> Vec<u8> {
    ticks.map(|ticks| ticks.map_or(-1, u64::cast_signed).to_ne_bytes()).collect::<Vec<_>>().into_flattened()
}

#[pymethods]
impl Planner {
    fn size(&self) -> (usize, usize) {
        (self.0.width(), self.0.height())
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings().into()
    }

    fn solve(&self, py: Python<'_>, start: [i32; 2], goal: [i32; 2], limits: Given) -> PyResult<Outcome> {
        let query = self.0.query(start, goal).map_err(input_error)?;
        search(py, limits, |limits| Outcome(self.0.solve(&query, limits)))
    }

    fn ticks(&self, py: Python<'_>, pairs: Vec<[i32; 4]>, limits: Given) -> PyResult<Vec<u8>> {
        let query = |(i, [x, y, to_x, to_y]): (usize, [i32; 4])| {
            self.0.query((x, y), (to_x, to_y)).map_err(|error| InputError::new_err(format!("query {i}: {error}")))
        };
        let queries: Vec<_> = pairs.into_iter().enumerate().map(query).collect::<PyResult<_>>()?;
        search(py, limits, |limits| self.0.ticks(&queries, limits).map(|ticks| packed(ticks.into_iter())))?
            .map_err(stopped)
    }

    fn field(&self, py: Python<'_>, start: [i32; 2], limits: Given) -> PyResult<Vec<u8>> {
        let query = self.0.query_from(start).map_err(input_error)?;
        search(py, limits, |limits| self.0.field(&query, limits).map(|field| packed(field.iter())))?.map_err(stopped)
    }
}
