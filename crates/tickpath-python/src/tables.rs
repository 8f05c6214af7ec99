//! Tables on their way in, which the Python code has written as CSV, and on their way out, as columns.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use pythonize::{depythonize, pythonize};
use tickpath::{Point, TableField};

use crate::errors::{InputError, exception};

/// The place and the facing of each point in a list.
#[pyfunction]
pub fn read_points<'py>(py: Python<'py>, name: &str, text: &str) -> PyResult<Bound<'py, PyAny>> {
    let points = Point::read_all(name, text).map_err(exception)?;
    Ok(pythonize(py, &points.iter().map(|point| point.trip.start_and_facing()).collect::<Vec<_>>())?)
}

/// A list for each name in the heading.
pub fn columns<'py>(
    py: Python<'py>,
    heading: &[&str],
    rows: impl Iterator<Item = Vec<TableField>>,
) -> PyResult<Bound<'py, PyDict>> {
    let lists: Vec<_> = heading.iter().map(|_| PyList::empty(py)).collect();
    for row in rows {
        lists.iter().zip(row).try_for_each(|(list, field)| list.append(value(py, field)?))?;
    }
    let columns = PyDict::new(py);
    heading.iter().zip(lists).try_for_each(|(name, list)| columns.set_item(name, list))?;
    Ok(columns)
}

/// A missing number is NaN, so that its column is still one of numbers.
fn value(py: Python<'_>, field: TableField) -> PyResult<Bound<'_, PyAny>> {
    match field {
        TableField::Whole(number) => number.into_bound_py_any(py),
        TableField::Decimal(number) => number.unwrap_or(f64::NAN).into_bound_py_any(py),
        TableField::Text(text) => Some(text).filter(|text| !text.is_empty()).into_bound_py_any(py),
    }
}

/// It goes by way of a JSON value, so that it is read as strictly as a file: to pythonize alone, any text is `true`.
pub fn table<T: serde::de::DeserializeOwned>(object: &Bound<'_, PyAny>, what: &str) -> PyResult<T> {
    let wrong = |cause: &dyn std::fmt::Display| InputError::new_err(format!("{what} is wrong: {cause}"));
    let value = depythonize(object).map_err(|cause| wrong(&cause))?;
    serde_json::from_value(value).map_err(|cause| wrong(&cause))
}
