//! What is wrong with a plan.

use std::fmt;

use crate::error::Printable;
use crate::grid::Cell;

/// The first thing that is wrong with a plan.
#[derive(Clone, Debug)]
pub struct Violation {
    step: Option<usize>,
    cell: Option<Cell>,
    /// The tick at which the cell is closed, where that is what is wrong.
    pub(crate) closed_at: Option<u64>,
    pub(super) message: String,
}

impl Violation {
    pub(super) fn closed_at(self, tick: u64) -> Self {
        Self { closed_at: Some(tick), ..self }
    }

    pub(super) fn at_step(self, step: usize) -> Self {
        Self { step: Some(step), ..self }
    }

    /// The illegal step, counted from 1, or 0 for the start. It is `None` when every step is legal but the plan as a
    /// whole is not.
    pub fn step(&self) -> Option<usize> {
        self.step
    }

    /// The cell to blame, where there is one.
    pub fn cell(&self) -> Option<Cell> {
        self.cell
    }

    /// The rule that is broken, in words.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.step {
            Some(step @ 1..) => write!(f, "step {step}: {}", Printable(&self.message)),
            _ => write!(f, "{}", Printable(&self.message)),
        }
    }
}

impl std::error::Error for Violation {}

pub(super) type Checked<T = ()> = Result<T, Violation>;

pub(super) fn broken<T>(cell: impl Into<Option<Cell>>, message: String) -> Checked<T> {
    Err(Violation { step: None, cell: cell.into(), closed_at: None, message })
}
