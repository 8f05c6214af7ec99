//! Holds a saved plan to the tick that it was saved with, and says what else it may need.

use super::{FleetPlan, Plan, Violation};
use crate::world::{Earlier, Fleet, Purpose, World};

impl World {
    /// The world in which a plan is checked. It is this one, unless this has chosen a finer tick than the 10 ms with
    /// which the plan was saved.
    pub fn timed_as(&self, plan: &Plan) -> &Self {
        let earlier = self.earlier.as_ref().filter(|_| plan.has_usual_tick);
        let build = |level: &_| Self::new(level, Purpose::Solving);
        earlier.and_then(|earlier| earlier.at_usual_tick(build)).unwrap_or(self)
    }
}

impl Fleet {
    /// As [`World::timed_as`].
    pub fn timed_as(&self, plan: &FleetPlan) -> &Self {
        let earlier = self.earlier.as_ref().filter(|_| plan.agents().any(|(_, own)| own.has_usual_tick));
        earlier.and_then(|earlier| earlier.at_usual_tick(Self::new)).unwrap_or(self)
    }
}

impl Violation {
    /// Names the lines that restore an earlier release's defaults, if the level uses any that have changed.
    #[doc(hidden)]
    pub fn advised<Built>(self, earlier: Option<&Earlier<Built>>) -> Self {
        self.with_note(earlier.and_then(Earlier::advice))
    }
}
