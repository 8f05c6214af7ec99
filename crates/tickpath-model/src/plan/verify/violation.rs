//! What is wrong with a plan.

use std::fmt;

use crate::error::{Error, Printable};
use crate::grid::Cell;
use crate::plan::Plan;

/// The first thing that is wrong with a plan.
#[derive(Clone, Debug)]
pub struct Violation {
    step: Option<usize>,
    cell: Option<Cell>,
    /// The tick at which the cell is closed, where that is what is wrong.
    closed_at: Option<u64>,
    pub(crate) message: String,
    agents: Vec<String>,
}

impl Violation {
    pub(super) fn new(cell: impl Into<Option<Cell>>, message: String) -> Self {
        Self { step: None, cell: cell.into(), closed_at: None, message, agents: Vec::new() }
    }

    pub(crate) fn closed_at(self, tick: u64) -> Self {
        Self { closed_at: Some(tick), ..self }
    }

    pub(super) fn with_note(mut self, note: Option<String>) -> Self {
        self.message.extend(note);
        self
    }

    pub(super) fn of_agents(self, agents: Vec<String>) -> Self {
        Self { agents, ..self }
    }

    pub(crate) fn at_step(self, step: usize) -> Self {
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

    /// In a fleet, the agent whose plan is illegal, or the two that collide.
    pub fn agents(&self) -> &[String] {
        &self.agents
    }

    /// The tick of a collision, or that at which the cell is closed.
    pub fn tick(&self) -> Option<u64> {
        self.closed_at
    }

    /// The rule that is broken, in words.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let [agent] = &self.agents[..] {
            write!(f, "agent {agent:?}: ")?;
        }
        match self.step {
            Some(step @ 1..) => write!(f, "step {step}: {}", Printable(&self.message)),
            _ => write!(f, "{}", Printable(&self.message)),
        }
    }
}

impl std::error::Error for Violation {}

impl From<Violation> for Error {
    fn from(violation: Violation) -> Self {
        Self::new(violation.to_string()).with_evidence(violation)
    }
}

impl Error {
    /// The rule that a plan or a move breaks, if that is what is wrong.
    pub fn violation(&self) -> Option<&Violation> {
        self.evidence()
    }

    /// Rewrites its violation, if it has one.
    pub(super) fn map_violation(self, change: impl FnOnce(Violation) -> Violation) -> Self {
        self.violation().cloned().map_or(self, |violation| change(violation).into())
    }
}

pub(super) const OF_A_FLEET: &str = "this is the plan of a fleet, and not of one body";
pub(super) const OF_ONE_BODY: &str = "this is the plan of one body, and a fleet's plan needs `agents`";

pub(crate) type Checked<T = ()> = Result<T, Violation>;

pub(crate) fn broken<T>(cell: impl Into<Option<Cell>>, message: String) -> Checked<T> {
    Err(Violation::new(cell, message))
}

pub(crate) fn check_length(plan: &Plan) -> Checked {
    let ticks = plan.ticks();
    let Some(stated) = plan.stated.ticks.filter(|&stated| stated != ticks) else { return Ok(()) };
    broken(None, format!("the plan says that it takes {stated} ticks, but its steps take {ticks}"))
}
