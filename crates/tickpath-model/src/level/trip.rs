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
    setters! {
        /// Adds a goal. The plan ends at whichever is reached first.
        fn to(self, goal: impl Into<Place>) => self.goals.push(goal.into());
        /// Sets the facing at the start.
        fn facing(self, facing: impl Into<String>) => self.facing = Some(facing.into());
        /// Sets the clock at the start.
        fn tick(self, tick: u64) => self.tick = Some(Amount::Count(tick));
        /// The same as a time, such as `"5s"`.
        fn time(self, time: impl Into<String>) => self.tick = Some(Amount::Text(time.into()));
        /// Asks for `Reason::nearest`, should no goal be reachable.
        fn nearest(self) => self.nearest = true;
    }

    #[doc(hidden)]
    pub fn start_and_facing(&self) -> (&Place, Option<&str>) {
        (&self.start, self.facing.as_deref())
    }
}
