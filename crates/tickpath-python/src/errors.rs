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
        None => InputError::new_err(by_rows(&error).unwrap_or_else(|| error.to_string())),
    }
}

/// The message of a fault in a table. It has rows, counted from 0, where its text as a file has lines.
fn by_rows(error: &tickpath::Error) -> Option<String> {
    const LINE_OF_ROW_0: usize = 2;
    let file = error.file()?;
    let table = file.strip_prefix('<')?.strip_suffix(">.csv")?;
    let Some((line, column)) = error.line().zip(error.column()) else {
        return Some(error.to_string().replace(file, table));
    };
    let row = line.checked_sub(LINE_OF_ROW_0).map_or_else(|| "the header".into(), |row| format!("row {row}"));
    Some(error.to_string().replace(&format!("{file}:{line}:{column}"), &format!("{table}, {row}")))
}

/// The step, the cell, the message, the agents and the tick.
pub type Violation = (Option<usize>, Option<(i32, i32)>, String, Vec<String>, Option<u64>);

/// The rule that a plan breaks. Any other error in checking it is raised.
pub fn violation(error: tickpath::Error) -> PyResult<Violation> {
    let Some(wrong) = error.violation() else { return Err(exception(error)) };
    let cell = wrong.cell().map(|cell| (cell.x, cell.y));
    Ok((wrong.step(), cell, wrong.to_string(), wrong.agents().into(), wrong.tick()))
}
