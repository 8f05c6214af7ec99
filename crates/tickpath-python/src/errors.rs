//! The exceptions.

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    tickpath,
    InputError,
    PyValueError,
    "A level, map or plan is wrong. The message is the command line's."
);
pyo3::create_exception!(tickpath, Stopped, PyRuntimeError, "A limit ended a call that has no result to say so.");

pub fn exception(error: tickpath::Error) -> PyErr {
    match error.limit() {
        Some(_) => Stopped::new_err(error.to_string()),
        None => InputError::new_err(error.to_string()),
    }
}
