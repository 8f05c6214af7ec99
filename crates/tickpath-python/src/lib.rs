//! Bindings only. The package's public face, with its types and documentation, is the Python code around this module.

mod errors;
mod game;
mod level;
mod limits;
mod outcome;
mod planner;
mod shift;
mod tables;
mod trip;

use std::ffi::OsString;
use std::path::PathBuf;

use pyo3::prelude::*;

use errors::{InputError, Stopped, exception};

/// The text of a file, in whichever encoding it was saved.
#[pyfunction]
fn read_text(path: PathBuf) -> PyResult<String> {
    tickpath::read_text(&path).map_err(exception)
}

/// Runs the `tickpath` command.
#[pyfunction]
fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| tickpath_cli::run(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        InputError, Stopped, game::Game, level::Level, main, outcome::Analysis, outcome::Outcome, outcome::Plan,
        outcome::Scene, planner::Planner, planner::Updates, read_text, shift::Dispatcher, shift::Record, shift::Shift,
        tables::read_points,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
