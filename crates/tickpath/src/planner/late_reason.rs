//! The reason for an unreachable query, which is worked out only if it is asked for.

use tickpath_model::level::Updates;
use tickpath_model::plan::{Cause, Inquiry, Limit, Reason, ReasonKind, Stop};
use tickpath_model::world::{Editor, World};
use tickpath_search::explain::explain;
use tickpath_search::{Budget, Cancel, Limits};

/// It holds the original map and the changes to it. Holding the changed map would make the next update copy that.
pub(super) struct LateReason {
    world: World,
    updates: Updates,
    limits: Limits,
}

impl LateReason {
    pub fn new(world: &World, editor: &Editor, limits: &Limits) -> Self {
        Self {
            world: World { terrain: editor.original().clone(), ..world.clone() },
            updates: editor.updates().clone(),
            // The switch and the callback were for the call, which is over by then.
            limits: Limits { cancel: None, progress: None, ..limits.clone() },
        }
    }

    fn run_within(&self, limits: &Limits) -> Cause {
        match self.world.terrain.clone().updated(&self.updates) {
            Ok(terrain) => explain(&World { terrain, ..self.world.clone() }, &Budget::new(limits)),
            Err(error) => Cause::new(ReasonKind::Unknown, format!("there is no plan; {}", error.message())),
        }
    }
}

impl Inquiry for LateReason {
    fn run(&self) -> Cause {
        self.run_within(&self.limits)
    }
}

impl super::Planner {
    /// Works a planner's reason out now, within these limits and not those of its query. If that is cancelled, it is
    /// left for later.
    pub fn work_out(reason: &Reason, limits: &Limits) -> Result<(), Stop> {
        let Some(inquiry) = reason.pending::<LateReason>() else { return Ok(()) };
        let cause = inquiry.run_within(limits);
        if limits.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            return Err(Stop::at(Limit::Cancelled));
        }
        reason.settle(cause);
        Ok(())
    }
}
