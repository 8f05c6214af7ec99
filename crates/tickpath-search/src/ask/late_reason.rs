//! The reason for an unreachable query, which is worked out only if it is asked for.

use crate::explain::explain;
use crate::{Budget, Cancel, Limits};
use tickpath_model::error::Result;
use tickpath_model::level::Updates;
use tickpath_model::plan::{Cause, Inquiry, Limit, Reason, ReasonKind};
use tickpath_model::world::{Editor, World};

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

impl Limits {
    /// Works a planner's reason out now, within these limits and not those of its query. If that is cancelled, it is
    /// left for later.
    pub fn work_out(&self, reason: &Reason) -> Result<()> {
        let Some(inquiry) = reason.pending::<LateReason>() else { return Ok(()) };
        let cause = inquiry.run_within(self);
        if self.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            return Err(Limit::Cancelled.into());
        }
        reason.settle(cause);
        Ok(())
    }
}
