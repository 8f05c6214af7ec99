//! The tasks of the League of Robot Runners: lists of cells to stand on in turn, of which only some are known at a time.

use serde::{Deserialize, Serialize};

use crate::grid::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Round {
    /// That of 2023: robot k of n has the tasks k, n + k, 2n + k and so on.
    InTurn,
    /// That of 2024: any free robot may take any task that is known.
    Pool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct League {
    pub round: Round,
    /// How many unfinished tasks are known for each robot.
    pub revealed: f64,
    /// There is at least one, and each has a cell.
    pub tasks: Vec<Vec<Cell>>,
}

impl League {
    /// How many unfinished tasks are known at any time.
    pub fn known(&self, robots: usize) -> usize {
        (self.revealed * robots as f64) as usize
    }

    /// The list begins again when it runs out.
    pub fn cells(&self, serial: usize) -> &[Cell] {
        &self.tasks[serial % self.tasks.len()]
    }
}
