//! Why a level has no plan.

use std::any::Any;
use std::fmt;
use std::sync::{Arc, OnceLock};

use super::Plan;
use crate::error::Printable;
use crate::grid::Cell;
use crate::world::World;

/// Why a level has no plan. A `Planner` works that out only when it is first asked, for the map as it
/// was.
#[derive(Clone)]
pub struct Reason {
    cause: OnceLock<Cause>,
    /// There is one unless the cause was known from the outset.
    inquiry: Option<Arc<dyn Inquiry>>,
    #[doc(hidden)]
    pub nearest: Option<Box<Plan>>,
    /// After a given beginning, what was left of the level. It is this that a picture shows.
    #[doc(hidden)]
    pub rest: Option<Arc<World>>,
    #[doc(hidden)]
    pub agents: Vec<String>,
}

/// The search for a cause, put off. The layers above this one know how to search, and within what limits.
pub trait Inquiry: Any + Send + Sync {
    fn run(&self) -> Cause;
}

#[derive(Clone, Debug)]
pub struct Cause {
    pub kind: ReasonKind,
    pub message: String,
    pub target: Option<String>,
    pub cell: Option<Cell>,
}

impl Cause {
    pub fn new(kind: ReasonKind, message: String) -> Self {
        Self { kind, message, target: None, cell: None }
    }
}

impl From<Cause> for Reason {
    fn from(cause: Cause) -> Self {
        Self { cause: cause.into(), inquiry: None, nearest: None, rest: None, agents: Vec::new() }
    }
}

impl Reason {
    #[doc(hidden)]
    pub fn on_demand(inquiry: impl Inquiry) -> Self {
        Self { cause: OnceLock::new(), inquiry: Some(Arc::new(inquiry)), nearest: None, rest: None, agents: Vec::new() }
    }

    fn cause(&self) -> &Cause {
        self.cause.get_or_init(|| self.inquiry.as_ref().expect("an unknown cause has an inquiry").run())
    }

    /// The inquiry, unless the cause is known.
    #[doc(hidden)]
    pub fn pending<T: Inquiry>(&self) -> Option<&T> {
        let inquiry = self.inquiry.as_ref().filter(|_| self.cause.get().is_none())?;
        (&**inquiry as &dyn Any).downcast_ref()
    }

    #[doc(hidden)]
    pub fn settle(&self, cause: Cause) {
        self.cause.get_or_init(|| cause);
    }

    /// What sort of thing is in the way.
    pub fn kind(&self) -> ReasonKind {
        self.cause().kind
    }

    /// What a designer could change, in words.
    pub fn message(&self) -> &str {
        &self.cause().message
    }

    /// The name of the item to blame, or `"goal"`.
    pub fn target(&self) -> Option<&str> {
        self.cause().target.as_deref()
    }

    /// The cell that the message points at: where the body comes closest, or the lock or gate in the way.
    pub fn cell(&self) -> Option<Cell> {
        self.cause().cell
    }

    /// In a fleet, the agents that are in each other's way, or the one that cannot finish even alone.
    pub fn agents(&self) -> &[String] {
        &self.agents
    }

    /// The fastest plan to the reachable pose that is closest to the goal, if that was asked for: see
    /// `World::solve_nearest`.
    pub fn nearest(&self) -> Option<&Plan> {
        self.nearest.as_deref()
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", Printable(self.message()))
    }
}

impl fmt::Debug for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reason").field("cause", self.cause()).field("nearest", &self.nearest).finish()
    }
}

/// The first of these that is true of an unreachable level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReasonKind {
    /// It is solvable without its gates, guards and doors.
    Clock,
    /// It is solvable without its locks as well.
    Locks,
    /// Without all those, each target can be reached alone, but no one plan reaches them all.
    Order,
    /// A single cell could reach every target that this body cannot.
    Body,
    /// Not even a single cell could.
    Walls,
    /// A limit came before the kind was settled. The level is still proved unreachable.
    Unknown,
    /// It reacts, as with ice, switches, crates, pieces or chasers, and is unsolvable even without its clock. For such
    /// a level this takes the place of `Locks`, `Order`, `Body` and `Walls`.
    Puzzle,
    /// Each agent of a fleet could finish alone, but not all together.
    Fleet,
}

/// The name used in JSON, such as `locks`.
impl fmt::Display for ReasonKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}
