//! A shift: its record, and its dispatcher.

use std::time::Duration;

use pyo3::prelude::*;
use pythonize::pythonize;
use tickpath::{Error, Simulation};

use crate::errors::{InputError, Violation, exception, violation};
use crate::limits::{Given, attempt, read, search};
use crate::outcome::Scene;
use crate::tables::table;

#[pyclass(frozen, module = "tickpath._native")]
pub struct Shift(pub tickpath::Shift);

/// The length, the seed, the lateness, the effort, and the seconds to think.
type Asked = (Option<String>, u64, Option<String>, Option<u64>, Option<f64>);

fn simulation((length, seed, late, effort, think): Asked) -> PyResult<Simulation> {
    let think = think.map(Duration::try_from_secs_f64).transpose();
    let think = think.map_err(|_| InputError::new_err("think is a number of seconds, 0 or more"))?;
    let simulation = length.into_iter().fold(Simulation::new().seed(seed), Simulation::time);
    let simulation = late.iter().try_fold(simulation, |own, text| own.late_as(text)).map_err(exception)?;
    Ok(think.into_iter().fold(effort.into_iter().fold(simulation, Simulation::effort), Simulation::think))
}

fn first_record(json: &str) -> Result<tickpath::Record, Error> {
    Ok(tickpath::Record::all_from_json(json)?.remove(0))
}

#[pymethods]
impl Shift {
    fn warnings(&self) -> Vec<String> {
        self.0.warnings().into()
    }

    fn robots(&self) -> Vec<&str> {
        self.0.robots().collect()
    }

    fn seconds(&self, ticks: u64) -> Option<f64> {
        self.0.seconds(ticks)
    }

    fn simulate(&self, py: Python<'_>, asked: Asked, limits: Given) -> PyResult<Record> {
        let simulation = simulation(asked)?;
        attempt(py, limits, |limits| self.0.simulate_with(&simulation, limits)).map(Record)
    }

    fn record(&self, py: Python<'_>, json: &str) -> PyResult<Record> {
        read(py, || first_record(json)).map(|record| Record(self.0.with_own_units(record)))
    }

    fn verify(&self, py: Python<'_>, json: &str) -> PyResult<Option<Violation>> {
        let verify_all = |limits: &_| {
            tickpath::Record::all_from_json(json)?.iter().try_for_each(|record| self.0.verify_with(record, limits))
        };
        search(py, Given::default(), verify_all)?.err().map(violation).transpose()
    }

    fn scene(&self, py: Python<'_>, record: &Record) -> PyResult<Scene> {
        attempt(py, Given::default(), |limits| tickpath::Scene::of_record(&self.0, &record.0, limits)).map(Scene)
    }

    fn dispatcher(&self, py: Python<'_>, horizon: Option<&str>) -> PyResult<Dispatcher> {
        read(py, || horizon.map_or_else(|| self.0.dispatcher(), |time| self.0.dispatcher_ahead(time))).map(Dispatcher)
    }
}

#[pyclass(frozen, module = "tickpath._native")]
pub struct Record(tickpath::Record);

#[pymethods]
impl Record {
    /// Its status, and then its robots, seed, ticks, finished jobs and backlog.
    fn counts(&self) -> (&'static str, (usize, u64, u64, usize, usize)) {
        let record = &self.0;
        (record.ending.status(), (record.robots(), record.seed, record.ticks, record.finished(), record.backlog()))
    }

    fn summary<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.0.summary())?)
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn to_json(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.to_json())
    }
}

/// It has no lock: while one thread decides, a call from another raises.
#[pyclass(module = "tickpath._native")]
pub struct Dispatcher(tickpath::Dispatcher);

impl Dispatcher {
    /// Makes a call that Ctrl-C can end.
    fn call<T: Send>(
        &mut self,
        py: Python<'_>,
        work: impl FnOnce(&mut tickpath::Dispatcher) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        attempt(py, Given::default(), |limits| {
            self.0.set_limits(limits);
            work(&mut self.0)
        })
    }
}

#[pymethods]
impl Dispatcher {
    fn tick(&self) -> u64 {
        self.0.tick()
    }

    fn add_job(&mut self, py: Python<'_>, job: &Bound<'_, PyAny>) -> PyResult<String> {
        let job = table(job, "the job")?;
        self.call(py, |own| own.add_job(job))
    }

    fn report(&mut self, robot: &str, finished: usize) -> PyResult<()> {
        self.0.report(robot, finished).map_err(exception)
    }

    fn place(&mut self, py: Python<'_>, robot: &str, at: &Bound<'_, PyAny>, facing: &str) -> PyResult<()> {
        let at: tickpath::Place = table(at, "the place")?;
        self.call(py, |own| own.place(robot, at, facing))
    }

    fn set_closed(&mut self, py: Python<'_>, place: &Bound<'_, PyAny>, is_closed: bool) -> PyResult<()> {
        let place: tickpath::Place = table(place, "the place")?;
        self.call(py, |own| if is_closed { own.close(place) } else { own.open(place) })
    }

    fn advance(&mut self, py: Python<'_>, time: &str) -> PyResult<()> {
        self.call(py, |own| own.advance_time(time))
    }

    fn orders<'py>(&self, py: Python<'py>, robot: &str) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.0.orders(robot).map_err(exception)?)?)
    }

    fn jobs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.0.jobs())?)
    }
}
