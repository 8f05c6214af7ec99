//! A level that is played a move at a time.

use pyo3::prelude::*;
use tickpath::Cell;

use crate::errors::exception;
use crate::limits::{Given, attempt, search};
use crate::outcome::{Plan, Scene};

/// A larger map is cut to the part around the body.
const TEXT_COLUMNS: usize = 250;
const TEXT_ROWS: usize = 130;

type Xy = (i32, i32);

fn xy(cell: Cell) -> Xy {
    (cell.x, cell.y)
}

/// It has no lock: while one thread searches, a call from another raises.
#[pyclass(module = "tickpath._native")]
pub struct Game(pub tickpath::Game);

#[pymethods]
impl Game {
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn moves(&self) -> Vec<String> {
        self.0.moves()
    }

    fn step(&mut self, word: &str) -> PyResult<Plan> {
        self.0.step(word).cloned().map(Plan).map_err(exception)
    }

    fn undo(&mut self) {
        self.0.undo();
    }

    fn restart(&mut self) {
        self.0.restart();
    }

    fn hint(&mut self, py: Python<'_>, limits: Given) -> PyResult<Option<String>> {
        attempt(py, limits, |limits| self.0.hint(limits))
    }

    fn winnable(&mut self, py: Python<'_>, limits: Given) -> PyResult<Option<bool>> {
        search(py, limits, |limits| self.0.winnable(limits))
    }

    fn tick(&self) -> u64 {
        self.0.tick()
    }

    fn at(&self) -> Xy {
        xy(self.0.at())
    }

    fn facing(&self) -> &str {
        self.0.facing()
    }

    fn won(&self) -> bool {
        self.0.won()
    }

    fn crates(&self) -> Vec<Xy> {
        self.0.crates().iter().copied().map(xy).collect()
    }

    fn pieces(&self) -> Vec<(&str, Xy)> {
        self.0.pieces().map(|(name, at)| (name, xy(at))).collect()
    }

    fn chasers(&self) -> Vec<(&str, Xy)> {
        self.0.chasers().map(|(name, at)| (name, xy(at))).collect()
    }

    fn tokens(&self) -> Vec<u64> {
        self.0.tokens().collect()
    }

    fn flags(&self) -> Vec<&str> {
        self.0.flags().collect()
    }

    fn items(&self) -> Vec<&str> {
        self.0.items().collect()
    }

    fn history(&self) -> Vec<&str> {
        self.0.history().collect()
    }

    fn scene(&self) -> Scene {
        Scene(tickpath::Scene::of_game(&self.0))
    }

    fn to_text(&self) -> String {
        let scene = tickpath::Scene::of_game(&self.0);
        scene.moment_to_text(scene.moments() - 1, TEXT_COLUMNS, TEXT_ROWS, false).join("\n") + "\n"
    }
}
