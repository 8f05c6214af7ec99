//! The prepared planner. Arrays go back as 64-bit numbers in the machine's byte order, with -1 for no way.

use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use tickpath::Change;

use crate::limits::{Given, attempt, search};
use crate::outcome::Outcome;
use crate::trip::{GivenTrip, packed_trips, rows, trip, trips};
use crate::{InputError, exception};

const NO_WAY: i64 = -1;

/// Its lock is only ever awaited without the interpreter's, which a running query takes to look for Ctrl-C.
#[pyclass(frozen, module = "tickpath._native")]
pub struct Planner(RwLock<tickpath::Planner>);

#[pyclass(frozen, module = "tickpath._native")]
pub struct Updates(pub tickpath::Updates);

/// Many cells are packed in an array. Places and times with units are listed.
#[derive(FromPyObject)]
enum Queries<'py> {
    Packed(Bound<'py, PyBytes>, Vec<String>),
    Listed(Vec<GivenTrip>),
}

fn number(ticks: Option<u64>) -> i64 {
    ticks.map_or(NO_WAY, u64::cast_signed)
}

fn packed(numbers: impl Iterator<Item = i64>) -> Vec<u8> {
    numbers.map(i64::to_ne_bytes).collect::<Vec<_>>().into_flattened()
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
    fn update(&self, py: Python<'_>, changes: &[u8]) -> PyResult<()> {
        let of_row = |[x, y, wall, cost]: [i64; 4]| {
            let surface = (wall >= 0).then_some(if wall > 0 { Change::Wall } else { Change::Floor });
            let cost = u64::try_from(cost).ok().map(Change::Cost);
            surface.into_iter().chain(cost).map(move |change| ((x as i32, y as i32), change))
        };
        let update = || self.0.write().unwrap_or_else(PoisonError::into_inner).update(rows(changes).flat_map(of_row));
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
    fn ticks(&self, py: Python<'_>, queries: Queries<'_>, invalid: Option<i64>, limits: Given) -> PyResult<Vec<u8>> {
        let trips = match queries {
            Queries::Packed(rows, facings) => packed_trips(rows.as_bytes(), &facings),
            Queries::Listed(given) => trips(given)?,
        };
        let blame = |index: usize, error| InputError::new_err(format!("query {index}: {error}"));
        let check = |planner: &tickpath::Planner| {
            let mut checked = trips.iter().enumerate().filter(|_| invalid.is_none());
            checked.try_for_each(|(index, trip)| planner.world(trip).map(drop).map_err(|error| blame(index, error)))
        };
        search(py, limits, |limits| {
            let planner = self.read();
            check(&planner)?;
            let answers = planner.ticks_of(&trips, limits).map_err(exception)?;
            Ok(packed(answers.into_iter().map(|answer| answer.map_or(invalid.unwrap_or(NO_WAY), number))))
        })?
    }

    fn field(&self, py: Python<'_>, starts: Vec<GivenTrip>, limits: Given) -> PyResult<Vec<u8>> {
        let starts = trips(starts)?;
        attempt(py, limits, |limits| Ok(packed(self.read().field_of(&starts, limits)?.iter().map(number))))
    }

    fn matrix(&self, py: Python<'_>, points: Vec<GivenTrip>, limits: Given) -> PyResult<Vec<u8>> {
        let points = trips(points)?;
        attempt(py, limits, |limits| {
            Ok(packed(self.read().matrix(&points, limits)?.rows().flatten().copied().map(number)))
        })
    }
}
