//! One question for a planner, unchecked.

use super::{Amount, Place};

/// A start and any number of goals, for a `Planner`. Whatever it leaves out is the level's.
///
/// It is checked by the call that takes it, so it stays good when the map changes.
///
/// ```
/// use tickpath::{Level, Limits, Trip};
///
/// let planner = Level::new("......").planner()?;
/// let trip = Trip::from((2, 0)).to((5, 0)).to((0, 0)).tick(40);
/// assert_eq!(planner.plan(&trip, &Limits::new())?.ticks(), Some(2));
/// # Ok::<(), tickpath::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Trip {
    pub(crate) start: Place,
    pub(crate) facing: Option<String>,
    pub(crate) tick: Option<Amount>,
    pub(crate) goals: Vec<Place>,
    #[doc(hidden)]
    pub nearest: bool,
}

/// A trip from the body's top-left cell, or from its centre if that is given in metres.
impl<T: Into<Place>> From<T> for Trip {
    fn from(start: T) -> Self {
        Self { start: start.into(), facing: None, tick: None, goals: Vec::new(), nearest: false }
    }
}

impl Trip {
    /// Adds a goal. The plan ends at whichever is reached first.
    #[must_use]
    pub fn to(mut self, goal: impl Into<Place>) -> Self {
        self.goals.push(goal.into());
        self
    }

    /// Sets the facing at the start.
    #[must_use]
    pub fn facing(self, facing: impl Into<String>) -> Self {
        Self { facing: Some(facing.into()), ..self }
    }

    /// Sets the clock at the start.
    #[must_use]
    pub fn tick(self, tick: u64) -> Self {
        Self { tick: Some(Amount::Count(tick)), ..self }
    }

    /// The same as a time, such as `"5s"`.
    #[must_use]
    pub fn time(self, time: impl Into<String>) -> Self {
        Self { tick: Some(Amount::Text(time.into())), ..self }
    }

    /// Asks for `Reason::nearest`, should no goal be reachable.
    #[must_use]
    pub fn nearest(self) -> Self {
        Self { nearest: true, ..self }
    }
}
