//! The prepared planner. Its answers go back as flat arrays, with -1 for no way.

use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use tickpath::Change;

use crate::errors::exception;
use crate::limits::{Given, attempt};
use crate::outcome::Outcome;
use crate::trip::{GivenTrip, rows, trip, trips, trips_in};

const NO_WAY: i64 = -1;

/// Its lock is only ever awaited without the interpreter's, which a running query takes to look for Ctrl-C.
#[pyclass(frozen, module = "tickpath._native")]
pub struct Planner(RwLock<tickpath::Planner>);

#[pyclass(frozen, module = "tickpath._native")]
pub struct Updates(pub tickpath::Updates);

/// Many cells are packed in an array. Places and times with units are listed.
#[derive(FromPyObject)]
enum Queries<'py> {
    Packed(PyReadonlyArray2<'py, i64>, Vec<String>),
    Listed(Vec<GivenTrip>),
}

type Numbers<'py> = Bound<'py, PyArray1<i64>>;

fn number(ticks: Option<u64>) -> i64 {
    ticks.map_or(NO_WAY, u64::cast_signed)
}

impl Planner {
    pub fn new(planner: tickpath::Planner) -> Self {
        Self(RwLock::new(planner))
    }

    fn read(&self) -> RwLockReadGuard<'_, tickpath::Planner> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl Planner {
    fn size(&self, py: Python<'_>) -> (usize, usize) {
        py.detach(|| {
            let planner = self.read();
            (planner.width(), planner.height())
        })
    }

    fn warnings(&self, py: Python<'_>) -> Vec<String> {
        py.detach(|| self.read().warnings().into())
    }

    fn is_wall(&self, py: Python<'_>, cell: [i32; 2]) -> bool {
        py.detach(|| self.read().is_wall(cell))
    }

    fn updates(&self, py: Python<'_>) -> Updates {
        Updates(py.detach(|| self.read().updates()))
    }

    /// Each row is a cell; 1 for wall or 0 for floor; and a cost. A negative number changes nothing.
    fn update(&self, py: Python<'_>, changes: PyReadonlyArray2<'_, i64>) -> PyResult<()> {
        let of_row = |[x, y, wall, cost]: [i64; 4]| {
            let surface = (wall >= 0).then_some(if wall > 0 { Change::Wall } else { Change::Floor });
            let cost = u64::try_from(cost).ok().map(Change::Cost);
            surface.into_iter().chain(cost).map(move |change| ((x as i32, y as i32), change))
        };
        let changes = rows(&changes).into_iter().flat_map(of_row);
        let update = || self.0.write().unwrap_or_else(PoisonError::into_inner).update(changes);
        py.detach(update).map_err(exception)
    }

    /// The outcome, and the changes that the map had had by then.
    fn solve(&self, py: Python<'_>, given: GivenTrip, nearest: bool, limits: Given) -> PyResult<(Outcome, Updates)> {
        let trip = if nearest { trip(given)?.nearest() } else { trip(given)? };
        attempt(py, limits, |limits| {
            let planner = self.read();
            Ok((Outcome(planner.plan(&trip, limits)?), Updates(planner.updates())))
        })
    }

    /// `invalid` is the number for a query that is bad input. Without one, that is an error.
    fn ticks<'py>(
        &self,
        py: Python<'py>,
        queries: Queries<'_>,
        invalid: Option<i64>,
        limits: Given,
    ) -> PyResult<Numbers<'py>> {
        let trips = match queries {
            Queries::Packed(array, facings) => trips_in(&array, &facings),
            Queries::Listed(given) => trips(given)?,
        };
        let answers = attempt(py, limits, |limits| {
            let planner = self.read();
            if invalid.is_none() {
                // A mistake is reported before the searches, which may be long.
                for (index, trip) in trips.iter().enumerate() {
                    planner.world_of(trip).map_err(|error| error.about(format_args!("query {index}")))?;
                }
            }
            planner.ticks_of(&trips, limits)
        })?;
        let numbers = answers.into_iter().map(|answer| answer.map_or(invalid.unwrap_or(NO_WAY), number));
        Ok(PyArray1::from_iter(py, numbers))
    }

    fn field<'py>(&self, py: Python<'py>, starts: Vec<GivenTrip>, limits: Given) -> PyResult<Numbers<'py>> {
        let starts = trips(starts)?;
        let numbers: Vec<i64> = attempt(py, limits, |limits| {
            let field = self.read().field_of(&starts, limits)?;
            Ok(field.iter().map(number).collect())
        })?;
        Ok(numbers.into_pyarray(py))
    }

    fn matrix<'py>(&self, py: Python<'py>, points: Vec<GivenTrip>, limits: Given) -> PyResult<Numbers<'py>> {
        let points = trips(points)?;
        let matrix = attempt(py, limits, |limits| self.read().matrix(&points, limits))?;
        Ok(PyArray1::from_iter(py, matrix.rows().flatten().copied().map(number)))
    }
}
